"""Each world does what its docstring says."""

import numpy as np
import pytest
from pytest import approx

from bellman.dice import Dice
from bellman.errors import BadInput
from bellman.worlds.cartpole import USUAL_RANGE
from bellman.worlds.finite import FiniteWorld, Move, Place
from bellman.worlds.grid import TILES, Map, Tile, grid_world
from bellman.worlds.kinds import WORLDS, graph_kind, map_kind
from bellman.worlds.world import Bins

MANY = 10_000
ERROR = 4 / MANY**0.5
UP, RIGHT, DOWN, LEFT = range(4)


def built(id, **knobs):
    return WORLDS[id].build({f"world.{key}": value for key, value in knobs.items()})


def play(world, actions, lanes=1, for_network=False):
    episodes = world.begin(Dice(range(lanes)), for_network)
    return [episodes.step(np.full(lanes, action)) for action in actions]


def moments(values):
    return values.mean(), values.std()


def trail(steps):
    return [(step.arrived[0], step.reward[0], step.terminated[0]) for step in steps]


@pytest.mark.parametrize(
    ("id", "facts", "discount"),
    [
        ("bandit", (10, 1, 1), 1),
        ("cliff", (4, 48, None), 1),
        ("mirage", (10, 2, 2), 1),
        ("cartpole", (2, None, None), 0.99),
        ("walk", (1, 21, None), 1),
        ("chain", (1, 13, 12), 1),
    ],
)
def test_the_facts(id, facts, discount):
    assert (built(id).facts, built(id).discount) == (facts, discount)


def test_a_bad_knob_is_refused_by_name():
    with pytest.raises(BadInput, match=r"world\.slip can't be “2”"):
        built("cliff", slip=2)


def test_each_seed_has_its_own_machines():
    first, second, again = (step.reward for step in play(built("bandit", noise=0), [0, 1, 0], MANY))
    assert moments(first) == approx((0, 1), abs=ERROR)
    assert abs((first * second).mean()) < ERROR
    assert (again == first).all()


def test_a_machine_pays_its_mean_plus_noise():
    noisy, steady = (play(built("bandit", noise=noise), [3], MANY)[0].reward for noise in (2, 0))
    assert moments(noisy - steady) == approx((0, 2), abs=2 * ERROR)


def test_a_machine_drifts_while_others_are_pulled():
    steps = play(built("bandit", noise=0, drift=0.1), [0, 1, 1, 1, 0], MANY)
    assert moments(steps[4].reward - steps[0].reward) == approx((0, 0.2), abs=0.2 * ERROR)


def test_the_two_doors():
    right, left, pull = play(built("mirage"), [1, 0, 7], MANY)
    assert right.terminated.all() and not right.reward.any()
    assert not left.over.any() and not left.reward.any()
    assert pull.terminated.all()
    assert moments(pull.reward) == approx((-0.1, 1), abs=ERROR)
    assert built("mirage").legal.sum(0).tolist() == [2, 10]


def test_the_machines_change_after_the_step_named():
    for change_at, expected in [(3, [-0.1, 0.5, 0.5]), (4, [-0.1, -0.1, 0.5])]:
        steps = play(built("mirage", noise=0, change_at=change_at), [0] * 6)
        assert [step.reward[0] for step in steps[1::2]] == expected


def test_the_walk_ends_evenly_on_either_side():
    first, second = play(built("walk", states=3), [0, 0], MANY)
    assert set(first.state) == {2} and not first.over.any()
    assert np.bincount(second.arrived) / MANY == approx([0.25, 0, 0.5, 0, 0.25], abs=ERROR / 2)
    assert (second.reward == second.arrived / 2 - 1).all()
    assert (second.terminated == (second.reward != 0)).all()


def test_a_loan_is_taken_back():
    steps = play(built("chain", links=2), [0] * 8, MANY)
    loan, repay, signal, noise = (step.reward for step in steps[4:])
    assert moments(loan) == approx((0, 2), abs=2 * ERROR)
    assert (repay == -loan).all() and (signal == 1).all()
    assert moments(noise) == approx((0, 1), abs=ERROR)
    assert [step.terminated[0] for step in steps] == [False] * 7 + [True]


def test_a_time_limit_cuts_an_episode_off_without_ending_it():
    steps = play(built("cliff", limit=2), [UP] * 5)
    assert [step.over[0] for step in steps] == [False, True, False, True, False]
    assert not any(step.terminated[0] for step in steps)
    assert (steps[1].arrived[0], steps[2].state[0]) == (12, 36)


def test_a_goal_on_the_last_move_is_an_end_and_restarts_the_clock():
    steps = play(grid_world(Map(["S.G"]), 2, 0), [RIGHT, RIGHT, LEFT, LEFT])
    flags = [(step.terminated[0], step.over[0]) for step in steps]
    assert flags == [(False, False), (True, True), (False, False), (False, True)]


def test_walls_pits_and_goals():
    tiles = TILES | {"O": Tile("pit", -5, ends=True), "$": Tile("goal", 10)}
    world = map_kind(Map(["XS#", "O.$"], tiles)).build()
    steps = play(world, [RIGHT, UP, LEFT, DOWN, LEFT, DOWN, RIGHT])
    blocked, down = (1, -1, False), (4, -1, False)
    ends = [down, (3, -5, True), down, (5, 10, True)]
    assert trail(steps) == [blocked, blocked, (1, -100, False), *ends]
    assert [world.fell[step.detail[0]] for step in steps] == [-1, -1, 0, -1, 3, -1, -1]


def test_the_wind_of_the_column_left_blows_upward():
    world = grid_world(Map(["...G", "....", "S..."], wind=[0, 1, 5, 0]), 200, 0)
    assert [step.arrived[0] for step in play(world, [RIGHT] * 3)] == [9, 6, 3]


def three_starts(limit):
    """Action 0 ends the episode, and action 1 leads to a state where any action does."""
    moves = [Move(s, a, 3, ends=a == 0 or s == 3) for s in range(4) for a in (0, 1)]
    world = FiniteWorld("graph", [Place("", "ab")] * 4, moves, starts=[0, 1, 2])
    return graph_kind(world).build({"world.limit": limit})


def test_the_longest_episode_is_unknown_if_it_meets_the_time_limit():
    assert [three_starts(limit).longest for limit in (1, 2, 3)] == [None, 2, 2]


def test_starts_are_equally_likely():
    for step in play(three_starts(2), [0, 0], MANY):
        assert np.bincount(step.state) / MANY == approx([1 / 3] * 3, abs=ERROR / 2)


@pytest.mark.parametrize(
    ("world", "other"),
    [(three_starts(2), three_starts(1)), (built("cartpole"), built("cartpole", limit=3))],
    ids=["finite", "cartpole"],
)
def test_the_nth_episode_of_a_seed_starts_alike_whatever_came_before(world, other):
    def starts(world, action):
        steps = play(world, [action] * 150, for_network=True)
        return [steps[k].state[0] for k in range(150) if k == 0 or steps[k - 1].over[0]][:10]

    assert np.array_equal(starts(world, 1), starts(world, 0))
    assert np.array_equal(starts(world, 1), starts(other, 1))
    assert len(np.unique(starts(world, 1), axis=0)) > 1


def test_sensor_noise_reaches_the_learner_and_not_the_physics():
    noisy, clean = (play(built("cartpole", noise=n), [1], MANY, True)[0] for n in (0.2, 0))
    assert (noisy.detail == clean.detail).all()
    for misread in (noisy.state - clean.state, noisy.arrived - clean.arrived):
        assert misread.std(0) == approx([0.2] * 4, abs=0.2 * ERROR)


@pytest.mark.parametrize("id", WORLDS)
def test_a_step_is_never_changed_afterwards(id):
    world = built(id)
    episodes, kept = world.begin(Dice(range(4)), False), []
    for _ in range(210):
        step = episodes.step(np.zeros(4, np.intp))
        kept += [(column, column.copy()) for column in step]
    assert all((column == copy).all() for column, copy in kept)


def test_bins_number_the_cells_of_a_grid():
    points = np.random.default_rng(0).normal(size=(500, 4)) * USUAL_RANGE
    edges = np.linspace(-USUAL_RANGE, USUAL_RANGE, 7)[1:-1]
    by_axis = [np.digitize(points[:, axis], edges[:, axis]) for axis in range(4)]
    expected = np.ravel_multi_index(by_axis, (6,) * 4, order="F")
    assert (Bins(-USUAL_RANGE, USUAL_RANGE, 6).of(points.T) == expected).all()
