"""What to run, and what running it will take."""

from dataclasses import dataclass
from functools import cached_property

from bellman.learning.experience import longest_window, rows_kept
from bellman.learning.learner import BATCH, Learner
from bellman.sentence.idle import in_effect
from bellman.sentence.sentence import Sentence
from bellman.worlds.world import World

CHECKPOINTS = 40
CHUNK = 64
"""Watchers work through at most this many steps at a time."""


@dataclass(frozen=True)
class Trial:
    """A sentence in a world, with a budget."""

    sentence: Sentence
    world: World
    kind: str
    """The world's id, which decides its metrics."""
    steps: int
    seeds: range

    def __post_init__(self) -> None:
        object.__setattr__(self, "sentence", in_effect(self.sentence, self.world.facts))

    def learner(self) -> Learner:
        return Learner(self.sentence, self.world, self.steps, self.seeds)

    @property
    def checkpoints(self) -> list[int]:
        return sorted({-(-self.steps * (i + 1) // CHECKPOINTS) for i in range(CHECKPOINTS)})

    @property
    def targets_a_step(self) -> float:
        return BATCH / self.sentence.update_every if self.sentence.learn_from == "memory" else 1

    @property
    def step_seconds(self) -> float:
        """A rough time for one step of all seeds in a browser, for slicing and for limits."""
        guesses = self.targets_a_step * self._guesses_a_target
        nanoseconds = (1 + guesses) * (40 + 10 * self.world.actions) + 4 * self._window
        if self.sentence.store == "network":
            nanoseconds += self._weights * (2 + 2 * guesses + 2 * self.targets_a_step + 8)
        nanoseconds += 8 * len(self.sentence.tuned) * self.world.states
        refreshes = self.sentence.has_frozen_copy / self.sentence.refresh
        nanoseconds += 2 * self._weights * (refreshes + 2 * min(1, CHECKPOINTS / self.steps))
        return 6e-5 + 1e-9 * nanoseconds * len(self.seeds)

    @cached_property
    def slice_steps(self) -> int:
        """The steps that take about 2 ms."""
        return max(1, int(0.002 / self.step_seconds))

    @property
    def bytes_needed(self) -> int:
        """A little more than the run's arrays will hold at once."""
        sentence, world = self.sentence, self.world
        network = sentence.store == "network"
        weights = self._weights * (2 if sentence.has_twins else 1)
        numbers = 2000 + weights * (9 if network else 7) + CHUNK * (20 + 4 * world.actions)
        numbers += weights * world.states * len(sentence.tuned)
        if not world.finite:
            numbers += 4000
        if sentence.learn_from == "memory" or self._window > 1:
            state = world.features if network and not world.finite else 1
            numbers += rows_kept(sentence, world, self.steps) * (13 + 2 * state)
        a_guess = 20 + 8 * world.actions + network * 4 * sentence.width
        if network and world.finite:
            numbers += world.states * 2 * a_guess
        if sentence.learn_from == "memory":
            return 8 * (numbers + BATCH * self._guesses_a_target * a_guess) * len(self.seeds)
        at_once = self._window * a_guess
        return 8 * ((numbers + at_once) * len(self.seeds) + at_once * self._guesses_a_target)

    @property
    def _window(self) -> int:
        return longest_window(self.sentence, self.world, self.steps)

    @property
    def _guesses_a_target(self) -> int:
        return self._window if self.sentence.blends or self.sentence.tuned else 1

    @property
    def _weights(self) -> int:
        world, width = self.world, self.sentence.width
        if self.sentence.store == "table":
            return world.states * world.actions
        return (world.features + width + world.actions + 2) * width
