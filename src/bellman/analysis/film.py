"""A whole run of one seed, step by step. A seed ignores its neighbours, so it is run again."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from bellman.analysis.moments import DECIMALS, Follower, Moment, beliefs, grid, truths
from bellman.analysis.slices import Slices
from bellman.analysis.trial import Trial
from bellman.arrays import Bools, Floats
from bellman.worlds.finite import FiniteWorld

_COLUMNS = ("episode", "state", "action", "reward", "arrived", "ending", "fell", "earned")
_MOST_CHANGES = 100_000


class _Changes:
    """A table over time, as its first values and each change to them."""

    def __init__(self, read: Callable[[], Floats], present: Bools, steps: int, pace: float) -> None:
        """About `pace` cells change a step. If that is many, the table is read less often."""
        self._read, self._present = read, present.ravel()
        self._every = int(steps * min(pace, int(present.sum())) / _MOST_CHANGES) + 1
        self._steps: list[int] = []
        self._tables = [read().copy()]
        self.data: dict[str, Any] = {"first": grid(self._tables[0], present)}
        self.data |= {"step": [], "cell": [], "value": []}

    def note(self, step: int, last: bool) -> None:
        if last or step % self._every == 0:
            self._steps.append(step)
            self._tables.append(self._read().copy())
            if last or len(self._steps) == 64:
                tables = np.array(self._tables).reshape(len(self._tables), -1).round(DECIMALS)
                when, cell = ((tables[1:] != tables[:-1]) & self._present).nonzero()
                self.data["step"] += np.take(self._steps, when).tolist()
                self.data["cell"] += cell.tolist()
                self.data["value"] += tables[when + 1, cell].tolist()
                self._steps, self._tables = [], self._tables[-1:]


class Film:
    def __init__(self, trial: Trial, seed: int) -> None:
        self._trial = replace(trial, seeds=range(seed, seed + 1))
        self._learner = self._trial.learner()

    @property
    def done(self) -> float:
        return self._learner.done / self._trial.steps

    def slices(self) -> Slices[dict[str, Any]]:
        trial, learner = self._trial, self._learner
        follower, tables = Follower(trial.world, learner.episodes), self._tables()
        learner.step_watchers.append(follower.watch)
        moments, values, slice_steps = [], [], trial.slice_steps
        for step in range(1, trial.steps + 1):
            learner.advance(1)
            moments.append(follower.moment())
            if not trial.world.finite:
                values.append(learner.acted_on[:, 0].round(DECIMALS).tolist())
            for changes in tables.values():
                changes.note(step, step == trial.steps)
            if step % slice_steps == 0:
                yield

        data = {key: changes.data for key, changes in tables.items()}
        return {
            "seed": trial.seeds[0],
            **{key: [getattr(moment, key) for moment in moments] for key in _COLUMNS},
            "values": values or None,
            "followed": _returns(moments, trial.world.discount) if values else None,
            "estimates": data.pop("estimates", None),
            "truth": data.pop("truth", None),
            "tuned": data or None,
        }

    def _tables(self) -> dict[str, _Changes]:
        trial, learner, world = self._trial, self._learner, self._trial.world
        if not isinstance(world, FiniteWorld):
            return {}
        pace = trial.targets_a_step if trial.sentence.store == "table" else world.cells
        tables = {
            "estimates": _Changes(lambda: beliefs(learner), world.in_play.T, trial.steps, pace)
        }
        if first := truths(learner.episodes):
            pace = world.cells if world.drift else 0 if world.change else _MOST_CHANGES
            tables["truth"] = _Changes(
                lambda: (truths(learner.episodes) or first)[0], first[1], trial.steps, pace
            )
        everywhere = np.ones((1, world.states), bool)
        for key, tuner in learner.aim.tuners.items():
            tables[key] = _Changes(tuner.values.view, everywhere, trial.steps, world.states)
        return tables


def _returns(moments: list[Moment], discount: float) -> list[float | None]:
    """The discounted rewards that followed each move; None if the run ends before its episode."""
    returns: list[float | None] = []
    later = None
    for moment in reversed(moments):
        if moment.ending:
            later = moment.reward
        elif later is not None:
            later = moment.reward + discount * later
        returns.append(None if later is None else round(later, DECIMALS))
    return returns[::-1]
