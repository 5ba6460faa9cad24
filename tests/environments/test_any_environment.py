"""What `bellman.train` promises of any Gymnasium environment."""

import json
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces, wrappers
from pytest import approx
from scripted_envs import Script, doubled_cliff, real_steps, script

import bellman
from bellman.dice import Dice
from bellman.worlds.gym_world import TEST_LIMIT, GymWorld

EXACT = {"alpha": 1, "explore": 1, "steps": 60, "seeds": 2, "discount": 0.5}


@pytest.mark.parametrize(("ending", "guess"), [("terminated", 0), ("truncated", 8)])
def test_only_a_truncated_episode_leaves_a_guess_and_the_reset_is_no_move(ending, guess):
    result = bellman.train(script(spaces.Discrete(3), [0, 1, 2], ending), start=8, **EXACT)
    last = guess / 2
    first = (1 + last) / 2
    assert result.estimates.tolist() == [[[first, first + 1], [last, last + 1], [8, 8]]] * 2


def test_spaces_need_not_start_at_0():
    env = script(spaces.Discrete(3, start=-1), [1, -1], actions=spaces.Discrete(2, start=5))
    result = bellman.train(env, **EXACT)
    assert result.estimates[0].tolist() == [[0, 0], [0, 0], [5, 6]]
    assert result.estimates_at(1).tolist() == [[5, 6]] * 2


@pytest.mark.parametrize(
    ("space", "shown", "shape", "index"),
    [
        (spaces.Tuple([spaces.Discrete(3), spaces.Discrete(4, start=1)]), (2, 2), (3, 4), (2, 1)),
        (spaces.MultiDiscrete([[3, 4]], start=[[0, -2]]), np.array([[1, 1]]), (3, 4), (1, 3)),
        (
            spaces.Tuple([spaces.MultiDiscrete([2, 3]), spaces.Tuple([spaces.Discrete(2)])]),
            (np.array([1, 0]), (True,)),
            (2, 3, 2),
            (1, 0, 1),
        ),
        (spaces.Box(0, 6, (2,)), np.array([1.5, 6]), (6, 6), (1, 5)),
        (spaces.Box(-3, 3, ()), np.float32(0.5), (6,), (3,)),
    ],
    ids=["tuple", "multi-discrete", "nested", "box", "scalar box"],
)
def test_a_table_reshapes_to_its_observations(space, shown, shape, index):
    result = bellman.train(script(space, [shown, shown]), **EXACT)
    assert result.estimates[0].reshape(*shape, 2)[index].tolist() == [0, 1]
    assert np.count_nonzero(result.estimates[0]) == 1


def test_bins_can_be_set():
    result = bellman.train("MountainCar-v0", steps=4, seeds=1, knobs={"bins": 30, "limit": 5})
    assert result.estimates.shape == (1, 900, 3)


@pytest.mark.parametrize(
    "space", [spaces.Box(-np.inf, np.inf, (2, 2)), spaces.Box(0, 1000, (2, 2)), spaces.Discrete(2)]
)
def test_a_network_learns_from_any_space(space):
    shown = np.ones(space.shape, space.dtype)
    words = {"store": "network", "learning_rate": 0.002, "steps": 300}
    result = bellman.train(script(space, [shown, shown]), **EXACT | words)
    assert result.estimates_at(shown) == approx(np.array([[0, 1]] * 2), abs=0.05)
    assert (result.estimates is None) == isinstance(space, spaces.Box)


def test_a_box_with_no_bounds_gets_a_network_unless_a_table_is_asked_for():
    env = script(spaces.Box(-np.inf, np.inf, (1,)), np.zeros((2, 1)))
    assert bellman.train(env, steps=5, seeds=1).sentence["store"] == "network"
    with pytest.raises(bellman.BadInput, match=r"reading 0 .* has no bounds\. Use store=network"):
        bellman.train(env, bellman.Sentence())


def test_a_reset_that_reuses_its_array_does_not_change_where_a_move_arrived():
    buffer = np.zeros(1)

    def in_place(seen):
        buffer[:] = seen
        return buffer

    def make():
        env = Script(spaces.Discrete(2), [0, 1])
        return wrappers.TransformObservation(env, in_place, spaces.Box(0, 1, (1,)))

    episodes = GymWorld(make, 1).begin(Dice(range(2)), True)
    step = episodes.step(np.zeros(2, int))
    assert (step.arrived.tolist(), episodes.state.tolist()) == ([[1], [1]], [[-1], [-1]])


@pytest.mark.parametrize(
    "env", ["FrozenLake-v1", real_steps("FrozenLake-v1"), "Blackjack-v1", "CartPole-v1"]
)
def test_a_seed_is_the_same_whatever_its_neighbours(env):
    def run(seed, seeds):
        result = bellman.train(env, start=1, rewards=2, steps=150, seed=seed, seeds=seeds)
        return result.estimates, result.metrics["score"].per_seed

    together, alone = run(3, 3), run(4, 1)
    assert all((some[1] == one[0]).all() for some, one in zip(together, alone, strict=True))
    assert (together[0][0] != together[0][1]).any()


def test_each_environment_is_seeded_once_and_closed():
    log = []
    bellman.train(script(spaces.Discrete(2), [0, 1], log=log), steps=40, seeds=2, seed=7)
    seeds = [entry[1] for entry in log if entry[0] == "reset" and entry[1] is not None]
    assert seeds[:2] == [7, 8]
    assert len(set(seeds)) == len(seeds) == 2 + 2 * 30
    assert log.count("step") == 2 * (40 + 30)
    assert log.count("close") == log.count("make")


@pytest.mark.parametrize("shown", [[9, 0], [0, 9]], ids=["at the reset", "at a step"])
def test_environments_are_closed_after_a_fault_too(shown):
    log = []
    with pytest.raises(bellman.BadInput, match=r"\(9\) is outside its space, Discrete\(2\)"):
        bellman.train(script(spaces.Discrete(2), shown, log=log), seeds=3)
    assert log.count("close") == log.count("make") == 5


@pytest.mark.parametrize(("knobs", "moves"), [({}, TEST_LIMIT), ({"limit": 20}, 20)])
def test_a_greedy_test_ends_even_if_the_environment_never_does(knobs, moves):
    env = script(spaces.Discrete(2), [0, 1], "never", spaces.Discrete(1, start=1))
    result = bellman.train(env, steps=4, seeds=2, knobs=knobs)
    assert result.metrics["score"].mean == moves


def test_training_has_no_time_limit_but_the_environment_s():
    shown = range(TEST_LIMIT + 10)
    env = script(spaces.Discrete(len(shown)), shown, actions=spaces.Discrete(1, start=1))
    result = bellman.train(env, rewards="all", alpha=1, discount=1, steps=len(shown), seeds=1)
    assert result.estimates[0, 0, 0] == len(shown) - 1


SHARED = Script(spaces.Discrete(2), [0, 1])


@pytest.mark.parametrize(
    ("env", "settings", "cause"),
    [
        ("FrozenLak-v1", {}, "can't make “FrozenLak-v1”.*FrozenLake"),
        ("no_such_module:Lake-v0", {}, "No module named 'no_such_module'"),
        ("", {}, "can't make “”"),
        ("Pendulum-v1", {}, "action space is a Box"),
        (script(spaces.Dict(a=spaces.Discrete(2)), []), {}, "a Dict space"),
        (script(spaces.Tuple([spaces.Box(0, 1)]), []), {}, "a Box space"),
        (script(spaces.MultiDiscrete([100] * 20), []), {}, "more than 100,000,000 states"),
        (script(spaces.Box(0, 1, (99, 99)), []), {"store": "table"}, "too many cells"),
        (script(spaces.Discrete(10**7), []), {}, "MB"),
        (script(spaces.Box(0, 1, (1,)), [[0], [np.nan]]), {}, "not finite"),
        (lambda: wrappers.TransformReward(SHARED, lambda _: np.nan), {}, "a new environment"),
        (lambda: wrappers.TransformReward(doubled_cliff(), lambda _: np.nan), {}, "A reward"),
        (SHARED, {}, "It is a Script"),
        (lambda: gymnasium.make_vec("CartPole-v1"), {}, "It made a CartPoleVectorEnv"),
        ("FrozenLake-v1", {"sentence": "alpha=1"}, "bellman.Sentence"),
        ("FrozenLake-v1", {"alpah": 1}, "Did you mean “alpha”"),
        ("FrozenLake-v1", {"steps": 0}, "steps can't be “0”"),
        ("FrozenLake-v1", {"discount": 2}, "discount can't be “2”"),
        ("FrozenLake-v1", {"knobs": {"slip": 0}}, "no setting “world.slip”"),
        ("CartPole-v1", {"discount": "tuned"}, "discount=tuned can't combine"),
    ],
)
def test_refusals_name_their_cause(env, settings, cause):
    with pytest.raises(bellman.BadInput, match=cause):
        bellman.train(env, **settings)


def test_a_result_can_be_shown_and_saved():
    result = bellman.train("FrozenLake-v1", bellman.Sentence(rewards=4), steps=100, seeds=2)
    assert str(result).startswith("FrozenLake-v1: n-step Q-learning (n = 4)\nmetric")
    assert len(result.plot().axes) == 2
    assert (pickle.loads(pickle.dumps(result)).estimates_at(3) == result.estimates[:, 3]).all()


def command(*arguments):
    program = [sys.executable, "-m", "bellman", "train", *arguments]
    return subprocess.run(program, capture_output=True, encoding="utf-8", check=False)


def test_the_command_gives_the_numbers_of_the_function():
    pairs = ["next=taken", "discount=0.9", "world.limit=50", "steps=300", "seeds=3", "seed=2"]
    printed = json.loads(command("CliffWalking-v1", *pairs, "--json").stdout)
    words = {"discount": 0.9, "knobs": {"limit": 50}, "steps": 300, "seeds": 3, "seed": 2}
    result = bellman.train("CliffWalking-v1", next="taken", **words)
    assert (printed["method"], printed["errors"]) == ("Sarsa", result.errors)
    assert printed["metrics"]["earned"]["per_seed"] == result.metrics["earned"].per_seed.tolist()


def test_the_command_refuses_with_one_line():
    done = command("Pendulum-v1")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "bellman: The action space is a Box. It must be Discrete.\n"
