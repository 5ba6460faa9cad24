"""Any Gymnasium environment with discrete actions, as a world."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium import Env, spaces
from gymnasium.envs.classic_control import CartPoleEnv

from bellman.arrays import Ints
from bellman.dice import Dice
from bellman.errors import BadInput, quoted
from bellman.worlds.cartpole import USUAL_RANGE
from bellman.worlds.finite import FiniteEpisodes, FiniteWorld, Place
from bellman.worlds.gym_envs import PoleEnv
from bellman.worlds.gym_spaces import Counted, Measured, Senses
from bellman.worlds.gym_table import layers_of, published_moves, starts_if_table_is_all
from bellman.worlds.world import Episodes, Step, TimeLimit, World

type Maker = Callable[[], Env[Any, Any]]
TEST_LIMIT = 1000
"""Where an environment has no time limit, greedy tests stop after this many moves."""
_NO_LIMIT = 10**9


class GymWorld(World):
    """`env` is an id, or a function that makes one new environment at each call.

    Every lane steps an environment of its own. Only where that is known to do nothing but draw from
    its published table is the table stepped instead, for all lanes at once.
    """

    def __init__(
        self, env: str | Maker, discount: float, limit: int | None = None, bins: int = 6
    ) -> None:
        self.make = partial(_by_id, env, limit) if isinstance(env, str) else partial(_by_call, env)
        with self.make() as sample, self.make() as other:
            if sample.unwrapped is other.unwrapped:
                raise BadInput("env must make a new environment at each call, one a seed.", "env")
            if not isinstance(choices := sample.action_space, spaces.Discrete):
                kind = type(choices).__name__
                raise BadInput(f"The action space is a {kind}. It must be Discrete.", "env")
            self.actions, self.first_action = int(choices.n), int(choices.start)
            self.name = sample.spec.id if sample.spec else type(sample.unwrapped).__name__
            self.senses = senses = _senses_of(sample, bins)
            limits = [vars(layer).get("_max_episode_steps") for layer in layers_of(sample)]
            moves, starts = published_moves(sample), starts_if_table_is_all(sample)
            if moves != published_moves(other) or starts != starts_if_table_is_all(other):
                moves = None

        self.discount = discount
        self.finite, self.states, self.features = senses.finite, senses.states, senses.features
        self.limit = min(filter(None, [limit, *limits]), default=_NO_LIMIT)
        self.table: FiniteWorld | None = None
        """What the environment says of itself."""
        self.table_is_all = bool(moves and starts)
        if moves:
            places = [Place("", [""] * self.actions)] * self.states
            anywhere = starts or range(self.states)
            self.table = FiniteWorld("graph", places, moves, anywhere, self.limit, discount)

    def begin(self, dice: Dice, for_network: bool) -> Episodes:
        limit = TEST_LIMIT if dice.testing and self.limit == _NO_LIMIT else self.limit
        if self.table and self.table_is_all:
            table = self.table if limit == self.limit else replace(self.table, limit=limit)
            return table.begin(dice)
        kind = CheckedEpisodes if self.table and not dice.testing else GymEpisodes
        return kind(self, dice, for_network, limit)


class GymEpisodes(Episodes):
    """Seed k's first reset has `seed=k`. In a greedy test, a lane rests after one episode."""

    def __init__(self, world: GymWorld, dice: Dice, for_network: bool, limit: int) -> None:
        self._senses, self._first_action = world.senses, world.first_action
        self._for_network, self._testing = for_network, dice.testing
        self._clock = TimeLimit(dice.lanes, limit)
        self._readings = np.zeros((dice.lanes, world.senses.width))
        drawn = (next(dice.uniforms("reset")) * 2**31).astype(int).tolist()
        with ExitStack() as made:
            self._envs = {lane: made.enter_context(world.make()) for lane in range(dice.lanes)}
            for lane, seed in enumerate(drawn if dice.testing else dice.seeds):
                self._reset(lane, seed)
            self.state = self._senses.states_of(self._readings, for_network)
            self._open = made.pop_all()

    def step(self, action: Ints) -> Step:
        state, readings, read = self.state, self._readings, self._senses.readings
        reward = np.zeros(len(action))
        terminated, truncated = np.zeros((2, len(action)), bool)
        actions = (action + self._first_action).tolist()
        for lane, env in self._envs.items():
            seen, reward[lane], terminated[lane], truncated[lane], _ = env.step(actions[lane])
            readings[lane] = read(seen)
        if not np.isfinite(reward).all():
            raise BadInput("A reward is not a finite number.", "env")
        self.state = arrived = self._senses.states_of(readings, self._for_network)

        over, lanes = self._clock.tick(terminated | truncated)
        if self._testing:
            for lane in lanes.tolist():
                self._envs.pop(lane, None)
        elif lanes.size:
            for lane in lanes.tolist():
                self._reset(lane)
            self.state = self._senses.states_of(readings, self._for_network)
        return Step(state, action, reward, arrived, terminated, over, truncated)

    def close(self) -> None:
        self._open.close()

    def _reset(self, lane: int, seed: int | None = None) -> None:
        self._readings[lane] = self._senses.readings(self._envs[lane].reset(seed=seed)[0])


class CheckedEpisodes(GymEpisodes, FiniteEpisodes):
    """Real steps, with the environment's table standing as the finite world that has true values.

    A wrapper or a hidden state may make the table wrong, so every step is looked up in it.
    """

    def __init__(self, world: GymWorld, dice: Dice, for_network: bool, limit: int) -> None:
        super().__init__(world, dice, for_network, limit)
        assert world.table
        self.world, self.offsets = world.table, None
        self.strayed = False
        """Whether any step was not in the table."""
        self._listed = {move[:5] for move in world.table.moves}

    def step(self, action: Ints) -> Step:
        step = super().step(action)
        columns = step.state, step.action, step.arrived, step.reward, step.terminated
        made = zip(*(column.tolist() for column in columns), strict=True)
        self.strayed = self.strayed or not self._listed.issuperset(made)
        return step


def _senses_of(env: Env[Any, Any], bins: int) -> Senses:
    space, inner = env.observation_space, env.unwrapped
    if not isinstance(space, spaces.Box):
        return Counted(space)
    if isinstance(inner, CartPoleEnv | PoleEnv) and space is inner.observation_space:
        return Measured(-USUAL_RANGE, USUAL_RANGE, bins)  # The space gives its speeds no bounds.
    return Measured(space.low, space.high, bins)


def _by_id(id: str, limit: int | None) -> Env[Any, Any]:
    try:
        return gymnasium.make(id, max_episode_steps=limit)
    except (gymnasium.error.Error, ImportError, TypeError, ValueError) as error:
        reason = " ".join(str(error).split())[:300]
        raise BadInput(f"Gymnasium can't make {quoted(id)}. {reason}", "env") from error


def _by_call(make: Maker) -> Env[Any, Any]:
    env: object = make() if callable(make) else None
    if isinstance(env, Env):
        return env
    found = (
        f"It made a {type(env).__name__}" if callable(make) else f"It is a {type(make).__name__}"
    )
    raise BadInput(
        f"env must be a Gymnasium id, or a function that makes one gymnasium.Env. {found}.", "env"
    )
