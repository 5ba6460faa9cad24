"""Worlds given by a table of moves. Every world but CartPole is one of these."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bellman.arrays import Bools, Floats, Ints, constant
from bellman.dice import Dice, OwnPace
from bellman.worlds.world import Episodes, Step, TimeLimit, World


class Move(NamedTuple):
    """One thing that can happen when `action` is taken in `state`."""

    state: int
    action: int
    to: int
    reward: float = 0.0
    ends: bool = False
    chance: float = 1.0
    noise: float = 0.0
    """The standard deviation of the reward."""
    fell: int = -1
    """The pit that the move fell into, if any."""
    repays: bool = False
    """The reward takes back the luck of the move before."""


class Place(NamedTuple):
    """A state, as people see it."""

    name: str
    actions: Sequence[str]
    tag: str = "plain"
    reward: float | None = None


@dataclass(eq=False)
class FiniteWorld(World):
    """States, actions and the moves between them.

    A *cell* is `action × states + state`, and an *outcome* is `k × cells + cell` for a cell's kth
    move. `chance`, `to`, `reward` and the other columns of `Move` are arrays by outcome.
    """

    kind: str
    places: Sequence[Place] = field(repr=False)
    moves: Sequence[Move] = field(repr=False)
    starts: Sequence[int] = (0,)
    """Equally likely."""
    limit: int = 200
    discount: float = 1.0
    drawn_means: bool = False
    """One-move worlds: each seed adds its own N(0, 1) draw to the mean reward of each cell."""
    drift: float = 0.0
    """The standard deviation by which those draws wander at each step."""
    change: tuple[int, FiniteWorld] | None = None
    """After this many steps, the mean rewards become those of this other world."""
    columns: int = 0
    wind: Sequence[int] = ()

    def __post_init__(self) -> None:
        self.finite = True
        self.states = self.features = len(self.places)
        self.actions = max(len(place.actions) for place in self.places)
        self.cells = self.states * self.actions

        seen = [0] * self.cells
        outcomes = []
        for move in self.moves:
            cell = move.action * self.states + move.state
            outcomes.append(seen[cell] * self.cells + cell)
            seen[cell] += 1
        self.branches = max(seen)
        columns = dict(zip(Move._fields, zip(*self.moves, strict=True), strict=True))

        def by_outcome(name: str, blank: Any, kind: type) -> NDArray[Any]:
            column: NDArray[Any] = np.full(self.branches * self.cells, blank, kind)
            column[outcomes] = columns[name]
            return column

        self.chance: Floats = by_outcome("chance", 0, float)
        self.to: Ints = by_outcome("to", 0, np.intp)
        self.reward: Floats = by_outcome("reward", 0, float)
        self.noise: Floats = by_outcome("noise", 0, float)
        self.ends: Bools = by_outcome("ends", True, bool)
        self.fell: Ints = by_outcome("fell", -1, np.intp)
        self.repays: Bools = by_outcome("repays", False, bool)
        self.longest = self._longest_episode()

    def begin(self, dice: Dice, for_network: bool = False) -> FiniteEpisodes:
        return FiniteEpisodes(self, dice)

    @cached_property
    def legal(self) -> Bools | None:
        counts = np.array([max(1, len(place.actions)) for place in self.places])
        return None if counts.min() == self.actions else np.arange(self.actions)[:, None] < counts

    @cached_property
    def in_play(self) -> Bools:
        """`(actions, states)`: the cells that have a move, so neither walls nor ends."""
        return self.chance[: self.cells].reshape(self.actions, self.states) > 0

    @cached_property
    def thresholds(self) -> Floats:
        """`(cells, branches − 1)`: a uniform draw picks branch k by reaching k of these."""
        passed = self.chance.reshape(self.branches, self.cells).cumsum(0)
        return np.where(passed < passed[-1], passed, np.inf)[:-1].T.copy()

    def _longest_episode(self) -> int | None:
        onward: dict[int, set[int]] = {state: set() for state in range(self.states)}
        for move in self.moves:
            if not move.ends:
                onward[move.state].add(move.to)
        longest: dict[int, int] = {}
        try:
            order: Iterable[int] = tuple(TopologicalSorter(onward).static_order())
        except CycleError:
            return None
        for state in order:
            longest[state] = 1 + max((longest[to] for to in onward[state]), default=0)
        most = max(longest[start] for start in self.starts)
        return most if most <= self.limit else None


class FiniteEpisodes(Episodes):
    def __init__(self, world: FiniteWorld, dice: Dice) -> None:
        self.world = world
        """The world whose mean rewards hold now."""
        self.steps = 0
        self.offsets: Floats | None = None
        """`(cells, lanes)`: each seed's own part of the mean rewards."""
        if world.drawn_means:
            self.offsets = next(dice.normals("means", world.cells)).copy()
        self._lanes = np.arange(dice.lanes)
        self._states, self._lane_count = constant(world.states), constant(dice.lanes)
        self._drift = dice.normals("drift", world.cells) if world.drift else None
        self._noise = dice.normals("noise") if world.noise.any() else None
        self._branch = dice.uniforms("branch") if world.branches > 1 else None
        self._luck = np.zeros(dice.lanes) if world.repays.any() else None
        self._time_limit = None if world.longest else TimeLimit(dice.lanes, world.limit)
        self._starts = np.array(world.starts, np.intp)
        self._start_draws = OwnPace(dice, "start") if len(world.starts) > 1 else None
        self._then = np.where(world.ends, self._starts[0], world.to)
        self.state = self._draw_starts(self._lanes)

    def step(self, action: Ints) -> Step:
        if self.world.change and self.steps == self.world.change[0]:
            self.world = self.world.change[1]
        world, state = self.world, self.state
        self.steps += 1

        outcome = cell = action * self._states + state if world.states > 1 else action
        if self._branch:
            passed = next(self._branch) >= world.thresholds.take(cell, 0, mode="clip").T
            outcome = cell + world.cells * passed.sum(0)
        reward = self._pay(cell, outcome)
        arrived = world.to[outcome]
        over = terminated = world.ends[outcome]

        self.state = self._then[outcome]
        if self._time_limit:
            over, lanes = self._time_limit.tick(terminated)
            if lanes.size and (self._start_draws or over is not terminated):
                self.state[lanes] = self._draw_starts(lanes)
        elif self._start_draws:
            self.state[over] = self._draw_starts(over.nonzero()[0])
        return Step(state, action, reward, arrived, terminated, over, outcome)

    def restart(self) -> None:
        """Gives up every lane's episode, and starts its next one."""
        self.state = self._draw_starts(self._lanes)
        if self._time_limit:
            self._time_limit.restart()

    def _pay(self, cell: Ints, outcome: Ints) -> Floats:
        reward = self.world.reward[outcome]
        if self.offsets is not None:
            if self._drift:
                self.offsets = self.offsets + self.world.drift * next(self._drift)
            reward += self.offsets.ravel()[cell * self._lane_count + self._lanes]
        if self._noise:
            luck = self.world.noise[outcome] * next(self._noise)[0]
            if self._luck is not None:
                self._luck = luck = luck - self._luck * self.world.repays[outcome]
            reward += luck
        return reward

    def _draw_starts(self, lanes: Ints) -> Ints:
        """A seed's nth episode has the same start under every sentence."""
        if not self._start_draws:
            return self._starts.repeat(len(lanes))
        return self._starts[(self._start_draws.draw(lanes) * len(self._starts)).astype(np.intp)]
