"""Bellman's worlds, as other people's agents meet them through Gymnasium."""

import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pytest import approx

import bellman
from bellman.dice import Dice
from bellman.worlds.cartpole import USUAL_RANGE
from bellman.worlds.gym_registry import IDS
from bellman.worlds.kinds import WORLDS


def test_every_world_has_an_id():
    assert set(IDS.values()) == set(WORLDS)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("id", IDS)
def test_gymnasium_finds_no_fault(id):
    assert check_env(gymnasium.make(id).unwrapped) is None


@pytest.mark.parametrize("id", IDS)
def test_seed_k_meets_the_world_of_the_game_s_seed_k(id):
    env, world = gymnasium.make(id), WORLDS[IDS[id]].build()
    episodes, units = world.begin(Dice(range(6)), True), 1 if world.finite else USUAL_RANGE
    seen, ended = env.reset(seed=5)[0], 0
    for _ in range(450):
        step = episodes.step(np.zeros(6, np.intp))
        arrived, reward, terminated, truncated, _ = env.step(0)
        assert np.allclose([seen, arrived], [step.state[5] * units, step.arrived[5] * units])
        assert (reward, terminated) == (step.reward[5], step.terminated[5])
        assert truncated == (step.over[5] and not terminated)
        ended += step.over[5]
        seen = env.reset()[0] if step.over[5] else arrived
    assert ended > 1


def test_a_reset_in_mid_episode_starts_the_walk_and_its_clock_again():
    env = gymnasium.make("bellman/Cliff-v0", limit=3)
    env.reset(seed=0)
    assert [env.step(0)[0], env.step(0)[0], env.reset()[0]] == [24, 12, 36]
    assert [env.step(0)[3] for _ in range(3)] == [False, False, True]


def test_each_reset_gives_the_pole_another_start_and_keeps_the_bandit_s_machines():
    pole, bandit = (
        gymnasium.make("bellman/CartPole-v0"),
        gymnasium.make("bellman/Bandit-v0", noise=0),
    )
    assert len({pole.reset()[0].tobytes() for _ in range(5)}) == 5
    payouts = set()
    for seed in (3, None, None):
        bandit.reset(seed=seed)
        bandit.reset()
        payouts.add(bandit.step(4)[1])
    assert len(payouts) == 1


def test_actions_that_a_state_lacks_wrap_around_and_are_masked():
    env = gymnasium.make("bellman/Mirage-v0", machines=4, noise=0, mean=0.25)
    assert env.reset()[1]["action_mask"].tolist() == [1, 1, 0, 0]
    assert env.step(3)[1:3] == (0, True)
    env.reset()
    assert env.step(2)[4]["action_mask"].tolist() == [1, 1, 1, 1]
    assert env.step(3)[1:3] == (0.25, True)


def test_a_step_needs_an_episode_and_an_action_of_the_space():
    env = gymnasium.make("bellman/Bandit-v0").unwrapped
    env.reset()
    with pytest.raises(bellman.BadInput, match="“10” is not in Discrete"):
        env.step(10)
    env.step(9)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(9)


@pytest.mark.parametrize(
    ("knobs", "cause"), [({"slpi": 0.1}, "Did you mean “slip”"), ({"slip": 2}, "from 0 to 1")]
)
def test_a_bad_knob_is_refused_by_name(knobs, cause):
    with pytest.raises(bellman.BadInput, match=cause):
        gymnasium.make("bellman/Cliff-v0", **knobs)


def test_a_sentence_learns_the_same_through_gymnasium_as_in_the_game():
    words = {"rewards": 2, "steps": 300, "seeds": 2}
    inside = bellman.run("workbench", world="cartpole", explore=0.1, **words)
    outside = bellman.train("bellman/CartPole-v0", **words)
    assert outside.metrics["earned"].per_seed == approx(inside.metrics["earned"].per_seed)


@pytest.mark.parametrize(
    "code",
    [
        "import bellman, gymnasium; gymnasium.make('bellman/Walk-v0')",
        "import gymnasium, bellman; gymnasium.make('bellman/Walk-v0')",
        "import gymnasium; gymnasium.make('bellman:bellman/Walk-v0')",
        "import bellman, importlib.util; importlib.util.find_spec('gymnasium');"
        "from gymnasium.envs.registration import make; make('bellman/Walk-v0')",
        "import sys, bellman.bridge, bellman.cli.main; assert 'gymnasium' not in sys.modules",
    ],
    ids=["bellman first", "gymnasium first", "module:id", "after a search", "never imported"],
)
def test_ids_are_registered_in_any_order_and_cost_no_import(code):
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
