"""The error split: how far targets are from the truth, and why.

Any target is a weighted sum of real steps and of guessed cells, so y − Q* is exactly

    luck       Σ wₖ (rₖ + γV*(sₖ₊₁) − Q*(sₖ, aₖ))
  + detour     Σ weight · (Q* − V*), over the later actions and the guessed cells
  + selection  Σ weight · (e − ē), over the guessed cells
  + stale      Σ weight · (frozen − live), likewise
  + guess      Σ weight · ē, likewise, less any true value that the target leaves out

where e is the scorer's own error in a cell, before any freezing, and ē is its mean over seeds. A
target leaves value out when `all` meets a time limit, or when its γ is below the world's.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bellman.analysis.truth import Truth, truth_now
from bellman.arrays import Bools, Floats, Ints
from bellman.learning.aiming import Update, by_move
from bellman.learning.experience import Window
from bellman.learning.learner import Learner
from bellman.learning.targets import Blend, Guess
from bellman.worlds.world import Step

PARTS = ("luck", "detour", "selection", "stale", "guess")
SUMS = (*PARTS, "total", "count", "luck_squared", "slips", "size")
"""`slips` is the detour of the real steps alone; `size` is |Q*| of the cell trained."""
_STEP_TERMS = ("luck", "gap", "left_out")
_MOST_WAITING = 120_000


class _Seen(NamedTuple):
    """An update, with all that may have changed by the time that it is split."""

    update: Update
    steps: Window | Step | list[Floats]
    """The real steps, or their three terms as the history has summed them."""
    unfrozen: Floats | None


class Split:
    """Watches a learner in a world with true values. Updates wait, and are split in bulk."""

    def __init__(self, learner: Learner, truth: Truth) -> None:
        self.sums: dict[str, Floats] = {key: np.zeros(len(learner.seeds)) for key in SUMS}
        """For each seed, over all its targets so far."""
        self.guessed = np.zeros(truth.q.shape)
        """The weight that each cell has had in guesses."""
        self.trained: tuple[Ints, Ints] | None = None
        """The seeds and cells of the last targets split."""
        self._learner, self._truth = learner, truth
        self._waiting: list[_Seen] = []
        self._room = _MOST_WAITING // (2 + learner.world.actions)
        self._filled = 0
        self._usual_error = self._mean_error()
        self._moving = truth.offsets is not None or bool(getattr(learner.world, "change", None))

        history = learner.history
        self._summed = history is not None and history.longest > 2 and not learner.aim.stepwise
        if history and self._summed:
            history.follow("luck", self._first_term)
            history.follow("gap", lambda _: self._terms[1])
            history.follow("left_out", lambda _: self._terms[2])
        learner.update_watchers.append(self._watch)

    def _first_term(self, step: Step) -> Floats:
        """Works out all three terms of a new step."""
        self._terms = self._step_terms(step, None, self._discounts(step.terminated, step.over))
        return self._terms[0]

    def _watch(self, update: Update) -> None:
        learner, moves = self._learner, update.moves
        if self._moving:
            truth = truth_now(learner.episodes)
            if truth and (truth.q is not self._truth.q or truth.offsets is not self._truth.offsets):
                self.settle()
                self._truth = truth
                self._usual_error = self._mean_error()
        if self._filled > self._room:
            self.settle()

        steps: Window | Step | list[Floats]
        if learner.history and moves.slots is not None and self._summed:
            steps = [learner.history.summed(name, moves.slots) for name in _STEP_TERMS]
        elif update.window or learner.history:
            steps = update.window or learner.window(moves, padded=True)
        else:
            steps = learner.step
        unfrozen = None
        if update.guess and learner.sentence.scored_by == "frozen":
            roles, states = update.roles, moves.arrived
            if update.window:
                roles, states = (
                    roles.repeated(len(update.window.reward)),
                    by_move(update.window.arrived),
                )
            unfrozen = learner.estimates.rows("live", roles, states)
        self._waiting.append(_Seen(update, steps, unfrozen))
        self._filled += (update.window.reward if update.window else update.targets).size

    def settle(self) -> None:
        """Splits the updates that wait. Their ē is the mean of its values before and after them."""
        before, self._usual_error = self._usual_error, self._mean_error()
        batches: dict[int, list[_Seen]] = {}
        for seen in self._waiting:
            window = seen.update.window
            batches.setdefault(len(window.reward) if window else 0, []).append(seen)
        self._waiting, self._filled = [], 0
        for batch in batches.values():
            self._split(batch, (before + self._usual_error) / 2)

    def _mean_error(self) -> Floats:
        """ē, `(actions, states)`."""
        learner, truth = self._learner, self._truth
        if learner.world.longest == 1:
            return truth.q
        values = learner.estimates.store.everywhere(learner.world.states)
        if learner.sentence.scored_by == "smaller":
            values = np.minimum(*np.split(values, 2, axis=1))
        return np.where(truth.known, values.mean(1) - truth.q, 0)

    def _split(self, batch: list[_Seen], usual_error: Floats) -> None:
        truth, states = self._truth, self._learner.world.states
        updates = [seen.update for seen in batch]
        seeds = _joined([update.moves.seeds.of for update in updates])
        state, action, reach, arrived = (
            _joined([getattr(update.moves, name) for update in updates])
            for name in ("state", "action", "reach", "arrived")
        )
        cells = action * states + state
        self.trained = seeds, cells
        true_value = self._true_values(cells, seeds)
        sums = {"total": _joined([update.targets for update in updates]) - true_value}

        blend = Blend(*_columns([u.blend for u in updates])) if updates[0].blend else None
        steps: Any = _columns([seen.steps for seen in batch])
        if self._summed:
            luck, gap, left_out = steps
            slips = gap - (true_value - truth.v.take(state))
        elif isinstance(batch[0].steps, Step):
            steps = Step(*steps)
            onward = self._discounts(steps.terminated, steps.over)
            (luck, _, left_out), slips = (
                self._step_terms(steps, seeds, onward),
                np.zeros(len(seeds)),
            )
        else:
            steps = Window(*steps)
            luck, slips, left_out = self._window_terms(steps, seeds, reach, blend)
        sums |= {"luck": luck, "slips": slips, "detour": slips, "guess": left_out}

        if updates[0].guess:
            rows = [update.guess for update in updates if update.guess]
            guess = _one_guess(rows)
            weights = (
                guess.chances() if guess.next != "average" else _joined([g.chances() for g in rows])
            )
            if blend:
                arrived, weights = by_move(steps.arrived), self._net_weights(weights, blend, steps)
            else:
                weights *= reach
            live = (
                guess.scorer if batch[0].unfrozen is None else _joined([s.unfrozen for s in batch])
            )
            parts = self._guess_terms(weights, arrived, guess.scorer, live, usual_error)
            for key, amounts in parts.items():
                sums[key] = sums.get(key, 0) + amounts.reshape(len(seeds), -1).sum(1)

        sums |= {"luck_squared": luck * luck, "size": np.abs(true_value)}
        count = len(self._learner.seeds)
        self.sums["count"] = self.sums["count"] + np.bincount(seeds, minlength=count)
        for key, amounts in sums.items():
            self.sums[key] = self.sums[key] + np.bincount(seeds, amounts, count)

    def _true_values(self, cells: Ints, seeds: Ints | None) -> Floats:
        values, offsets = self._truth.q.take(cells), self._truth.offsets
        return (
            values if offsets is None else values + offsets.take(cells * offsets.shape[1] + seeds)
        )

    def _discounts(self, terminated: Bools, over: Bools) -> Floats:
        """The weight that a plain target gives to what follows a step."""
        learner = self._learner
        stops = over if learner.sentence.rewards == "all" else terminated
        return np.multiply(~stops, learner.aim.discount)

    def _step_terms(
        self, steps: Step | Window, seeds: Ints | None, onward: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Each step's luck, its Q* − V*, and the true value that its discount leaves out."""
        truth, world = self._truth, self._learner.world
        q = self._true_values(steps.action * world.states + steps.state, seeds)
        after = truth.v.take(steps.arrived) * ~steps.terminated
        luck = steps.reward + world.discount * after - q
        return luck, q - truth.v.take(steps.state), (onward - world.discount) * after

    def _window_terms(
        self, window: Window, seeds: Ints, reach: Floats, blend: Blend | None
    ) -> tuple[Floats, Floats, Floats]:
        if blend:
            onward, weights = blend.discount * blend.guesses, blend.reward_weights()
        else:
            discount, step = self._learner.aim.discount, np.arange(len(window.reward))[:, None]
            onward = np.multiply((step < window.length - 1) | (reach > 0), discount)
            weights = discount**step * window.inside
        luck, gap, left_out = (weights * term for term in self._step_terms(window, seeds, onward))
        return luck.sum(0), gap[1:].sum(0), left_out.sum(0)

    def _net_weights(self, chances: Floats, blend: Blend, window: Window) -> Floats:
        """The weight of every cell guessed inside blended targets, `(actions, n × length)`."""
        replaced = chances
        if self._learner.sentence.correct == "policy":
            replaced = np.arange(len(chances))[:, None] == by_move(window.onward_action)
        kept = chances - by_move(blend.mix * blend.follows) * replaced
        return kept * by_move(blend.reward_weights() * blend.discount * blend.guesses)

    def _guess_terms(
        self, weights: Floats, states: Ints, scorer: Floats, live: Floats, usual_error: Floats
    ) -> dict[str, NDArray[Any]]:
        """The parts of each guess. Few cells have any weight, so only those are looked at."""
        truth, n = self._truth, len(states)
        entries = weights.ravel().nonzero()[0]
        action = entries // n
        guess = entries - action * n
        weight, state, value = weights.take(entries), states.take(guess), live.take(entries)
        cell = action * len(truth.v) + state
        self.guessed += np.bincount(cell, weight, truth.q.size).reshape(truth.q.shape)
        q, usual = truth.q.take(cell), usual_error.take(cell)
        parts = {"detour": q - truth.v.take(state), "selection": value - q - usual, "guess": usual}
        if live is not scorer:
            parts["stale"] = scorer.take(entries) - value
        return {key: np.bincount(guess, weight * part, n) for key, part in parts.items()}


def _joined(arrays: Sequence[Any]) -> NDArray[Any]:
    return np.concatenate(arrays, axis=-1)


def _columns(rows: Sequence[Any]) -> list[Any]:
    """Joins tuples field by field. A field that is no array is the same in all."""
    return [_joined(c) if isinstance(c[0], np.ndarray) else c[0] for c in zip(*rows, strict=True)]


def _one_guess(guesses: list[Guess]) -> Guess:
    if guesses[0].chooser is not guesses[0].scorer:
        return Guess(*_columns(guesses))
    next_action, scorer, *rest = _columns([(guess[0], *guess[2:]) for guess in guesses])
    return Guess(next_action, scorer, scorer, *rest)
