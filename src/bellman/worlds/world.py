"""What a learner needs of a world."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bellman.arrays import Bools, Floats, Ints, States, constant
from bellman.dice import Dice
from bellman.sentence.idle import Facts


class Step(NamedTuple):
    """One move in every lane. No array is changed afterwards, so watchers may keep them."""

    state: States
    action: Ints
    reward: Floats
    arrived: States
    """Where the move led, before any reset."""
    terminated: Bools
    """The world ended the episode, so nothing more can be earned."""
    over: Bools
    """Terminated, or cut off by the time limit."""
    detail: NDArray[Any]
    """What the world knows and the learner does not: the outcome's number, or the true state."""


class Episodes(ABC):
    """One running episode a lane. A lane whose episode ends starts the next one at once."""

    state: States

    @abstractmethod
    def step(self, action: Ints) -> Step: ...

    def keep_only(self, lanes: Ints) -> bool:
        """Drops all other lanes, if that is worth it in this world. Returns whether it did."""
        return False

    def close(self) -> None:  # noqa: B027
        """Lets go of anything that the world holds open."""


class World(ABC):
    actions: int
    discount: float
    limit: int
    """No episode has more moves than this."""
    longest: int | None = None
    """The most moves in an episode, if the time limit can never be met."""
    finite: bool
    """Whether a network, like a table, is given state numbers."""
    states: int
    """The rows of a table."""
    features: int
    """The inputs of a network."""

    @abstractmethod
    def begin(self, dice: Dice, for_network: bool) -> Episodes: ...

    @property
    def facts(self) -> Facts:
        return Facts(self.actions, self.states if self.finite else None, self.longest)

    @property
    def legal(self) -> Bools | None:
        """`(actions, states)`: the actions that each state has. None if all have all."""
        return None

    @property
    def most_earnable(self) -> float:
        """No true value is above this."""
        return float("inf")


class TimeLimit:
    """Ends episodes that have run for `limit` moves."""

    def __init__(self, lanes: int, limit: int) -> None:
        self._limit = limit
        self._clock = 0
        self._deadline = np.full(lanes, limit)
        self._soonest = limit
        """No deadline comes before this."""

    def tick(self, terminated: Bools) -> tuple[Bools, Ints]:
        """Counts a move. Returns which episodes are over, as a mask and as lane numbers."""
        self._clock += 1
        may_be_due = self._clock == self._soonest
        over = terminated | (self._deadline == self._clock) if may_be_due else terminated
        lanes = over.nonzero()[0]
        if lanes.size:
            self._deadline[lanes] = self._clock + self._limit
        if may_be_due:
            self._soonest = self._deadline.item(self._deadline.argmin())
        return over, lanes

    def keep_only(self, lanes: Ints) -> None:
        self._deadline = self._deadline[lanes]

    def restart(self) -> None:
        self._deadline[:] = self._clock + self._limit


class Bins:
    """Numbers the cells of a grid laid over a box. Points outside fall in the outermost cells."""

    def __init__(self, low: Floats, high: Floats, count: int) -> None:
        self._low, self._scale = low[:, None], count / (high - low)[:, None]
        self._first, self._last = constant(0.0), constant(count - 1.0)
        self._strides = count ** np.arange(len(low))

    def of(self, points: Floats) -> Ints:
        """`(dimensions, n)` → `(n,)`."""
        cells = points - self._low
        cells *= self._scale
        return self._strides @ cells.clip(self._first, self._last).astype(np.intp)
