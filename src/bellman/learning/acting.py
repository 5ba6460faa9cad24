"""Choosing actions from rows of estimates `(actions, n)`."""

from functools import cache

import numpy as np

from bellman.arrays import NO_ACTION, Bools, Floats, Ints
from bellman.sentence.sentence import Sentence

FADED = 0.05


def exploration(sentence: Sentence, step: int, steps: int) -> float:
    """ε after `step` of `steps`."""
    if sentence.explore == "fading":
        return max(FADED, 1 - (1 - FADED) * step / (steps / 4))
    return sentence.explore


def best(rows: Floats) -> Bools:
    """Marks the highest entries of each row."""
    return rows == np.maximum.reduce(rows)


def worst(rows: Floats) -> Bools:
    return best(np.where(rows == NO_ACTION, NO_ACTION, -rows))


def one_of(marked: Bools, draw: Floats) -> Ints:
    """Picks one of each row's marked actions, all equally likely, by a uniform `draw` `(n,)`."""
    actions, n = marked.shape
    if actions <= _MOST_TABULATED:
        bits, counts, nth = _subsets(actions)
        subset = np.add.reduce(marked * bits, dtype=bits.dtype).astype(np.intp)
        return nth.take(subset * actions + (draw * counts.take(subset)).astype(np.intp))
    counts = marked.sum(0)
    place = counts.cumsum() - counts + (draw * counts).astype(np.intp)
    return np.flatnonzero(marked.T).take(place) - np.arange(0, n * actions, actions)


def epsilon_greedy(rows: Floats, epsilon: float, try_draw: Floats, tie_draw: Floats) -> Ints:
    """A best action or, with chance ε, any action that the state has."""
    marked = best(rows)
    if epsilon:
        marked |= (rows != NO_ACTION) & (try_draw < epsilon)
    return one_of(marked, tie_draw)


def epsilon_greedy_chances(rows: Floats, epsilon: float) -> Floats:
    """The chance that `epsilon_greedy` takes each action."""
    greedy, legal = best(rows), rows != NO_ACTION
    return greedy * ((1 - epsilon) / greedy.sum(0)) + legal * (epsilon / legal.sum(0))


class Curiosity:
    """The bonus c·√(ln(visits of the state + 1) / tries). Untried actions come first (UCB)."""

    def __init__(self, size: float, actions: int, states: int, seeds: int) -> None:
        self._size = size
        self._tries = np.zeros((actions, seeds * states))
        self._first_row = np.arange(seeds) * states

    def added_to(self, rows: Floats, state: Ints) -> Floats:
        tries = self._tries.take(self._first_row + state, axis=1)
        bonus = self._size * np.sqrt(np.log(tries.sum(0) + 1) / np.maximum(tries, 1))
        return np.where((tries == 0) & (rows != NO_ACTION), -NO_ACTION, rows + bonus)

    def count(self, state: Ints, action: Ints) -> None:
        self._tries[action, self._first_row + state] += 1


_MOST_TABULATED = 10


@cache
def _subsets(actions: int) -> tuple[Ints, Floats, Ints]:
    """Numbers each set of actions by its bits; gives each set's size and its members in order."""
    bits = 1 << np.arange(actions)
    members = (np.arange(1 << actions)[:, None] & bits) > 0
    nth = np.argsort(~members, axis=1, kind="stable").ravel()
    return bits[:, None].astype(np.min_scalar_type(bits.sum())), members.sum(1).astype(float), nth
