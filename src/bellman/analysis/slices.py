"""Long work is a generator that pauses every few milliseconds, so that a page stays alive."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Slices = Generator[None, None, T]


def finish(work: Slices[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
