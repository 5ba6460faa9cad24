"""Schedules, λ, tree backup and the tuned words, each against its definition."""

import numpy as np
import pytest
from pytest import approx
from toys import corridor, learner_of, scramble, table, tangle, updates_of

from bellman.learning import tuning
from bellman.learning.store import Owners
from bellman.learning.targets import Blend
from bellman.worlds.kinds import WORLDS

STOPS = ["loan", "repay", "signal", "noise"]
OTHER_WORDS = [
    {},
    {"next": "taken"},
    {"next": "average", "scored_by": "second"},
    {"learn_from": "memory", "warmup": 10},
]


def learned(**words):
    learner = learner_of(tangle(), 100, 4, **words)
    scramble(learner)
    learner.advance(100)
    return table(learner)


@pytest.mark.parametrize("words", OTHER_WORDS)
def test_a_mix_of_0_is_one_reward(words):
    assert (learned(rewards=4, mix=0, **words) == learned(**words)).all()


@pytest.mark.parametrize(
    ("rewards", "words"), [("all", {}), *((4, words) for words in OTHER_WORDS)]
)
def test_a_mix_of_1_is_the_longest_target(rewards, words):
    longest = learned(rewards=rewards, **words)
    assert (learned(rewards=rewards, mix=1, **words) == longest).all()
    assert learned(rewards=rewards, mix=1 - 1e-9, **words) == approx(longest, abs=1e-6)


def test_a_mix_weighs_each_length():
    learner = learner_of(corridor([1, 2, 4, 100], discount=0.5), 4, rewards=3, start=16, mix=0.25)
    one, two, three = 1 + 8, 2 + 4, 3 + 2
    expected = 0.75 * one + 0.75 * 0.25 * two + 0.25**2 * three
    assert updates_of(learner, 3)[0].targets == approx([expected])


@pytest.mark.parametrize("words", OTHER_WORDS)
@pytest.mark.parametrize("length", [1, 4])
def test_a_schedule_of_one_length_is_that_length(length, words):
    fixed = learned(rewards=length, **words)
    assert (learned(rewards=[length], **words) == fixed).all()
    assert (learned(rewards=[length] * 3, **words) == fixed).all()


def test_a_schedule_switches_on_time_and_loses_no_move():
    learner = learner_of(corridor([1] * 20), 10, rewards=(3, 1, 2), switch_at=(0.4, 0.7), alpha=0)
    by_step = [[y for update in updates_of(learner, 1) for y in update.targets] for _ in range(10)]
    assert by_step == [[], [], [3], [3], [3, 2, 1], [1], [1], [], [2], [2]]


def optimal_values(world):
    values = np.zeros((world.states, world.actions))
    for _ in range(300):
        best = np.where(world.in_play.T, values, -1e9).max(1)
        values = np.zeros_like(values)
        for move in world.moves:
            onward = 0 if move.ends else world.discount * best[move.to]
            values[move.state, move.action] += move.chance * (move.reward + onward)
    return values


@pytest.mark.parametrize(
    ("words", "reaches"),
    [
        ({"correct": "policy"}, True),
        ({"correct": "policy", "mix": 0.7}, True),
        ({"correct": "none"}, False),
    ],
)
def test_tree_backup_reaches_the_optimal_values_from_random_moves(words, reaches):
    world = tangle(noise=0)
    learner = learner_of(world, 2500, 40, rewards=4, explore=1, alpha=0.1, **words)
    learner.advance(2500)
    gaps = (table(learner)[0].mean(0) - optimal_values(world))[world.in_play.T]
    assert abs(gaps).max() < 0.15 if reaches else abs(gaps).max() > 1


@pytest.mark.parametrize("key", ["mix", "discount"])
def test_the_slopes_of_a_blend_match_finite_differences(key):
    reward, discount, guess, mix, follows, replaced = np.random.default_rng(0).random((6, 4, 3))
    follows[-1] = 0
    guesses = np.array([[True] * 3] * 3 + [[True, False, True]])
    blend = Blend(reward, guesses, discount, guess, mix, follows, replaced)
    for step, nudge in enumerate(np.eye(4)[:, :, None] * 1e-6):
        up, down = (blend._replace(**{key: getattr(blend, key) + by}) for by in (nudge, -nudge))
        assert blend.slopes()[key][step] == approx((up.target() - down.target()) / 2e-6, abs=1e-8)


@pytest.mark.parametrize("key", ["mix", "discount"])
@pytest.mark.parametrize("words", [{}, {"step": "average", "correct": "policy", "next": "average"}])
def test_the_meta_gradient_matches_finite_differences(key, words, monkeypatch):
    """The meta-gradient holds moves and guesses fixed: here they are random, and frozen."""
    monkeypatch.setattr(tuning, "RATE", 0)
    frozen = {"chosen_by": "frozen", "scored_by": "frozen", "refresh": 10**6}
    words = {"rewards": 4, "explore": 1, key: "tuned", **frozen, **words}
    cells = np.flatnonzero(tangle().in_play.T)
    targets = np.linspace(-1, 2, len(cells))

    def run(nudge):
        learner = learner_of(tangle(), 60, **words)
        scramble(learner)
        tuner = learner.aim.tuners[key]
        tuner.values[:] = np.linspace(0.3, 0.8, 5) + nudge
        learner.advance(60)
        owners = Owners.evenly(np.array([0]), len(cells))
        objective = ((targets - learner.estimates.store.weights.take(cells)) ** 2).sum() / 2
        return objective, tuner.meta_gradient(owners, cells, targets)[0]

    descents = [(run(-nudge)[0] - run(nudge)[0]) / 2e-6 for nudge in np.eye(5) * 1e-6]
    assert np.abs(descents).max() > 0.01
    assert run(0)[1] == approx(descents, abs=1e-7)


def tuned_on_the_street(key):
    """The mean tuned value at the stops of each kind."""
    world = WORLDS["chain"].build()
    learner = learner_of(world, 3600, 30, rewards="all", alpha=0.3, **{key: "tuned"})
    learner.advance(3600)
    values = learner.aim.tuners[key].values
    assert 0 <= values.min() <= values.max() <= 1
    return {tag: values[:, 4 + k : 12 : 4].mean(0) for k, tag in enumerate(STOPS)}


def test_a_tuned_mix_runs_through_a_loan_and_stops_short_of_noise():
    mix = tuned_on_the_street("mix")
    assert mix["repay"].mean() > 0.75
    assert mix["noise"].mean() < tuning.FIRST_MIX


def test_a_tuned_discount_cuts_off_pure_noise_even_when_nothing_is_guessed():
    discount = tuned_on_the_street("discount")
    assert discount["signal"].min() > 0.9
    assert discount["noise"][-1] < 0.4


def test_a_discount_written_as_a_whole_number_can_be_tuned():
    learner = learner_of(corridor([1, -1, 1], discount=1), 60, discount="tuned")
    learner.advance(60)
    assert learner.aim.tuners["discount"].values.min() < 1
