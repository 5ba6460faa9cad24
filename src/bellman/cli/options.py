"""Arguments that several commands take."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from bellman.cli.output import progress_bar
from bellman.errors import BadInput
from bellman.game.level import split_pairs
from bellman.game.level_files import find_setup
from bellman.game.setup import Setup
from bellman.game.study import Study
from bellman.sweeps.sweep import Sweep

LevelName = Annotated[
    str,
    typer.Argument(metavar="LEVEL", help="An id, a number, a level file, a link, or workbench."),
]
Pairs = Annotated[
    list[str] | None,
    typer.Argument(metavar="[KEY=VALUE]...", help="Words, world.KNOB, steps, seeds and seed."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Jobs = Annotated[int | None, typer.Option(help="Processes to use. By default, every core.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to use.")]
Out = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Keep finished runs here, and reuse them.")
]


def setup_in(level: str, arguments: list[str] | None) -> Setup:
    if re.search(r"://.*\?v=\d+$", level):
        raise BadInput(
            "This link ends where its first “&” should be. Put the whole link in quotes."
        )
    return find_setup(level, pairs_in(arguments))


def pairs_in(arguments: list[str] | None) -> list[tuple[str, str]]:
    """Mends what a shell splits: `steps=10 000`, `rewards=8, 4, 1` and `alpha = 0.5`."""
    joined: list[str] = []
    for argument in arguments or []:
        goes_on = joined and (
            argument.startswith("=")
            or ("=" not in argument and joined[-1].endswith(("=", ",")))
            or re.fullmatch(r"\d{3}", argument)
        )
        if goes_on:
            joined[-1] += f" {argument}"
        else:
            joined.append(argument)
    return split_pairs(joined)


def swept[Report](
    studies: Sequence[Study[Report]], jobs: int | None, scheduler: str | None, out: Path | None
) -> list[Report]:
    with progress_bar("Runs") as progress:
        return Sweep(jobs, scheduler, out, progress).finish(studies)
