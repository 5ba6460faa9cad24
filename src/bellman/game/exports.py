"""Results and setups as text to take elsewhere: CSV, JSON, Python and a command."""

import csv
import io
import json
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Any

import numpy as np

from bellman.game.level import WORKBENCH
from bellman.game.level_files import built_in_files
from bellman.game.setup import Setup
from bellman.worlds.kinds import KNOB


def json_text(value: object, indent: int | None = None) -> str:
    def plain(item: Any) -> Any:
        if isinstance(item, np.ndarray | np.generic):
            return item.tolist()
        return {field.name: getattr(item, field.name) for field in fields(item)}

    separators = None if indent else (",", ":")
    return json.dumps(value, default=plain, allow_nan=False, indent=indent, separators=separators)


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""

    def guarded(item: object) -> object:
        is_formula = isinstance(item, str) and item.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{item}" if is_formula else item

    text = io.StringIO()
    csv.writer(text).writerows([guarded(item) for item in row] for row in rows)
    return text.getvalue()


def charts_csv(runs: Iterable[Mapping[str, Any]]) -> str:
    """One row a point, from named lists of charts as JSON."""
    rows: list[Sequence[object]] = [("run", "chart", "series", "axis", "x", "mean", "low", "high")]
    for run in runs:
        for chart in run["charts"]:
            for series in chart["series"]:
                names = run["name"], chart["title"], series["label"], chart["x_label"]
                blank = [None] * len(chart["x"])
                lines = (series[key] or blank for key in ("mean", "low", "high"))
                rows += [(*names, *point) for point in zip(chart["x"], *lines, strict=True)]
    return csv_text(rows)


def code_for(setup: Setup) -> dict[str, str]:
    """A few lines that repeat the run. They hold ids and checked values, and no free text."""
    level, start = setup.level, setup.level.start
    changes = {key: value for key, value in setup.settings.items() if value != start[key]}
    is_ours = level.id in (WORKBENCH, *built_in_files())
    where = "" if is_ours else "# Run this in the folder that holds the level's file.\n"
    world = {"world": level.kind.id} if level.id == WORKBENCH else {}

    words = world | {key: value for key, value in changes.items() if not key.startswith(KNOB)}
    arguments = [repr(level.id), *(f"{key}={value!r}" for key, value in words.items())]
    if knobs := {k.removeprefix(KNOB): v for k, v in changes.items() if k.startswith(KNOB)}:
        arguments.append(f"knobs={knobs!r}")
    call = ", ".join(arguments).replace("'", '"')
    pairs = (f"{key}={value}" for key, value in (world | setup.spelled(changes)).items())
    return {
        "python": f"{where}import bellman\n\nresult = bellman.run({call})\nprint(result.summary)\n",
        "command": shlex.join(["bellman", "run", level.id, *pairs]),
    }
