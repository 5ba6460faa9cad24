"""A level that is won by reading a comparison rightly."""

from dataclasses import dataclass, replace

from bellman.analysis.statistics import Estimate, estimate, sign_of, written
from bellman.errors import BadInput
from bellman.game.compare import Compare, CompareReport
from bellman.game.setup import Setup
from bellman.game.study import Study
from bellman.game.verdict import Verdict
from bellman.sentence.sentence import WORDS


@dataclass(frozen=True)
class Gap:
    rival: str
    effect: Estimate
    """The player's sentence minus the rival. All gaps' intervals hold at once."""


@dataclass(frozen=True)
class Reading:
    id: str
    verdict: Verdict
    summary: str


@dataclass(frozen=True)
class RaceReport:
    done: float
    table: CompareReport
    gaps: list[Gap]
    readings: list[Reading]
    """The verdict that each way of reading the race earns."""
    right: str | None
    summary: str


class Race(Study[RaceReport]):
    def __init__(self, setup: Setup) -> None:
        if not (rules := setup.level.race):
            raise BadInput(f"The level “{setup.level.id}” has no race.")
        setup.runnable()
        own = setup.settings[rules.word]
        rivals = [rival for rival in rules.rivals if rival != own]
        self._rules, self._setup = rules, setup
        self._table = Compare(replace(setup, vary={rules.word: (own, *rivals)}))
        super().__init__(self._table.needs.values())
        self._table.results = self.results

    def report(self) -> RaceReport:
        setup, table = self._setup, self._table.report()
        if self.waiting:
            return RaceReport(self.done, table, [], [], None, table.summary)
        own, *rivals = (cell for cell in table.cells if not cell.conflict)
        gaps, signs = [], []
        for rival in rivals:
            differences = own.per_seed - rival.per_seed
            effect = estimate(differences, setup.unit, len(rivals))
            gaps.append(Gap(rival.settings[self._rules.word], effect))
            signs.append(sign_of(differences, len(rivals)) * setup.direction)
        right = "behind" if -1 in signs else "ahead" if set(signs) == {1} else "unclear"

        said = [self._said(gap, sign) for gap, sign in zip(gaps, signs, strict=True)]
        summary = f"Yours {'; '.join(said)}." if said else "There is no rival to race."
        readings = []
        for id in self._rules.readings:
            verdict: Verdict = "free" if setup.free else "pass" if id == right else "fail"
            advice = "Only a gap whose whole interval is on one side of zero is a clear one."
            readings.append(Reading(id, verdict, advice if verdict == "fail" else summary))
        return RaceReport(self.done, table, gaps, readings, right, summary)

    def _said(self, gap: Gap, sign: int) -> str:
        word = WORDS[self._rules.word]
        rival = f"“{word.phrase(word.read(gap.rival)).partition(', ')[0]}”"
        if not sign:
            return f"can't be told from {rival}"
        size = written(abs(gap.effect.mean), self._setup.unit)
        return f"{'beats' if sign > 0 else 'trails'} {rival} by {size}"
