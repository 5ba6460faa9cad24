"""A pole hinged on a cart, with the physics of Gymnasium's CartPole-v1."""

import math
from dataclasses import dataclass

import numpy as np

from bellman.arrays import Floats, Ints, States, constant
from bellman.dice import Dice
from bellman.worlds.world import Bins, Episodes, Step, TimeLimit, World

GRAVITY = constant(9.8)  # m/s²
CART_MASS, POLE_MASS = 1.0, 0.1  # kg
TICK = constant(0.02)  # s
TRACK = 2.4  # m, either side of the middle
MAX_ANGLE = 12 * 2 * math.pi / 360
USUAL_RANGE = np.array([TRACK, 3.0, MAX_ANGLE, 3.5])
"""Of position, velocity, angle and angular velocity: the span of a table, the unit of a network."""

_STARTS = 128
_TRACK, _MAX_ANGLE = constant(TRACK), constant(MAX_ANGLE)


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
        self._lever = constant(self.length * POLE_MASS / (CART_MASS + POLE_MASS))
        self._bare_inertia = constant(self.length * 4 / 3)

    def begin(self, dice: Dice, for_network: bool) -> CartPoleEpisodes:
        return CartPoleEpisodes(self, dice, for_network)

    @property
    def most_earnable(self) -> float:
        return 1 / (1 - self.discount)

    def moved(self, physical: Floats, action: Ints) -> Floats:
        """One Euler step of `(4, n)` states."""
        lever, bare_inertia = self._lever, self._bare_inertia
        angle, spin = physical[2], physical[3]
        sin, cos = np.sin(angle), np.cos(angle)
        push = self._pushes[action] + lever * spin * spin * sin
        lean = lever * cos
        change = np.empty_like(physical)
        change[::2] = physical[1::2]
        turning = np.divide(GRAVITY * sin - cos * push, bare_inertia - lean * cos, out=change[3])
        np.subtract(push, lean * turning, out=change[1])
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
        self._noise_size = world.noise * self._range
        self._time_limit = TimeLimit(dice.lanes, world.limit)
        self._reward = np.ones(dice.lanes)

        count = 1 if dice.testing else _STARTS
        self._starts = next(dice.blocks("start", count * 4)).reshape(-1, 4) * 0.1 - 0.05
        noise = next(dice.normals("first sensors", count * 4)).T if world.noise else None
        self._seen_starts = self._seen(
            self._starts.T, None if noise is None else noise.reshape(-1, 4).T
        )
        self._after = np.roll(np.arange(len(self._starts)).reshape(-1, count), -1, axis=1).ravel()
        self._start = np.arange(dice.lanes) * count
        self.physical = self._starts[::count].T.copy()
        """`(4, lanes)`: the true states."""
        self.state = self._seen_starts[::count]

    def step(self, action: Ints) -> Step:
        state = self.state
        self.physical = moved = self._world.moved(self.physical, action)
        terminated = (np.abs(moved[0]) > _TRACK) | (np.abs(moved[2]) > _MAX_ANGLE)
        self.state = arrived = self._seen(moved, next(self._noise) if self._noise else None)

        over, lanes = self._time_limit.tick(terminated)
        if lanes.size:
            self._start_next(lanes)
        return Step(state, action, self._reward, arrived, terminated, over, moved)

    def restart(self) -> None:
        """Gives up every lane's episode, and starts its next one."""
        self._start_next(np.arange(len(self.state)))
        self._time_limit.restart()

    def keep_only(self, lanes: Ints) -> bool:
        self.physical, self.state = self.physical[:, lanes].copy(), self.state[lanes]
        self._start, self._reward = self._start[lanes], self._reward[lanes]
        self._noise = self._noise and (draw[:, lanes] for draw in self._noise)
        self._time_limit.keep_only(lanes)
        return True

    def _start_next(self, lanes: Ints) -> None:
        self._start[lanes] = start = self._after[self._start[lanes]]
        self.physical, self.state = self.physical.copy(), self.state.copy()
        self.physical.T[lanes] = self._starts.take(start, 0)
        self.state[lanes] = self._seen_starts[start]

    def _seen(self, physical: Floats, noise: Floats | None) -> States:
        if noise is not None:
            physical = physical + self._noise_size * noise
        return self._bins.of(physical) if self._bins else (physical / self._range).T.copy()
