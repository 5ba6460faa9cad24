"""Reports as tables of plain text, for a terminal or a notebook to lay out."""

from collections.abc import Mapping
from itertools import product
from typing import NamedTuple

from bellman.analysis.findings import Finding
from bellman.analysis.split import PARTS
from bellman.analysis.statistics import Estimate, written
from bellman.game.attempt import Metric, RunReport
from bellman.game.compare import Cell, CompareReport
from bellman.game.race import RaceReport
from bellman.game.why import WhyReport


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]


type Block = str | Table


def run_blocks(report: RunReport) -> list[Block]:
    blocks: list[Block] = [f"{report.level}: {report.method}"]
    blocks += [f"{report.verdict.upper()}. {report.summary}", *report.free]
    if report.reply:
        blocks.append(report.reply)
    if report.settle_seeds:
        blocks.append(f"Settle it with seeds={report.settle_seeds}.")
    blocks.append(metrics_table(report.metrics))
    blocks += explaining_blocks(report.errors, report.findings)
    return [*blocks, f"Idle: {', '.join(report.idle) or 'no word'}", f"Link: {report.link}"]


def metrics_table(metrics: Mapping[str, Metric]) -> Table:
    rows = [[key, metric.text, _interval(metric), metric.label] for key, metric in metrics.items()]
    return Table(["metric", "mean", "95% interval", ""], rows)


def explaining_blocks(errors: Mapping[str, float] | None, findings: list[Finding]) -> list[Block]:
    lines: list[Block] = [f"• {finding.text} Look at: {finding.word}." for finding in findings]
    if not errors:
        return lines
    keys = [*PARTS, "total", "luck_spread"]
    return [Table(["error", *keys], [["mean", *(written(errors[key]) for key in keys)]]), *lines]


def compare_blocks(report: CompareReport) -> list[Block]:
    *row_keys, column_key = report.vary
    columns = report.vary[column_key]
    cells = [_cell_text(cell, report.unit) for cell in report.cells]
    if row_keys:
        header = [*row_keys, *(f"{column_key}={value}" for value in columns)]
        names = product(*(report.vary[key] for key in row_keys))
    else:
        header, names, columns = [column_key, report.metric], product(columns), columns[:1]
    rows = [
        [*name, *cells[i * len(columns) : (i + 1) * len(columns)]] for i, name in enumerate(names)
    ]
    blocks: list[Block] = [f"{report.metric_label}: mean ± standard error", Table(header, rows)]
    blocks += dict.fromkeys(cell.conflict for cell in report.cells if cell.conflict)
    blocks.append(f"* is the best mean, and ≈ can't be told from it. {report.summary}")
    if report.more_seeds:
        blocks.append(f"To tell more of them apart, try seeds={report.more_seeds}.")
    return [*blocks, f"Link: {report.link}"]


def why_blocks(report: WhyReport) -> list[Block]:
    rows = [
        [
            f"{change.key}={change.value}",
            change.effect.text,
            _interval(change.effect),
            change.direction,
        ]
        for change in report.changes
    ]
    return [
        f"{report.metric_label}: {report.base.text if report.base else ''} as the sentence stands",
        Table(["change", "effect", "95% interval", ""], rows),
        report.summary,
        *(f"Idle: {key}. {reason}" for key, reason in report.idle.items()),
    ]


def race_blocks(report: RaceReport) -> list[Block]:
    gaps = [[gap.rival, gap.effect.text, _interval(gap.effect)] for gap in report.gaps]
    table = Table(["rival", "yours minus it", "95% interval"], gaps)
    return [*compare_blocks(report.table)[:2], table, report.summary]


def _interval(result: Estimate) -> str:
    if result.low is None or result.high is None:
        return "one seed"
    unit = "share" if result.text.endswith("%") else "number"
    return f"{written(result.low, unit)} to {written(result.high, unit)}"


def _cell_text(cell: Cell, unit: str) -> str:
    if not (result := cell.estimate):
        return "can't run"
    spread = "" if result.se is None else f" ± {written(result.se, unit)}"
    mark = {"best": " *", "tied": " ≈"}.get(cell.standing or "", "")
    return f"{result.text}{spread}{mark}\n{cell.method}"
