"""“Why?”: reruns a sentence with one word changed at a time, on the same seeds."""

from dataclasses import dataclass, replace

from bellman.analysis.charts import MEASURES
from bellman.analysis.statistics import Estimate, estimate, sign_of
from bellman.game.limits import fits
from bellman.game.setup import Setup
from bellman.game.study import Study
from bellman.sentence.sentence import WORDS


@dataclass(frozen=True)
class Change:
    key: str
    value: str
    link: str
    effect: Estimate
    """Paired by seed. The intervals of all changes hold at once with 95% confidence."""
    direction: str
    """`better`, `worse` or `unclear`."""
    text: str


@dataclass(frozen=True)
class WhyReport:
    done: float
    link: str
    metric: str
    metric_label: str
    unit: str
    base: Estimate | None
    changes: list[Change]
    """Best first."""
    idle: dict[str, str]
    summary: str


class Why(Study[WhyReport]):
    """Within a level's rules it tries the open words. Outside them it tries all, but does not swap
    a table for a network unasked: that is slow, and changes several things at once."""

    def __init__(self, setup: Setup) -> None:
        setup.runnable()
        self.setup = setup = replace(setup, vary={})
        level = setup.level
        keys = level.open
        if setup.free or not level.goals:
            asked = "store" in setup.changes or (level.goals and "store" in level.open)
            keys = tuple(key for key in WORDS if key != "store" or asked)
        self._idle = {key: reason for key, reason in setup.idle.items() if key in keys}
        self._others: list[tuple[str, Setup]] = []
        for key in keys:
            word, seen = WORDS[key], {setup.trial}
            values = [*word.usual, level.start[key]]
            for other in (setup.but({key: value}) for value in values if key not in setup.idle):
                if not other.conflict and other.trial not in seen and fits([other.trial]):
                    seen.add(other.trial)
                    self._others.append((key, other))
        self._changes: dict[int, Change] = {}
        super().__init__([setup, *(other for _, other in self._others)])

    def report(self) -> WhyReport:
        setup, base = self.setup, self.results.get(self.setup.trial)
        for index, (key, other) in enumerate(self._others):
            if base and other.trial in self.results and index not in self._changes:
                self._changes[index] = self._change(key, other)
        changes = [self._changes[index] for index in sorted(self._changes)]
        changes.sort(key=lambda change: -change.effect.mean * setup.direction)
        return WhyReport(
            done=self.done,
            link=setup.link,
            metric=setup.metric,
            metric_label=MEASURES[setup.metric].label,
            unit=setup.unit,
            base=estimate(base[setup.metric], setup.unit) if base else None,
            changes=changes,
            idle=self._idle,
            summary=self._summary(changes),
        )

    def _change(self, key: str, other: Setup) -> Change:
        setup, word, claims = self.setup, WORDS[key], len(self._others)
        before, after = (self.results[one.trial][setup.metric] for one in (setup, other))
        sign = sign_of(after - before, claims) * setup.direction
        direction = {1: "better", -1: "worse", 0: "unclear"}[sign]
        start, end = (estimate(values, setup.unit).text for values in (before, after))
        text = f"“{word.phrase(other.settings[key])}” takes it from {start} to {end}"
        text += "." if sign else ", which may be luck."
        effect = estimate(after - before, setup.unit, claims)
        return Change(key, word.spell(other.settings[key]), other.link, effect, direction, text)

    def _summary(self, changes: list[Change]) -> str:
        if self.waiting:
            return f"{len(changes)} of {len(self._others)} changes tried."
        if best := next((change for change in changes if change.direction == "better"), None):
            return f"The change that helps most is to “{WORDS[best.key].name}”: {best.text}"
        return "No change of a single word clearly helps on these seeds."
