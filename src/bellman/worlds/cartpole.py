"""A pole hinged on a cart, with the physics of Gymnasium's CartPole-v1."""

import math
from dataclasses import dataclass

import numpy as np

from bellman.arrays import Floats, Ints, States
from bellman.dice import Dice, normal
from bellman.worlds.world import Bins, Episodes, Step, TimeLimit, World

GRAVITY = 9.8  # m/s²
CART_MASS, POLE_MASS = 1.0, 0.1  # kg
TICK = 0.02  # s
TRACK = 2.4  # m, either side of the middle
MAX_ANGLE = 12 * 2 * math.pi / 360
USUAL_RANGE = np.array([TRACK, 3.0, MAX_ANGLE, 3.5])
"""Of position, velocity, angle and angular velocity: the span of a table, the unit of a network."""

_STARTS = 128


@dataclass(eq=False)
class CartPole(World):
    """Push left (0) or right (1). Every step pays +1, the failing one too.

    An episode ends when the cart leaves the track or the pole leans more than 12°. `length` is half
    the pole's, in metres, and `force` is in newtons. The learner's sensors add normal noise of
    `noise` times each reading's usual range.
    """

    limit: int = 200
    bins: int = 6
    length: float = 0.5
    force: float = 10.0
    noise: float = 0.0

    def __post_init__(self) -> None:
        self.actions, self.discount, self.finite = 2, 0.99, False
        self.states, self.features = self.bins**4, 4
        self._pushes = np.array([-self.force, self.force]) / (CART_MASS + POLE_MASS)

    def begin(self, dice: Dice, for_network: bool) -> "CartPoleEpisodes":
        return CartPoleEpisodes(self, dice, for_network)

    @property
    def most_earnable(self) -> float:
        return 1 / (1 - self.discount)

    def moved(self, physical: Floats, action: Ints) -> Floats:
        """One Euler step of `(4, n)` states."""
        share = POLE_MASS / (CART_MASS + POLE_MASS)
        angle, spin = physical[2], physical[3]
        sin, cos = np.sin(angle), np.cos(angle)
        push = self._pushes.take(action) + share * self.length * spin * spin * sin
        change = np.empty_like(physical)
        change[::2] = physical[1::2]
        inertia = 4 / 3 * self.length - share * self.length * cos * cos
        turning = np.divide(GRAVITY * sin - cos * push, inertia, out=change[3])
        np.subtract(push, share * self.length * turning * cos, out=change[1])
        change *= TICK
        change += physical
        return change


class CartPoleEpisodes(Episodes):
    """A seed's nth episode has the same start under every sentence; 128 starts take turns."""

    def __init__(self, world: CartPole, dice: Dice, for_network: bool) -> None:
        self._world = world
        self._range = USUAL_RANGE[:, None]
        self._bins = None if for_network else Bins(-USUAL_RANGE, USUAL_RANGE, world.bins)
        self._noise = dice.normals("sensors", 4) if world.noise else None
        self._time_limit = TimeLimit(dice.lanes, world.limit)
        self._reward = np.ones(dice.lanes)

        self._count = 1 if dice.testing else _STARTS
        draws = next(dice.blocks("start", self._count * 8)).reshape(-1, 8).T
        self._starts = np.ascontiguousarray(draws[:4]) * 0.1 - 0.05
        self._seen_starts = self._seen(self._starts, normal(draws[4:]) if world.noise else None)
        self._episode = np.zeros(dice.lanes, np.intp)
        self.physical = self._starts[:, :: self._count]
        """`(4, lanes)`: the true states."""
        self.state = self._seen_starts[:: self._count]

    def step(self, action: Ints) -> Step:
        state = self.state
        self.physical = moved = self._world.moved(self.physical, action)
        outside = np.abs(moved[::2]) > self._range[::2]
        terminated = outside[0] | outside[1]
        self.state = arrived = self._seen(moved, next(self._noise) if self._noise else None)

        over, lanes = self._time_limit.tick(terminated)
        if lanes.size:
            self._start_next(lanes)
        return Step(state, action, self._reward, arrived, terminated, over, moved)

    def restart(self) -> None:
        """Gives up every lane's episode, and starts its next one."""
        self._start_next(np.arange(len(self._episode)))
        self._time_limit.restart()

    def _start_next(self, lanes: Ints) -> None:
        self._episode[lanes] = episode = (self._episode.take(lanes) + 1) % self._count
        start = lanes * self._count + episode
        self.physical, self.state = self.physical.copy(), self.state.copy()
        self.physical[:, lanes] = self._starts.take(start, axis=1)
        self.state[lanes] = self._seen_starts.take(start, axis=0)

    def _seen(self, physical: Floats, noise: Floats | None) -> States:
        if noise is not None:
            physical = physical + self._world.noise * self._range * noise
        return self._bins.of(physical) if self._bins else (physical / self._range).T.copy()
