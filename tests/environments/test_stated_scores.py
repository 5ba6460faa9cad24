"""Sentences learn Gymnasium's environments to the scores that docs/gymnasium.md states.

Policies are valued exactly, from Gymnasium's own tables or from the rules of Blackjack.
"""

from functools import cache

import gymnasium
import numpy as np
import pytest
from pytest import approx
from scripted_envs import TAXI

import bellman


def exact_score(id, estimates=None):
    """The expected return within the time limit: of the greedy policy, or else of the best one."""
    env = gymnasium.make(id)
    states, actions = env.observation_space.n, env.action_space.n
    table = [[env.unwrapped.P[s][a] for a in range(actions)] for s in range(states)]
    moves = [(s, a, *move) for s, a in np.ndindex(states, actions) for move in table[s][a]]
    state, action, chance, to, reward, ends = map(np.array, zip(*moves, strict=True))
    values = np.zeros(states)
    for _ in range(env.spec.max_episode_steps or 1000):
        worth = np.zeros((states, actions))
        np.add.at(worth, (state, action), chance * (reward + values[to] * ~ends))
        if estimates is None:
            values = worth.max(1)
        else:
            values = worth.mean(1, where=estimates == estimates.max(1, keepdims=True))
    return env.unwrapped.initial_state_distrib @ values


@pytest.mark.parametrize(
    ("id", "words", "optimum", "stated"),
    [
        ("FrozenLake-v1", {"start": 1, "explore": 0.2, "steps": 40_000}, 0.744, 0.68),
        ("CliffWalking-v1", {"alpha": 0.5, "steps": 10_000}, -13, -13),
        (TAXI, {"alpha": 1, "explore": 0.3, "steps": 80_000}, 7.93, 7.85),
    ],
    ids=["FrozenLake", "CliffWalking", "Taxi"],
)
def test_tables_come_near_the_exact_optimum(id, words, optimum, stated):
    result = bellman.train(id, explain=False, **words)
    learned = np.mean([exact_score(id, estimates) for estimates in result.estimates])
    assert exact_score(id) == approx(optimum, abs=0.001)
    assert stated <= learned <= exact_score(id) + 1e-9
    score = result.metrics["score"]
    assert score.mean == approx(learned, abs=4 * score.se)


CARDS = [*range(1, 10), 10, 10, 10, 10]
NATURAL = 21.5
"""An ace and a ten beat any other 21."""


def points(hard, ace):
    return hard + 10 if ace and hard <= 11 else hard


@cache
def dealer_ends(hard, ace, cards=1):
    """The chance of each final hand, as (points, chance). A bust counts 0."""
    shown = points(hard, ace)
    if shown >= 17:
        return [(NATURAL if (shown, cards) == (21, 2) else shown * (shown <= 21), 1)]
    onward = [end for c in CARDS for end in dealer_ends(hard + c, ace or c == 1, cards + 1)]
    return [(end, sum(p for e, p in onward if e == end) / 13) for end in dict(onward)]


def blackjack_score(estimates=None):
    """As `exact_score`, for estimates `(sum, dealer's card, usable ace, stick or hit)`."""

    @cache
    def value(hard, ace, card, dealt=False):
        shown = points(hard, ace)
        if shown > 21:
            return -1
        own = NATURAL if dealt and shown == 21 else shown
        rivals = [
            (min(end, 21) if own < NATURAL else end, p) for end, p in dealer_ends(card, card == 1)
        ]
        stick = sum(p * np.sign(own - end) for end, p in rivals)
        hit = sum(value(hard + c, ace or c == 1, card) for c in CARDS) / 13
        if estimates is None:
            return max(stick, hit)
        row = estimates[shown, card, int(shown != hard)]
        return np.mean([stick, hit], where=row == row.max())

    deals = [(a + b, 1 in (a, b), card) for a in CARDS for b in CARDS for card in CARDS]
    return np.mean([value(*deal, True) for deal in deals])


def test_blackjack():
    words = {"step": "average", "explore": 0.5, "discount": 1}
    result = bellman.train("Blackjack-v1", seeds=4, explain=False, **words)
    learned = [blackjack_score(own) for own in result.estimates.reshape(4, 32, 11, 2, 2)]
    assert blackjack_score() == approx(-0.043, abs=0.001)
    assert np.mean(learned) >= -0.08


def test_cartpole():
    sentence = bellman.Sentence(
        store="network",
        learning_rate=0.003,
        explore="fading",
        learn_from="memory",
        update_every=2,
        rewards=8,
        scored_by="frozen",
        refresh=50,
    )
    result = bellman.train("CartPole-v1", sentence, steps=12_000, seeds=8, explain=False)
    assert result.metrics["score"].mean >= 195
    assert result.estimates is None
    leaning_right = result.estimates_at([0, 0, 0.1, 1])
    assert (leaning_right[:, 1] - leaning_right[:, 0]).mean() > 0
