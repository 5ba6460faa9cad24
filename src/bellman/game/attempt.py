"""One run of a setup, from Run to the verdict."""

from dataclasses import dataclass, field

from bellman.analysis.charts import MEASURES, Chart, chart_of
from bellman.analysis.explain import EXPLAINING_CHARTS
from bellman.analysis.findings import Finding, findings_of
from bellman.analysis.run import Depth, Run
from bellman.analysis.slices import Slices
from bellman.analysis.statistics import Estimate
from bellman.arrays import Floats
from bellman.game import verdict
from bellman.game.codex import CARDS
from bellman.game.setup import Setup
from bellman.game.verdict import Answer, Verdict
from bellman.sentence.sentence import WORDS
from bellman.worlds.finite import FiniteWorld


@dataclass(frozen=True)
class Metric(Estimate):
    label: str
    per_seed: Floats


@dataclass(frozen=True)
class RunReport:
    """All that a run found. The page and `bellman run --json` get just these fields."""

    level: str
    sentence: dict[str, object]
    idle: dict[str, str]
    """Why each idle word cannot matter."""
    method: str
    card: str | None
    verdict: Verdict
    summary: str
    free: list[str]
    """Why the run is outside its level's rules."""
    link: str
    metric: str
    """The key of the goal's metric."""
    metrics: dict[str, Metric]
    errors: dict[str, float] | None
    """The error split, where true values are known."""
    findings: list[Finding]
    settle_seeds: int | None
    prediction: Answer | None
    repair: str | None
    reply: str | None
    seeds_of_note: dict[str, int]
    charts: list[Chart] = field(repr=False)
    more_charts: list[Chart] = field(repr=False)


class Attempt:
    def __init__(self, setup: Setup, depth: Depth = "explained") -> None:
        self.setup = setup
        self.run = Run(setup.runnable(), depth)
        self._own_charts = setup.level.charts or _usual_charts(self.run)
        self._thresholds = {goal.metric: goal.threshold for goal in setup.level.goals}

    @property
    def done(self) -> float:
        return self.run.learner.done / self.run.trial.steps

    def charts(self) -> list[Chart]:
        return [chart_of(self.run, id, self._thresholds) for id in self._own_charts]

    def slices(self) -> Slices[RunReport]:
        setup, run = self.setup, self.run
        metrics = yield from run.slices()
        results = verdict.estimates_of(metrics)
        outcome, summary = verdict.verdict_on(setup, results)
        larger = verdict.settling(setup) if outcome == "unsure" else None
        repair = verdict.repair_made(setup) if outcome == "pass" else None
        reply = verdict.reply_to_miss(setup) if outcome == "fail" else None
        if outcome == "pass":
            card = CARDS.get(setup.method.card or "")
            reply = (repair and repair.cost) or (card.cost if card else None)
        others = [id for id in (*EXPLAINING_CHARTS, *run.gauge.CHARTS) if id in run.traces]
        ranked = (metrics[setup.metric] * setup.direction).argsort(kind="stable")
        places = {"typical": len(ranked) // 2, "best": -1, "worst": 0}
        return RunReport(
            level=setup.level.id,
            sentence={key: setup.settings[key] for key in WORDS},
            idle=setup.idle,
            method=setup.method.name,
            card=setup.method.card,
            verdict=outcome,
            summary=summary,
            free=setup.free,
            link=setup.link,
            metric=setup.metric,
            metrics={
                key: Metric(**vars(results[key]), label=MEASURES[key].label, per_seed=metrics[key])
                for key in run.gauge.METRICS
            },
            errors=run.errors.means() if run.errors else None,
            findings=findings_of(run) if run.effort else [],
            settle_seeds=larger.count("seeds") if larger else None,
            prediction=verdict.answer_to_prediction(setup, results),
            repair=repair.id if repair else None,
            reply=reply,
            seeds_of_note={name: run.trial.seeds[ranked[at]] for name, at in places.items()},
            charts=self.charts(),
            more_charts=[
                chart_of(run, id, self._thresholds) for id in others if id not in self._own_charts
            ],
        )


def _usual_charts(run: Run) -> tuple[str, ...]:
    """The world's first two, but no falls on a map without pits."""
    world = run.trial.world
    has_pits = isinstance(world, FiniteWorld) and world.fell.max() >= 0
    return tuple(id for id in run.gauge.CHARTS if id != "falls" or has_pits)[:2]
