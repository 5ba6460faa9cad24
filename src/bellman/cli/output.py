"""What the commands print."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

lazy from rich import box, console, progress, table

from bellman.game.exports import json_text
from bellman.tables import Block, Table


def show(as_json: bool, data: object, blocks: Iterable[Block]) -> None:
    """Users' text is printed as it is: never as markup, and without control characters."""
    if as_json:
        print(json_text(data))
        return
    for block in blocks:
        if isinstance(block, Table):
            _print_table(block)
        else:
            print(printable(block))


def printable(text: str) -> str:
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


def _print_table(block: Table) -> None:
    shown = table.Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for name in block.header:
        shown.add_column(name, overflow="fold")
    for row in block.rows:
        shown.add_row(*map(printable, row))
    width = None if sys.stdout.isatty() else 400
    screen = console.Console(markup=False, emoji=False, highlight=False, width=width)
    with screen.capture() as captured:
        screen.print(shown)
    print("\n".join(line.rstrip() for line in captured.get().splitlines()))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that takes the work done and its total. Draws only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total: None
        return
    bar = progress.Progress(console=console.Console(stderr=True), transient=True)
    with bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
