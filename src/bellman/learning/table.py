"""Estimates kept in a table: Q ← Q + share · (target − Q)."""

import numpy as np

from bellman.arrays import NO_ACTION, Floats, Ints, States
from bellman.learning.store import Owners, Store
from bellman.sentence.sentence import Sentence
from bellman.worlds.world import World


class Table(Store):
    """`weights` is `(actions, members, states)`."""

    member_axis = 1
    needs_even_batches = False

    def __init__(self, sentence: Sentence, world: World, members: int) -> None:
        self._alpha = float(sentence.alpha)
        self._states = world.states
        first = np.full((world.actions, world.states), float(sentence.start))
        if world.legal is not None:
            first[~world.legal] = NO_ACTION
        self.hold(first[:, None].repeat(members, axis=1))
        self._counts = np.zeros(self.weights.size) if sentence.step == "average" else None

    def hold(self, weights: Floats) -> None:
        self.weights = weights
        self._rows = weights.reshape(len(weights), -1)
        self._cells = weights.reshape(-1)

    def rows(self, owners: Owners, states: States) -> Floats:
        return self._rows.take(owners.of * self._states + states, axis=1)

    def everywhere(self, states: int) -> Floats:
        return self.weights.copy()

    def cells(self, owners: Owners, states: States, actions: Ints) -> Ints:
        """Flat indices into `weights`."""
        return actions * self._rows.shape[1] + (owners.of * self._states + states)

    def update(self, owners: Owners, states: States, actions: Ints, targets: Floats) -> None:
        cells = self.cells(owners, states, actions)
        old = self._cells.take(cells)
        if owners.each == 1:
            share: float | Floats = self._alpha
            if self._counts is not None:
                self._counts[cells] = count = self._counts.take(cells) + 1
                share = 1 / count
            self._cells[cells] = old + share * (targets - old)
        else:
            np.add.at(self._cells, cells, self.shares(cells) * (targets - old))
            if self._counts is not None:
                np.add.at(self._counts, cells, 1.0)

    def shares(self, cells: Ints) -> Floats:
        """The weight that each target has in its cell once all are applied in order.

        Moving a cell toward several targets, one after another, leaves the weighted sum of its gaps
        to them. Each later target for the same cell shrinks an earlier one's share.
        """
        if self._counts is not None:
            before = self._counts.take(cells)
            np.add.at(self._counts, cells, 1.0)
            after = self._counts.take(cells)
            self._counts[cells] = before
            return 1 / after
        later = later_repeats(cells)
        kept = np.full(later.max() + 1, 1 - self._alpha)
        kept[0] = self._alpha
        return kept.cumprod().take(later)

    def next_share(self, cell: int, earlier: int) -> float:
        """The share that a cell moves by, after `earlier` more targets than it has had."""
        return self._alpha if self._counts is None else 1 / (self._counts[cell] + earlier + 1)


def later_repeats(cells: Ints) -> Ints:
    """For each entry, how many later entries are equal to it."""
    order = cells.argsort(kind="stable")
    ordered = cells.take(order)
    ends = np.ones(len(cells), bool)
    np.not_equal(ordered[:-1], ordered[1:], out=ends[:-1])
    lasts = ends.nonzero()[0]
    sizes = lasts + 1
    sizes[1:] -= sizes[:-1].copy()
    later = np.empty_like(order)
    later[order] = lasts.repeat(sizes) - np.arange(len(cells))
    return later
