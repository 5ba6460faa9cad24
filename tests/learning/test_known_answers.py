"""Answers worked out on paper: the article's examples, and faults that other programs shipped."""

import numpy as np
import pytest
from pytest import approx
from toys import corridor, fork, frozen_table, learner_of, steps_of, table, updates_of, world_of

from bellman.worlds.finite import Move
from bellman.worlds.kinds import WORLDS

MANY = 20_000
SHARE_ERROR = 4 * 0.5 / MANY**0.5


def first_targets(learner, steps):
    return updates_of(learner, steps)[0].targets


def guesses(live, frozen=None, second=None, seeds=16, **words):
    """The guess made from these rows, in each seed whose coin made the first twin the live one."""
    learner = learner_of(fork(len(live)), 1, seeds, **words)
    table(learner)[0, :, 1] = live
    if learner.estimates.twins == 2:
        table(learner)[1, :, 1] = second
    if learner.estimates.frozen:
        frozen_table(learner)[0, :, 1] = frozen
    (update,) = updates_of(learner, 1)
    return update.targets[update.roles.live.of < seeds]


def action_shares(row, **words):
    learner = learner_of(fork(len(row)), 2, MANY, **words)
    table(learner)[0, :, 1] = row
    return np.bincount(steps_of(learner, 2)[1].action, minlength=len(row)) / MANY


@pytest.mark.parametrize(("step", "expected"), [("average", -0.0989), ("share", 0.01)])
def test_one_payout_after_a_thousand_targets(step, expected):
    world = corridor([-0.1], change=(1000, corridor([1.0])))
    learner = learner_of(world, 1001, step=step)
    learner.advance(1000)
    assert table(learner)[0, 0, 0, 0] == approx(-0.1)
    learner.advance(1)
    assert table(learner)[0, 0, 0, 0] == approx(expected, abs=5e-5)


@pytest.mark.parametrize(("rewards", "expected"), [(8, 6.7935), (4, 51.9702)])
def test_a_fall_on_step_seven(rewards, expected):
    learner = learner_of(corridor([1] * 7, discount=0.99), 7, rewards=rewards, start=50)
    assert first_targets(learner, 7)[0] == approx(expected, abs=5e-5)


@pytest.mark.parametrize(
    ("scored_by", "expected"), [("live", 14), ("frozen", 13), ("second", 9), ("smaller", 9)]
)
def test_each_scorer_values_the_live_choice(scored_by, expected):
    assert set(guesses([14, 9], [13, 8], [9, 11], scored_by=scored_by)) == {expected}


@pytest.mark.parametrize(
    ("chosen_by", "scored_by", "expected"),
    [("live", "frozen", 0), ("frozen", "frozen", 5), ("live", "live", 3), ("frozen", "live", 1)],
)
def test_chooser_and_scorer_are_not_swapped(chosen_by, scored_by, expected):
    found = guesses([1, 3, 2], [5, 0, 4], chosen_by=chosen_by, scored_by=scored_by)
    assert set(found) == {expected}


@pytest.mark.parametrize(
    ("chosen_by", "scored_by", "expected"),
    [
        ("live", "live", [10, 14, 14, 14]),
        ("frozen", "frozen", [10, 10, 10, 14]),
        ("live", "frozen", [10, 7, 7, 14]),
    ],
)
def test_only_a_frozen_chooser_and_scorer_fix_the_target(chosen_by, scored_by, expected):
    learner = learner_of(fork(2), 8, alpha=0, chosen_by=chosen_by, scored_by=scored_by, refresh=6)
    table(learner)[0, 0, 1] = [10, 7]
    if learner.estimates.frozen:
        frozen_table(learner)[:] = table(learner)
    updates = updates_of(learner, 2)
    table(learner)[0, 0, 1] = [10, 14]
    updates += updates_of(learner, 6)
    assert [update.targets[0] for update in updates[::2]] == expected


def test_nothing_is_learned_before_the_warm_up_ends():
    words = {"rewards": 4, "start": 5, "explore": 0, "learn_from": "memory", "memory": 1000}
    learner = learner_of(WORLDS["mirage"].build(), 600, 20, **words)
    assert updates_of(learner, 499) == []
    assert len(updates_of(learner, 2)[-1].targets) == 20 * 32


@pytest.mark.parametrize("learn_from", ["latest", "memory"])
@pytest.mark.parametrize(("rewards", "expected"), [(1, 10), (3, 10), ("all", 1)])
def test_a_time_limit_is_not_an_end_unless_all_rewards_are_used(rewards, expected, learn_from):
    world = corridor([1, 0], limit=1, discount=0.9)
    learner = learner_of(world, 5, start=10, rewards=rewards, learn_from=learn_from, warmup=1)
    assert first_targets(learner, 1)[0] == expected


def test_the_guess_is_discounted_once_for_each_reward():
    learner = learner_of(corridor([1, 2, 4, 100], discount=0.5), 4, rewards=3, start=8)
    assert first_targets(learner, 3).tolist() == [4]


def test_a_window_ends_with_its_episode():
    world = corridor([1, 2], discount=0.5, change=(2, corridor([100, 100])))
    first, second = updates_of(learner_of(world, 4, rewards=3, start=8), 4)
    assert first.targets.tolist() == [2, 2]
    assert second.targets.tolist() == [150, 100]


def test_ties_break_evenly_in_acting():
    assert action_shares([0, 0, 0, 0], explore=0) == approx([0.25] * 4, abs=SHARE_ERROR)


@pytest.mark.parametrize(("next", "live"), [("best", [1, 1, 0, 1]), ("worst", [1, 1, 2, 1])])
def test_ties_break_evenly_in_choosing(next, live):
    picked = guesses(live, [0, 1, 2, 3], seeds=MANY, next=next, scored_by="frozen").astype(int)
    assert np.bincount(picked) / MANY == approx([1 / 3, 1 / 3, 0, 1 / 3], abs=SHARE_ERROR)


def test_each_replayed_move_breaks_its_own_tie():
    words = {"scored_by": "frozen", "learn_from": "memory", "warmup": 1}
    picked = guesses([1, 1], [0, 1], seeds=MANY // 4, **words).reshape(-1, 32)
    assert picked.mean(0) == approx([0.5] * 32, abs=2 * SHARE_ERROR)
    assert (picked[:, 1:] != picked[:, :-1]).mean() == approx(0.5, abs=2 * SHARE_ERROR)


def test_the_average_shares_the_greedy_part_among_ties():
    assert guesses([2, 2, 0, 0], next="average", explore=0.2) == approx([1.8] * 16)


def test_a_random_try_can_pick_the_best_action():
    shares = action_shares([0, 1, 0, 0], explore=0.1)
    assert shares == approx([0.025, 0.925, 0.025, 0.025], abs=0.6 * SHARE_ERROR)


def test_a_fair_coin_picks_the_twin_to_train():
    learner = learner_of(corridor([1, 1]), 1, MANY, scored_by="second")
    learner.advance(1)
    first, second = table(learner)[:, :, 0, 0] > 0
    assert (first != second).all()
    assert first.mean() == approx(0.5, abs=SHARE_ERROR)


def test_replay_draws_evenly_from_the_moves_that_memory_still_holds():
    words = {"learn_from": "memory", "memory": 4, "warmup": 4}
    learner = learner_of(corridor([0] * 10), 6, MANY // 32, **words)
    replayed = updates_of(learner, 6)[-1].moves.state
    assert np.bincount(replayed) / MANY == approx([0, 0, *[0.25] * 4], abs=SHARE_ERROR)


def test_a_cell_that_occurs_three_times_moves_three_times():
    learner = learner_of(world_of([Move(0, 0, 0, 1)], limit=3), 3, rewards="all", alpha=0.5)
    assert first_targets(learner, 3).tolist() == [3, 2, 1]
    assert table(learner).item() == ((3 / 2 + 2) / 2 + 1) / 2


def test_sarsa_keeps_to_the_action_that_it_picked_before_the_update():
    loop = world_of([Move(0, 0, 0, -10), Move(0, 1, 0, -10)])
    learner = learner_of(loop, 2, next="taken", explore=0, alpha=1)
    table(learner)[:] = [1, 0]
    assert [step.action[0] for step in steps_of(learner, 2)] == [0, 0]


def test_sarsa_opens_an_episode_with_all_that_the_last_one_taught():
    doors = world_of([Move(0, 0, 0, -10, ends=True), Move(0, 1, 1), Move(1, 0, 1, ends=True)])
    learner = learner_of(doors, 2, next="taken", explore=0, alpha=1)
    table(learner)[0, 0, 0] = [1, 0]
    assert [step.action[0] for step in steps_of(learner, 2)] == [0, 1]


def test_the_bonus_tries_every_action_before_any_twice():
    learner = learner_of(WORLDS["bandit"].build(), 10, 30, bonus=1, explore=0)
    pulls = np.array([step.action for step in steps_of(learner, 10)])
    assert (np.sort(pulls, axis=0) == np.arange(10)[:, None]).all()


def test_exploration_fades_over_the_first_quarter():
    learner, seen = learner_of(fork(2), 16, explore="fading"), []
    learner.step_watchers.append(lambda step: seen.append(learner.epsilon))
    learner.advance(16)
    assert seen == approx([1, 0.7625, 0.525, 0.2875, *[0.05] * 12])
