"""`bellman.train`: a sentence learns in a Gymnasium environment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from bellman.analysis.charts import MEASURES, Chart, chart_of
from bellman.analysis.findings import Finding, findings_of
from bellman.analysis.run import Run
from bellman.analysis.slices import Slices, finish
from bellman.analysis.trial import Trial
from bellman.api import Knobs, final_estimates
from bellman.arrays import Floats
from bellman.errors import BadInput
from bellman.game.attempt import Metric
from bellman.game.level import BUDGET, read_settings
from bellman.game.limits import refuse_too_large
from bellman.game.verdict import estimates_of
from bellman.learning.estimates import Estimates
from bellman.notebook import Shown, plot_charts
from bellman.sentence.idle import idle_words
from bellman.sentence.methods import method_of
from bellman.sentence.sentence import WORDS, Sentence
from bellman.sentence.word import Numbers, Word
from bellman.tables import Block, explaining_blocks, metrics_table
from bellman.worlds.gym_spaces import Senses
from bellman.worlds.gym_world import CheckedEpisodes, GymWorld, Maker
from bellman.worlds.kinds import KNOB

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STEPS, SEEDS, DISCOUNT = 20_000, 30, 0.99
_KNOBS = {
    key: Word(key, "", "", "", (), Numbers(1, most, "", whole=True))
    for key, most in {"world.limit": 10**7, "world.bins": 1000}.items()
}


@dataclass(frozen=True)
class TrainReport:
    """`bellman train --json` prints just these fields. Most are those of a `RunReport`."""

    env: str
    sentence: dict[str, object]
    idle: dict[str, str]
    method: str
    metrics: dict[str, Metric]
    errors: dict[str, float] | None
    """The error split, where the environment keeps to a table that it publishes."""
    findings: list[Finding]
    charts: list[Chart] = field(repr=False)

    def blocks(self) -> list[Block]:
        return [
            f"{self.env}: {self.method}",
            metrics_table(self.metrics),
            *explaining_blocks(self.errors, self.findings),
        ]


@dataclass(frozen=True)
class TrainResult(TrainReport, Shown):
    estimates: Floats | None = field(repr=False)
    """At the end, `(seeds, states, actions)`: the mean of twins. None for a network on a `Box`."""
    _senses: Senses = field(repr=False)
    _learned: Estimates = field(repr=False)

    def estimates_at(self, observation: Any) -> Floats:
        """The estimates for one observation, `(seeds, actions)`."""
        readings = np.array(self._senses.readings(observation), float)
        if readings.shape != (self._senses.width,):
            raise BadInput(f"An observation here has {self._senses.width} readings.", "observation")
        for_seeds = np.tile(readings, (self._learned.seeds, 1))
        states = self._senses.states_of(for_seeds, self.sentence["store"] == "network")
        return self._learned.acting(states).T

    def plot(self) -> Figure:
        return plot_charts(self.charts)


class Training:
    """One run. `pairs` are settings as people type them, laid over the sentence's words."""

    def __init__(
        self,
        env: str | Maker,
        sentence: Sentence | None,
        pairs: Iterable[tuple[str, object]],
        explain: bool = True,
    ) -> None:
        settings: dict[str, Any] = dict(read_settings(pairs, WORDS | _KNOBS | BUDGET))
        steps, seeds = settings.pop("steps", STEPS), settings.pop("seeds", SEEDS)
        first = settings.pop("seed", 0)
        knobs = {key.removeprefix(KNOB): settings.pop(key) for key in _KNOBS if key in settings}
        # An environment has no γ of its own, so a number sets the world's.
        is_number = isinstance(settings.get("discount"), float)
        self.world = world = GymWorld(
            env, settings.pop("discount") if is_number else DISCOUNT, **knobs
        )

        why_no_table = world.senses.why_no_table
        words: Mapping[str, Any] = {"store": "network" if why_no_table else "table"}
        self.sentence = Sentence(**{**(vars(sentence) if sentence else words), **settings})
        if self.sentence.store == "table" and why_no_table:
            raise BadInput(f"store=table can't work: {why_no_table}. Use store=network.", "store")
        trial = Trial(self.sentence, world, "gymnasium", steps, range(first, first + seeds))
        refuse_too_large([trial])
        self.run = Run(trial, "explained" if explain else "metrics")

    @property
    def done(self) -> float:
        return self.run.learner.done / self.run.trial.steps

    def slices(self) -> Slices[TrainReport]:
        run, facts = self.run, self.world.facts
        metrics = yield from run.slices()
        if isinstance(run.learner.episodes, CheckedEpisodes) and run.learner.episodes.strayed:
            run.errors = None
        return TrainReport(
            env=self.world.name,
            sentence=dict(vars(self.sentence)),
            idle=idle_words(self.sentence, facts),
            method=method_of(self.sentence, facts).name,
            metrics={
                key: Metric(**vars(mean), label=MEASURES[key].label, per_seed=metrics[key])
                for key, mean in estimates_of(metrics).items()
            },
            errors=run.errors.means() if run.errors else None,
            findings=findings_of(run) if run.effort else [],
            charts=[chart_of(run, id, {}) for id in ["earned"] + ["errors"] * bool(run.errors)],
        )


def train(
    env: str | Maker,
    sentence: Sentence | None = None,
    *,
    steps: int = STEPS,
    seeds: int = SEEDS,
    seed: int = 0,
    discount: float = DISCOUNT,
    knobs: Knobs = None,
    explain: bool = True,
    **words: object,
) -> TrainResult:
    """Trains a sentence in a Gymnasium environment with discrete actions, `steps` on each seed.

    `env` is an id, or a function that makes one new environment at each call. `discount` is the
    world's γ. `knobs` may set `limit`, the most moves in an episode, and `bins`, the ranges that a
    table cuts each reading of a `Box` into. Without `explain` there is no error split and there are
    no findings, which is quicker. Bad input raises `BadInput`.
    """
    if not isinstance(sentence, Sentence | None):
        raise BadInput(
            "sentence must be a bellman.Sentence. Words can be keywords too.", "sentence"
        )
    words |= {"steps": steps, "seeds": seeds, "seed": seed, "discount": discount}
    words |= {KNOB + key.removeprefix(KNOB): value for key, value in (knobs or {}).items()}
    training = Training(env, sentence, words.items(), explain)
    return TrainResult(
        **vars(finish(training.slices())),
        estimates=final_estimates(training.run),
        _senses=training.world.senses,
        _learned=training.run.learner.estimates,
    )
