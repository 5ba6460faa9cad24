"""Shows results as tables and plots in a notebook."""

import base64
import io
from abc import ABC, abstractmethod
from collections.abc import Sequence
from html import escape
from importlib.util import find_spec
from typing import TYPE_CHECKING

import numpy as np

from bellman.analysis.charts import Chart
from bellman.analysis.statistics import Estimate
from bellman.tables import Block, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Shown(ABC):
    @abstractmethod
    def blocks(self) -> list[Block]: ...

    @abstractmethod
    def plot(self) -> Figure:
        """A Matplotlib figure. Needs the `plot` extra."""

    def __str__(self) -> str:
        return "\n".join(_text(block) for block in self.blocks())

    def _repr_html_(self) -> str:
        html = "".join(_html(block) for block in self.blocks())
        if not find_spec("matplotlib"):
            return html
        self.plot().savefig(image := io.BytesIO(), format="png")
        data = base64.b64encode(image.getvalue()).decode()
        return f'{html}<img alt="A plot of the result" src="data:image/png;base64,{data}">'


def _text(block: Block) -> str:
    if not isinstance(block, Table):
        return block
    rows = [[cell.replace("\n", " ") for cell in row] for row in (block.header, *block.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths, strict=True)).rstrip() for row in rows)


def _html(block: Block) -> str:
    if not isinstance(block, Table):
        return f"<p>{escape(block)}</p>"

    def row(cells: list[str], tag: str) -> str:
        inner = "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells)
        return f"<tr>{inner}</tr>".replace("\n", "<br>")

    return f"<table>{row(block.header, 'th')}{''.join(row(r, 'td') for r in block.rows)}</table>"


def new_figure(width: float, height: float) -> Figure:
    try:
        from matplotlib.figure import Figure  # Were it `lazy`, `help` would need it too.
    except ImportError:
        raise ImportError(
            'Plots need Matplotlib. In the checkout, run: pip install ".[plot]"'
        ) from None
    return Figure((width, height), layout="constrained")


def plot_charts(charts: Sequence[Chart]) -> Figure:
    figure = new_figure(4.2 * len(charts), 3.2)
    for axes, chart in zip(figure.subplots(1, len(charts), squeeze=False)[0], charts, strict=True):
        for series in chart.series:
            style = "--" if series.role == "truth" else "-"
            (line,) = axes.plot(chart.x, np.array(series.mean, float), style, label=series.label)
            if series.low and series.high:
                band = np.array([series.low, series.high], float)
                axes.fill_between(chart.x, *band, color=line.get_color(), alpha=0.2, linewidth=0)
        for mark in chart.marks:
            axes.axhline(mark.y, color="grey", linestyle=":", label=mark.label)
        axes.set(title=chart.title, xlabel=chart.x_label)
        if chart.series:
            axes.legend(fontsize="small")
    return figure


def plot_intervals(label: str, rows: Sequence[tuple[str, Estimate]]) -> Figure:
    figure = new_figure(7, 1 + 0.3 * len(rows))
    axes = figure.subplots()
    means = [result.mean for _, result in rows]
    margins = [0 if result.high is None else result.high - result.mean for _, result in rows]
    axes.errorbar(means, range(len(rows)), xerr=margins, fmt="o")
    axes.set_yticks(range(len(rows)), [name for name, _ in rows])
    axes.invert_yaxis()
    axes.set_xlabel(f"{label}, with 95% intervals")
    return figure
