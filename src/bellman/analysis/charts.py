"""Reduces per-seed traces to what a chart draws: a mean, a band and a line of text."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bellman.analysis.gauges.gauge import Trace
from bellman.analysis.run import Run
from bellman.analysis.statistics import t_critical, written
from bellman.arrays import Floats
from bellman.data import table_beside


class Measure(NamedTuple):
    label: str
    says: str
    unit: str = "number"


_TABLE = table_beside(__file__, "measures.toml")
MEASURES = {key: Measure(**entry) for key, entry in _TABLE["metrics"].items()}


@dataclass(frozen=True)
class Series:
    """`low` and `high` bound the mean across seeds with 95% confidence. A gap is None."""

    id: str
    label: str
    role: str | None
    mean: list[float | None]
    low: list[float | None] | None
    high: list[float | None] | None


@dataclass(frozen=True)
class Mark:
    kind: str
    label: str
    y: float


@dataclass(frozen=True)
class Chart:
    id: str
    title: str
    about: str
    summary: str
    x_label: str
    x_max: int
    x: list[int]
    unit: str
    series: list[Series]
    marks: list[Mark]


def chart_of(run: Run, id: str, goals: Mapping[str, float]) -> Chart:
    """The chart as far as the run has come. `goals` has a threshold for each metric with one."""
    entry, trace = _TABLE["charts"][id], run.traces.get(id) or Trace()
    unit, x_label = entry.get("unit", "number"), entry.get("x_label", "Step")
    series = [
        Series(name, label, role[0] if role else None, *_reduced(trace.series[name]))
        for name, (label, *role) in entry["series"].items()
        if name in trace.series
    ]
    marks = []
    if entry.get("metric") in goals:
        marks.append(Mark("goal", "Goal", goals[entry["metric"]]))
    if entry.get("bounded") and math.isfinite(most := run.trial.world.most_earnable):
        marks.append(Mark("limit", "Most earnable", round(most, 6)))
    summary = " ".join(_summary(line, trace.x, unit, x_label) for line in series)
    x_max = trace.x_max or run.trial.steps
    return Chart(
        id, entry["title"], entry["about"], summary or "No points yet.",
        x_label, x_max, list(trace.x), unit, series, marks,
    )  # fmt: skip


type Line = list[float | None]


def _reduced(points: Sequence[Floats | float]) -> tuple[Line, Line | None, Line | None]:
    """Seeds with no value at a point (NaN) are left out of it."""
    values = np.array(points, float).reshape(len(points), -1)
    seeds = values.shape[1]
    if seeds == 1:
        return _listed(values[:, 0]), None, None
    present = values == values
    count = present.sum(1)
    mean = np.where(present, values, 0).sum(1) / np.where(count, count, np.nan)
    squares = np.square(np.where(present, values - mean[:, None], 0)).sum(1)
    margin = t_critical(seeds - 1) * np.sqrt(squares / np.maximum(count * (count - 1.0), 1))
    return _listed(mean), _listed(mean - margin), _listed(mean + margin)


def _listed(values: Floats) -> Line:
    return [value if math.isfinite(value) else None for value in values.round(6).tolist()]


def _summary(series: Series, x: list[int], unit: str, x_label: str) -> str:
    points = [(y, at) for y, at in zip(series.mean, x, strict=True) if y is not None]
    if not points:
        return f"{series.label}: no points yet."
    (first, _), (last, at) = points[0], points[-1]
    text = f"{series.label} goes from {written(first, unit)} to {written(last, unit)}"
    text += f" by {x_label.lower()} {at:,}"
    if (peak := max(points))[0] > max(first, last):
        text += f", peaking at {written(peak[0], unit)} near {peak[1]:,}"
    return text + "."
