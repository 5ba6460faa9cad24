"""Imports point downward, and the browser's part needs nothing that the browser lacks."""

import ast
import subprocess
import sys
from pathlib import Path

import bellman

PACKAGE = Path(bellman.__file__).parent
LAYERS = [
    {"errors", "data", "arrays", "version"},
    {"dice"},
    {"sentence"},
    {"worlds"},
    {"learning"},
    {"analysis"},
    {"game"},
    {"bridge", "sweeps", "tables"},
    {"notebook"},
    {"api"},
    {"training"},
    {"cli", "__init__"},
    {"__main__"},
]
HEIGHT = {part: height for height, layer in enumerate(LAYERS) for part in layer}


def modules_imported_by(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_a_layer_imports_only_lower_ones():
    upward = []
    for file in PACKAGE.rglob("*.py"):
        own = file.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for package, part, *_ in (f"{name}.".split(".") for name in modules_imported_by(file)):
            if package == "bellman" and part != own and HEIGHT[part] >= HEIGHT[own]:
                upward.append(f"{file.relative_to(PACKAGE)} imports {part}")
    assert not upward


def test_the_bridge_needs_only_numpy_and_the_standard_library_of_the_browser():
    program = """
import sys
import numpy, numpy.random
before = set(sys.modules)
import bellman.bridge
bellman.bridge.start("warm_up", "{}")
assert bellman.bridge.advance(1, 60_000) == '{"value":null}'
print(*{name.partition(".")[0] for name in set(sys.modules) - before})
"""
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    loaded = set(printed.stdout.decode().split())
    assert loaded - sys.stdlib_module_names - {"numpy"} == {"bellman"}
    assert not loaded & {"html", "email", "multiprocessing", "concurrent"}
