"""`bellman.run`, `compare` and `why`.

In each, `level` is an id, a number, a level file, a link, or "workbench" with `world=`. Keywords
are words, `steps`, `seeds` and `seed`. `knobs` sets the world's: `knobs={"noise": 2}`. A
`sentence` sets every word at once. Bad input raises `BadInput`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING

from bellman.analysis.run import Run
from bellman.analysis.slices import finish
from bellman.arrays import NO_ACTION, Floats
from bellman.errors import BadInput, quoted
from bellman.game.attempt import Attempt, RunReport
from bellman.game.compare import Compare, CompareReport
from bellman.game.level_files import find_setup
from bellman.game.setup import Setup, typed_vary
from bellman.game.why import Why, WhyReport
from bellman.notebook import Shown, plot_charts, plot_intervals
from bellman.sentence.sentence import Sentence
from bellman.sweeps.sweep import Sweep
from bellman.tables import Block, compare_blocks, run_blocks, why_blocks
from bellman.worlds.kinds import KNOB

if TYPE_CHECKING:
    from matplotlib.figure import Figure

type LevelName = str | int | PathLike[str]
type Knobs = Mapping[str, object] | None
type Folder = str | PathLike[str] | None


@dataclass(frozen=True)
class RunResult(RunReport, Shown):
    estimates: Floats | None = field(repr=False)
    """At the end, `(seeds, states, actions)`: the mean of twins, and NaN where a state lacks an
    action. None for a network whose states are not numbered."""

    def blocks(self) -> list[Block]:
        return run_blocks(self)

    def plot(self) -> Figure:
        return plot_charts([*self.charts, *self.more_charts[:1]])


class CompareResult(CompareReport, Shown):
    def blocks(self) -> list[Block]:
        return compare_blocks(self)

    def plot(self) -> Figure:
        rows = [(" / ".join(c.settings.values()), c.estimate) for c in self.cells if c.estimate]
        return plot_intervals(self.metric_label, rows)


class WhyResult(WhyReport, Shown):
    def blocks(self) -> list[Block]:
        return why_blocks(self)

    def plot(self) -> Figure:
        rows = [(f"{change.key}={change.value}", change.effect) for change in self.changes]
        return plot_intervals(f"Change in: {self.metric_label}", rows)


def run(
    level: LevelName, sentence: Sentence | None = None, *, knobs: Knobs = None, **settings: object
) -> RunResult:
    """Runs one sentence: its verdict, metrics, traces, error split and findings."""
    attempt = Attempt(_setup(level, sentence, knobs, settings))
    return RunResult(**vars(finish(attempt.slices())), estimates=final_estimates(attempt.run))


def compare(
    level: LevelName,
    sentence: Sentence | None = None,
    *,
    vary: str | Iterable[str] | Mapping[str, Iterable[object]] = (),
    knobs: Knobs = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    out: Folder = None,
    **settings: object,
) -> CompareResult:
    """Runs every combination of up to four words on the same seeds.

    `vary` names the words, or maps each to its values. `jobs` is a number of processes (None for
    all cores), `scheduler` a Dask address, and `out` a folder that keeps finished runs.
    """
    setup = _setup(level, sentence, knobs, settings)
    if isinstance(vary, Mapping):
        setup = setup.varying((str(key), _listed(key, values)) for key, values in vary.items())
    elif texts := [vary] if isinstance(vary, str) else _listed("vary", vary):
        setup = setup.varying(typed_vary(str(text)) for text in texts)
    return CompareResult(**vars(Sweep(jobs, scheduler, out).finish([Compare(setup)])[0]))


def why(
    level: LevelName,
    sentence: Sentence | None = None,
    *,
    knobs: Knobs = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    out: Folder = None,
    **settings: object,
) -> WhyResult:
    """Changes one word at a time, and ranks the changes by their paired effect on the goal."""
    study = Why(_setup(level, sentence, knobs, settings))
    return WhyResult(**vars(Sweep(jobs, scheduler, out).finish([study])[0]))


def final_estimates(run: Run) -> Floats | None:
    world = run.trial.world
    if not world.finite and run.trial.sentence.store == "network":
        return None
    estimates = run.learner.estimates.everywhere(world.states).transpose(1, 2, 0).copy()
    estimates[estimates == NO_ACTION] = float("nan")
    return estimates


def _setup(
    level: LevelName, sentence: Sentence | None, knobs: Knobs, settings: Mapping[str, object]
) -> Setup:
    if not isinstance(sentence, Sentence | None):
        raise BadInput("sentence must be a bellman.Sentence. Words can be keywords.", "sentence")
    if not isinstance(knobs, Mapping | None):
        raise BadInput('knobs must be a dictionary, as in knobs={"noise": 2}.', "knobs")
    words = {k: v for k, v in vars(sentence).items() if k not in settings} if sentence else {}
    knobs = {KNOB + str(key).removeprefix(KNOB): value for key, value in (knobs or {}).items()}
    return find_setup(level, [*words.items(), *knobs.items(), *settings.items()])


def _listed(key: str, values: object) -> list[object]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise BadInput(f"{key} needs a list of values to compare, not {quoted(values)}.", key)
    return list(values)
