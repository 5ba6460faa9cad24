"""Choosing actions from rows of estimates `(actions, n)`."""

from functools import cache

import numpy as np

from bellman.arrays import NO_ACTION, Bools, Floats, Ints, constant
from bellman.sentence.sentence import Sentence

FADED = 0.05
_ANY_ACTION = constant(NO_ACTION / 10)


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
        bits, counts, members = _subsets(actions)
        subset = bits @ marked
        return members[subset + (draw * counts[subset]).astype(np.intp)]
    ties = marked.sum(0)
    place = ties.cumsum() - ties + (draw * ties).astype(np.intp)
    return np.flatnonzero(marked.T)[place] - np.arange(0, n * actions, actions)


def epsilon_greedy(rows: Floats, epsilon: float, try_draw: Floats, tie_draw: Floats) -> Ints:
    """A best action or, with chance ε, any action that the state has."""
    good_enough = np.maximum.reduce(rows)
    if epsilon:
        np.putmask(good_enough, try_draw < epsilon, _ANY_ACTION)
    return one_of(rows >= good_enough, tie_draw)


def epsilon_greedy_chances(rows: Floats, epsilon: float) -> Floats:
    """The chance that `epsilon_greedy` takes each action."""
    chances = _shared(1 - epsilon, best(rows))
    return chances + _shared(epsilon, rows != NO_ACTION) if epsilon else chances


def _shared(chance: float, among: Bools) -> Floats:
    marked = among.astype(float)
    return marked * (chance / np.add.reduce(marked))


class Curiosity:
    """The bonus c·√(ln(visits of the state + 1) / tries). Untried actions come first (UCB)."""

    def __init__(self, size: float, actions: int, states: int, seeds: int) -> None:
        self._size = size
        self._tries = np.zeros((seeds * states, actions))
        self._first_row = np.arange(seeds) * states

    def added_to(self, rows: Floats, state: Ints) -> Floats:
        tries = self._tries.take(self._first_row + state, axis=0).T.copy()
        bonus = self._size * np.sqrt(np.log(tries.sum(0) + 1) / np.maximum(tries, 1))
        return np.where((tries == 0) & (rows != NO_ACTION), -NO_ACTION, rows + bonus)

    def count(self, state: Ints, action: Ints) -> None:
        self._tries.ravel()[(self._first_row + state) * self._tries.shape[1] + action] += 1


_MOST_TABULATED = 10


@cache
def _subsets(actions: int) -> tuple[Ints, Floats, Ints]:
    """Lists the members of every set of actions. A set's `bits` add up to its place in the list,
    and `counts` has its size at that same place."""
    bits = 1 << np.arange(actions)
    inside = (np.arange(1 << actions)[:, None] & bits) > 0
    members = np.argsort(~inside, axis=1, kind="stable").ravel()
    return bits * actions, inside.sum(1, float).repeat(actions), members
