"""Gives finished moves their targets, as the sentence says."""

from typing import NamedTuple

import numpy as np

from bellman.arrays import Floats, Ints, States
from bellman.learning.estimates import Estimates, Roles
from bellman.learning.experience import Moves, Window, target_discount
from bellman.learning.table import Table
from bellman.learning.targets import Blend, Guess, at_actions, target
from bellman.learning.tuning import Tuner
from bellman.sentence.idle import makes_guesses
from bellman.sentence.sentence import Sentence
from bellman.worlds.world import World

_GOLDEN_STEP = 0.6180339887498949


class Update(NamedTuple):
    """One update, with its targets computed and not yet applied."""

    moves: Moves
    roles: Roles
    targets: Floats
    guess: Guess | None = None
    """At the end of each window or, for a blend, at every step of the first, the second, …"""
    window: Window | None = None
    blend: Blend | None = None


class Aim:
    def __init__(self, sentence: Sentence, world: World, estimates: Estimates) -> None:
        self._sentence = sentence
        self._estimates = estimates
        self.guesses = makes_guesses(sentence, world.facts)
        self.discount = target_discount(sentence, world)
        self._world_discount = world.discount
        self.stepwise = (self.guesses and sentence.blends) or sentence.discount == "tuned"
        """Whether targets need every step of their windows."""
        self._alike = sentence.next == "taken" or sentence.chosen_by == sentence.scored_by
        self.breaks_ties = self.guesses and (
            sentence.next == "worst" or (sentence.next == "best" and not self._alike)
        )
        store = estimates.store
        self.tuners = {
            key: Tuner(key, world, estimates.seeds, store)
            for key in sentence.tuned
            if self.stepwise and isinstance(store, Table)
        }

    def plain(self, moves: Moves, roles: Roles, epsilon: float, ties: Floats | None) -> Update:
        if not self.guesses:
            return Update(moves, roles, moves.rewards)
        guess = self._guess(roles, moves.arrived, epsilon, moves.taken, ties)
        return Update(moves, roles, target(moves.rewards, moves.reach, guess.value()), guess)

    def blended(
        self, moves: Moves, roles: Roles, epsilon: float, ties: Floats | None, window: Window
    ) -> Update:
        length, n = window.reward.shape
        steps = np.arange(length)[:, None]
        if ties is not None:
            ties = by_move((ties + steps * _GOLDEN_STEP) % 1)
        onward = by_move(window.onward_action)
        guess = self._guess(roles.repeated(length), by_move(window.arrived), epsilon, onward, ties)

        value = replaced = guess.value().reshape(n, length).T
        follows = (steps < window.length - 1).astype(float)
        guesses = (follows > 0) | ((steps == window.length - 1) & (moves.reach > 0))
        if self._sentence.correct == "policy":
            chance = at_actions(guess.chances(), onward)
            replaced = at_actions(guess.scorer, onward).reshape(n, length).T
            follows *= chance.reshape(n, length).T

        fixed_mix = 1.0 if isinstance(self._sentence.mix, str) else self._sentence.mix
        tuned = {key: tuner.at(moves.seeds, window.arrived) for key, tuner in self.tuners.items()}
        discount, mix = tuned.get("discount", self.discount), tuned.get("mix", fixed_mix)
        blend = Blend(window.reward, guesses, discount, value, mix, follows, replaced)
        return Update(moves, roles, blend.target(), guess, window, blend)

    def tune(self, update: Update) -> None:
        """Judges past updates by this one's moves, then notes how it depends on λ and γ."""
        moves, roles, _, _, window, blend = update
        table = self._estimates.store
        assert window and blend and isinstance(table, Table)
        cells = table.cells(roles.live, moves.state, moves.action)
        plain = blend._replace(discount=self._world_discount, mix=1.0).target()
        slopes = blend.slopes()
        for key, tuner in self.tuners.items():
            tuner.judge(moves.seeds, cells, plain)
            tuner.follow(cells, window.arrived, slopes[key])

    def _guess(
        self, roles: Roles, states: States, epsilon: float, taken: Ints | None, ties: Floats | None
    ) -> Guess:
        sentence, rows = self._sentence, self._estimates.rows
        scorer = rows(sentence.scored_by, roles, states)
        chooser = scorer if self._alike else rows(sentence.chosen_by, roles, states)
        return Guess(sentence.next, chooser, scorer, epsilon, taken, ties)


def by_move(steps: States) -> States:
    """`(length, n, …)` → `(n × length, …)`, with each move's steps side by side."""
    return steps.swapaxes(0, 1).reshape(-1, *steps.shape[2:])
