"""The static site: its files, and their export to a folder."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from bellman.errors import BadInput
from bellman.game.catalog import catalog
from bellman.game.level import Level

# Lists what an export wrote, with a fingerprint of each file.
RECORD = ".bellman-site.json"


def site_files(levels: Sequence[Level]) -> dict[str, bytes]:
    """The built site by address, with `levels` added to its catalog."""
    built = Path(os.environ.get("BELLMAN_SITE") or Path(__file__).parents[1] / "site")
    if not (built / "index.html").is_file():
        raise BadInput(f"The site is not built: {built} has no index.html. Run `make site`.")
    files = {name: path.read_bytes() for name, path in _files_in(built).items()}
    if levels:
        # The update keeps the built catalog's `release`, which the service worker compares.
        course = json.loads(files["catalog.json"]) | catalog(levels)
        files["catalog.json"] = json.dumps(course, ensure_ascii=False).encode()
    return files


def export(folder: Path, levels: Sequence[Level]) -> None:
    """Writes the site to a new or empty folder, or over an earlier export.

    A file that someone else added or edited is never replaced or removed.
    """
    files = site_files(levels)
    try:
        _write(folder, files, _earlier_export(folder))
    except OSError as error:
        raise BadInput(f"Cannot write the site to {folder}: {error.strerror}.") from error


def _earlier_export(folder: Path) -> dict[str, str]:
    if not folder.exists() or not any(folder.iterdir()):
        return {}
    try:
        return dict(json.loads((folder / RECORD).read_bytes()))
    except FileNotFoundError, TypeError, ValueError:
        raise BadInput(
            f"{folder} holds files that `bellman site` did not write. Choose a new or empty folder."
        ) from None


def _write(folder: Path, files: dict[str, bytes], earlier: dict[str, str]) -> None:
    record = {name: _fingerprint(content) for name, content in files.items()}
    present = {
        name: _fingerprint(path.read_bytes())
        for name, path in _files_in(folder).items()
        if name in record or name in earlier
    }
    for name, fingerprint in present.items():
        if name in record and fingerprint not in (earlier.get(name), record[name]):
            raise BadInput(
                f"{folder / name} is not as `bellman site` wrote it, and would be overwritten. "
                "Move it away, or choose another folder."
            )

    # The folder is claimed first, so that an interrupted export can be run again.
    _replace(folder / RECORD, json.dumps(earlier).encode())
    for name, content in files.items():
        _replace(folder / name, content)
    for name, fingerprint in present.items():
        if name not in record and fingerprint == earlier[name]:
            (folder / name).unlink()
    _replace(folder / RECORD, json.dumps(record, indent=1).encode())


def _replace(path: Path, content: bytes) -> None:
    """Leaves either the old file or the whole new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.bellman-draft")
    draft.write_bytes(content)
    draft.replace(path)


def _files_in(folder: Path) -> dict[str, Path]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path for path in paths}


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
