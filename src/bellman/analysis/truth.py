"""The true values of a finite world, by dynamic programming."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from bellman.arrays import NO_ACTION, Bools, Floats
from bellman.worlds.finite import FiniteEpisodes, FiniteWorld
from bellman.worlds.world import Episodes

_MOST_SWEEPS = 20_000


class Truth(NamedTuple):
    """What acting as well as possible would earn, with no time limit."""

    q: Floats
    """Q*, `(actions, states)`; 0 in cells that never come up."""
    v: Floats
    """V*, `(states,)`."""
    known: Bools
    """`(actions, states)`: the cells that can come up."""
    offsets: Floats | None = None
    """`(cells, seeds)`: what each seed adds to Q*, in one-move worlds."""

    def of_seeds(self) -> Floats:
        """Q*, `(actions, seeds, states)`, or with one seed standing for all."""
        if self.offsets is None:
            return self.q[:, None]
        return self.q[:, None] + self.offsets.reshape(*self.q.shape, -1).swapaxes(1, 2)


def truth_now(episodes: Episodes) -> Truth | None:
    """The values of the world as it now is, if it is a table of moves."""
    if not isinstance(episodes, FiniteEpisodes) or not (truth := true_values(episodes.world)):
        return None
    return truth if episodes.offsets is None else truth._replace(offsets=episodes.offsets)


@lru_cache(maxsize=16)
def true_values(world: FiniteWorld) -> Truth | None:
    """None if some value has no bound: a loop pays for ever, or a costly trap has no way out."""
    shape = (world.branches, world.actions, world.states)
    known = world.in_play & _reachable(world)
    chance = world.chance.reshape(shape) * known
    pay = (chance * world.reward.reshape(shape)).sum(0)
    onward = chance * world.discount * ~world.ends.reshape(shape)
    to = world.to.reshape(shape)
    barred = np.where(known | ~known.any(0), 0, NO_ACTION)

    v = np.zeros(world.states)
    for _ in range(_MOST_SWEEPS // 10):
        for _ in range(10):
            q = pay + (onward * v.take(to)).sum(0)
            before, v = v, (q + barred).max(0)
        if np.abs(v - before).max() <= 1e-12 * (1 + np.abs(v).max()):
            return Truth(q, v, known)
    return None


def _reachable(world: FiniteWorld) -> Bools:
    happens = (world.chance > 0) & ~world.ends
    source, to = happens.nonzero()[0] % world.states, world.to[happens]
    reached = np.zeros(world.states, bool)
    reached[list(world.starts)] = True
    while not reached[onward := to[reached.take(source)]].all():
        reached[onward] = True
    return reached
