"""Proves a level: its start fails, each repair passes and each decoy fails."""

from dataclasses import dataclass
from itertools import combinations, product

from bellman.game.level import Level, Settings
from bellman.game.limits import BROWSER, CELLS, fits
from bellman.game.race import Race
from bellman.game.setup import Setup
from bellman.game.study import Study
from bellman.game.verdict import Verdict, estimates_of, judged, repair_made, settling


@dataclass(frozen=True)
class Proof:
    role: str
    """`start`, `repair`, `decoy`, `race`, or `search` for one that the file does not list."""
    words: dict[str, str]
    ok: bool
    verdict: str
    result: str
    seeds: int
    link: str


@dataclass(frozen=True)
class CheckReport:
    level: str
    ok: bool
    """Every proof holds, and one of them shows that the level can be won."""
    proofs: list[Proof]
    searched: int
    unexpected: list[Proof]
    """Passing sentences that amount to no listed repair, and hold no smaller passing one."""


class Check(Study[CheckReport]):
    """An unsure verdict is settled once on more seeds, as a player would."""

    def __init__(self, level: Level, seed: int | str | None = None, search: bool = False) -> None:
        self.level = level
        self._start = start = Setup.of(level).typed([] if seed is None else [("seed", seed)])
        self._race = Race(start) if level.race else None
        self._claims: list[tuple[str, Settings]] = []
        if not self._race:
            self._claims.append(("start", {}))
            self._claims += [("repair", repair.changes) for repair in level.repairs]
            self._claims += [("decoy", decoy.changes) for decoy in level.decoys]
            self._claims += [("search", changes) for changes in (_search(start) if search else ())]
        self._setups = [start.but(changes) for _, changes in self._claims]
        super().__init__(self._race.needs.values() if self._race else self._setups)

    def follow_up(self) -> None:
        for index, setup in enumerate(self._setups):
            if self._verdict(setup)[0] == "unsure" and (larger := settling(setup)):
                self._setups[index] = self.needs[larger.trial] = larger

    def report(self) -> CheckReport:
        if race := self._race:
            race.results.update(self.results)
            report, seeds = race.report(), self._start.count("seeds")
            proof = Proof(
                "race", {}, True, str(report.right), report.summary, seeds, self._start.link
            )
            return CheckReport(self.level.id, True, [proof], 0, [])

        proofs, searched, passing = [], 0, list[Proof]()
        for (role, changes), setup in zip(self._claims, self._setups, strict=True):
            verdict, result = self._verdict(setup)
            ok = role == "search" or verdict == ("pass" if role == "repair" else "fail")
            proof = Proof(
                role, setup.spelled(changes), ok, verdict, result, setup.count("seeds"), setup.link
            )
            if role != "search":
                proofs.append(proof)
                continue
            searched += 1
            is_new = not any(other.words.items() <= proof.words.items() for other in passing)
            if verdict == "pass" and is_new and not repair_made(setup):
                passing.append(proof)
        ok = bool(self.level.repairs) and all(proof.ok for proof in proofs)
        return CheckReport(self.level.id, ok, proofs, searched, passing)

    def _verdict(self, setup: Setup) -> tuple[Verdict, str]:
        results = estimates_of(self.results[setup.trial])
        verdict, goal = judged(self.level.goals, results)
        return verdict, f"{goal.metric} {results[goal.metric].text}"


def _search(start: Setup) -> list[Settings]:
    """Changes to the open words' usual choices: one word, then two, and so on while they fit."""
    level, seen, found = start.level, {start.trial}, list[Settings]()
    others = {}
    for key in level.open:
        others[key] = [value for value in level.words[key].usual if value != start.settings[key]]
    for count in range(1, len(others) + 1):
        layer = []
        for keys in combinations(others, count):
            for values in product(*(others[key] for key in keys)):
                setup = start.but(changes := dict(zip(keys, values, strict=True)))
                if not setup.conflict and setup.trial not in seen and fits([setup.trial], BROWSER):
                    seen.add(setup.trial)
                    layer.append(changes)
                if found and len(found) + len(layer) > 2 * CELLS:
                    return found
        found += layer
    return found
