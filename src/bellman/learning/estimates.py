"""A learner's estimates: live, frozen and second."""

from typing import NamedTuple

import numpy as np

from bellman.arrays import Floats, Ints, States, constant
from bellman.dice import Dice
from bellman.learning.network import Network
from bellman.learning.store import Owners, Store
from bellman.learning.table import Table
from bellman.sentence.sentence import Sentence
from bellman.worlds.world import World

_ONE, _HALF = constant(1), constant(0.5)


class Roles(NamedTuple):
    """For one update: the members being trained, and their twins if they have any."""

    live: Owners
    second: Owners | None

    def repeated(self, times: int) -> Roles:
        return Roles(self.live.repeated(times), self.second and self.second.repeated(times))


class Estimates:
    """Member i of the store is seed i's estimate. With twins, member `seeds + i` is its other."""

    def __init__(self, sentence: Sentence, world: World, dice: Dice) -> None:
        self.seeds = len(dice.seeds)
        self.twins = 2 if sentence.has_twins else 1
        self.store: Store = (
            Table(sentence, world, self.seeds * self.twins)
            if sentence.store == "table"
            else Network(sentence, world, dice, self.twins)
        )
        self.frozen = self.store.frozen() if sentence.has_frozen_copy else None
        self._refresh = self._calls_to_go = sentence.refresh
        self._updates = np.zeros(self.seeds, np.intp)
        self._twins = np.arange(self.seeds), np.arange(self.seeds, 2 * self.seeds)
        self._all_members = Owners.evenly(np.arange(self.seeds * self.twins))
        self.everyone = self._all_members if self.twins == 1 else Owners.evenly(self._twins[0])
        """All seeds, once each."""
        self._lone_roles = Roles(self.everyone, None)

    def acting(self, state: States) -> Floats:
        """The rows that actions go by, for one state a seed: the mean of twins."""
        return self.store.rows(self._all_members, state, self.twins)

    def everywhere(self, states: int) -> Floats:
        """Finite worlds: the mean of twins in every cell, `(actions, seeds, states)`."""
        values = self.store.everywhere(states)
        if self.twins == 1:
            return values
        return (values[:, : self.seeds] + values[:, self.seeds :]) / 2

    def roles(self, seeds: Owners, coin: Floats | None) -> Roles:
        """Where there are twins, a uniform `coin` for each seed picks the one to train."""
        if coin is None:
            return self._lone_roles if seeds is self.everyone else Roles(seeds, None)
        heads, (first, other) = coin < _HALF, self._twins
        live, second = np.where(heads, other, first), np.where(heads, first, other)
        return Roles(seeds.renamed(live), seeds.renamed(second))

    def rows(self, source: str, roles: Roles, states: States) -> Floats:
        """The rows that a value of `chosen_by` or `scored_by` names."""
        if source == "live":
            return self.store.rows(roles.live, states)
        if source == "frozen":
            assert self.frozen
            return self.frozen.rows(roles.live, states)
        assert roles.second
        second = self.store.rows(roles.second, states)
        if source == "second":
            return second
        return np.minimum(second, self.store.rows(roles.live, states), out=second)

    def count_update(self, seeds: Ints) -> None:
        """Refreshes a seed's frozen copies after every `refresh`-th of its updates."""
        if not self.frozen:
            return
        if len(seeds) == self.seeds:
            self._updates += _ONE
        else:
            self._updates[seeds] += _ONE
        self._calls_to_go -= 1
        if not self._calls_to_go:
            due = (self._updates == self._refresh).nonzero()[0]
            self._updates[due] = 0
            self._calls_to_go = self._refresh - int(self._updates.max())
            members = np.concatenate([due + twin * self.seeds for twin in range(self.twins)])
            self.frozen.refresh(self.store, members)
