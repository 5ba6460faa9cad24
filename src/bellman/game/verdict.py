"""Whether a run meets its level's goal, and what to say about it."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from bellman.analysis.charts import MEASURES
from bellman.analysis.run import Metrics
from bellman.analysis.statistics import Estimate, estimate, written
from bellman.game.level import Goal, Repair, Settings
from bellman.game.limits import BROWSER, fits
from bellman.game.setup import Setup

type Verdict = Literal["pass", "fail", "unsure", "free"]
SETTLE_FACTOR = 4


@dataclass(frozen=True)
class Answer:
    """The option of a prediction that a run bore out."""

    option: int
    text: str


def estimates_of(metrics: Metrics) -> dict[str, Estimate]:
    return {key: estimate(per_seed, MEASURES[key].unit) for key, per_seed in metrics.items()}


def against(goal: Goal, result: Estimate) -> Verdict:
    """By the whole 95% interval."""
    if result.low is None or result.high is None:
        return "unsure"
    ends = (result.low, result.high)
    met = [end >= goal.threshold if goal.at_least else end <= goal.threshold for end in ends]
    return "pass" if all(met) else "unsure" if any(met) else "fail"


def judged(goals: tuple[Goal, ...], results: Mapping[str, Estimate]) -> tuple[Verdict, Goal]:
    """The verdict on all goals together, and the goal that decides it."""
    verdicts = [(against(goal, results[goal.metric]), goal) for goal in goals]
    return min(verdicts, key=lambda pair: ("fail", "unsure", "pass").index(pair[0]))


def verdict_on(setup: Setup, results: Mapping[str, Estimate]) -> tuple[Verdict, str]:
    """The verdict, and a plain statement of it."""
    level, said = setup.level, stated(setup.metric, results[setup.metric])
    if setup.free or not level.goals:
        return "free", f"{said}."
    verdict, goal = judged(level.goals, results)
    if goal is not level.goals[0]:
        other = stated(goal.metric, results[goal.metric])
        said += f", but {other[0].lower()}{other[1:]}"
    bound = written(goal.threshold, MEASURES[goal.metric].unit)
    aim = f"the goal of at {'least' if goal.at_least else 'most'} {bound}"
    ending = {"pass": "which meets", "fail": "which misses", "unsure": "too close to"}[verdict]
    return verdict, f"{said}, {ending} {aim}{' to call' * (verdict == 'unsure')}."


def stated(metric: str, result: Estimate) -> str:
    measure = MEASURES[metric]
    text = measure.says.format(result.text)
    if result.low is None or result.high is None:
        return text
    if result.se == 0:
        return f"{text} (in every seed)"
    low, high = (written(end, measure.unit) for end in (result.low, result.high))
    return f"{text} (likely {low} to {high})"


def settling(setup: Setup) -> Setup | None:
    """The one larger run on which an unsure verdict is settled, if the page can make it."""
    seeds = Setup.of(setup.level).count("seeds") * SETTLE_FACTOR
    larger = setup.but({"seeds": seeds})
    return larger if setup.count("seeds") < seeds and fits([larger.trial], BROWSER) else None


def answer_to_prediction(setup: Setup, results: Mapping[str, Estimate]) -> Answer | None:
    prediction = setup.level.prediction
    if not prediction or setup.level.race or setup.free or set(setup.changes) - {"seeds"}:
        return None
    result = results[prediction.metric]
    text = MEASURES[prediction.metric].says.format(result.text) + "."
    return Answer(bisect(prediction.cuts, result.mean), text)


def repair_made(setup: Setup) -> Repair | None:
    """The most specific listed repair whose changes the sentence has made too."""
    made = [repair for repair in setup.level.repairs if _has_made(setup, repair.changes)]
    return max(made, key=lambda repair: _closeness(setup, repair.changes), default=None)


def reply_to_miss(setup: Setup) -> str | None:
    """A hint about this very sentence."""
    level, start = setup.level, Setup.of(setup.level)
    decoys = [(start.but(decoy.changes), decoy) for decoy in level.decoys if decoy.reply]
    for other, decoy in decoys:
        if other.sentence == setup.sentence:
            return decoy.reply
    touched = [key for key in level.open if setup.settings[key] != level.start[key]]
    if touched and not any(key in setup.changes for key in touched):
        return f"That change made no difference. {setup.idle[touched[0]]}"
    for other, decoy in decoys if touched else ():
        if other.trial.sentence == setup.trial.sentence:
            return decoy.reply
    if repair := repair_made(setup):
        others = [key for key in touched if key in setup.changes and key not in repair.changes]
        if others:
            advice = f"Try undoing “{level.words[others[0]].name}”."
            return f"One of your changes helps, but another may get in its way. {advice}"
        return "You are changing the right word. Try another amount."
    alike = [decoy for _, decoy in decoys if _has_made(setup, decoy.changes)]
    return max(alike, key=lambda d: _closeness(setup, d.changes)).reply if alike else None


def _has_made(setup: Setup, changes: Settings) -> bool:
    """A number counts if it has moved the same way from the start."""

    def alike(key: str) -> bool:
        start, theirs, ours = setup.level.start[key], changes[key], setup.settings[key]
        if theirs == start or ours == start or key in setup.idle:
            return theirs == ours == start
        if isinstance(theirs, int | float) and isinstance(ours, int | float):
            return not isinstance(start, int | float) or (theirs > start) == (ours > start)
        return theirs == ours

    return all(map(alike, changes))


def _closeness(setup: Setup, changes: Settings) -> tuple[int, float]:
    gap = 0.0
    for key, theirs in changes.items():
        ours = setup.settings[key]
        if isinstance(theirs, int | float) and isinstance(ours, int | float) and theirs != ours:
            gap += abs(theirs - ours) / (abs(theirs) + abs(ours))
    return len(changes), -gap
