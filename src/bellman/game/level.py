"""A level, as plain data."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from bellman.data import table_beside
from bellman.errors import BadInput, did_you_mean, quoted
from bellman.sentence.numbers import tidy
from bellman.sentence.sentence import WORDS
from bellman.sentence.word import Value, Word, words_from
from bellman.worlds.kinds import KNOB, WORLDS, WorldKind

type Settings = Mapping[str, Value]
"""By key: words, `world.KNOB`, `steps`, `seeds`, `seed`."""

BUDGET = words_from(table_beside(__file__, "budget.toml"))
WORKBENCH = "workbench"


@dataclass(frozen=True)
class Goal:
    metric: str
    at_least: bool
    """Else at most."""
    threshold: float


@dataclass(frozen=True)
class Prediction:
    """The option that comes true is the one for the number of `cuts` below the metric's mean."""

    question: str
    options: tuple[str, ...]
    metric: str
    cuts: tuple[float, ...]


@dataclass(frozen=True)
class Repair:
    id: str
    name: str
    teaser: str
    cost: str
    changes: Settings


@dataclass(frozen=True)
class Decoy:
    changes: Settings
    reply: str


@dataclass(frozen=True)
class RaceRules:
    """The player's sentence races the same sentence with each of `rivals` as its `word`."""

    word: str
    rivals: tuple[Value, ...]
    question: str
    readings: Mapping[str, str]
    """The texts for `ahead`, `behind` and `unclear`."""


@dataclass(frozen=True, eq=False)
class Level:
    id: str
    kind: WorldKind
    changes: Settings
    """From the defaults to the start."""
    title: str = ""
    chapter: str = ""
    story: str = ""
    goal_text: str = ""
    goals: tuple[Goal, ...] = ()
    """The first is the one that the verdict reports. All must be met."""
    open: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    charts: tuple[str, ...] = ()
    prediction: Prediction | None = None
    hints: tuple[str, ...] = ()
    lesson: str = ""
    repairs: tuple[Repair, ...] = ()
    decoys: tuple[Decoy, ...] = ()
    cards: tuple[str, ...] = ()
    race: RaceRules | None = None
    source: str = field(default="", repr=False)
    """The text of its file."""

    @cached_property
    def words(self) -> dict[str, Word]:
        return words_of(self.kind)

    @cached_property
    def start(self) -> Settings:
        defaults = {key: word.read(word.default) for key, word in self.words.items()}
        return defaults | dict(self.changes)


def words_of(kind: WorldKind) -> dict[str, Word]:
    """Everything that can be set in a world."""
    return {**WORDS, **kind.knobs, **BUDGET}


def word_named(key: str, words: Mapping[str, Word]) -> Word:
    key = tidy(key).replace("-", "_")
    if key in words:
        return words[key]
    if KNOB + key in words:
        advice = f"Did you mean “{KNOB}{key}”?"
    elif key == "world":
        advice = "Only the workbench takes a world."
    elif key.startswith(KNOB):
        advice = did_you_mean(key, (known for known in words if known.startswith(KNOB)))
    else:
        advice = did_you_mean(key, words)
    raise BadInput(f"There is no setting {quoted(key)} here. {advice}", key)


def read_settings(pairs: Iterable[tuple[str, object]], words: Mapping[str, Word]) -> Settings:
    settings: dict[str, Value] = {}
    for key, given in pairs:
        word = word_named(key, words)
        value = word.read(given)
        if settings.setdefault(word.key, value) != value:
            both = f"{word.spell(settings[word.key])} and as {word.spell(value)}"
            raise BadInput(f"{word.key} is given twice, as {both}.", word.key)
    return settings


def split_pairs(texts: Iterable[str]) -> list[tuple[str, str]]:
    """From `key=value` texts."""
    pairs = []
    for text in texts:
        key, equals, value = text.partition("=")
        if not equals:
            raise BadInput(f"{quoted(text)} has no value. Write settings as key=value.")
        pairs.append((key, value))
    return pairs


@lru_cache(maxsize=16)
def workbench(world: str) -> Level:
    """A level with no goal and no locks."""
    if world not in WORLDS:
        raise BadInput(f"There is no world {quoted(world)}. {did_you_mean(world, WORLDS)}", "world")
    kind = WORLDS[world]
    opening = read_settings(split_pairs(kind.opening.split()), words_of(kind))
    return Level(WORKBENCH, kind, opening, "Workbench", open=tuple(WORDS))
