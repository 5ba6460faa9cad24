"""Short statements about what went wrong, each from a measurement of the run.

A detector looks at the sentence only to name the word to look at, or to skip a measurement that
the sentence makes meaningless.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bellman.analysis.run import Run
from bellman.analysis.statistics import FEWEST_TO_RANK, sign_of, written
from bellman.arrays import Floats
from bellman.data import table_beside
from bellman.worlds.finite import FiniteWorld

MOST_FINDINGS = 3
_BIASES = ("detour", "selection", "stale", "guess")
_TEXTS = table_beside(__file__, "findings.toml")


@dataclass(frozen=True)
class Finding:
    id: str
    """That of its codex card too."""
    text: str
    value: float
    """The first number in the text."""
    chart: str
    word: str


def findings_of(run: Run, most: int = MOST_FINDINGS) -> list[Finding]:
    """For a finished, explained run. Causes come before the symptoms that they may have."""
    return [finding for detect in _DETECTORS if (finding := detect(run))][:most]


def _finding(key: str, chart: str, word: str, *numbers: float, unit: str = "number") -> Finding:
    """`key` is an id, or `id.variant`. `unit` is that of the first number."""
    id, _, variant = key.partition(".")
    texts = written(numbers[0], unit), *map(written, numbers[1:])
    text = _TEXTS[id][variant or "text"].format(*texts)
    return Finding(id, text, float(numbers[0]), chart, word)


def _late_start(run: Run) -> Finding | None:
    assert run.effort
    first, steps = run.effort.first_step, run.trial.steps
    word = "warmup" if run.trial.sentence.learn_from == "memory" else "rewards"
    if first is None:
        return _finding("late-start.never", "effort", word, steps)
    if first <= max(2, 0.15 * steps):
        return None
    return _finding("late-start.late", "effort", word, first, steps)


def _beyond_earnable(run: Run) -> Finding | None:
    if "max_estimate" not in run.metrics:
        return None
    most, sentence = run.trial.world.most_earnable, run.trial.sentence
    typical = float(np.sort(run.metrics["max_estimate"])[len(run.trial.seeds) // 2])
    if typical <= 1.25 * max(most, sentence.start):
        return None
    word = "refresh" if sentence.scored_by == "frozen" else "scored_by"
    word = "learn_from" if sentence.learn_from == "latest" else word
    return _finding("exploding-values", "highest", word, typical, most)


def _slow_to_follow(run: Run) -> Finding | None:
    world, sentence = run.trial.world, run.trial.sentence
    word = "memory" if sentence.learn_from == "memory" else "alpha"
    word = "step" if sentence.step == "average" else word
    if "left_estimate" in run.traces:
        truth = run.traces["left_estimate"].series["truth"]
        before, after = float(np.mean(truth[0])), float(np.mean(truth[-1]))
        estimate = run.metrics["left_estimate"].mean()
        if before == after or (estimate - before) / (after - before) > 0.5:
            return None
        return _finding("slow-to-follow.change", "left_estimate", word, estimate, before, after)
    if not (isinstance(world, FiniteWorld) and world.drift):
        return None
    early, late = _wobbles(run)
    return (
        _finding("slow-to-follow.drift", "wobble", word, early, late)
        if late > 1.25 * early
        else None
    )


def _lock_in(run: Run) -> Finding | None:
    if "locked_in" not in run.gauge.signs or (share := run.gauge.signs["locked_in"].mean()) < 0.25:
        return None
    return _finding("lock-in", run.gauge.CHARTS[0], "explore", share, unit="share")


def _selection_bias(run: Run) -> Finding | None:
    """Only if targets end up too high, and mostly for this reason."""
    if not run.errors:
        return None
    sums = run.errors.sums()
    selection = _mean(sums, "selection")
    floor = max(_bias(sums) / 2, _mean(sums, "size") / 20)
    if sign_of(sums["selection"], claims=10) <= 0 or selection <= floor:
        return None
    return _finding("selection-bias", "errors", "scored_by", selection)


def _shared_errors(run: Run) -> Finding | None:
    if not (run.errors and run.trial.sentence.has_twins and _selection_bias(run)):
        return None
    if (correlation := run.errors.twin_correlation()) < 0.5:
        return None
    return _finding("shared-errors", "errors", "learn_from", round(correlation, 2))


def _stale_copy(run: Run) -> Finding | None:
    if not run.errors:
        return None
    sums = run.errors.late_sums()
    stale = abs(_mean(sums, "stale"))
    scale = max(_mean(sums, "size"), run.errors.means()["luck_spread"])
    if not sign_of(sums["stale"]) or stale < scale / 25:
        return None
    return _finding("stale-copy", "errors", "refresh", stale)


def _long_detours(run: Run) -> Finding | None:
    if not run.errors:
        return None
    sums = run.errors.late_sums()
    slips = -_mean(sums, "slips")
    if sign_of(sums["slips"]) >= 0 or slips < max(_bias(sums) / 10, _mean(sums, "size") / 4):
        return None
    return _finding("long-detours", "errors", "rewards", slips)


def _never_ends(run: Run) -> Finding | None:
    """Only where ending is the aim: on CartPole, the time limit is success."""
    if "ended" not in run.gauge.CHARTS:
        return None
    if not (cut_off := 1 - run.traces["ended"].quarter("ended", 4).mean()) >= 0.4:
        return None
    sentence = run.trial.sentence
    word = "rewards" if sentence.rewards != 1 else "explore" if sentence.next == "best" else "next"
    word = "refresh" if sentence.has_frozen_copy else word
    return _finding("never-ends", "ended", word, cut_off, unit="share")


def _untried_cells(run: Run) -> Finding | None:
    if "untried" not in run.gauge.signs or (share := run.gauge.signs["untried"].mean()) < 0.15:
        return None
    return _finding("untried-cells", "score", "store", share, run.trial.world.states, unit="share")


def _too_low(run: Run) -> Finding | None:
    sentence = run.trial.sentence
    suspects = [
        ("scored_by", sentence.scored_by == "smaller"),
        ("next", sentence.next == "worst"),
        ("discount", sentence.discount != "world"),
        ("refresh", sentence.has_frozen_copy),
        ("start", sentence.start < 0),
        ("scored_by", sentence.has_twins),
    ]
    word = next((key for key, suspect in suspects if suspect), "rewards")
    if run.errors:
        sums = run.errors.late_sums()
        sums["low"] = sums["guess"] + sums["selection"]
        low = -_mean(sums, "low")
        others = abs(_mean(sums, "detour")) + abs(_mean(sums, "stale"))
        if sign_of(sums["low"]) >= 0 or low < max(others, _mean(sums, "size") / 10):
            return None
        return _finding("too-low.split", "errors", word, low)
    if "predicted" not in run.traces:
        return None
    predicted, earned = (run.traces["predicted"].quarter(key, 4) for key in ("predicted", "earned"))
    if sign_of(predicted - earned / 4) >= 0:
        return None
    return _finding("too-low.predicted", "predicted", word, predicted.mean(), earned.mean())


def _forgot(run: Run) -> Finding | None:
    """Compares fixed quarters of the run: each seed's own peak would be mostly luck."""
    trace = run.traces.get("score")
    if not trace or len(trace.x) < 8:
        return None
    *earlier, last = (trace.quarter("score", which) for which in (1, 2, 3, 4))
    peak = max(earlier, key=np.mean)
    gained, lost = peak.mean() - np.mean(trace.series["score"][0]), (peak - last).mean()
    if gained <= 0 or lost < gained / 3 or sign_of(np.sign(peak - last), claims=3) <= 0:
        return None
    sentence = run.trial.sentence
    word = "learn_from" if sentence.learn_from == "latest" else "learning_rate"
    word = "alpha" if sentence.store == "table" else word
    return _finding("forgetting", "score", word, peak.mean(), last.mean())


def _restless(run: Run) -> Finding | None:
    sentence = run.trial.sentence
    if not run.errors or sentence.step == "average" or len(run.trial.seeds) < FEWEST_TO_RANK:
        return None
    (early, late), luck = _wobbles(run), run.errors.means()["luck_spread"]
    if not (luck > 1e-6 and late > 0.85 * early and 0.15 * luck < late < 1.5 * luck):
        return None
    if late < 0.7 * run.traces["wobble"].quarter("error", 4)[0]:
        return None
    word = "step" if sentence.store == "table" else "learning_rate"
    return _finding("restless-estimates", "wobble", word, late, early)


def _reruns(run: Run) -> Finding | None:
    assert run.effort
    targets, moves = run.effort.targets // len(run.trial.seeds), run.effort.different_moves
    if not moves or targets < 10 * moves:
        return None
    return _finding("reruns", "effort", "learn_from", targets, moves)


def _wobbles(run: Run) -> list[float]:
    """In the second and the last quarter of the run."""
    return [run.traces["wobble"].quarter("wobble", which)[0] for which in (2, 4)]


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
    _never_ends,
    _long_detours,
    _untried_cells,
    _too_low,
    _forgot,
    _restless,
    _reruns,
)
