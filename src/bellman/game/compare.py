"""“Try every combination”: a table of runs on the same seeds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

import numpy as np

from bellman.analysis.charts import MEASURES
from bellman.analysis.statistics import Estimate, estimate, standings
from bellman.analysis.trial import Trial
from bellman.arrays import Floats
from bellman.errors import BadInput
from bellman.game.exports import csv_text
from bellman.game.level import BUDGET
from bellman.game.limits import fits, refuse_too_large
from bellman.game.setup import Setup
from bellman.game.study import Study
from bellman.game.verdict import SETTLE_FACTOR

_NONE_YET = np.zeros(0)


@dataclass(frozen=True)
class Cell:
    settings: dict[str, str]
    link: str
    method: str
    estimate: Estimate | None
    per_seed: Floats = field(repr=False)
    standing: str | None
    """`best`, `tied` (can't be told from the best) or `behind`, once every cell is in."""
    same_as: int | None
    """The earlier cell that differs from this one only in idle words."""
    conflict: str | None


@dataclass(frozen=True)
class CompareReport:
    done: float
    link: str
    metric: str
    metric_label: str
    unit: str
    seeds: int
    vary: dict[str, list[str]]
    """The last word makes the columns."""
    cells: list[Cell]
    """Row by row."""
    winner: int | None
    """The one cell that beats all others, if there is one."""
    summary: str
    more_seeds: int | None
    csv: str = field(repr=False)


class Compare(Study[CompareReport]):
    """`kept` has, for any cell's trial, the metric on its first seeds. Those are not run again."""

    def __init__(self, setup: Setup, kept: Mapping[Trial, Floats] | None = None) -> None:
        if not setup.vary:
            raise BadInput("Name at least one word to vary.")
        self.setup, plain = setup, replace(setup, vary={})
        self.cells = [
            plain.but(dict(zip(setup.vary, values, strict=True)))
            for values in product(*setup.vary.values())
        ]
        self._first: dict[Trial, int] = {}
        for index, cell in enumerate(self.cells):
            if not cell.conflict:
                self._first.setdefault(cell.trial, index)
        if not self._first:
            raise self.cells[0].conflict or BadInput("No combination can run.")
        refuse_too_large(self._first)
        self._kept = {trial: (kept or {}).get(trial, _NONE_YET) for trial in self._first}
        self._rest = {
            trial: self.cells[self._first[trial]].but({"seed": rest.start, "seeds": len(rest)})
            for trial, known in self._kept.items()
            if (rest := trial.seeds[len(known) :])
        }
        self._estimates: dict[Trial, Estimate] = {}
        super().__init__(self._rest.values())

    def per_seed(self, trial: Trial) -> Floats | None:
        if trial not in self._rest:
            return self._kept[trial]
        new = self.results.get(self._rest[trial].trial)
        return np.concatenate([self._kept[trial], new[self.setup.metric]]) if new else None

    def report(self) -> CompareReport:
        setup = self.setup
        values = {trial: v for trial in self._first if (v := self.per_seed(trial)) is not None}
        for trial in values.keys() - self._estimates.keys():
            self._estimates[trial] = estimate(values[trial], setup.unit)
        ranks: dict[Trial, str] = {}
        if len(values) == len(self._first):
            scores = [per_seed * setup.direction for per_seed in values.values()]
            ranks = dict(zip(values, standings(scores), strict=True))
        cells = [self._cell(index, values, ranks) for index in range(len(self.cells))]

        tied = list(ranks.values()).count("tied")
        best = next((self._first[trial] for trial, rank in ranks.items() if rank == "best"), None)
        more = setup.count("seeds") * SETTLE_FACTOR
        return CompareReport(
            done=self.done,
            link=setup.link,
            metric=setup.metric,
            metric_label=MEASURES[setup.metric].label,
            unit=setup.unit,
            seeds=setup.count("seeds"),
            vary=setup.spelled_vary,
            cells=cells,
            winner=best if not tied and len(ranks) > 1 else None,
            summary=self._summary(None if best is None else cells[best], tied, len(values)),
            more_seeds=more if tied and self._fits(more) else None,
            csv=_csv(setup, cells),
        )

    def _cell(self, index: int, values: Mapping[Trial, Floats], ranks: Mapping[Trial, str]) -> Cell:
        cell = self.cells[index]
        settings = cell.spelled({key: cell.settings[key] for key in self.setup.vary})
        if cell.conflict:
            return Cell(settings, cell.link, "", None, _NONE_YET, None, None, str(cell.conflict))
        trial, first = cell.trial, self._first[cell.trial]
        return Cell(
            settings,
            cell.link,
            cell.method.name,
            self._estimates.get(trial),
            values.get(trial, self._kept[trial]),
            ranks.get(trial),
            None if first == index else first,
            None,
        )

    def _fits(self, seeds: int) -> bool:
        numbers, first = BUDGET["seeds"].numbers, self.setup.count("seed")
        larger = (replace(trial, seeds=range(first, first + seeds)) for trial in self._first)
        return bool(numbers and seeds <= numbers.high) and fits(larger)

    def _clause(self, key: str, spelled: str) -> str:
        word = self.setup.level.words[key]
        clause = f"{word.before}{word.phrase(word.read(spelled))}".lstrip(", ")
        return clause[0].lower() + clause[1:]

    def _summary(self, best: Cell | None, tied: int, ended: int) -> str:
        if best is None or best.estimate is None:
            return f"{ended} of {len(self._first)} runs have ended."
        if len(self._first) == 1:
            return f"All cells are the same run here, which gives {best.estimate.text}."
        name = f"“{', '.join(self._clause(*setting) for setting in best.settings.items())}”"
        seeds = f"{len(best.per_seed):,} seed{'s' * (len(best.per_seed) > 1)}"
        if not tied:
            return f"On {seeds}, {name} beats every other combination, with {best.estimate.text}."
        others = "1 other" if tied == 1 else f"{tied} others"
        return (
            f"No single winner on {seeds}. The best mean is {best.estimate.text}, for {name}, "
            f"but {others} can't be told from it."
        )


def kept_from(earlier: Setup, table: Mapping[str, Any], setup: Setup) -> dict[Trial, Floats]:
    """What an earlier table, as JSON, already knows about the cells of `setup`."""
    seeds = setup.trial.seeds
    if earlier.metric != setup.metric or earlier.trial.seeds.start != seeds.start:
        return {}
    cells = zip(Compare(earlier).cells, table["cells"], strict=True)
    return {
        replace(cell.trial, seeds=seeds): np.array(entry["per_seed"][: len(seeds)], float)
        for cell, entry in cells
    }


def _csv(setup: Setup, cells: list[Cell]) -> str:
    header = [*setup.vary, "method", "metric", "seeds", "mean", "se", "low", "high", "standing"]
    rows: list[list[object]] = []
    for cell in cells:
        result = cell.estimate
        numbers = [result.mean, result.se, result.low, result.high] if result else [None] * 4
        values = [_number_or_text(value) for value in cell.settings.values()]
        count, standing = len(cell.per_seed) if result else 0, cell.conflict or cell.standing
        rows.append([*values, cell.method, setup.metric, count, *numbers, standing])
    return csv_text([header, *rows])


def _number_or_text(spelled: str) -> float | str:
    """A negative number stays a number, where text that begins with a minus gets a guard."""
    return float(spelled) if spelled.startswith("-") else spelled
