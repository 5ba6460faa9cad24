"""Finished runs, kept in a folder so that a sweep can go on where it stopped."""

import hashlib
import json
import os
from functools import cache
from pathlib import Path

import numpy as np

from bellman.analysis.run import Metrics
from bellman.errors import BadInput
from bellman.game.exports import json_text
from bellman.game.setup import Setup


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
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return None
        whole = all(per_seed.shape == (setup.count("seeds"),) for per_seed in metrics.values())
        return metrics if whole and setup.metric in metrics else None

    def put(self, setup: Setup, metrics: Metrics) -> None:
        path = self._path(setup)
        draft = path.with_suffix(f".{os.getpid()}.draft")
        try:
            draft.write_text(json_text({"link": setup.link, "metrics": metrics}))
            draft.replace(path)
        except OSError as error:
            raise BadInput(f"Cannot keep results in {self._folder}: {error.strerror}.") from None

    def _path(self, setup: Setup) -> Path:
        trial, level = setup.trial, setup.level
        knobs = {key: setup.settings[key] for key in level.kind.knobs if key not in setup.idle}
        own_world = level.source if trial.kind in ("map", "graph") else ""
        facts = _engine(), trial.sentence, trial.kind, knobs, own_world, trial.steps, trial.seeds
        return self._folder / f"run-{hashlib.sha256(repr(facts).encode()).hexdigest()[:24]}.json"


@cache
def _engine() -> str:
    """A fingerprint of the code that makes the numbers."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    for part in ("dice.py", "learning/*.py", "worlds/*.py", "analysis/**/*.py"):
        for path in sorted(package.glob(part)):
            digest.update(path.read_bytes())
    return digest.hexdigest()
