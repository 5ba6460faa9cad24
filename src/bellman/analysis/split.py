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

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bellman.analysis.truth import Truth, truth_now
from bellman.arrays import Bools, Floats, Ints
from bellman.learning.aiming import Update, by_move
from bellman.learning.experience import Window
from bellman.learning.learner import Learner
from bellman.learning.targets import Blend, Guess
from bellman.worlds.finite import FiniteEpisodes
from bellman.worlds.world import Step

PARTS = ("luck", "detour", "selection", "stale", "guess")
_SUMS = (*PARTS, "total", "count", "luck_squared", "slips", "size")
"""`slips` is the detour of the real steps alone; `size` is |Q*| of the cell trained."""
_MOST_WAITING = 120_000


class _Seen(NamedTuple):
    """An update, with all that may have changed by the time that it is split."""

    update: Update
    summed: list[Floats]
    """Each of `Split._followed`, over the real steps of each target."""
    unfrozen: Floats | None


class Split:
    """Watches a learner in a world with true values. Updates wait, and are split in bulk."""

    def __init__(self, learner: Learner, truth: Truth) -> None:
        self.sums: dict[str, Floats] = {key: np.zeros(1) for key in _SUMS}
        """Over all targets so far: by seed, or as one number where no finding needs more."""
        self.guessed = np.zeros(truth.q.shape)
        """The weight that each cell has had in guesses."""
        self.trained: tuple[Ints, Ints] | None = None
        """The seeds and cells of the last targets split."""
        self._learner = learner
        self._waiting: list[_Seen] = []
        self._room, self._filled = _MOST_WAITING // (2 + learner.world.actions), 0
        self._adopt(truth)

        episodes, history, world = learner.episodes, learner.history, learner.world
        assert isinstance(episodes, FiniteEpisodes)
        table = episodes.world
        self._truth_moves = bool(table.change or table.drift)
        self._followed: dict[str, Callable[[Step], Floats]] = {}
        if not learner.aim.stepwise:
            later_states = table.to[(table.chance > 0) & ~table.ends]
            if history and history.longest > 1 and self._gaps[:, later_states].any():
                self._followed["gaps"] = self._gap
            meets_limit = learner.sentence.rewards == "all" and not world.longest
            if meets_limit or learner.aim.discount != world.discount:
                self._followed["left_out"] = self._left_out
        if history:
            for name, amount in self._followed.items():
                history.follow(name, amount)
        learner.update_watchers.append(self._watch)

    def _adopt(self, truth: Truth) -> None:
        self._truth, self._gaps = truth, (truth.q - truth.v) * truth.known
        self._usual_error = self._mean_error()

    def _gap(self, steps: Step | Window) -> Floats:
        """Q* − V*."""
        return self._gaps.ravel()[steps.action * len(self._truth.v) + steps.state]

    def _left_out(self, step: Step) -> Floats:
        """The true value that a plain target's discount drops after a step."""
        learner = self._learner
        stops = step.over if learner.sentence.rewards == "all" else step.terminated
        kept = np.where(stops, 0.0, learner.aim.discount)
        return (kept - learner.world.discount * ~step.terminated) * self._truth.v[step.arrived]

    def _watch(self, update: Update) -> None:
        learner, moves, window = self._learner, update.moves, update.window
        truth = truth_now(learner.episodes) if self._truth_moves else None
        if truth and (truth.q is not self._truth.q or truth.offsets is not self._truth.offsets):
            self.settle()
            self._adopt(truth)
        elif self._filled > self._room:
            self.settle()

        if learner.history and moves.slots is not None:
            summed = [learner.history.summed(name, moves.slots) for name in self._followed]
        else:
            summed = [amount(learner.step) for amount in self._followed.values()]
        unfrozen = None
        if update.guess and learner.sentence.scored_by == "frozen":
            roles = update.roles.repeated(len(window.reward)) if window else update.roles
            states = by_move(window.arrived) if window else moves.arrived
            unfrozen = learner.estimates.rows("live", roles, states)
        self._waiting.append(_Seen(update, summed, unfrozen))
        self._filled += (window.reward if window else update.targets).size

    def settle(self) -> None:
        """Splits the updates that wait. Their ē is the mean of its values before and after them."""
        before, self._usual_error = self._usual_error, self._mean_error()
        averages = self._learner.sentence.next == "average"
        alike: dict[object, list[_Seen]] = {}
        for seen in self._waiting:
            _, _, _, guess, window, _ = seen.update
            shape = window and len(window.reward), averages and guess and guess.epsilon
            alike.setdefault(shape, []).append(seen)
        self._waiting, self._filled = [], 0
        for batch in alike.values():
            self._split(batch, (before + self._usual_error) / 2)

    def _mean_error(self) -> Floats:
        """ē, `(actions, states)`."""
        learner, truth = self._learner, self._truth
        if not learner.aim.guesses:
            return truth.q
        values = learner.estimates.store.everywhere(learner.world.states)
        if learner.sentence.scored_by == "smaller":
            values = np.minimum(*np.split(values, 2, axis=1))
        return np.where(truth.known, values.mean(1) - truth.q, 0)

    def _split(self, batch: list[_Seen], usual_error: Floats) -> None:
        truth, updates = self._truth, [seen.update for seen in batch]
        seeds = _joined([update.moves.seeds.of for update in updates])
        state, action, rewards, reach, arrived = _columns([u.moves[1:6] for u in updates])
        cells = action * len(truth.v) + state
        self.trained = seeds, cells
        true_value = truth.q.ravel()[cells]
        if truth.offsets is not None:
            true_value += truth.offsets.ravel()[cells * truth.offsets.shape[1] + seeds]

        blend = window = None
        if updates[0].blend:
            blend = Blend(*_columns([update.blend for update in updates]))
            window = Window(*_columns([update.window for update in updates]))
            real, terms = self._blended_steps(blend, window)
        else:
            real = rewards + reach * truth.v[arrived]
            terms = dict(zip(self._followed, _columns([s.summed for s in batch]), strict=True))
        # With true values for guesses a target would be `real`. The steps' terms telescope, so
        # their luck is what remains of its error.
        luck = real - true_value
        if "gaps" in terms:
            slips = terms["gaps"] - self._gaps.ravel()[cells]
            luck -= slips
            self._add(seeds, slips=slips)
            self._add(None, detour=slips)
        if "left_out" in terms:
            luck -= terms["left_out"]
            self._add(seeds, guess=terms["left_out"])
        total = _joined([update.targets for update in updates]) - true_value
        self._add(None, luck=luck, luck_squared=luck * luck, total=total, size=np.abs(true_value))
        self.sums["count"] = self.sums["count"] + len(seeds)

        if updates[0].guess:
            guess = _one_guess([update.guess for update in updates if update.guess])
            live = (
                guess.scorer if batch[0].unfrozen is None else _joined([s.unfrozen for s in batch])
            )
            if blend and window:
                weights = self._net_weights(guess.chances(), blend, window)
                seeds, arrived = seeds.repeat(len(window.reward)), by_move(window.arrived)
            else:
                weights = guess.chances() * reach
            self._split_guesses(weights, seeds, arrived, guess.scorer, live, usual_error)

    def _blended_steps(self, blend: Blend, window: Window) -> tuple[Floats, dict[str, Floats]]:
        """The targets as they would be with V* for each guess, and the sums over their steps."""
        after, weights = self._truth.v[window.arrived], blend.reward_weights()
        dropped = blend.discount * blend.guesses - self._learner.world.discount * ~window.terminated
        terms = {"gaps": self._gap(window), "left_out": dropped * after}
        real = blend._replace(guess=after, replaced=after).target()
        return real, {name: (weights * term).sum(0) for name, term in terms.items()}

    def _net_weights(self, chances: Floats, blend: Blend, window: Window) -> Floats:
        """The weight of every cell guessed inside blended targets, `(actions, n × length)`."""
        replaced: Floats | Bools = chances
        if self._learner.sentence.correct == "policy":
            replaced = np.arange(len(chances))[:, None] == by_move(window.onward_action)
        kept = chances - by_move(blend.mix * blend.follows) * replaced
        return kept * by_move(blend.reward_weights() * blend.discount * blend.guesses)

    def _split_guesses(
        self,
        weights: Floats,
        seeds: Ints,
        states: Ints,
        scorer: Floats,
        live: Floats,
        usual: Floats,
    ) -> None:
        """Few cells have any weight, so only those are looked at."""
        truth, entries = self._truth, (weights != 0).ravel().nonzero()[0]
        action = entries // len(states)
        guess = entries - action * len(states)
        weight, value = weights.ravel()[entries], live.ravel()[entries]
        cell, seeds = action * len(truth.v) + states[guess], seeds[guess]
        by_cell = np.bincount(cell, weight, truth.q.size).reshape(truth.q.shape)
        self.guessed += by_cell
        self._add(None, detour=by_cell * self._gaps)
        expected = (truth.q + usual).ravel()[cell]
        self._add(seeds, selection=weight * (value - expected), guess=weight * usual.ravel()[cell])
        if live is not scorer:
            self._add(seeds, stale=weight * (scorer.ravel()[entries] - value))

    def _add(self, seeds: Ints | None, **amounts: Floats) -> None:
        """Without `seeds`, only the sum is kept."""
        for key, values in amounts.items():
            if seeds is None:
                self.sums[key] = self.sums[key] + values.sum()
            else:
                self.sums[key] = self.sums[key] + np.bincount(
                    seeds, values, len(self._learner.seeds)
                )


def _joined(arrays: Sequence[Any]) -> NDArray[Any]:
    return np.concatenate(arrays, axis=-1) if len(arrays) > 1 else arrays[0]


def _columns(rows: Sequence[Any]) -> list[Any]:
    """Joins tuples field by field. A field that is no array is the same in all."""
    return [_joined(c) if isinstance(c[0], np.ndarray) else c[0] for c in zip(*rows, strict=True)]


def _one_guess(guesses: list[Guess]) -> Guess:
    if guesses[0].chooser is not guesses[0].scorer:
        return Guess(*_columns(guesses))
    next_action, scorer, *rest = _columns([(guess[0], *guess[2:]) for guess in guesses])
    return Guess(next_action, scorer, scorer, *rest)
