"""A question that takes several runs to answer. The page and the sweeps both drive these."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from bellman.analysis.run import Metrics, Run
from bellman.analysis.slices import Slices
from bellman.analysis.trial import Trial
from bellman.game.limits import refuse_too_large
from bellman.game.setup import Setup


class Study[Report](ABC):
    def __init__(self, setups: Iterable[Setup]) -> None:
        self.needs: dict[Trial, Setup] = {}
        """The runs to make, each once however many setups come to the same thing."""
        for setup in setups:
            self.needs.setdefault(setup.trial, setup)
        refuse_too_large(self.needs)
        self.results: dict[Trial, Metrics] = {}
        self._running: Run | None = None

    @property
    def waiting(self) -> list[Trial]:
        return [trial for trial in self.needs if trial not in self.results]

    @property
    def done(self) -> float:
        run = self._running
        under_way = 0.99 * run.learner.done / run.trial.steps if run else 0
        return (len(self.results) + under_way) / len(self.needs) if self.needs else 1

    def follow_up(self) -> None:  # noqa: B027 (most studies have none)
        """Once all runs are in, may add to `needs`."""

    @abstractmethod
    def report(self) -> Report:
        """As far as the results go."""

    def slices(self) -> Slices[Report]:
        """Makes the runs here, one after another."""
        while waiting := self.waiting:
            for trial in waiting:
                self._running = Run(trial, "metrics")
                self.results[trial] = yield from self._running.slices()
                self._running = None
            self.follow_up()
        return self.report()
