"""Worlds with no choice to make, judged by how near the estimates are to the truth."""

import numpy as np

from bellman.analysis.gauges.gauge import Gauge
from bellman.analysis.truth import truth_now
from bellman.arrays import Bools, Floats, total
from bellman.learning.learner import Learner
from bellman.worlds.finite import FiniteWorld
from bellman.worlds.world import Step, World

COUNTED_EPISODES = 10


class PredictionGauge(Gauge):
    def __init__(self, learner: Learner, traced: bool) -> None:
        super().__init__(learner, traced)
        truth = truth_now(learner.episodes)
        assert truth
        self._states = truth.known[0].nonzero()[0]
        self._values = truth.v.take(self._states)[:, None]

    @staticmethod
    def wants_more(world: World) -> bool:
        return False

    def errors(self, among: Bools | slice = slice(None)) -> Floats:
        """Each seed's root mean squared error over the states."""
        estimates = self.learner.estimates.everywhere(self.learner.world.states)[0]
        gaps = (estimates.T.take(self._states, axis=0) - self._values)[among]
        return np.sqrt(total(gaps * gaps) / len(gaps))

    def checkpoint(self) -> None:
        self.traces["error"].add(self.learner.done, error=self.errors())


class WalkGauge(PredictionGauge):
    """The error at the end of each of the first ten episodes, as in Sutton and Barto's figure 7.2.

    Episodes that the run has no room for count with the error at its end.
    """

    METRICS = ("error",)
    CHARTS = ("early_error", "error")

    def __init__(self, learner: Learner, traced: bool) -> None:
        super().__init__(learner, traced)
        self._episodes = np.zeros(self.seeds, np.intp)
        self._early = np.zeros((COUNTED_EPISODES, self.seeds))
        learner.step_watchers.append(self._watch)
        self.traces["early_error"].x_max = COUNTED_EPISODES
        self.traces["early_error"].add(0, error=self.errors(), so_far=self.errors())

    def _watch(self, step: Step) -> None:
        seeds = step.over.nonzero()[0]
        if len(seeds) and len(seeds := seeds[self._episodes.take(seeds) < COUNTED_EPISODES]):
            self._early[self._episodes.take(seeds), seeds] = self.errors().take(seeds)
            self._episodes[seeds] += 1

    def checkpoint(self) -> None:
        super().checkpoint()
        if self.learner.done == self.learner.steps:
            missed = np.arange(COUNTED_EPISODES)[:, None] >= self._episodes
            self._early = np.where(missed, self.errors(), self._early)
            self._episodes[:] = COUNTED_EPISODES
        trace = self.traces["early_error"]
        for episode in range(len(trace.x), self._episodes.min() + 1):
            trace.add(episode, error=self._early[episode - 1], so_far=self._early[:episode].mean(0))

    def metrics(self) -> dict[str, Floats]:
        return {"error": total(self._early) / COUNTED_EPISODES}


class ChainGauge(PredictionGauge):
    """The error over the second half of the run, and λ and γ by the kind of step that comes next.

    The first reward of a repayment or a noise step is luck that no target can avoid, so
    `steady_error` leaves those stops out.
    """

    METRICS = ("steady_error", "error")
    CHARTS = ("steady_error", "mix", "discount", "error")

    def checkpoint(self) -> None:
        super().checkpoint()
        learner, world = self.learner, self.learner.world
        assert isinstance(world, FiniteWorld)
        tags = np.array([place.tag for place in world.places])
        steady = (tags == "loan") | (tags == "signal")
        self.traces["steady_error"].add(learner.done, error=self.errors(steady[:-1]))
        tags[0] = tags[-1]  # nothing arrives at the start, so its values are never used
        for key in ("mix", "discount"):
            setting = getattr(learner.sentence, key)
            if tuner := learner.aim.tuners.get(key):
                kinds = dict.fromkeys(tags[tags != tags[-1]].tolist())
                values = {tag: tuner.values[:, tags == tag].mean(1) for tag in kinds}
                self.traces[key].add(learner.done, **values)
            elif key == "mix":
                fixed = float(learner.sentence.rewards != 1) if setting == "off" else setting
                self.traces[key].add(learner.done, fixed=fixed)

    def metrics(self) -> dict[str, Floats]:
        return {
            key: (self.traces[key].quarter("error", 3) + self.traces[key].quarter("error", 4)) / 2
            for key in self.METRICS
        }
