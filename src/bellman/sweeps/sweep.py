"""Runs studies to their end. No number depends on how the runs are split."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from itertools import pairwise
from os import PathLike
from pathlib import Path

import numpy as np

from bellman.analysis.run import Metrics, measure
from bellman.analysis.trial import Trial
from bellman.errors import BadInput
from bellman.game.study import Study
from bellman.sweeps.executors import MOST_JOBS, Workers, cores, on_cluster, on_cores
from bellman.sweeps.shelf import Shelf

_WORTH_CORES = 2.0
"""Seconds of work, as a browser would take, below which starting processes costs more."""
_LARGEST_PIECE = 200_000_000


@dataclass(frozen=True)
class Sweep:
    jobs: int | None = 1
    """Processes to use. None takes every core if the work is large enough to gain from them."""
    scheduler: str | None = None
    out: str | PathLike[str] | None = None
    progress: Callable[[int, int], None] = lambda done, of: None

    def __post_init__(self) -> None:
        if self.jobs not in (None, *range(1, MOST_JOBS + 1)):
            raise BadInput(f"jobs must be from 1 to {MOST_JOBS}.", "jobs")
        if self.scheduler is not None and not self.scheduler.strip():
            raise BadInput("scheduler has no address.", "scheduler")

    def finish[Report](self, studies: Sequence[Study[Report]]) -> list[Report]:
        shelf = Shelf(Path(self.out)) if self.out is not None else None
        known: dict[Trial, Metrics] = {}
        with ExitStack() as stack:
            workers = None
            while needs := {t: study.needs[t] for study in studies for t in study.waiting}:
                for trial, setup in needs.items():
                    if shelf and (kept := shelf.get(setup)):
                        known[trial] = kept
                trials = [trial for trial in needs if trial not in known]
                if trials and not workers:
                    workers = self._workers(stack, trials)
                total = len(known) + len(trials)
                self.progress(len(known), total)
                for trial, metrics in _measured(trials, workers):
                    known[trial] = metrics
                    if shelf:
                        shelf.put(needs[trial], metrics)
                    self.progress(len(known), total)
                for study in studies:
                    study.results.update({trial: known[trial] for trial in study.waiting})
                    study.follow_up()
        return [study.report() for study in studies]

    def _workers(self, stack: ExitStack, trials: list[Trial]) -> Workers | None:
        if self.scheduler is not None:
            return stack.enter_context(on_cluster(self.scheduler))
        jobs = self.jobs or (cores() if sum(map(_seconds, trials)) > _WORTH_CORES else 1)
        return stack.enter_context(on_cores(jobs)) if jobs > 1 else None


def _seconds(trial: Trial) -> float:
    return trial.step_seconds * trial.steps


def _measured(trials: list[Trial], workers: Workers | None) -> Iterator[tuple[Trial, Metrics]]:
    """Each trial with its metrics, as it ends."""
    width = workers.at_once if workers else 1
    pieces = {trial: _pieces(trial, -(-width // len(trials))) for trial in trials}
    if workers is None:
        for trial in trials:
            yield trial, _joined([measure(piece) for piece in pieces[trial]])
        return
    futures = {
        trial: [workers.executor.submit(measure, piece) for piece in pieces[trial]]
        for trial in sorted(trials, key=_seconds, reverse=True)
    }
    owners = {future: trial for trial, own in futures.items() for future in own}
    left = {trial: len(own) for trial, own in futures.items()}
    for future in workers.as_completed(owners):
        future.result()
        left[trial := owners[future]] -= 1
        if not left[trial]:
            yield trial, _joined([piece.result() for piece in futures[trial]])


def _pieces(trial: Trial, wanted: int) -> list[Trial]:
    seeds = trial.seeds
    count = min(len(seeds), max(wanted, -(-trial.bytes_needed // _LARGEST_PIECE)))
    cuts = [len(seeds) * piece // count for piece in range(count + 1)]
    return [replace(trial, seeds=seeds[a:b]) for a, b in pairwise(cuts)]


def _joined(parts: list[Metrics]) -> Metrics:
    return {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
