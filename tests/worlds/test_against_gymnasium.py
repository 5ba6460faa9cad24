"""The cliff and CartPole, step for step against Gymnasium's."""

from collections import Counter

import gymnasium
import numpy as np
import pytest
from pytest import approx

from bellman.dice import Dice
from bellman.worlds.cartpole import USUAL_RANGE
from bellman.worlds.kinds import WORLDS


def test_the_cliff():
    theirs = gymnasium.make("CliffWalking-v1", max_episode_steps=200)
    ours = WORLDS["cliff"].build().begin(Dice(range(1)))
    state, seen = theirs.reset(seed=0)[0], Counter()
    for action in np.random.default_rng(0).choice(4, 5000, p=[0.3, 0.4, 0.2, 0.1]):
        step = ours.step(np.array([action]))
        arrived, reward, terminated, truncated, _ = theirs.step(action)
        expected = [state, action, reward, arrived, terminated, terminated or truncated]
        assert [column[0] for column in step[:6]] == expected
        state = theirs.reset()[0] if terminated or truncated else arrived
        seen.update(falls=reward == -100, goals=terminated, time_limits=truncated)
    assert min(seen.values()) > 0


def test_the_slippery_cliff():
    """The two draw their slips differently, so each move is one of theirs, and as frequent."""
    theirs = gymnasium.make("CliffWalkingSlippery-v1").unwrapped.P
    world, lanes = WORLDS["cliff"].build({"world.slip": 2 / 3}), 3000
    for state in range(37):
        episodes = world.begin(Dice(range(state * lanes, (state + 1) * lanes)))
        for action in range(4):
            episodes.state = np.full(lanes, state)
            step = episodes.step(np.full(lanes, action))
            columns = (step.arrived.tolist(), step.reward.tolist(), step.terminated.tolist())
            expected = Counter()
            for chance, *outcome in theirs[state][action]:
                expected[tuple(outcome)] += chance * lanes
            assert dict(Counter(zip(*columns, strict=True))) == approx(
                expected, abs=lanes**0.5 * 2.5
            )


@pytest.mark.parametrize(("length", "force"), [(0.5, 10), (1, 5)])
def test_cartpole(length, force):
    theirs = gymnasium.make("CartPole-v1", max_episode_steps=300)
    physics = theirs.unwrapped
    physics.length, physics.polemass_length, physics.force_mag = length, 0.1 * length, force
    knobs = {"world.limit": 300, "world.length": length, "world.force": force}
    ours = WORLDS["cartpole"].build(knobs).begin(Dice(range(1)), for_network=True)
    random, ends = np.random.default_rng(0), set()
    for episode in range(12):
        theirs.reset(seed=episode)
        assert abs(ours.physical).max() <= 0.05
        over = False
        while not over:
            # A pole is unstable: the two would drift apart on their last bits alone.
            physics.state = _, _, angle, spin = ours.physical[:, 0].copy()
            upright, leaning = angle + spin / 2 > 0, angle + spin / 2 > 0.15
            action = int([random.integers(2), upright, leaning][episode % 3])
            step = ours.step(np.array([action]))
            seen, reward, terminated, truncated, _ = theirs.step(action)
            over = terminated or truncated
            assert np.allclose(step.detail[:, 0], physics.state, rtol=0, atol=1e-12)
            assert np.allclose(step.arrived[0] * USUAL_RANGE, seen, rtol=0, atol=1e-6)
            assert (step.reward[0], step.terminated[0], step.over[0]) == (reward, terminated, over)
        ends.add("time" if truncated else "track" if abs(seen[0]) > 2.4 else "fall")
    assert ends == {"time", "track", "fall"}
