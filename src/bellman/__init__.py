"""Bellman: reinforcement learning's update rules as sentences that you can run."""

from importlib import import_module
from typing import TYPE_CHECKING

from bellman.errors import BadInput
from bellman.worlds.gym_registry import register_with_gymnasium

if TYPE_CHECKING:
    from bellman.api import CompareResult, RunResult, WhyResult, compare, run, why
    from bellman.sentence.sentence import Sentence
    from bellman.training import TrainResult, train

__all__ = [
    "BadInput",
    "CompareResult",
    "RunResult",
    "Sentence",
    "TrainResult",
    "WhyResult",
    "compare",
    "run",
    "train",
    "why",
]

register_with_gymnasium()


def __dir__() -> list[str]:
    return __all__


def __getattr__(name: str) -> object:
    """Imports on first use: the browser and the command line each need only a part."""
    if name not in __all__:
        raise AttributeError(f"module 'bellman' has no attribute '{name}'")
    module = "training" if name in ("train", "TrainResult") else "api"
    return getattr(import_module(f"bellman.{module}"), name)
