"""Bellman's worlds as Gymnasium environments: one lane of the world's own stepping."""

from abc import ABC, abstractmethod
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces

from bellman.arrays import States
from bellman.dice import Dice
from bellman.errors import BadInput, did_you_mean, quoted
from bellman.worlds.cartpole import USUAL_RANGE, CartPole, CartPoleEpisodes
from bellman.worlds.finite import FiniteEpisodes, FiniteWorld
from bellman.worlds.kinds import KNOB, WORLDS

type Info = dict[str, Any]


class WorldEnv(gymnasium.Env[Any, Any], ABC):
    """`reset(seed=k)` begins the world that the game's seed k meets. Later resets stay in it."""

    def __init__(self, world: FiniteWorld | CartPole) -> None:
        self.world = world
        self.action_space = spaces.Discrete(world.actions)
        self._episodes: FiniteEpisodes | CartPoleEpisodes | None = None
        self._playing = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        if seed is not None or not self._episodes:
            seed = int(self.np_random.integers(2**62)) if seed is None else seed
            self._episodes = self.world.begin(Dice(range(seed, seed + 1)), for_network=True)
        elif self._playing:
            self._episodes.restart()
        self._playing = True
        return self._observe(self._episodes.state)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        if not (self._episodes and self._playing):
            raise gymnasium.error.ResetNeeded("No episode is under way. Call reset() first.")
        if not self.action_space.contains(action):
            raise BadInput(f"The action {quoted(action)} is not in {self.action_space}.", "action")
        choices = self._choices(self._episodes.state)
        step = self._episodes.step(np.array([int(action) % choices], np.intp))
        terminated, self._playing = bool(step.terminated[0]), not step.over[0]
        observation, info = self._observe(step.arrived)
        return (
            observation,
            float(step.reward[0]),
            terminated,
            not (self._playing or terminated),
            info,
        )

    def _choices(self, state: States) -> int:
        """How many actions the state has. Higher numbers wrap around."""
        legal = self.world.legal
        return self.world.actions if legal is None else int(legal[:, state[0]].sum())

    @abstractmethod
    def _observe(self, state: States) -> tuple[Any, Info]: ...


class FiniteEnv(WorldEnv):
    def __init__(self, world: FiniteWorld) -> None:
        super().__init__(world)
        self.observation_space = spaces.Discrete(world.states)

    def _observe(self, state: States) -> tuple[int, Info]:
        mask = np.arange(self.world.actions) < self._choices(state)
        return int(state[0]), {"action_mask": mask.astype(np.int8)}


class PoleEnv(WorldEnv):
    """The readings are those of Gymnasium's CartPole, in its units."""

    def __init__(self, world: CartPole) -> None:
        super().__init__(world)
        largest = float(np.finfo(np.float32).max)
        self.observation_space = spaces.Box(-largest, largest, (4,), np.float32)

    def _observe(self, state: States) -> tuple[Any, Info]:
        return (state[0] * USUAL_RANGE).astype(np.float32), {}


def make(world: str, render_mode: str | None = None, **knobs: Any) -> WorldEnv:
    """The entry point of every `bellman/…` id."""
    if render_mode:
        raise BadInput("Bellman's worlds have no render_mode: the game draws them.", "render_mode")
    kind = WORLDS[world]
    known = [key.removeprefix(KNOB) for key in kind.knobs if key != "world.bins"]
    for key in knobs:
        if key not in known:
            raise BadInput(f"There is no knob {quoted(key)} here. {did_you_mean(key, known)}", key)
    built = kind.build({KNOB + key: value for key, value in knobs.items()})
    if isinstance(built, FiniteWorld):
        return FiniteEnv(built)
    assert isinstance(built, CartPole)
    return PoleEnv(built)
