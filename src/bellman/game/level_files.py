"""Finds levels: by id, number, file or link."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from bellman.errors import BadInput, did_you_mean, quoted
from bellman.game.level import WORKBENCH, Level, workbench
from bellman.game.level_format import parse_level
from bellman.game.limits import FILE_BYTES
from bellman.game.links import Link, is_link, read_link
from bellman.game.setup import Setup, split_vary
from bellman.sentence.numbers import tidy

Pairs = Iterable[tuple[str, object]]


@cache
def built_in_files() -> dict[str, Path]:
    """By id, in order. `06-mirage.toml` is read only when that level is wanted."""
    package = Path(__file__).parents[1]
    folder = package / "levels" if (package / "levels").is_dir() else package.parents[1] / "levels"
    return {path.stem.partition("-")[2]: path for path in sorted(folder.glob("*.toml"))}


@cache
def built_in(id: str) -> Level:
    return read_level(built_in_files()[id])


def built_in_levels() -> list[Level]:
    return [built_in(id) for id in built_in_files()]


def read_level(path: Path) -> Level:
    try:
        with path.open("rb") as file:
            content = file.read(FILE_BYTES + 1)
        if len(content) > FILE_BYTES:
            raise BadInput(f"{path}: a level file can be at most {FILE_BYTES // 1000} kB.")
        return level_from(content.decode(), str(path))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise BadInput(f"{path}: this is not UTF-8 text. Save it again as UTF-8.") from None


level_from = lru_cache(maxsize=64)(parse_level)


def read_levels(path: Path) -> list[Level]:
    """A file's level, or those of a folder in the order of their names."""
    if not path.is_dir():
        return [read_level(path)]
    files = sorted(f for f in path.iterdir() if f.suffix.lower() == ".toml" and f.name[0] != ".")
    if not files:
        raise BadInput(f"{path} has no level files (*.toml).")
    levels: dict[str, tuple[Path, Level]] = {}
    for file in files:
        level = read_level(file)
        if level.id in levels:
            raise BadInput(f"{file}: id: {levels[level.id][0].name} is “{level.id}” too.")
        levels[level.id] = file, level
    return [level for _, level in levels.values()]


def is_extra(level: Level) -> bool:
    """False for a copy of a built-in level. Any other level with a built-in id is refused."""
    if level.id in built_in_files() and level.source != built_in(level.id).source:
        raise BadInput(
            f"The id “{level.id}” belongs to a built-in level. Give yours another.", "id"
        )
    return level.id not in built_in_files()


def find_setup(
    given: str | int | PathLike[str], pairs: Pairs = (), extras: Sequence[Level] = ()
) -> Setup:
    """The start of a level, or the sentence in a link, with `pairs` of settings on top."""
    text, pairs = str(given) if isinstance(given, int | str) else None, list(pairs)
    if text is None or (text.lower().endswith(".toml") and not text.startswith("#")):
        assert not isinstance(given, int)
        return Setup.of(read_level(Path(given))).typed(pairs)
    link = read_link(text) if is_link(text) else Link(tidy(text), [], [])
    return linked_setup(link, pairs, {level.id: level for level in extras})


def linked_setup(link: Link, pairs: Pairs, extras: Mapping[str, Level]) -> Setup:
    own: Pairs = link.pairs
    if link.level == WORKBENCH:
        (own, worlds), (pairs, changed) = _without_world(own), _without_world(pairs)
        if len(worlds | changed) > 1:
            raise BadInput(
                f"The world is given twice: {quoted(', '.join(sorted(worlds | changed)))}."
            )
        level = workbench(next(iter(worlds | changed), "mirage"))
    else:
        level = extras.get(link.level) or built_in(_built_in_id(link.level, extras))
    return Setup.of(level).typed(own).typed(pairs).varying(map(split_vary, link.vary))


def _without_world(pairs: Pairs) -> tuple[Pairs, set[str]]:
    others = [(key, value) for key, value in pairs if tidy(key) != "world"]
    return others, {tidy(str(value)) for key, value in pairs if tidy(key) == "world"}


def _built_in_id(name: str, extras: Iterable[str]) -> str:
    ids = list(built_in_files())
    numbered = {str(number): id for number, id in enumerate(ids, 1)}
    if name in ids or name.lstrip("0") in numbered:
        return numbered.get(name.lstrip("0"), name)
    advice = did_you_mean(name, [*ids, *extras, WORKBENCH])
    if name.isdigit():
        advice = f"They go from 1 to {len(ids)}."
    raise BadInput(f"There is no level {quoted(name)}. {advice}", "level")
