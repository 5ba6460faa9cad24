"""Worlds judged by what episodes earn."""

from typing import ClassVar

import numpy as np

from bellman.analysis.gauges.gauge import Gauge, quarter
from bellman.analysis.greedy import GreedyTests
from bellman.analysis.slices import Slices
from bellman.analysis.tape import Tally, Tape
from bellman.arrays import Floats
from bellman.learning.learner import Learner
from bellman.worlds.finite import FiniteWorld


class ScoreGauge(Gauge):
    """For any world. The score is that of the last greedy test."""

    METRICS: ClassVar[tuple[str, ...]] = ("score", "earned")
    CHARTS: ClassVar[tuple[str, ...]] = ("score", "earned", "ended")
    SCORED_FROM = 1.0
    """The share of the run from which greedy tests count toward the score."""

    def __init__(self, learner: Learner, traced: bool) -> None:
        super().__init__(learner, traced)
        self.tests = GreedyTests(learner)
        self._tally = Tally(self.seeds)
        self._before = np.zeros((3, self.seeds))
        self._latest = np.full((2, self.seeds), np.nan)

    def read(self, tape: Tape) -> None:
        self._tally.add(tape)

    def checkpoint(self) -> None:
        """A seed that has finished no episode since the last checkpoint keeps its last point."""
        now = np.array([self._tally.episodes, self._tally.returns, self._tally.ended])
        gained, self._before = now - self._before, now
        self._latest = np.divide(
            gained[1:], gained[0], out=self._latest.copy(), where=gained[0] > 0
        )
        so_far = now[1] / np.where(now[0], now[0], np.nan)
        self.traces["earned"].add(self.learner.done, earned=self._latest[0], so_far=so_far)
        self.traces["ended"].add(self.learner.done, ended=self._latest[1])

    def test(self) -> Slices[None]:
        if self.traced or self._counts(self.learner.done):
            yield from self.tests.take()
        trace = self.traces["score"]
        for index in range(len(trace.x), len(self.tests.steps)):
            self._tested(index)

    def _tested(self, index: int) -> None:
        self.traces["score"].add(self.tests.steps[index], score=self.tests.results["score"][index])

    def _counts(self, step: int) -> bool:
        return step == self.learner.steps or step > self.SCORED_FROM * self.learner.steps

    def metrics(self) -> dict[str, Floats]:
        tally, tests = self._tally, self.tests
        scores = [
            s for s, at in zip(tests.results["score"], tests.steps, strict=True) if self._counts(at)
        ]
        earned = np.divide(
            tally.returns, tally.episodes, out=tally.running.copy(), where=tally.episodes > 0
        )
        return {"score": sum(scores[1:], scores[0]) / len(scores), "earned": earned}


class GridGauge(ScoreGauge):
    METRICS = ("score", "falls", "earned", "reached")
    CHARTS = ("score", "falls", "earned", "reached", "ended")

    def __init__(self, learner: Learner, traced: bool) -> None:
        super().__init__(learner, traced)
        assert isinstance(learner.world, FiniteWorld)
        self._is_fall = learner.world.fell >= 0
        self._falls = np.zeros(self.seeds)

    def read(self, tape: Tape) -> None:
        super().read(tape)
        self._falls = self._falls + self._is_fall.take(tape.outcome).sum(0)

    def checkpoint(self) -> None:
        super().checkpoint()
        self.traces["falls"].add(self.learner.done, falls=self._falls)

    def _tested(self, index: int) -> None:
        super()._tested(index)
        reached = self.tests.results["reached"][index]
        self.traces["reached"].add(self.tests.steps[index], reached=reached)

    def metrics(self) -> dict[str, Floats]:
        reached = self.tests.results["reached"][-1]
        return super().metrics() | {"falls": self._falls, "reached": reached}


class PoleGauge(ScoreGauge):
    """Scores swing from test to test here, so the whole last quarter counts."""

    METRICS = ("score", "max_estimate", "exploded", "earned")
    CHARTS = ("score", "earned", "highest", "predicted")
    SCORED_FROM = 0.75

    def __init__(self, learner: Learner, traced: bool) -> None:
        super().__init__(learner, traced)
        self._rows: list[Floats] = []
        learner.step_watchers.append(lambda _: self._rows.append(learner.acted_on))
        self._highest = np.full(self.seeds, -np.inf)
        self._blank: list[Floats] = []

    def read(self, tape: Tape) -> None:
        super().read(tape)
        rows, self._rows = np.array(self._rows), []
        self._highest = np.maximum(self._highest, rows.max((0, 1)))
        if self.traced and self.learner.sentence.store == "table":
            self._blank.append((rows == self.learner.sentence.start).any(1).mean(0))

    def checkpoint(self) -> None:
        super().checkpoint()
        self.traces["highest"].add(self.learner.done, highest=self._highest)
        self._highest = np.full(self.seeds, -np.inf)

    def _tested(self, index: int) -> None:
        super()._tested(index)
        tests = self.tests
        self.traces["predicted"].add(
            tests.steps[index],
            **{key: tests.results[key][index] for key in ("predicted", "earned")},
        )

    def metrics(self) -> dict[str, Floats]:
        if self._blank:
            self.signs["untried"] = quarter(self._blank, 4)
        highest = np.array(self.traces["highest"].series["highest"]).max(0)
        exploded = (highest > 2 * self.learner.world.most_earnable) * 1.0
        return super().metrics() | {"max_estimate": highest, "exploded": exploded}


class EnvironmentGauge(ScoreGauge):
    """Gymnasium's steps are dear, so only the tests that count are played: the last quarter's."""

    CHARTS = ("earned",)
    SCORED_FROM = 0.75

    def __init__(self, learner: Learner, traced: bool) -> None:
        super().__init__(learner, False)

    def metrics(self) -> dict[str, Floats]:
        del self.traces["score"]  # Findings would take it for a trace of the whole run.
        return super().metrics()
