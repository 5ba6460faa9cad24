"""What a table and a network have in common."""

from abc import ABC, abstractmethod
from copy import copy
from typing import NamedTuple, Self

import numpy as np

from bellman.arrays import Floats, Ints, States


class Owners(NamedTuple):
    """Whose each of n states or moves is. A member's entries are side by side."""

    members: Ints
    """`(m,)`: each one once."""
    of: Ints
    """`(n,)`."""
    each: int
    """The entries that every member has, or 0 if they differ."""

    @staticmethod
    def evenly(members: Ints, each: int = 1) -> Owners:
        return Owners(members, members.repeat(each) if each > 1 else members, each)

    def repeated(self, times: int) -> Owners:
        return Owners(self.members, self.of.repeat(times), self.each * times)

    def renamed(self, names: Ints) -> Owners:
        """Member i becomes `names[i]`."""
        members = names if len(names) == len(self.members) else names[self.members]
        return Owners(members, members if self.each == 1 else names[self.of], self.each)


class Store(ABC):
    """Estimates for several *members*: one for each seed, or two where there are twins."""

    weights: Floats
    """All that is learned, one member after another."""
    needs_even_batches: bool

    @abstractmethod
    def look_up(self, owners: Owners, states: States) -> Floats:
        """Each owner's estimates for its state, `(n, actions)`."""

    @abstractmethod
    def update(self, owners: Owners, states: States, actions: Ints, targets: Floats) -> None:
        """Moves each owner's estimate for (state, action) toward its target."""

    @abstractmethod
    def hold(self, weights: Floats) -> None:
        """Takes these weights, of any number of members, as its own."""

    @property
    def size(self) -> int:
        return len(self.weights)

    def rows(self, owners: Owners, states: States, twins: int = 1) -> Floats:
        """`(actions, n)`. With twins, their mean: `owners` has n of one, then n of the other."""
        if twins == 1:
            return self.look_up(owners, states).T.copy()
        both = self.look_up(owners, np.concatenate((states, states)))
        return ((both[: len(states)] + both[len(states) :]) * 0.5).T.copy()

    def frozen(self) -> Self:
        """A copy to read, not to train."""
        return self.joined([self])

    def joined(self, stores: list[Self]) -> Self:
        """A copy to read, whose members are those of all `stores` in turn."""
        other = copy(self)
        other.hold(np.concatenate([store.weights for store in stores]))
        return other

    def refresh(self, live: Store, members: Ints) -> None:
        if len(members) == self.size:
            self.weights[:] = live.weights
        else:
            self.weights[members] = live.weights[members]

    def everywhere(self, states: int) -> Floats:
        """Finite worlds: every estimate, `(actions, members, states)`."""
        owners = Owners.evenly(np.arange(self.size), states)
        rows = self.rows(owners, np.tile(np.arange(states), self.size))
        return rows.reshape(-1, self.size, states)
