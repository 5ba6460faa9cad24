"""Short statements about what went wrong, each from a measurement of the run.

A detector looks at the sentence only to name the word to look at, or to skip a measurement that
the sentence makes meaningless.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bellman.analysis.run import Run
from bellman.analysis.statistics import sign_of, written
from bellman.arrays import Floats
from bellman.worlds.finite import FiniteWorld

MOST_FINDINGS = 3
_BIASES = ("detour", "selection", "stale", "guess")


@dataclass(frozen=True)
class Finding:
    id: str
    text: str
    value: float
    chart: str
    word: str

    @property
    def card(self) -> str:
        return self.id


def findings_of(run: Run, most: int = MOST_FINDINGS) -> list[Finding]:
    """For a finished, explained run. Causes come before the symptoms that they may have."""
    return [finding for detect in _DETECTORS if (finding := detect(run))][:most]


def _late_start(run: Run) -> Finding | None:
    assert run.effort
    first, steps = run.effort.first_step, run.trial.steps
    if first is not None and first <= max(2, 0.15 * steps):
        return None
    text = (
        f"No update was made until step {first:,} of {steps:,}. Until then nothing was learned."
        if first
        else f"No update was made in all {steps:,} steps, so nothing was learned."
    )
    word = "warmup" if run.trial.sentence.learn_from == "memory" else "rewards"
    return Finding("late-start", text, first or steps, "effort", word)


def _beyond_earnable(run: Run) -> Finding | None:
    most = max(run.trial.world.most_earnable, run.trial.sentence.start)
    if "max_estimate" not in run.metrics:
        return None
    if (typical := float(np.median(run.metrics["max_estimate"]))) <= 1.25 * most:
        return None
    text = f"Estimates reached {written(typical)} in a typical seed, but no state is worth more than {written(run.trial.world.most_earnable)}. Guesses are feeding on guesses."
    word = "refresh" if run.trial.sentence.scored_by == "frozen" else "scored_by"
    return Finding("exploding-values", text, typical, "highest", word)


def _slow_to_follow(run: Run) -> Finding | None:
    world, sentence = run.trial.world, run.trial.sentence
    word = "memory" if sentence.learn_from == "memory" else "alpha"
    word = "step" if sentence.step == "average" else word
    if "left_estimate" in run.traces:
        series = run.traces["left_estimate"].series
        before, after, estimate = (
            float(np.mean(x)) for x in (*np.array(series["truth"])[[0, -1]], series["estimate"][-1])
        )
        if before == after or (covered := float((estimate - before) / (after - before))) > 0.5:
            return None
        text = f"Left's true value moved from {written(before)} to {written(after)}, but its estimate ended at {written(estimate)}."
        return Finding("slow-to-follow", text, covered, "left_estimate", word)
    if not (isinstance(world, FiniteWorld) and world.drift):
        return None
    early, late = (run.traces["wobble"].quarter("wobble", which)[0] for which in (2, 4))
    if not late > 1.25 * early:
        return None
    text = f"The world keeps moving and the estimates fall behind: their error grew from {written(early)} to {written(late)}."
    return Finding("slow-to-follow", text, late, "wobble", word)


def _lock_in(run: Run) -> Finding | None:
    if "locked_in" not in run.gauge.signs or (share := run.gauge.signs["locked_in"].mean()) < 0.25:
        return None
    text = f"{written(share, 'share')} of seeds stopped trying the best choice for good, so they could not find out that it was the best."
    return Finding("lock-in", text, share, run.gauge.CHARTS[0], "explore")


def _stale_copy(run: Run) -> Finding | None:
    if not run.errors:
        return None
    sums = run.errors.late_sums()
    stale = _mean(sums, "stale")
    if not sign_of(sums["stale"]) or abs(stale) < 0.04 * _mean(sums, "size"):
        return None
    text = f"Even late in the run, the frozen copy's old news put targets {written(abs(stale))} {'above' if stale > 0 else 'below'} what the live estimate knew."
    return Finding("stale-copy", text, stale, "errors", "refresh")


def _long_detours(run: Run) -> Finding | None:
    if not run.errors:
        return None
    sums = run.errors.late_sums()
    slips = _mean(sums, "slips")
    if sign_of(sums["slips"]) >= 0 or -slips < max(_bias(sums) / 5, _mean(sums, "size") / 4):
        return None
    text = f"Later moves inside each target, random tries among them, pulled it {written(-slips)} below the truth. The first move gets the blame."
    word = (
        "explore"
        if run.trial.sentence.rewards == "all" and run.trial.sentence.explore == 0
        else "rewards"
    )
    return Finding("long-detours", text, slips, "errors", word)


def _never_ends(run: Run) -> Finding | None:
    """Only where ending is the aim: on CartPole, the time limit is success."""
    if "ended" not in run.gauge.CHARTS:
        return None
    if not (cut_off := 1 - float(run.traces["ended"].quarter("ended", 4).mean())) >= 0.5:
        return None
    text = f"Late in the run, {written(cut_off, 'share')} of episodes still ran out of time before reaching an end."
    sentence = run.trial.sentence
    word = "rewards" if sentence.rewards != 1 else "explore" if sentence.next == "best" else "next"
    word = "refresh" if sentence.has_frozen_copy else word
    return Finding("never-ends", text, cut_off, "ended", word)


def _selection_bias(run: Run) -> Finding | None:
    if not run.errors:
        return None
    sums = run.errors.sums()
    selection = _mean(sums, "selection")
    floor = max(_bias(sums) / 4, _mean(sums, "size") / 20)
    if sign_of(sums["selection"], claims=10) <= 0 or selection < floor:
        return None
    if selection + _mean(sums, "guess") <= 0:
        return None
    text = f"Guesses were {written(selection)} too high because the estimate that looked best was often just the luckiest, and the same luck then scored it."
    return Finding("selection-bias", text, selection, "errors", "scored_by")


def _shared_errors(run: Run) -> Finding | None:
    if not (run.errors and run.trial.sentence.has_twins and _selection_bias(run)):
        return None
    if (correlation := run.errors.twin_correlation()) < 0.5:
        return None
    text = f"The twins make the same mistakes: their errors have a correlation of {correlation:.2f}. The second opinion is the first one again."
    return Finding("shared-errors", text, correlation, "errors", "learn_from")


def _too_low(run: Run) -> Finding | None:
    sentence = run.trial.sentence
    suspects = {
        "scored_by": sentence.scored_by == "smaller",
        "next": sentence.next == "worst",
        "discount": sentence.discount != "world",
        "refresh": sentence.has_frozen_copy,
        "start": sentence.start < 0,
        "scored_by ": sentence.has_twins,
        "rewards": True,
    }
    word = next(key.strip() for key, suspect in suspects.items() if suspect)
    if run.errors:
        sums = run.errors.late_sums()
        sums["low"] = sums["guess"] + sums["selection"]
        low = _mean(sums, "low")
        if sign_of(sums["low"]) >= 0 or -low < max(_bias(sums) / 2, _mean(sums, "size") / 10):
            return None
        text = f"Even late in the run, guesses left targets {written(-low)} below the truth on average."
        return Finding("too-low", text, low, "errors", word)
    if "predicted" not in run.traces:
        return None
    predicted, earned = (run.traces["predicted"].quarter(key, 4) for key in ("predicted", "earned"))
    if sign_of(predicted - earned / 3) >= 0:
        return None
    text = f"Late in the run it predicted {written(predicted.mean())} and then earned {written(earned.mean())}. News of later rewards has not reached the start."
    return Finding("too-low", text, (predicted - earned).mean(), "predicted", word)


def _untried_cells(run: Run) -> Finding | None:
    if "untried" not in run.gauge.signs or (share := run.gauge.signs["untried"].mean()) < 0.15:
        return None
    text = f"Late in the run, {written(share, 'share')} of moves were still made from a cell with an action never tried. The table has {run.trial.world.states:,} cells, and each learns alone."
    return Finding("untried-cells", text, share, "score", "store")


def _forgot(run: Run) -> Finding | None:
    """Compares fixed quarters of the run: each seed's own peak would be mostly luck."""
    trace = run.traces.get("score")
    if not trace or len(trace.x) < 8:
        return None
    *earlier, last = (trace.quarter("score", which) for which in (1, 2, 3, 4))
    peak = max(earlier, key=np.mean)
    gained, lost = peak.mean() - np.mean(trace.series["score"][0]), (peak - last).mean()
    if gained <= 0 or lost < gained / 3 or sign_of(peak - last, claims=3) <= 0:
        return None
    text = f"It learned, then forgot: the test score averaged {written(peak.mean())} in its best quarter of the run, and {written(last.mean())} in the last."
    sentence = run.trial.sentence
    word = "learn_from" if sentence.learn_from == "latest" else "memory"
    return Finding(
        "forgetting", text, lost, "score", word if sentence.store == "network" else "alpha"
    )


def _restless(run: Run) -> Finding | None:
    sentence = run.trial.sentence
    if not run.errors or sentence.step == "average" or len(run.trial.seeds) < 6:
        return None
    early, late = (run.traces["wobble"].quarter("wobble", which)[0] for which in (2, 4))
    luck = run.errors.means()["luck_spread"]
    if not (luck > 1e-6 and late > 0.85 * early and 0.15 * luck < late < 1.5 * luck):
        return None
    text = f"Estimates never settled: they wobbled by {written(late)} at the end, and by {written(early)} much earlier. Each new payout shakes them as hard as the last."
    word = "step" if sentence.store == "table" else "learning_rate"
    return Finding("restless-estimates", text, late, "wobble", word)


def _reruns(run: Run) -> Finding | None:
    assert run.effort
    targets, moves = run.effort.targets / len(run.trial.seeds), run.effort.different_moves
    if not moves or targets < 10 * moves:
        return None
    text = f"A seed learned from {targets:,.0f} targets, made from only {moves:,.0f} different moves. Replaying a move adds no evidence."
    return Finding("reruns", text, targets / moves, "effort", "learn_from")


def _mean(sums: dict[str, Floats], key: str) -> float:
    return float(sums[key].sum() / max(sums["count"].sum(), 1))


def _bias(sums: dict[str, Floats]) -> float:
    return sum(abs(_mean(sums, key)) for key in _BIASES)


_DETECTORS: tuple[Callable[[Run], Finding | None], ...] = (
    _late_start,
    _beyond_earnable,
    _slow_to_follow,
    _lock_in,
    _shared_errors,
    _selection_bias,
    _stale_copy,
    _long_detours,
    _never_ends,
    _untried_cells,
    _too_low,
    _forgot,
    _restless,
    _reruns,
)
