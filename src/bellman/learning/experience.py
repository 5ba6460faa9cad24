"""Turns the stream of steps into finished moves, to learn from at once or from memory."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bellman.arrays import Bools, Floats, Ints, States, constant
from bellman.learning.store import Owners
from bellman.sentence.sentence import Sentence
from bellman.worlds.world import Step, World

_ZERO, _ONE = constant(0.0), constant(1)


class Moves(NamedTuple):
    """n finished moves, each with the window of steps that gives its real rewards."""

    seeds: Owners
    state: States
    action: Ints
    rewards: Floats
    """Discounted and summed."""
    reach: Floats
    """The weight of the guess after the window: γⁿ, or 0 where there is none."""
    arrived: States
    """Where the window ends."""
    taken: Ints | None
    """The action taken from there, for `next=taken`."""
    slots: Ints | None
    """Where `History` keeps the moves. None for the moves of the step just made."""


class Window(NamedTuple):
    """The steps of n moves' windows, `(length, n)`. A shorter window repeats its last step."""

    state: States
    action: Ints
    reward: Floats
    arrived: States
    terminated: Bools
    onward_action: Ints
    """The action taken next. After the last step, known only for `next=taken`."""
    length: Ints
    """`(n,)`."""

    @staticmethod
    def of_step(step: Step, taken: Ints | None) -> Window:
        onward = step.action if taken is None else taken
        columns: list[NDArray[Any]] = [column[None] for column in (*step[:5], onward)]
        return Window._make([*columns, np.ones(len(onward), np.intp)])

    @property
    def inside(self) -> Bools:
        return np.arange(len(self.reward))[:, None] < self.length


def target_discount(sentence: Sentence, world: World) -> float:
    return float(world.discount if isinstance(sentence.discount, str) else sentence.discount)


def longest_window(sentence: Sentence, world: World, steps: int) -> int:
    return int(min(max(sentence.lengths), world.longest or world.limit, steps + 1))


class History:
    """The recent steps of every seed: those still waiting for rewards, and the memory.

    A seed's moves finish in the order that they were made, so one count says which are finished.
    Columns are flat, with step t of seed i in slot `(t − first) × seeds + i`.
    """

    def __init__(
        self, sentence: Sentence, world: World, steps: int, state: States, discount: float
    ) -> None:
        self.seeds = len(state)
        self.longest = longest_window(sentence, world, steps)
        self.first = self.now = 0
        self.finished = np.zeros(self.seeds, np.intp)
        self._guesses_at_limit = sentence.rewards != "all"
        self._needed = self.longest + (sentence.memory if sentence.learn_from == "memory" else 0)
        self._rows = rows_kept(sentence, world, steps)
        self._powers = np.cumprod([1.0] + [discount] * self.longest)
        self._discount, self._stride = constant(discount), constant(self.seeds)
        self._weights_by_age = self._powers[: self.longest][::-1, None].copy()
        self._all_finished = 0
        """Every seed has finished at least this many."""
        self._seed_numbers = np.arange(self.seeds)

        def column(kind: Any, *shape: int) -> NDArray[Any]:
            return np.zeros((self._rows * self.seeds, *shape), kind)

        self._columns = {
            "state": column(state.dtype, *state.shape[1:]),
            "action": column(np.intp),
            "reward": column(float),
            "arrived": column(state.dtype, *state.shape[1:]),
            "terminated": column(bool),
            "taken": column(np.intp),
            "reach": column(float),
            "length": column(np.intp) + 1,
        }
        self._step_columns = [self._columns[name] for name in Step._fields[:5]]
        self._has_taken = sentence.next == "taken"
        self._sums: dict[str, tuple[Callable[[Step], Floats], Floats]] = {}
        self.follow("rewards", lambda step: step.reward)

    def follow(self, name: str, amount: Callable[[Step], Floats]) -> None:
        """Also sums `amount` over each move's window, discounted as its rewards are."""
        self._columns[name] = np.zeros(self._rows * self.seeds)
        self._sums[name] = amount, np.zeros((self._rows if self.longest > 1 else 0, self.seeds))

    def summed(self, name: str, slots: Ints) -> Floats:
        return self._columns[name][slots]

    def add(self, step: Step, taken: Ints | None, length: int) -> None:
        """Stores a step, which finishes the moves that now have `length` rewards or an end."""
        if self.now - self.first == self._rows:
            self._forget()
        columns, row = self._columns, self.now - self.first
        here = slice(row * self.seeds, (row + 1) * self.seeds)
        for column, value in zip(self._step_columns, step, strict=False):
            column[here] = value
        if taken is not None:
            columns["taken"][here] = taken
        self.now += 1

        stops = step.terminated if self._guesses_at_limit else step.over
        before = self.finished
        if self.longest == 1:
            self.finished = before + _ONE
            for name, (amount, _) in self._sums.items():
                columns[name][here] = amount(step)
            columns["reach"][here] = np.where(stops, _ZERO, self._discount)
            return

        waiting = min(self.now - self._all_finished, self.longest)
        weights = self._weights_by_age[-waiting:]
        for amount, running in self._sums.values():
            running[row + 1 - waiting : row + 1] += weights * amount(step)

        self._all_finished = max(self._all_finished, self.now - length + 1)
        self.finished = np.where(step.over, self.now, np.maximum(before, self._all_finished))
        counts = self.finished - before
        seed = self._seed_numbers.repeat(counts)
        if len(seed):
            # A seed's kth newly finished move was made `before + k` steps into the run.
            made = (self.finished - np.add.accumulate(counts))[seed] + np.arange(len(seed))
            slots, lengths = self._slots(seed, made), self.now - made
            columns["reach"][slots] = np.where(stops[seed], _ZERO, self._powers[lengths])
            columns["length"][slots] = lengths
            for name, (_, running) in self._sums.items():
                columns[name][slots] = running.ravel()[slots]
        self._latest = counts, seed, slots if len(seed) else seed

    def latest(self, evenly: bool, most: int) -> Iterator[Moves]:
        """The moves that the last step finished, in batches that each hold whole seeds.

        With `evenly`, a batch's seeds have as many moves each. A batch is cut at about `most`.
        """
        counts, seed, slots = self._latest
        if evenly:
            groups = counts
        elif len(seed) > most:
            groups = counts.cumsum() // most
        else:
            if len(seed):
                members = counts.nonzero()[0]
                yield self.moves(Owners(members, seed, int(len(members) == len(seed))), slots)
            return
        group_of = groups[seed]
        for group in sorted(set(group_of.tolist())):
            members, chosen = ((groups == group) & (counts > 0)).nonzero()[0], group_of == group
            yield self.moves(Owners(members, seed[chosen], group * evenly), slots[chosen])

    def sample(self, seeds: Owners, memory: int, draws: Floats) -> Moves:
        """For each uniform draw `(members, each)`, one of its seed's last `memory` moves."""
        finished = self.finished[seeds.members]
        kept = np.minimum(finished, memory, dtype=float)[:, None]
        newest = self._slots(seeds.members, finished - _ONE)[:, None]
        return self.moves(seeds, (newest - (draws * kept).astype(np.intp) * self._stride).ravel())

    def moves(self, seeds: Owners, slots: Ints) -> Moves:
        columns = self._columns
        last = slots
        if self.longest > 1:
            last = slots + (columns["length"][slots] - _ONE) * self._stride
        return Moves(
            seeds,
            _picked(columns["state"], slots),
            columns["action"][slots],
            columns["rewards"][slots],
            columns["reach"][slots],
            _picked(columns["arrived"], last),
            columns["taken"][last] if self._has_taken else None,
            slots,
        )

    def window(self, slots: Ints, padded: bool = False) -> Window:
        """With `padded`, as long as a window can be, whatever the lengths of these."""
        columns = self._columns
        length = columns["length"][slots]
        offsets = np.arange(self.longest if padded else length.max())[:, None]
        steps = slots + np.minimum(offsets, length - _ONE) * self._stride
        state, action, reward, arrived, terminated = (
            _picked(columns[name], steps) for name in Window._fields[:5]
        )
        if self._has_taken:
            onward = columns["taken"][steps]
        else:
            onward = np.concatenate([action[1:], action[-1:]])
        return Window(state, action, reward, arrived, terminated, onward, length)

    def made_at(self, slots: Ints) -> Ints:
        """How many steps came before each move."""
        return slots // self.seeds + self.first

    def _slots(self, seed: Ints, made: Ints) -> Ints:
        return (made - self.first if self.first else made) * self._stride + seed

    def _forget(self) -> None:
        """Makes room by moving the steps still needed to the front."""
        dropped = self._rows - self._needed
        for column in self._columns.values():
            column[: self._needed * self.seeds] = column[dropped * self.seeds :]
        for _, running in self._sums.values():
            running[:-dropped], running[-dropped:] = running[dropped:], 0
        self.first += dropped


def rows_kept(sentence: Sentence, world: World, steps: int) -> int:
    """The steps of each seed that a `History` has room for."""
    memory = sentence.memory if sentence.learn_from == "memory" else 0
    return min(steps, (longest_window(sentence, world, steps) + memory) * 9 // 8 + 64)


def _picked(column: NDArray[Any], slots: Ints) -> NDArray[Any]:
    return column[slots] if column.ndim == 1 else column.take(slots, 0, mode="clip")
