"""Environments that publish their table of moves: stepping it, and the error split."""

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces
from gymnasium.envs.toy_text.frozen_lake import generate_random_map
from pytest import approx
from scripted_envs import TAXI, Script, doubled_cliff, real_steps

import bellman
from bellman.dice import Dice
from bellman.worlds.gym_world import TEST_LIMIT, GymWorld


def test_a_stepped_table_has_the_same_time_limits():
    assert bellman.train("CliffWalking-v1", alpha=0, steps=4).metrics["score"].mean < -TEST_LIMIT
    cut = bellman.train("CliffWalking-v1", alpha=0, steps=4, knobs={"limit": 1})
    assert set(cut.metrics["score"].per_seed * 3 % 99) == {96}


@pytest.mark.parametrize(
    ("env", "is_all"),
    [
        ("FrozenLake8x8-v1", True),
        ("CliffWalkingSlippery-v1", True),
        (lambda: gymnasium.make(TAXI, is_rainy=True), True),
        (lambda: gymnasium.make(TAXI, fickle_passenger=True), False),
        (lambda: gymnasium.make("FrozenLake-v1", render_mode="ansi"), False),
        (real_steps("FrozenLake-v1"), False),
        ("Blackjack-v1", False),
    ],
)
def test_a_table_is_stepped_only_where_it_is_the_whole_environment(env, is_all):
    assert GymWorld(env, 0.99).table_is_all == is_all


def test_environments_that_differ_from_call_to_call_share_no_table():
    maps = (generate_random_map(6, seed=seed) for seed in range(2))
    assert GymWorld(lambda: gymnasium.make("FrozenLake-v1", desc=next(maps)), 0.99).table is None


def test_a_stepped_table_and_real_steps_agree_bit_for_bit_where_nothing_is_random():
    words = {"rewards": 2, "steps": 400, "seeds": 2, "knobs": {"limit": 30}}
    fast, real = (
        bellman.train(e, **words) for e in ("CliffWalking-v1", real_steps("CliffWalking-v1"))
    )
    assert (fast.estimates == real.estimates).all()
    assert (fast.metrics["score"].per_seed == real.metrics["score"].per_seed).all()
    assert fast.errors == approx(real.errors)


def test_a_stepped_table_and_real_steps_agree_on_average_where_moves_slip():
    def arrivals(env):
        episodes = GymWorld(env, 0.99).begin(Dice(range(50)), False)
        steps = [episodes.step(np.full(50, k % 3)) for k in range(300)]
        episodes.close()
        return np.bincount(np.ravel([step.arrived for step in steps]), minlength=16) / 15_000

    assert arrivals("FrozenLake-v1") == approx(arrivals(real_steps("FrozenLake-v1")), abs=0.025)


@pytest.mark.parametrize("env", ["FrozenLake-v1", real_steps("FrozenLake-v1")])
def test_a_published_table_gives_the_error_split(env):
    errors = bellman.train(env, rewards=3, scored_by="frozen", start=1, steps=600, seeds=4).errors
    parts = [errors[key] for key in ("luck", "detour", "selection", "stale", "guess")]
    assert all(parts)
    assert sum(parts) == approx(errors["total"])


def another_kind_of_p():
    env = Script(spaces.Discrete(2), [0, 1])
    env.P = np.eye(2)
    return env


@pytest.mark.parametrize("env", [doubled_cliff, another_kind_of_p, "Blackjack-v1"])
def test_no_error_split_comes_from_a_table_that_is_wrong_or_missing(env):
    assert bellman.train(env, steps=20, seeds=1, knobs={"limit": 5}).errors is None
