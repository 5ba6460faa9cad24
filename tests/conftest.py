"""Fixtures for the tests of the game, the commands and the API."""

import json
import sys
from typing import NamedTuple

import pytest

from bellman.cli.main import main


class Printed(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        """Strictly: NaN and Infinity are not JSON."""
        return json.loads(self.out, parse_constant=pytest.fail)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty current folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command(here, monkeypatch, capsys):
    """Runs `bellman` with these arguments, in this process and in an empty folder."""

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["bellman", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        return Printed(end.value.code or 0, *capsys.readouterr())

    return run
