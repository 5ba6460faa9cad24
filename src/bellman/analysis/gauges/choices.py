"""Worlds about one choice: which machine, which door."""

import numpy as np

from bellman.analysis.gauges.gauge import Gauge
from bellman.analysis.tape import Tape
from bellman.analysis.truth import true_values, truth_now
from bellman.arrays import Floats, total
from bellman.learning.learner import Learner
from bellman.worlds.classics import LEFT
from bellman.worlds.finite import FiniteEpisodes, FiniteWorld
from bellman.worlds.world import World

COUNTED_EPISODES, _BIN = 300, 5


class BanditGauge(Gauge):
    METRICS = ("best_late", "regret")
    CHARTS = ("best", "regret")

    def __init__(self, learner: Learner, traced: bool) -> None:
        super().__init__(learner, traced)
        episodes = learner.episodes
        assert isinstance(episodes, FiniteEpisodes)
        assert episodes.offsets is not None
        self._gaps = _gaps(episodes.offsets)
        self._drifted: list[Floats] = []
        if episodes.world.drift:
            learner.step_watchers.append(lambda _: self._note(episodes.offsets))
        self._late_from = learner.steps * 4 // 5
        self._regret, self._best, self._best_late = np.zeros((3, self.seeds))
        self._since = 0

    def _note(self, means: Floats | None) -> None:
        assert means is not None
        self._drifted.append(means)

    def read(self, tape: Tape) -> None:
        pulled = tape.action * self.seeds + np.arange(self.seeds)
        if self._drifted:
            self._gaps, self._drifted = _gaps(np.array(self._drifted)), []
            pulled += np.arange(len(pulled))[:, None] * self._gaps[0].size
        gaps = self._gaps.take(pulled)
        best = gaps == 0
        self._regret = self._regret + total(gaps)
        self._best += best.sum(0)
        self._best_late += best[tape.since(self._late_from)].sum(0)

    def checkpoint(self) -> None:
        done = self.learner.done
        self.traces["best"].add(done, best=self._best / (done - self._since))
        self.traces["regret"].add(done, regret=self._regret)
        self._best[:], self._since = 0, done

    def metrics(self) -> dict[str, Floats]:
        self.signs["locked_in"] = (self._best_late == 0) * 1.0
        late = self.learner.steps - self._late_from
        return {"best_late": self._best_late / late, "regret": self._regret}


def _gaps(means: Floats) -> Floats:
    """How far each machine is behind the best, for means `(…, machines, seeds)`."""
    return means.max(-2, keepdims=True) - means


class MirageGauge(Gauge):
    METRICS = ("left_rate", "left_estimate", "left_error")
    CHARTS = ("left", "left_estimate", "left_error")

    def __init__(self, learner: Learner, traced: bool) -> None:
        super().__init__(learner, traced)
        self._episodes = np.zeros(self.seeds, np.intp)
        self._lefts = np.zeros((COUNTED_EPISODES // _BIN + 1, self.seeds))
        """By bin of episodes. The last row takes all that are not counted."""
        self._late_doors = np.zeros((2, self.seeds))
        self._doors = np.zeros(self.seeds, np.intp)
        self.traces["left"].x_max = COUNTED_EPISODES

    @staticmethod
    def wants_more(world: World) -> bool:
        assert isinstance(world, FiniteWorld)
        truth = true_values(world)
        return bool(truth and truth.q[LEFT, 0] > 0)

    def read(self, tape: Tape) -> None:
        chose = tape.state == 0
        left = chose & (tape.action == LEFT)
        episode = np.add.accumulate(chose, dtype=np.intp) + (self._episodes - 1)
        self._episodes = episode[-1] + 1
        where = left.ravel().nonzero()[0]
        row = np.minimum(episode.take(where), COUNTED_EPISODES) // _BIN
        np.add.at(self._lefts.ravel(), row * self.seeds + where % self.seeds, 1.0)
        if self.traced and len(chose[late := tape.since(self.learner.steps // 2)]):
            self._late_doors += left[late].sum(0), (chose ^ left)[late].sum(0)

    def checkpoint(self) -> None:
        learner, truth = self.learner, truth_now(self.learner.episodes)
        assert truth
        estimate, worth = learner.estimates.acting(self._doors)[LEFT], float(truth.q[LEFT, 0])
        self.traces["left_estimate"].add(learner.done, estimate=estimate, truth=worth)
        self.traces["left_error"].add(learner.done, error=np.abs(estimate - worth))
        if not self.traced:
            return
        trace = self.traces["left"]
        for row in range(len(trace.x), min(int(self._episodes.min()), COUNTED_EPISODES) // _BIN):
            so_far = self._lefts[: row + 1].mean(0)
            trace.add((row + 1) * _BIN, left=self._lefts[row] / _BIN, so_far=so_far / _BIN)

    def metrics(self) -> dict[str, Floats]:
        series = self.traces["left_estimate"].series
        if worth := series["truth"][-1]:
            self.signs["locked_in"] = (self._late_doors[int(np.less(worth, 0))] == 0) * 1.0
        return {
            "left_rate": self._lefts[:-1].sum(0) / np.minimum(self._episodes, COUNTED_EPISODES),
            "left_estimate": np.asarray(series["estimate"][-1]),
            "left_error": self.traces["left_error"].quarter("error", 4),
        }
