"""Published results, reproduced through the engine. Tolerances come from the standard error."""

import numpy as np
import pytest
from pytest import approx
from samples import bench

from bellman.analysis.run import measure
from bellman.analysis.statistics import estimate

LATE_START = "rewards=4 start=5 explore=0 step=average learn_from=memory memory=1000"


def assert_near(per_seed, known, slack):
    result = estimate(np.asarray(per_seed, float))
    assert result.mean == approx(known, abs=slack + 3.5 * result.se)


def steps_of(setup):
    learner, steps = setup.trial.learner(), []
    learner.step_watchers.append(steps.append)
    learner.advance(learner.steps)
    return steps


def went_left(words):
    """For each seed, whether each of its episodes went Left."""
    steps = steps_of(bench("mirage", words))
    state, action = (np.array([step[field] for step in steps]).T for field in (0, 1))
    return [actions[states == 0] == 0 for states, actions in zip(state, action, strict=True)]


@pytest.mark.parametrize(
    ("words", "percent"),
    [
        ("", 37.6),
        ("scored_by=second", 11.5),
        ("scored_by=smaller", 10.1),
        ("scored_by=frozen", 34.3),
        ("next=average", 33.4),
        ("rewards=all", 9.0),
    ],
)
def test_left_rates_on_the_mirage(words, percent):
    assert_near(
        measure(bench("mirage", f"{words} seeds=2000").trial)["left_rate"] * 100, percent, 0.3
    )


def test_left_rate_counts_the_first_300_episodes():
    by_hand = [episodes[:300].mean() for episodes in went_left("seeds=20")]
    assert measure(bench("mirage", "seeds=20").trial)["left_rate"] == approx(by_hand)


def test_the_late_start_is_a_fair_coin_that_the_worst_of_three_windows_lifts():
    seeds = went_left(LATE_START)
    fewest = min(map(len, seeds))
    windows = [slice(fewest * tenth // 10, fewest * (tenth + 1) // 10) for tenth in (1, 2, 3)]
    assert_near([max(left[window].mean() for window in windows) for left in seeds], 0.568, 0.005)
    assert_near([left[:300].mean() for left in seeds], 0.5, 0)


def test_the_late_start_is_mended_by_learning_at_once():
    setup = bench("mirage", LATE_START).but({"learn_from": "latest"})
    assert_near(measure(setup.trial)["left_rate"], 0.02, 0.005)


@pytest.mark.parametrize(
    ("words", "share"),
    [
        ("step=average explore=0", 0.36),
        ("step=average explore=0.1", 0.80),
        ("step=share start=5 explore=0", 0.85),
        ("step=share explore=0.1", 0.75),
    ],
)
def test_sutton_and_barto_figures_2_2_and_2_3(words, share):
    assert_near(measure(bench("bandit", f"{words} seeds=1000").trial)["best_late"], share, 0.02)


@pytest.mark.parametrize(("next_action", "earned"), [("best", -50), ("taken", -26)])
def test_sutton_and_barto_example_6_6(next_action, earned):
    setup = bench("cliff", f"next={next_action} steps=13000 seeds=40 world.limit=5000")
    steps = steps_of(setup)[8000:]
    rewards, episodes = sum(step.reward for step in steps), sum(step.over * 1 for step in steps)
    assert_near(rewards / episodes, earned, 3)


def test_q_learning_finds_the_shortest_way_along_the_cliff():
    assert set(measure(bench("cliff").trial)["score"]) == {-13}


def test_sutton_and_barto_figure_6_5():
    plain, double = (
        np.array([left[:300] for left in went_left(f"seeds=1000 scored_by={scorer}")])
        for scorer in ("live", "second")
    )
    assert_near(plain[:, 21:27].mean(1), 0.94, 0.01)
    assert_near(plain[:, -10:].mean(1), 0.13, 0.01)
    assert_near(double[:, -10:].mean(1), 0.07, 0.01)


def test_sutton_and_barto_figure_7_2():
    def error(rewards, alpha):
        return measure(bench("walk", f"rewards={rewards} alpha={alpha} steps=1800").trial)["error"]

    assert error(1, 0) == approx(0.548, abs=0.0005)
    assert_near(error(1, 0.8), 0.35, 0.01)
    assert_near(error(4, 0.4), 0.27, 0.01)
    assert_near(error(16, 0.15), 0.31, 0.01)


def test_dropping_finished_test_episodes_changes_no_score():
    """Among 200 seeds, finished lanes are dropped. A seed alone has too few to drop any."""
    words = "world.noise=0.02 scored_by=second steps=400"
    crowd = measure(bench("cartpole", f"{words} seeds=200").trial)["score"]
    alone = measure(bench("cartpole", f"{words} seed=190 seeds=10").trial)["score"]
    assert crowd[190:].tolist() == alone.tolist()
