"""A level with the settings that someone has chosen: all that a link holds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any

from bellman.analysis.charts import MEASURES
from bellman.analysis.gauges import GAUGES
from bellman.analysis.trial import Trial
from bellman.errors import BadInput, quoted
from bellman.game.level import BUDGET, WORKBENCH, Level, Settings, read_settings, word_named
from bellman.game.limits import CELLS, VARIED_WORDS, Room, refuse_too_large
from bellman.game.links import write_link
from bellman.sentence.idle import conflict_in, idle_words
from bellman.sentence.methods import Method, method_of
from bellman.sentence.sentence import WORDS, Sentence
from bellman.sentence.word import Value
from bellman.worlds.kinds import WorldKind
from bellman.worlds.world import World

type Vary = Mapping[str, tuple[Value, ...]]


@dataclass(frozen=True, eq=False)
class Setup:
    level: Level
    settings: Settings
    """Every one, idle ones too."""
    vary: Vary = field(default_factory=dict)
    """The comparison that goes with it."""

    @staticmethod
    def of(level: Level) -> Setup:
        return Setup(level, level.start)

    def but(self, changes: Settings) -> Setup:
        return replace(self, settings={**self.settings, **changes})

    def typed(self, pairs: Iterable[tuple[str, object]]) -> Setup:
        """With changes as people type them."""
        return self.but(read_settings(pairs, self.level.words))

    def varying(self, given: Iterable[tuple[str, Sequence[object]]]) -> Setup:
        """A word with no values takes its usual choices, and the value that it has now."""
        vary: dict[str, tuple[Value, ...]] = {}
        cells = 1
        for key, values in given:
            word = word_named(key, self.level.words)
            if word.key in ("seeds", "seed"):
                raise BadInput(f"{word.key} can't vary: all cells run on the same seeds.", key)
            if word.key in vary:
                raise BadInput(f"{word.key} is varied twice.", key)
            usual = [*word.usual, self.settings[word.key]]
            vary[word.key] = tuple(dict.fromkeys(map(word.read, (values or usual)[: CELLS + 1])))
            cells *= len(values) if len(values) > CELLS else len(vary[word.key])
            if len(vary) > VARIED_WORDS:
                raise BadInput(f"At most {VARIED_WORDS} words can vary at once.", key)
        if cells > CELLS:
            raise BadInput(f"That makes {cells:,} combinations, and the limit is {CELLS}.")
        return replace(self, vary=vary)

    @cached_property
    def sentence(self) -> Sentence:
        words: dict[str, Any] = {key: self.settings[key] for key in WORDS}
        return Sentence(**words)

    @cached_property
    def world(self) -> World:
        kind = self.level.kind
        idle = kind.idle_knobs(self.settings)
        return _world(
            kind, tuple((key, self.settings[key]) for key in kind.knobs if key not in idle)
        )

    @cached_property
    def trial(self) -> Trial:
        """Setups that differ only in idle settings have equal trials."""
        steps, seeds, first = (self.count(key) for key in BUDGET)
        return Trial(
            self.sentence, self.world, self.level.kind.id, steps, range(first, first + seeds)
        )

    def runnable(self, room: Room | None = None) -> Trial:
        """The trial, unless its words conflict or it is past the limits."""
        if self.conflict:
            raise self.conflict
        refuse_too_large([self.trial], room)
        return self.trial

    def count(self, key: str) -> int:
        value = self.settings[key]
        assert isinstance(value, int)
        return value

    @cached_property
    def idle(self) -> dict[str, str]:
        return idle_words(self.sentence, self.world.facts) | self.level.kind.idle_knobs(
            self.settings
        )

    @cached_property
    def conflict(self) -> BadInput | None:
        return conflict_in(self.sentence, self.world.facts)

    @cached_property
    def method(self) -> Method:
        return method_of(self.sentence, self.world.facts)

    @cached_property
    def changes(self) -> Settings:
        """The settings in effect that differ from the level's start."""
        start = self.level.start
        return {k: v for k, v in self.settings.items() if v != start[k] and k not in self.idle}

    @cached_property
    def free(self) -> list[str]:
        """Why a run would be outside the level's rules."""
        level, reasons = self.level, []
        for key in self.changes if level.id != WORKBENCH else ():
            start = level.words[key].spell(level.start[key])
            if key == "seeds" and self.count(key) < Setup.of(level).count(key):
                reasons.append(f"This level needs at least {start} seeds.")
            elif key != "seeds" and key not in level.open:
                reasons.append(f"This level keeps {key} at {start}.")
        return reasons

    @property
    def metric(self) -> str:
        goals = self.level.goals
        return goals[0].metric if goals else GAUGES[self.level.kind.id].METRICS[0]

    @property
    def unit(self) -> str:
        return MEASURES[self.metric].unit

    @property
    def direction(self) -> int:
        """+1 if more of the metric is better, −1 if less is."""
        goals = self.level.goals
        more = goals[0].at_least if goals else GAUGES[self.level.kind.id].wants_more(self.world)
        return 1 if more else -1

    def spelled(self, settings: Settings) -> dict[str, str]:
        return {key: self.level.words[key].spell(value) for key, value in settings.items()}

    @property
    def spelled_vary(self) -> dict[str, list[str]]:
        words = self.level.words
        return {
            key: [words[key].spell(value) for value in values] for key, values in self.vary.items()
        }

    @cached_property
    def link(self) -> str:
        """Spells out every setting in effect, and any idle one that is not as the level starts."""
        level = self.level
        named = {
            key: value
            for key, value in self.settings.items()
            if key not in self.idle or value != level.start[key] or self.vary
        }
        world = {"world": level.kind.id} if level.id == WORKBENCH else {}
        vary = [f"{key}:{'/'.join(values)}" for key, values in self.spelled_vary.items()]
        return write_link(level.id, world | self.spelled(named), vary)


def split_vary(text: str) -> tuple[str, list[str]]:
    """From `key`, `key:a/b` or `key=a/b`."""
    key, given, values = text.replace("=", ":").partition(":")
    return key, values.split("/") if given else []


def typed_vary(text: str) -> tuple[str, list[str]]:
    """Refuses a lone value: `rewards=1,4,8` is one schedule, and `alpha=0,1` is one number."""
    key, values = split_vary(text)
    if len(values) == 1:
        raise BadInput(
            f"{quoted(text)} is one value. Put “/” between values, as in rewards=1/4/8.",
            key,
        )
    return key, values


@lru_cache(maxsize=CELLS)
def _world(kind: WorldKind, knobs: tuple[tuple[str, Value], ...]) -> World:
    return kind.build(dict(knobs))
