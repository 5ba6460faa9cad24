"""One run of a trial, measured as it goes."""

from typing import Literal

from bellman.analysis.explain import Drift, Effort, Errors
from bellman.analysis.gauges import GAUGES
from bellman.analysis.slices import Slices, finish
from bellman.analysis.tape import Tape
from bellman.analysis.trial import CHUNK, Trial
from bellman.analysis.truth import truth_now
from bellman.arrays import Floats
from bellman.worlds.world import Step

type Depth = Literal["metrics", "traces", "explained"]
type Metrics = dict[str, Floats]
"""Each `(seeds,)`."""


class Run:
    """`depth` says how much to measure. It changes no metric."""

    def __init__(self, trial: Trial, depth: Depth = "explained") -> None:
        self.trial = trial
        self.learner = learner = trial.learner()
        self.gauge = GAUGES[trial.kind](learner, depth != "metrics")
        self.traces = self.gauge.traces
        self.metrics: Metrics = {}
        self.effort = self.errors = self.drift = None
        if depth == "explained":
            self.effort = Effort(learner, self.traces["effort"])
            if truth := truth_now(learner.episodes):
                self.errors = Errors(learner, truth, self.traces)
            else:
                self.drift = Drift(learner, self.traces["drift"])

    def slices(self) -> Slices[Metrics]:
        learner, slice_steps = self.learner, self.trial.slice_steps
        steps: list[Step] = []
        learner.step_watchers.append(steps.append)
        try:
            for checkpoint in self.trial.checkpoints:
                while learner.done < checkpoint:
                    learner.advance(min(slice_steps, CHUNK - len(steps), checkpoint - learner.done))
                    if len(steps) == CHUNK or learner.done == checkpoint:
                        self._read(Tape(steps.copy(), learner.done))
                        steps.clear()
                    yield
                for watcher in (self.gauge, self.effort, self.errors, self.drift):
                    if watcher:
                        watcher.checkpoint()
                yield from self.gauge.test()
        finally:
            learner.episodes.close()
            # Watchers refer back to the learner. Without them its arrays are freed at once.
            learner.step_watchers.clear()
            learner.update_watchers.clear()
        self.metrics = self.gauge.metrics()
        return self.metrics

    def _read(self, tape: Tape) -> None:
        self.gauge.read(tape)
        if self.drift:
            self.drift.read(tape)


def measure(trial: Trial) -> Metrics:
    return finish(Run(trial, "metrics").slices())
