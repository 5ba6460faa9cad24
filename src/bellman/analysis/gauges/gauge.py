"""What every gauge does: read a run's steps, and keep per-seed numbers."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

import numpy as np

from bellman.analysis.slices import Slices
from bellman.analysis.tape import Tape
from bellman.arrays import Floats, total
from bellman.learning.learner import Learner
from bellman.worlds.world import World


@dataclass
class Trace:
    """The data of one chart. A point of a series is `(seeds,)`, or a lone number for all seeds."""

    x: list[int] = field(default_factory=list)
    series: dict[str, list[Floats | float]] = field(default_factory=dict)
    x_max: int | None = None
    """Where x is not the step."""

    def add(self, x: int, **points: Floats | float) -> None:
        self.x.append(x)
        for name, point in points.items():
            self.series.setdefault(name, []).append(point)

    def quarter(self, name: str, which: int) -> Floats:
        return quarter(self.series[name], which)


def quarter(points: Sequence[Floats | float], which: int) -> Floats:
    """The mean of the first, second, third or fourth quarter of the points."""
    first = len(points) * (which - 1) // 4
    part = points[first : max(first + 1, len(points) * which // 4)]
    return total(np.array(part).reshape(len(part), -1)) / len(part)


class Gauge(ABC):
    """No number of one seed depends on another seed. With `traced` off, only metrics are kept."""

    METRICS: ClassVar[tuple[str, ...]]
    """Keys of `measures.toml`. The first is the world's main metric."""
    CHARTS: ClassVar[tuple[str, ...]]
    """Likewise. The first two are shown unless a level says otherwise."""

    def __init__(self, learner: Learner, traced: bool) -> None:
        self.learner, self.traced = learner, traced
        self.seeds = len(learner.seeds)
        self.traces: dict[str, Trace] = defaultdict(Trace)
        self.signs: dict[str, Floats] = {}
        """Per-seed numbers that only findings use."""

    @staticmethod
    def wants_more(world: World) -> bool:
        """Whether more of the main metric is better."""
        return True

    def read(self, tape: Tape) -> None:  # noqa: B027
        """Takes in the steps since the last call."""

    @abstractmethod
    def checkpoint(self) -> None: ...

    def test(self) -> Slices[None]:
        """Runs any greedy tests that are due at a checkpoint."""
        yield from ()

    @abstractmethod
    def metrics(self) -> dict[str, Floats]:
        """At the end of the run, each `(seeds,)`."""
