"""The commands that run sentences."""

from collections.abc import Callable
from time import monotonic
from typing import Annotated, TypeVar

import typer

from bellman.analysis.slices import Slices
from bellman.cli.options import Jobs, Json, LevelName, Out, Pairs, Scheduler, pairs_in, swept
from bellman.cli.output import progress_bar, show
from bellman.errors import BadInput
from bellman.game.attempt import Attempt
from bellman.game.compare import Compare
from bellman.game.level_files import find_setup
from bellman.game.race import Race
from bellman.game.setup import split_vary
from bellman.game.why import Why
from bellman.tables import compare_blocks, race_blocks, run_blocks, why_blocks

T = TypeVar("T")


def run(level: LevelName, settings: Pairs = None, as_json: Json = False) -> None:
    """Run one sentence, and print its verdict, metrics and findings."""
    attempt = Attempt(find_setup(level, pairs_in(settings)))
    report = watched(attempt.slices(), lambda: attempt.done)
    show(as_json, report, run_blocks(report))


def compare(
    level: LevelName,
    settings: Pairs = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY[=A/B]", help="A word to vary, with or without its values."),
    ] = None,
    as_json: Json = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV.")] = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
) -> None:
    """Try every combination of up to four words, on the same seeds."""
    setup = find_setup(level, pairs_in(settings))
    setup = setup.varying(map(split_vary, vary)) if vary else setup
    if not setup.vary:
        raise BadInput("Name at least one word to vary, as in --vary scored_by.")
    if as_json and as_csv:
        raise BadInput("Choose either --json or --csv.")
    (report,) = swept([Compare(setup)], jobs, scheduler, out)
    show(as_json, report, report.csv.splitlines() if as_csv else compare_blocks(report))


def why(
    level: LevelName,
    settings: Pairs = None,
    as_json: Json = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
) -> None:
    """Change one word at a time, and rank the changes by their effect on the goal."""
    (report,) = swept([Why(find_setup(level, pairs_in(settings)))], jobs, scheduler, out)
    show(as_json, report, why_blocks(report))


def race(
    level: LevelName,
    settings: Pairs = None,
    as_json: Json = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
) -> None:
    """Race a sentence against its rivals, in a level that has a race."""
    (report,) = swept([Race(find_setup(level, pairs_in(settings)))], jobs, scheduler, out)
    show(as_json, report, race_blocks(report))


def watched(work: Slices[T], done: Callable[[], float]) -> T:
    """Finishes the work under a progress bar."""
    with progress_bar("Running") as progress:
        due = monotonic()
        while True:
            try:
                next(work)
            except StopIteration as end:
                return end.value
            if monotonic() > due:
                progress(round(done() * 100), 100)
                due = monotonic() + 0.2
