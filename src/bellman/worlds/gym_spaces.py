"""Turns a Gymnasium environment's observations into a table's rows or a network's inputs."""

import math
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from gymnasium import Space, spaces

from bellman.arrays import Floats, States
from bellman.errors import BadInput
from bellman.worlds.world import Bins

MOST_STATES = 10**8
_UNBOUNDED = 1e30
"""Some environments write the largest float where they mean no bound."""


class Senses(ABC):
    """An observation is laid out as `width` readings. States count with the last one fastest."""

    finite: bool
    width: int
    states: int
    features: int
    why_no_table: str | None = None

    @abstractmethod
    def readings(self, observation: Any) -> Any:
        """Something that NumPy can store as `(width,)`."""

    @abstractmethod
    def states_of(self, readings: Floats, for_network: bool) -> States:
        """From `(n, width)`."""


class Counted(Senses):
    """`Discrete` and `MultiDiscrete` observations, and tuples of them."""

    finite = True

    def __init__(self, space: Space[Any]) -> None:
        firsts, sizes = zip(*_digits(space), strict=True)
        self.width = len(sizes)
        self.states = self.features = math.prod(sizes)
        if self.states > MOST_STATES:
            raise BadInput(f"The observation space has more than {MOST_STATES:,} states.", "env")
        self._space, self._firsts, self._sizes = space, np.array(firsts), sizes

    def readings(self, observation: Any) -> Any:
        return _flat(self._space, observation)

    def states_of(self, readings: Floats, for_network: bool) -> States:
        digits = readings - self._firsts
        inside = (digits >= 0) & (digits < self._sizes)
        if not inside.all():
            seen = ", ".join(f"{x:g}" for x in readings[inside.all(1).argmin()])
            raise BadInput(f"The observation ({seen}) is outside its space, {self._space}.", "env")
        return np.ravel_multi_index(tuple(digits.T.astype(np.intp)), self._sizes)


class Measured(Senses):
    """A `Box`. A network gets each reading whose bounds are known on a scale of −1 to 1."""

    finite = False

    def __init__(self, low: Floats, high: Floats, bins: int) -> None:
        low, high = (bound.ravel().astype(float) for bound in (low, high))
        known = (low > -_UNBOUNDED) & (high < _UNBOUNDED)
        spans = known & (low < high)
        low, high = np.where(spans, low, -1.0), np.where(spans, high, 1.0)
        self._middle, self._half = (high + low) / 2, (high - low) / 2
        self.width = self.features = len(low)
        self.states = 0
        if not known.all():
            self.why_no_table = f"reading {known.argmin()} of the observation's Box has no bounds"
        elif self.width * math.log(bins) > math.log(MOST_STATES):
            self.why_no_table = (
                f"{bins} bins for each of {self.width:,} readings are too many cells"
            )
        else:
            self.states, self._bins = bins**self.width, Bins(low[::-1], high[::-1], bins)

    def readings(self, observation: Any) -> Any:
        return np.asarray(observation).ravel()

    def states_of(self, readings: Floats, for_network: bool) -> States:
        if not np.isfinite(readings).all():
            raise BadInput("An observation holds a number that is not finite.", "env")
        if for_network:
            return (readings - self._middle) / self._half
        return self._bins.of(readings.T[::-1])


def _digits(space: Space[Any]) -> list[tuple[int, int]]:
    """The first value of each reading, and how many values it has."""
    if isinstance(space, spaces.Discrete):
        return [(int(space.start), int(space.n))]
    if isinstance(space, spaces.MultiDiscrete):
        return list(zip(space.start.ravel().tolist(), space.nvec.ravel().tolist(), strict=True))
    if isinstance(space, spaces.Tuple) and len(space):
        return [digit for part in space for digit in _digits(part)]
    raise BadInput(
        f"Observations that hold a {type(space).__name__} space are not supported. Bellman reads "
        "Discrete, MultiDiscrete, a Tuple of those, or one Box, "
        "which gymnasium.wrappers.FlattenObservation makes of most others.",
        "env",
    )


def _flat(space: Space[Any], observation: Any) -> list[Any]:
    if type(space) is spaces.Discrete:
        return [observation]
    if isinstance(space, spaces.Tuple):
        return [x for pair in zip(space.spaces, observation, strict=True) for x in _flat(*pair)]
    return np.ravel(observation).tolist()
