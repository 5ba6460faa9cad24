"""Means over seeds, their intervals, and comparisons that allow for luck."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from statistics import NormalDist

import numpy as np

from bellman.arrays import Floats

RISK = 0.05
"""The chance, at most, of claiming a difference that is not there."""
FEWEST_TO_RANK = 6
"""With fewer seeds that differ, even a clean sweep is more than 5% likely by coin flips alone."""


@dataclass(frozen=True)
class Estimate:
    """A mean over seeds. A single seed has no standard error and no interval."""

    mean: float
    se: float | None
    low: float | None
    high: float | None
    text: str

    def above(self, value: float) -> bool:
        return self.low is not None and self.low > value

    def below(self, value: float) -> bool:
        return self.high is not None and self.high < value


def estimate(per_seed: Floats, unit: str = "number", claims: int = 1) -> Estimate:
    """With a 95% interval. The intervals of several `claims` are widened to hold all at once."""
    values, n = per_seed.tolist(), len(per_seed)
    mean = math.fsum(values) / n
    if n == 1:
        return Estimate(mean, None, None, None, written(mean, unit))
    se = math.sqrt(math.fsum(np.square(per_seed - mean).tolist()) / (n - 1) / n)
    margin = se * t_critical(n - 1, RISK / claims)
    return Estimate(mean, se, mean - margin, mean + margin, written(mean, unit))


def sign_of(differences: Floats, claims: int = 1) -> int:
    """+1 or −1 if paired differences clearly lean that way, else 0."""
    if np.count_nonzero(differences) < FEWEST_TO_RANK:
        return 0
    effect = estimate(differences, claims=claims)
    return effect.above(0) - effect.below(0)


def standings(scores: Sequence[Floats]) -> list[str]:
    """Marks each set of per-seed scores `best`, `tied` with the best, or `behind` it.

    The best was picked by looking, so the risk is shared among all pairs that could have come up.
    """
    best = max(range(len(scores)), key=lambda index: scores[index].mean())
    pairs = max(1, math.comb(len(scores), 2))
    return [
        "best" if index == best else "behind" if sign_of(scores[best] - score, pairs) else "tied"
        for index, score in enumerate(scores)
    ]


@cache
def t_critical(degrees: int, risk: float = RISK) -> float:
    """The t that Student's distribution exceeds, on either side, with chance `risk`."""
    if degrees > 200:  # Abramowitz and Stegun 26.7.5
        z = NormalDist().inv_cdf(1 - risk / 2)
        t = z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    else:
        low, high = 0.0, math.pi / 2
        for _ in range(48):
            angle = (low + high) / 2
            low, high = (angle, high) if _t_within(angle, degrees) < 1 - risk else (low, angle)
        t = math.sqrt(degrees) * math.tan(low)
    return round(t, 6)  # platforms differ in the last bits


def _t_within(angle: float, degrees: int) -> float:
    """P(|T| < √degrees · tan(angle)). Abramowitz and Stegun 26.7.3 and 26.7.4."""
    odd, cos = degrees % 2, math.cos(angle)
    term, series = cos if odd else 1.0, 0.0
    for power in range(odd, degrees - 1, 2):
        series += term
        term *= cos * cos * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * series) * 2 / math.pi if odd else math.sin(angle) * series


def written(value: float, unit: str = "number") -> str:
    """A number as the game writes it: 37.6%, −13, 0.041, 2,150."""
    if unit == "share":
        text = f"{value * 100:z.1f}".removesuffix(".0") + "%"
    elif abs(value) >= 1e12:
        text = f"{value:.2g}"
    elif abs(value) >= 100:
        text = f"{value:,.0f}"
    else:
        text = f"{round(value, 3):z.3g}"
    return text.replace("-", "−")
