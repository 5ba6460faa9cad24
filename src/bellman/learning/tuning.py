"""Meta-gradient learning of λ and γ, state by state (Xu, van Hasselt and Silver, 2018)."""

import numpy as np

from bellman.arrays import Floats, Ints
from bellman.learning.store import Owners
from bellman.learning.table import Table
from bellman.worlds.world import World

RATE = 0.02
SMOOTHING = 0.98
FIRST_MIX = 0.5


class Tuner:
    """Adapts `mix` or `discount` so that updates leave estimates nearer to what follows.

    `traces` carries the derivative of every estimate Q(s, a), through all its updates, with respect
    to each state's value η. The next time that (s, a) comes up, its fixed objective is
    J = ½ (G − Q(s, a))², with G the plain target under the world's γ. So η climbs
    (G − Q) · ∂Q/∂η, scaled by that slope's recent size and kept within [0, 1].
    """

    def __init__(self, key: str, world: World, seeds: int, table: Table) -> None:
        self.key = key
        first = FIRST_MIX if key == "mix" else float(world.discount)
        self.values = np.full((seeds, world.states), first)
        self.traces = np.zeros((table.weights.size, world.states))
        self._table = table
        self._squares = np.zeros_like(self.values)
        self._seen = np.zeros_like(self.values)

    def at(self, seeds: Owners, states: Ints) -> Floats:
        return self.values[seeds.of, states]

    def meta_gradient(self, seeds: Owners, cells: Ints, plain_targets: Floats) -> Floats:
        """−∂J/∂η, summed over the moves, `(seeds, states)`."""
        gaps = plain_targets - self._table.weights.take(cells)
        climb = np.zeros_like(self.values)
        np.add.at(climb, seeds.of, gaps[:, None] * self.traces[cells])
        return climb

    def judge(self, seeds: Owners, cells: Ints, plain_targets: Floats) -> None:
        """Adapts to new moves, before they are learned from."""
        climb = self.meta_gradient(seeds, cells, plain_targets)
        fresh = (1 - SMOOTHING) * (climb != 0)
        self._squares += fresh * (climb * climb - self._squares)
        self._seen += fresh * (1 - self._seen)
        self.values += RATE * climb * np.sqrt(self._seen / (self._squares + 1e-30))
        self.values.clip(0, 1, out=self.values)

    def follow(self, cells: Ints, states: Ints, slopes: Floats) -> None:
        """Carries the traces through an update. `slopes` at `states` are `(length, n)`."""
        by_state = np.zeros((len(cells), self.values.shape[1]))
        np.add.at(by_state, (np.arange(len(cells)), states), slopes)
        shares = self._table.shares(cells)[:, None]
        np.add.at(self.traces, cells, shares * (by_state - self.traces[cells]))
