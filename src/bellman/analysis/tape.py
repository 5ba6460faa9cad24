"""Steps gathered into blocks, so that measuring costs a few array calls a block, not a step."""

from functools import cached_property

import numpy as np

from bellman.arrays import Bools, Floats, Ints
from bellman.worlds.world import Step


class Tape:
    """Consecutive steps. Each column is `(steps, seeds)`, and is stacked when first asked for."""

    def __init__(self, steps: list[Step], done: int) -> None:
        self.steps = steps
        self.first = done - len(steps)
        """How many steps came before these."""

    @cached_property
    def state(self) -> Ints:
        return np.array([step.state for step in self.steps])

    @cached_property
    def action(self) -> Ints:
        return np.array([step.action for step in self.steps])

    @cached_property
    def reward(self) -> Floats:
        return np.array([step.reward for step in self.steps])

    @cached_property
    def terminated(self) -> Bools:
        return np.array([step.terminated for step in self.steps])

    @cached_property
    def over(self) -> Bools:
        return np.array([step.over for step in self.steps])

    @cached_property
    def outcome(self) -> Ints:
        return np.array([step.detail for step in self.steps])

    def since(self, step: int) -> slice:
        """The rows of the steps that come after this many."""
        return slice(max(0, step - self.first), None)


class Tally:
    """Counts each seed's finished episodes and adds up their returns."""

    def __init__(self, seeds: int) -> None:
        self.episodes = np.zeros(seeds)
        self.ended = np.zeros(seeds)
        """The episodes that the world ended, not the time limit."""
        self.returns = np.zeros(seeds)
        self.running = np.zeros(seeds)
        """The rewards of the episode under way."""

    def add(self, tape: Tape) -> None:
        sums = np.add.accumulate(np.concatenate([self.running[None], tape.reward]))
        last_end = (tape.over * np.arange(1, len(sums))[:, None]).max(0)
        finished = sums[last_end, np.arange(len(last_end))] * (last_end > 0)
        self.episodes = self.episodes + tape.over.sum(0)
        self.ended = self.ended + tape.terminated.sum(0)
        self.returns = self.returns + finished
        self.running = sums[-1] - finished
