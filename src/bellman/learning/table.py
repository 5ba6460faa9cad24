"""Estimates kept in a table: Q ← Q + share · (target − Q)."""

import numpy as np

from bellman.arrays import NO_ACTION, Floats, Ints, States, constant
from bellman.learning.store import Owners, Store
from bellman.sentence.sentence import Sentence
from bellman.worlds.world import World

_ONE = constant(1.0)


class Table(Store):
    """`weights` is `(members, states, actions)`."""

    needs_even_batches = False

    def __init__(self, sentence: Sentence, world: World, members: int) -> None:
        self._alpha = constant(float(sentence.alpha))
        self._states, self._actions = constant(world.states), constant(world.actions)
        first = np.full((world.states, world.actions), float(sentence.start))
        if world.legal is not None:
            first[~world.legal.T] = NO_ACTION
        self.hold(first[None].repeat(members, axis=0))
        self._counts = np.zeros(self.weights.size) if sentence.step == "average" else None
        self._kept = np.zeros(0)
        self._owners: Owners | None = None

    def hold(self, weights: Floats) -> None:
        self.weights = weights
        self._rows = weights.reshape(-1, weights.shape[-1])
        self._cells = weights.reshape(-1)

    def look_up(self, owners: Owners, states: States) -> Floats:
        return self._rows.take(self._row_numbers(owners, states), 0, mode="clip")

    def everywhere(self, states: int) -> Floats:
        return self.weights.transpose(2, 0, 1).copy()

    def cells(self, owners: Owners, states: States, actions: Ints) -> Ints:
        """Flat indices into `weights`."""
        return self._row_numbers(owners, states) * self._actions + actions

    def _row_numbers(self, owners: Owners, states: States) -> Ints:
        if owners is not self._owners:
            self._owners, self._first_rows = owners, owners.of * self._states
        return self._first_rows + states

    def update(self, owners: Owners, states: States, actions: Ints, targets: Floats) -> None:
        cells = self.cells(owners, states, actions)
        old = self._cells[cells]
        if owners.each == 1:
            share = self._alpha
            if self._counts is not None:
                self._counts[cells] = count = self._counts[cells] + _ONE
                share = _ONE / count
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
            before = self._counts[cells]
            np.add.at(self._counts, cells, 1.0)
            after = self._counts[cells]
            self._counts[cells] = before
            return 1 / after
        later = later_repeats(cells)
        if len(self._kept) < len(cells):
            self._kept = np.full(len(cells), 1 - self._alpha)
            self._kept[0] = self._alpha
            self._kept.cumprod(out=self._kept)
        return self._kept[later]

    def next_share(self, cell: int, earlier: int) -> float:
        """The share that a cell moves by, after `earlier` more targets than it has had."""
        return (
            float(self._alpha) if self._counts is None else 1 / (self._counts[cell] + earlier + 1)
        )


def later_repeats(cells: Ints) -> Ints:
    """For each entry, how many later entries are equal to it."""
    order = cells.argsort(kind="stable")
    ordered = cells[order]
    ends = np.ones(len(cells), bool)
    np.not_equal(ordered[:-1], ordered[1:], out=ends[:-1])
    lasts = ends.nonzero()[0]
    sizes = lasts + 1
    sizes[1:] -= sizes[:-1].copy()
    later = np.empty_like(order)
    later[order] = lasts.repeat(sizes) - np.arange(len(cells))
    return later
