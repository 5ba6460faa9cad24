"""Finds levels: by id, number, file or link."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from os import PathLike, fspath
from os.path import isdir
from pathlib import Path

from bellman.errors import BadInput, did_you_mean, quoted
from bellman.game.form import TOO_LARGE
from bellman.game.level import WORKBENCH, Level, workbench
from bellman.game.level_format import parse_level
from bellman.game.limits import FILE_BYTES
from bellman.game.links import Link, is_link, read_link
from bellman.game.setup import Setup, split_vary
from bellman.sentence.numbers import tidy
from bellman.worlds.kinds import WORLDS

type Pairs = Iterable[tuple[str, object]]


@cache
def built_in_files() -> dict[str, Path]:
    """By id, in order. `06-mirage.toml` is read only when that level is wanted."""
    package = Path(__file__).parents[1]
    folder = package / "levels" if (package / "levels").is_dir() else package.parents[1] / "levels"
    return {path.stem.partition("-")[2]: path for path in sorted(folder.glob("*.toml"))}


@cache
def built_in(id: str) -> Level:
    path = built_in_files()[id]
    return parse_level(path.read_text(encoding="utf-8"), path.name)


def built_in_levels() -> list[Level]:
    return [built_in(id) for id in built_in_files()]


def is_extra(level: Level) -> bool:
    return level.id not in built_in_files()


@lru_cache(maxsize=64)
def level_from(source: str, name: str) -> Level:
    """Links and saves know a level by its id, so only an exact copy may share a built-in one's."""
    level = parse_level(source, name)
    if not is_extra(level) and level.source != built_in(level.id).source:
        problem = f"“{level.id}” belongs to a built-in level. Give yours another."
        raise BadInput(f"{name}: id: {problem}", "id")
    return level


def read_level(path: Path) -> Level:
    try:
        with path.open("rb") as file:
            content = file.read(FILE_BYTES + 1)
        if len(content) > FILE_BYTES:
            raise BadInput(f"{path}: {TOO_LARGE}")
        return level_from(content.decode(), str(path))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path}: this is not UTF-8 text. Save it again as UTF-8.") from None


def read_levels(path: Path) -> list[Level]:
    """A file's level, or those of a folder in the order of their names."""
    files = _level_files_in(path) if is_folder(path) else [path]
    if not files:
        raise BadInput(f"{path} has no level files (*.toml).")
    levels = {file: read_level(file) for file in files}
    _refuse_shared_ids(levels)
    return list(levels.values())


def is_folder(path: str | Path) -> bool:
    return isdir(path)  # noqa: PTH112 (`Path.is_dir` raises on a name that is too long)


def _level_files_in(folder: Path) -> list[Path]:
    try:
        files = sorted(folder.iterdir())
    except OSError:
        return []
    return [file for file in files if file.suffix.lower() == ".toml" and file.name[0] != "."]


def _refuse_shared_ids(levels: Mapping[Path, Level]) -> None:
    first: dict[str, Path] = {}
    for file, level in levels.items():
        if first.setdefault(level.id, file) != file:
            raise BadInput(f"{file}: id: {first[level.id].name} is “{level.id}” too.", "id")


def find_setup(given: str | int | PathLike[str], pairs: Pairs = ()) -> Setup:
    """The start of a level, or the sentence in a link, with `pairs` of settings on top.

    An id that is not built in is looked for in the level files of the current folder.
    """
    name = fspath(given) if isinstance(given, PathLike) else str(given)
    if isinstance(given, PathLike) or name.lower().endswith(".toml"):
        return Setup.of(read_level(Path(name))).typed(pairs)
    link = read_link(name) if is_link(name) else Link(tidy(name), [], [])
    known = link.level in (WORKBENCH, *built_in_files()) or link.level.isdigit()
    return linked_setup(link, pairs, {} if known else _levels_here(link.level))


def _levels_here(wanted: str) -> dict[str, Level]:
    """Other TOML files are passed over, and so is a faulty level unless it is named as wanted."""
    levels = {}
    for file in _level_files_in(Path()):
        try:
            levels[file] = read_level(file)
        except BadInput:
            if file.stem.lower() == wanted:
                raise
    _refuse_shared_ids({file: level for file, level in levels.items() if level.id == wanted})
    return {level.id: level for level in levels.values()}


def linked_setup(link: Link, pairs: Pairs, extras: Mapping[str, Level]) -> Setup:
    own: list[tuple[str, object]] = list(link.pairs)
    changes = list(pairs)
    if link.level == WORKBENCH:
        level = workbench(_world_named([*own, *changes]))
        own, changes = ([p for p in part if tidy(p[0]) != "world"] for part in (own, changes))
    else:
        level = extras.get(link.level) or built_in(_built_in_id(link.level, extras))
    return Setup.of(level).typed(own).typed(changes).varying(map(split_vary, link.vary))


def _world_named(pairs: Pairs) -> str:
    worlds = sorted({tidy(str(value)) for key, value in pairs if tidy(key) == "world"})
    if len(worlds) > 1:
        both = f"{quoted(worlds[0])} and as {quoted(worlds[1])}"
        raise BadInput(f"world is given twice, as {both}.", "world")
    return worlds[0] if worlds else "mirage"


def _built_in_id(name: str, extras: Iterable[str]) -> str:
    ids = list(built_in_files())
    numbered = {str(number): id for number, id in enumerate(ids, 1)}
    if name in ids or name.lstrip("0") in numbered:
        return numbered.get(name.lstrip("0"), name)
    if name.isdigit():
        advice = f"They go from 1 to {len(ids)}."
    elif name in WORLDS:
        advice = f"For that world, ask for {WORKBENCH} with world={name}."
    else:
        advice = did_you_mean(name, [*ids, *extras, WORKBENCH])
    raise BadInput(f"There is no level {quoted(name)}. {advice}", "level")
