"""`bellman experiment`: does a schedule of 8, 4, 1 real rewards beat every fixed length?

`docs/experiment.md` has the protocol and the answer.
"""

from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bellman.analysis.statistics import Estimate, estimate, written
from bellman.arrays import Floats
from bellman.cli.options import Jobs, Json, Out, Pairs, Scheduler, pairs_in, swept
from bellman.cli.output import show
from bellman.errors import BadInput
from bellman.game.compare import Compare
from bellman.game.level import split_pairs, workbench
from bellman.game.setup import Setup
from bellman.notebook import new_figure
from bellman.tables import Block, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PROTOCOL = {
    "cartpole": "store=network width=16 learning_rate=0.003 learn_from=memory update_every=4 "
    "scored_by=frozen refresh=30 steps=6000 seeds=100 seed=1000",
    "cliff": "alpha=0.5 steps=6000 seeds=200 seed=1000",
}
SCHEDULE, FIXED = "8,4,1", ("1", "4", "8")
EXPLORE, CORRECT = ("0.1", "0.5"), ("none", "policy")
type Scores = dict[tuple[str, ...], Floats]
"""By world, explore, correct and rewards."""


@dataclass(frozen=True)
class Condition:
    world: str
    explore: str
    correct: str
    scores: dict[str, Estimate]
    spreads: dict[str, float]
    """Standard deviations across seeds."""
    leads: dict[str, Estimate]
    """The schedule minus each fixed length."""
    schedule: str
    """`wins`, `loses` or `can't tell`."""


@dataclass(frozen=True)
class Cause:
    """An effect on the schedule's lead over one reward."""

    world: str
    change: str
    effect: Estimate


def experiment(
    settings: Pairs = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw the result. Needs Matplotlib.")
    ] = None,
    as_json: Json = False,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    out: Out = None,
) -> None:
    """Race the schedule 8,4,1 against 1, 4 and 8 rewards. Settings depart from the protocol."""
    vary = {"explore": EXPLORE, "correct": CORRECT, "rewards": (SCHEDULE, *FIXED)}
    setups = [
        Setup.of(workbench(world)).typed(split_pairs(words.split())).typed(pairs_in(settings))
        for world, words in PROTOCOL.items()
    ]
    figure = new_figure(10, 5.5) if plot else None
    tables = swept([Compare(setup.varying(vary.items())) for setup in setups], jobs, scheduler, out)
    scores: Scores = {}
    for world, table in zip(PROTOCOL, tables, strict=True):
        for cell in table.cells:
            if cell.conflict:
                raise BadInput(cell.conflict)
            scores[world, *cell.settings.values()] = cell.per_seed

    conditions = [_condition(scores, *key) for key in product(PROTOCOL, EXPLORE, CORRECT)]
    causes = [cause for world in PROTOCOL for cause in _causes(scores, world)]
    show(as_json, {"conditions": conditions, "causes": causes}, _blocks(conditions, causes))
    if plot and figure:
        _draw(figure, conditions)
        try:
            figure.savefig(plot)
        except (OSError, ValueError) as error:
            raise BadInput(f"Cannot write the plot to {plot}: {error}") from None


def _condition(scores: Scores, world: str, explore: str, correct: str) -> Condition:
    arms = {rewards: scores[world, explore, correct, rewards] for rewards in (SCHEDULE, *FIXED)}
    claims = len(PROTOCOL) * len(EXPLORE) * len(CORRECT) * len(FIXED)
    leads = {rewards: estimate(arms[SCHEDULE] - arms[rewards], claims=claims) for rewards in FIXED}
    schedule = "wins" if all(lead.above(0) for lead in leads.values()) else "can't tell"
    means = {rewards: estimate(per_seed) for rewards, per_seed in arms.items()}
    return Condition(
        world,
        explore,
        correct,
        means,
        {rewards: (mean.se or 0) * len(arms[rewards]) ** 0.5 for rewards, mean in means.items()},
        leads,
        "loses" if any(lead.below(0) for lead in leads.values()) else schedule,
    )


def _causes(scores: Scores, world: str) -> list[Cause]:
    def lead(explore: str, correct: str) -> Floats:
        return scores[world, explore, correct, SCHEDULE] - scores[world, explore, correct, "1"]

    effects = {
        "more exploration": lead("0.5", "none") - lead("0.1", "none"),
        "the correction": lead("0.5", "policy") - lead("0.5", "none"),
    }
    claims = len(PROTOCOL) * len(effects)
    return [Cause(world, name, estimate(gap, claims=claims)) for name, gap in effects.items()]


def _blocks(conditions: list[Condition], causes: list[Cause]) -> list[Block]:
    def ranged(result: Estimate) -> str:
        if result.low is None or result.high is None:
            return result.text
        return f"{result.text} [{written(result.low)}, {written(result.high)}]"

    names = ["world", "explore", "correct"]
    scores, leads = [], []
    for c in conditions:
        name = [c.world, c.explore, c.correct]
        scores.append(name + [f"{s.text} ({written(c.spreads[k])})" for k, s in c.scores.items()])
        leads.append([*name, *map(ranged, c.leads.values()), c.schedule])
    return [
        "Mean score (standard deviation across seeds), by real rewards",
        Table([*names, SCHEDULE, *FIXED], scores),
        "The schedule minus each fixed length [interval]",
        Table([*names, *FIXED, "the schedule"], leads),
        "Effects on the schedule's lead over one reward [interval]",
        Table(["world", "of", "effect"], [[c.world, c.change, ranged(c.effect)] for c in causes]),
    ]


def _draw(figure: Figure, conditions: list[Condition]) -> None:
    panels = figure.subplots(len(PROTOCOL), len(EXPLORE) * len(CORRECT), sharey="row").ravel()
    for axes, c in zip(panels, conditions, strict=True):
        for place, (rewards, score) in enumerate(c.scores.items()):
            margin = 0 if score.high is None else score.high - score.mean
            style = (
                {"fmt": "s", "color": "C1"} if rewards == SCHEDULE else {"fmt": "o", "color": "C0"}
            )
            axes.errorbar(place, score.mean, margin, capsize=3, **style)
        axes.set_xticks(range(len(c.scores)), list(c.scores))
        axes.set_title(f"{c.world}, ε {c.explore}, correct={c.correct}", fontsize="medium")
        axes.margins(x=0.15)
    figure.supxlabel("Real rewards in a target", fontsize="medium")
    figure.supylabel("Mean test score, with 95% intervals", fontsize="medium")
