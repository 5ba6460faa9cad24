import numpy as np
import pytest
from pytest import approx

from bellman.analysis.statistics import estimate, t_critical, written


@pytest.mark.parametrize(
    ("degrees", "risk", "t"),
    [(1, 0.05, 12.706), (2, 0.05, 4.303), (7, 0.05, 2.365), (30, 0.01, 2.750), (1000, 0.05, 1.962)],
)
def test_critical_values_are_those_of_the_printed_tables(degrees, risk, t):
    assert t_critical(degrees, risk) == approx(t, abs=0.0005)


def test_an_estimate_by_hand():
    result = estimate(np.array([1.0, 2.0, 6.0]))
    assert (result.mean, result.se) == approx((3, (7 / 3) ** 0.5))
    assert (result.low, result.high) == approx((-3.572, 9.572), abs=0.001)
    assert estimate(np.array([4.0])).low is None


def test_intervals_hold_the_true_mean_95_times_in_100():
    samples = np.random.default_rng(0).normal(1, 3, (2000, 8))
    held = [result.low < 1 < result.high for result in map(estimate, samples)]
    assert np.mean(held) == approx(0.95, abs=0.017)


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (0.376, "share", "37.6%"),
        (0.5, "share", "50%"),
        (-13.0, "number", "−13"),
        (-0.00001, "number", "0"),
        (0.04123, "number", "0.041"),
        (2150.4, "number", "2,150"),
    ],
)
def test_numbers_as_the_game_writes_them(value, unit, text):
    assert written(value, unit) == text
