"""The commands that run sentences."""

from collections.abc import Callable
from time import monotonic
from typing import Annotated

import typer

from bellman.analysis.slices import Slices
from bellman.cli.options import Jobs, Json, LevelName, Out, Pairs, Scheduler, setup_in, swept
from bellman.cli.output import progress_bar, show
from bellman.errors import BadInput
from bellman.game.attempt import Attempt
from bellman.game.compare import Compare
from bellman.game.race import Race
from bellman.game.setup import typed_vary
from bellman.game.why import Why
from bellman.tables import compare_blocks, race_blocks, run_blocks, why_blocks


def run(level: LevelName, settings: Pairs = None, as_json: Json = False) -> None:
    """Run one sentence, and print its verdict and findings."""
    setup = setup_in(level, settings)
    attempt = Attempt(setup)
    report = watched(attempt.slices(), lambda: attempt.done)
    advice = ["This level is won by reading a race. Use: bellman race"] if setup.level.race else []
    show(as_json, report, [*run_blocks(report), *advice])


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
    """Try every combination of up to four words."""
    setup = setup_in(level, settings)
    setup = setup.varying(map(typed_vary, vary)) if vary else setup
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
    """Rank one-word changes by their effect on the goal."""
    (report,) = swept([Why(setup_in(level, settings))], jobs, scheduler, out)
    show(as_json, report, why_blocks(report))


def race(
    level: LevelName,
    settings: Pairs = None,
    as_json: Json = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
) -> None:
    """Race a sentence against its level's rivals."""
    (report,) = swept([Race(setup_in(level, settings))], jobs, scheduler, out)
    show(as_json, report, race_blocks(report))


def watched[T](work: Slices[T], done: Callable[[], float]) -> T:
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
