"""The `bellman` command."""

import io
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from bellman.cli import authoring, experiment, running, training
from bellman.cli.output import printable
from bellman.errors import BadInput
from bellman.game.level_files import read_levels
from bellman.sweeps.executors import WorkerLost
lazy from bellman.cli.server import serve
lazy from bellman.cli.site import export

app = typer.Typer(
    help="A puzzle game that teaches reinforcement learning, one word at a time.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.command()
def play(
    levels: Annotated[
        Path | None, typer.Argument(help="A level file or a folder of them, to add.")
    ] = None,
    port: Annotated[int | None, typer.Option(help="0 takes any free port.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the game in a browser.")] = True,
) -> None:
    """Serve the game to this computer."""
    serve(port, browser, read_levels(levels) if levels else [])


app.command()(authoring.levels)
app.command()(running.run)
app.command()(running.compare)
app.command()(running.why)
app.command()(running.race)
app.command()(training.train)
app.command()(authoring.new)
app.command()(authoring.check)
app.command()(experiment.experiment)


@app.command()
def site(
    folder: Annotated[Path, typer.Argument(help="New, empty, or an earlier export.")],
    levels: Annotated[Path | None, typer.Option(help="A level file or folder, to add.")] = None,
) -> None:
    """Write the game as a static site, for any host and sub-folder."""
    export(folder, read_levels(levels) if levels else [])
    print(f"The site is in {folder}")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except BadInput as error:
        print(f"bellman: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
    except WorkerLost as error:
        sys.exit(f"bellman: {error} With --out, the same command goes on from where it stopped.")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
