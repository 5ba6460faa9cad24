"""The command that trains a sentence in a Gymnasium environment."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from bellman.cli.options import Json, Pairs, pairs_in
from bellman.cli.output import show
from bellman.cli.running import watched
lazy from bellman.training import Training


def train(
    env: Annotated[str, typer.Argument(metavar="ENV_ID", help="Such as FrozenLake-v1.")],
    settings: Pairs = None,
    as_json: Json = False,
) -> None:
    """Train a sentence in a Gymnasium environment with discrete actions."""
    with redirect_stdout(sys.stderr):  # What an environment prints must not spoil the JSON.
        training = Training(env, None, pairs_in(settings))
        report = watched(training.slices(), lambda: training.done)
    show(as_json, report, report.blocks())
