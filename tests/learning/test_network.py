"""The network's gradient, its clipping and Adam, each against the plain formula."""

import numpy as np
import pytest
from pytest import approx
from slow_learner import SlowAdam
from toys import learner_of, scramble, tangle

from bellman.arrays import NO_ACTION
from bellman.learning.network import Adam
from bellman.learning.store import Owners
from bellman.worlds.kinds import WORLDS

POLE = WORLDS["cartpole"].build()


def network_in(world, **words):
    learner = learner_of(world, 1, 3, store="network", width=4, **words)
    scramble(learner)
    return learner.estimates.store


@pytest.mark.parametrize("members", [[0, 1, 2], [2, 0]])
@pytest.mark.parametrize("world", [POLE, tangle()], ids=["sensors", "one-hot"])
def test_the_gradient_matches_finite_differences(world, members):
    network, random = network_in(world), np.random.default_rng(0)
    owners, n = Owners.evenly(np.array(members), 6), 6 * len(members)
    states = random.integers(2, size=n) if world.finite else random.normal(size=(n, 4))
    actions, targets = random.integers(2, size=n), random.normal(size=n)

    def errors(parameter, nudge):
        network.weights[:, parameter] += nudge
        values = network.rows(owners, states)[actions, np.arange(n)]
        network.weights[:, parameter] -= nudge
        return ((values - targets) ** 2).reshape(-1, 6).mean(1)

    slopes = [(errors(i, 1e-6) - errors(i, -1e-6)) / 2e-6 for i in range(network.weights.shape[1])]
    assert np.count_nonzero(slopes) > np.size(slopes) / 4
    gradient = network.gradient(owners, states, actions, targets)
    assert gradient == approx(np.transpose(slopes), abs=1e-7)


def test_adam_follows_the_plain_formula_with_a_step_count_for_each_member():
    random = np.random.default_rng(0)
    weights = random.normal(size=(3, 5))
    expected, adam, plain = weights.copy(), Adam((3, 5), 0.01), [SlowAdam(0.01) for _ in range(3)]
    for members in [None, np.array([2]), np.array([1, 0])] * 20:
        moved = range(3) if members is None else members
        gradient = random.normal(size=(len(moved), 5)) * [1, 100, 1e-4, 1e-9, 0]
        for member, own in zip(moved, gradient, strict=True):
            expected[member] += plain[member].change(own)
        adam.step(weights, gradient, members)
    assert weights == approx(expected, abs=1e-12)


def test_a_huge_error_counts_for_no_more_than_a_large_one():
    def after(first_target):
        network, owners = network_in(POLE), Owners.evenly(np.arange(3))
        for target in (first_target, -1.0, -1.0):
            network.update(owners, np.ones((3, 4)), np.zeros(3, int), np.full(3, target))
        return network.weights

    assert after(1e9) == approx(after(1e3), abs=1e-9)
    assert after(1e9) != approx(after(1.0), abs=1e-5)


def test_a_new_network_gives_the_first_estimate_everywhere():
    world = tangle()
    values = learner_of(world, 1, 2, store="network", start=5).estimates.everywhere(world.states)
    assert (values == np.where(world.legal, 5, NO_ACTION)[:, None]).all()


def test_twins_and_seeds_start_from_weights_of_their_own():
    weights = learner_of(POLE, 1, 3, store="network", scored_by="second").estimates.store.weights
    assert len(set(weights[:, 0])) == 6


def test_values_that_explode_stay_finite():
    learner = learner_of(POLE, 600, 4, store="network", learning_rate=1, discount=1, start=10**6)
    learner.advance(600)
    assert np.isfinite(learner.estimates.acting(learner.episodes.state)).all()
