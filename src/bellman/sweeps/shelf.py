"""Finished runs, kept in a folder so that a sweep can go on where it stopped."""

import hashlib
import json
import os
from functools import cache
from pathlib import Path

import numpy as np

from bellman.analysis.gauges import GAUGES
from bellman.analysis.run import Metrics
from bellman.errors import BadInput
from bellman.game.exports import json_text
from bellman.game.setup import Setup
from bellman.worlds.finite import FiniteWorld


class Shelf:
    """One JSON file a run, named by a hash of all that decides its numbers."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(f"Cannot keep results in {folder}: {error.strerror}.") from None

    def get(self, setup: Setup) -> Metrics | None:
        """None also if the file is damaged: the run is then made again."""
        try:
            kept = json.loads(self._path(setup).read_bytes())["metrics"]
            metrics = {key: np.array(per_seed, float) for key, per_seed in kept.items()}
        except OSError, ValueError, KeyError, TypeError, AttributeError:
            return None
        shape, keys = (setup.count("seeds"),), GAUGES[setup.level.kind.id].METRICS
        whole = all(x.shape == shape and np.isfinite(x).all() for x in metrics.values())
        return metrics if whole and metrics.keys() == set(keys) else None

    def put(self, setup: Setup, metrics: Metrics) -> None:
        path = self._path(setup)
        draft = path.with_suffix(f".{os.getpid()}.draft")
        try:
            draft.write_text(json_text({"link": setup.link, "metrics": metrics}))
            draft.replace(path)
        except OSError as error:
            raise BadInput(f"Cannot keep results in {self._folder}: {error.strerror}.") from None

    def _path(self, setup: Setup) -> Path:
        trial, world = setup.trial, setup.world
        knobs = {
            key: setup.settings[key] for key in setup.level.kind.knobs if key not in setup.idle
        }
        facts: list[object] = [
            _engine(),
            trial.sentence,
            trial.kind,
            knobs,
            trial.steps,
            trial.seeds,
        ]
        if isinstance(world, FiniteWorld):  # A level file may bring its own.
            facts += [world.moves, world.starts, world.discount, world.states, world.actions]
        return self._folder / f"run-{hashlib.sha256(repr(facts).encode()).hexdigest()[:24]}.json"


@cache
def _engine() -> str:
    """A fingerprint of the code that makes the numbers."""
    package, digest = Path(__file__).parents[1], hashlib.sha256(np.__version__.encode())
    layers = ("sentence", "worlds", "learning", "analysis")
    for part in ("arrays.py", "dice.py", *(f"{layer}/**/*.py" for layer in layers)):
        for path in sorted(package.glob(part)):
            digest.update(path.read_bytes())
    return digest.hexdigest()
