"""Watchers whose numbers explain a run. They add charts, and the evidence for findings."""

import numpy as np

from bellman.analysis.gauges.gauge import Trace
from bellman.analysis.split import PARTS, Split
from bellman.analysis.tape import Tape
from bellman.analysis.truth import Truth, truth_now
from bellman.arrays import Floats
from bellman.learning.aiming import Update, by_move
from bellman.learning.experience import Moves
from bellman.learning.learner import BATCH, Learner
from bellman.learning.store import Owners

EXPLAINING_CHARTS = ("errors", "wobble", "drift", "effort")
_SAMPLE = 2000


class Effort:
    """When learning began, how many targets it has had, and how many different moves gave them."""

    def __init__(self, learner: Learner, trace: Trace) -> None:
        self.first_step: int | None = None
        self.targets = 0
        """Of all seeds."""
        self._learner, self._trace = learner, trace
        self._replays = learner.sentence.learn_from == "memory"
        self._was_replayed = np.zeros(learner.steps * self._replays, bool)
        learner.update_watchers.append(self._watch)

    def _watch(self, update: Update) -> None:
        moves, history = update.moves, self._learner.history
        self.first_step = self.first_step or self._learner.done
        self.targets += len(update.targets)
        if self._replays and history and moves.slots is not None and moves.seeds.members[0] == 0:
            self._was_replayed[history.made_at(moves.slots[:BATCH])] = True

    @property
    def different_moves(self) -> float:
        """A seed's. With replay they are counted for the first seed."""
        if self._replays:
            return float(np.count_nonzero(self._was_replayed))
        return self.targets / len(self._learner.seeds)

    def checkpoint(self) -> None:
        targets = self.targets / len(self._learner.seeds)
        self._trace.add(self._learner.done, targets=targets, moves=self.different_moves)


class Errors:
    """The error split over time, and the errors of the estimates that it trains."""

    def __init__(self, learner: Learner, truth: Truth, traces: dict[str, Trace]) -> None:
        self.split = Split(learner, truth)
        self._learner, self._traces = learner, traces
        self._history = [dict(self.split.sums)]

    def checkpoint(self) -> None:
        split, learner = self.split, self._learner
        split.settle()
        self._history.append(dict(split.sums))
        means = self.means(len(self._history) - 2)
        if split.sums["count"].sum() == self._history[-2]["count"].sum():
            means = dict.fromkeys(means, np.nan)
        points = {key: means[key] for key in (*PARTS[1:], "luck_spread", "total")}
        self._traces["errors"].add(learner.done, **points)
        self._traces["wobble"].add(learner.done, **self._wobble())

    def sums(self, since: int = 0) -> dict[str, Floats]:
        """Each seed's, from the checkpoint with this number on."""
        return {key: sums - self._history[since][key] for key, sums in self._history[-1].items()}

    def late_sums(self) -> dict[str, Floats]:
        return self.sums((len(self._history) - 1) * 3 // 4)

    def means(self, since: int = 0) -> dict[str, float]:
        """Over all targets. All are 0 if there were none."""
        sums = {key: float(per_seed.sum()) for key, per_seed in self.sums(since).items()}
        means = {
            key: sums[key] / max(sums["count"], 1) for key in (*PARTS, "total", "luck_squared")
        }
        variance = means.pop("luck_squared") - means["luck"] ** 2
        return means | {"luck_spread": max(variance, 0.0) ** 0.5}

    def twin_correlation(self) -> float:
        """Of the twins' errors across seeds, in the cells that guesses have used."""
        values = self._errors(self._learner.estimates.store.everywhere(self._learner.world.states))
        first, second = (twin - twin.mean(1, keepdims=True) for twin in np.split(values, 2, axis=1))
        weights = np.abs(self.split.guessed)[:, None]
        scale = np.sqrt((weights * first**2).sum() * (weights * second**2).sum())
        return float((weights * first * second).sum() / scale) if scale else 0.0

    def _wobble(self) -> dict[str, float]:
        """The error of the estimates just trained, and the part that other seeds do not share."""
        if self.split.trained is None:
            return {"wobble": np.nan, "error": np.nan}
        learner, (seeds, cells) = self._learner, self.split.trained
        errors = self._errors(learner.estimates.everywhere(learner.world.states))
        action, state = np.divmod(cells[-_SAMPLE:], learner.world.states)
        error = errors[action, seeds[-_SAMPLE:], state]
        parts = {"wobble": error - errors.mean(1)[action, state], "error": error}
        return {key: float(np.sqrt(np.mean(part * part))) for key, part in parts.items()}

    def _errors(self, values: Floats) -> Floats:
        truth = truth_now(self._learner.episodes)
        assert truth
        return (values - truth.of_seeds()) * truth.known[:, None]


class Drift:
    """Where there is no truth to compare with: how far the targets of a few fixed moves wander."""

    def __init__(self, learner: Learner, trace: Trace) -> None:
        self._learner, self._trace = learner, trace
        self._moves: Moves | None = None
        self._targets: Floats | None = None

    def read(self, tape: Tape) -> None:
        """Keeps each seed's first moves."""
        if self._moves is None:
            steps = tape.steps[:BATCH]
            state, action, reward, arrived, terminated = (
                by_move(np.array([step[field] for step in steps])) for field in range(5)
            )
            seeds = Owners.evenly(np.arange(len(self._learner.seeds)), len(steps))
            reach = self._learner.aim.discount * ~terminated
            taken = by_move(np.array([step.action for step in [*steps[1:], steps[-1]]]))
            self._moves = Moves(seeds, state, action, reward, reach, arrived, taken, None)

    def checkpoint(self) -> None:
        learner, moves = self._learner, self._moves
        assert moves
        seeds = len(learner.seeds)
        roles = learner.estimates.roles(
            moves.seeds, np.ones(seeds) if learner.sentence.has_twins else None
        )
        update = learner.aim.plain(moves, roles, learner.epsilon, np.zeros(len(moves.action)))
        before, self._targets = self._targets, update.targets.reshape(seeds, -1)
        if before is not None:
            drift = float(np.abs(self._targets - before).mean())
            self._trace.add(learner.done, drift=drift, spread=float(self._targets.mean(1).std()))
