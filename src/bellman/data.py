"""Reads the tables of text that ship beside the code."""

import tomllib
from pathlib import Path
from typing import Any


def table_beside(module_file: str, name: str) -> dict[str, Any]:
    return tomllib.loads(Path(module_file).with_name(name).read_text(encoding="utf-8"))
