"""Targets: some real rewards, then a guess. Pure functions of arrays.

    y = r₁ + γ r₂ + … + γⁿ⁻¹ rₙ + γⁿ · guess

Q-learning, Sarsa, Double DQN and the rest differ only in the arguments.
"""

from typing import NamedTuple

import numpy as np

from bellman.arrays import Bools, Floats, Ints, total
from bellman.learning.acting import best, epsilon_greedy_chances, one_of, worst


class Guess(NamedTuple):
    """What the rest of an episode is thought to be worth, from each of n states.

    `chooser` picks the next action and `scorer` says what it is worth; both are `(actions, n)`.
    Keeping the two apart is Double Q-learning (van Hasselt, 2010).
    """

    next: str
    chooser: Floats
    scorer: Floats
    epsilon: float = 0.0
    taken: Ints | None = None
    """The action really taken from each state."""
    tie_draw: Floats | None = None
    """Not needed where the chooser is the scorer: tied best actions then score the same."""

    def value(self) -> Floats:
        """Σₐ chance(a) · scorer(a), as `(n,)`."""
        if self.next == "average":
            return total(self.chances() * self.scorer)
        if self.next == "best" and self.chooser is self.scorer:
            return np.maximum.reduce(self.scorer)
        return at_actions(self.scorer, self._picked())

    def chances(self) -> Floats:
        """The share that each action has in the guess, `(actions, n)`."""
        if self.next == "average":
            return epsilon_greedy_chances(self.chooser, self.epsilon)
        if self.next == "best" and self.tie_draw is None:
            return epsilon_greedy_chances(self.chooser, 0.0)
        return (np.arange(len(self.scorer))[:, None] == self._picked()).astype(float)

    def _picked(self) -> Ints:
        if self.next == "taken":
            assert self.taken is not None
            return self.taken
        assert self.tie_draw is not None
        return one_of((best if self.next == "best" else worst)(self.chooser), self.tie_draw)


def at_actions(rows: Floats, action: Ints) -> Floats:
    """Entry `action[i]` of each row i."""
    return rows[action, np.arange(len(action))]


def target(rewards: Floats, reach: Floats, guess: Floats) -> Floats:
    """`rewards` is their discounted sum. `reach` is γⁿ, or 0 where no guess follows."""
    return rewards + reach * guess


class Blend(NamedTuple):
    """Targets that may stop and guess at any step of their window. All arrays are `(length, n)`.

    They are defined backward from the end of the window:

        yₖ = rₖ + γₖ [guessₖ + λₖ πₖ (yₖ₊₁ − replacedₖ)]

    In a λ-return π is 1, and going on replaces the guess itself. In tree backup (Precup, Sutton and
    Singh, 2000) π is the guess's chance of the action really taken, and going on replaces that
    action's estimate.
    """

    reward: Floats
    guesses: Bools
    """Whether anything follows the step."""
    discount: Floats | float
    guess: Floats
    mix: Floats | float
    follows: Floats
    """π, and 0 at the last step."""
    replaced: Floats

    def reward_weights(self) -> Floats:
        weights = np.ones_like(self.reward)
        np.cumprod((self.discount * self.mix * self.follows)[:-1], axis=0, out=weights[1:])
        return weights

    def target(self) -> Floats:
        """y₀, with the recursion unrolled."""
        kept = self.guess - self.mix * self.follows * self.replaced
        return total(self.reward_weights() * (self.reward + self.discount * self.guesses * kept))

    def slopes(self) -> dict[str, Floats]:
        """∂y₀/∂λₖ and ∂y₀/∂γₖ, under the words `mix` and `discount`."""
        discount, onward = self.discount * self.guesses, self.mix * self.follows
        gain = np.empty_like(self.reward)
        later = np.zeros_like(self.reward[0])
        for k in reversed(range(len(gain))):
            gain[k] = later - self.replaced[k]
            later = self.reward[k] + discount[k] * (self.guess[k] + onward[k] * gain[k])
        weights = self.reward_weights()
        return {
            "mix": weights * discount * self.follows * gain,
            "discount": weights * self.guesses * (self.guess + onward * gain),
        }
