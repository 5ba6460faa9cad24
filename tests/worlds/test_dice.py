"""Random numbers that belong to a seed, whoever runs beside it."""

from itertools import islice

import numpy as np
import pytest
from pytest import approx

from bellman.dice import Dice, OwnPace


def draws(dice, name="try", count=150):
    return np.array(list(islice(dice.uniforms(name), count)))


@pytest.mark.parametrize("first", [0, 2**40])
def test_a_seed_draws_the_same_alone_and_in_company(first):
    seeds = range(first, first + 7)
    assert (draws(Dice(seeds))[:, 3:5] == draws(Dice(seeds[3:5]))).all()


def test_lanes_run_by_round_then_seed_then_copy():
    together = draws(Dice(range(4), rounds=(1, 2), copies=3)).reshape(-1, 2, 4, 3)
    assert (together[:, 1, 2] == draws(Dice(range(2, 3), rounds=(2,), copies=3))).all()


def test_no_draw_comes_twice():
    dice = Dice(range(30), rounds=(0, 1), copies=2)
    both = np.array([draws(dice, "try"), draws(dice, "tie")])
    assert len(np.unique(both)) == both.size


def test_draws_are_unrelated_across_seeds_steps_and_blocks():
    table = draws(Dice(range(500)), count=256) - 0.5
    for products in (
        table[:, 1:] * table[:, :-1],
        table[1:] * table[:-1],
        table[64:] * table[:-64],
    ):
        assert abs(12 * products.mean()) < 4 / products.size**0.5


def test_normals_have_the_moments_of_the_bell_curve():
    values = next(Dice(range(2**15)).normals("test", 64))
    assert [(values**power).mean() for power in (1, 2, 3, 4)] == approx([0, 1, 0, 3], abs=0.03)


def test_a_lane_at_its_own_pace_draws_the_same_whenever_it_asks():
    early, late = OwnPace(Dice(range(3)), "start"), OwnPace(Dice(range(1, 3)), "start")
    expected = [early.draw(np.arange(3))[2] for _ in range(4)]
    assert [late.draw(np.array(lanes))[-1] for lanes in ([1], [0, 1], [1], [1])] == expected


def test_draws_at_their_own_pace_are_uniform_and_unrelated():
    pace = OwnPace(Dice(range(200)), "start")
    quarters = (np.array([pace.draw(np.arange(200)) for _ in range(201)]) * 4).astype(int)
    pairs = np.bincount((quarters[1:] * 4 + quarters[:-1]).ravel()) / 40_000
    assert pairs == approx([1 / 16] * 16, abs=0.005)
