"""Long work is a generator that pauses every few milliseconds, so that a page stays alive."""

from collections.abc import Generator

type Slices[T] = Generator[None, None, T]


def finish[T](work: Slices[T]) -> T:
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value
