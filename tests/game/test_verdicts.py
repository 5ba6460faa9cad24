"""Verdicts, predictions, repairs and replies."""

import numpy as np
import pytest
from samples import DOORS, bench, edited, setup_of

from bellman.analysis.slices import finish
from bellman.analysis.statistics import Estimate, estimate
from bellman.game import verdict
from bellman.game.attempt import Attempt
from bellman.game.level import Goal

ALSO = edited(
    DOORS, "at_most = 0.3", "at_most = 0.3\nalso = [{ metric = 'left_error', at_most = 1 }]"
)
AMOUNTS = f"""{DOORS}
[[repairs]]
words = {{ alpha = 0.01 }}

[[repairs]]
words = {{ alpha = 0.01, scored_by = "second" }}

[[decoys]]
words = {{ alpha = 0.5 }}
reply = "Too jumpy."
"""


def between(low, high):
    return Estimate((low + high) / 2, (high - low) / 4, low, high, "some")


def played(source, settings=""):
    return finish(Attempt(setup_of(source, settings)).slices())


@pytest.mark.parametrize(
    ("low", "high", "at_least", "at_most"),
    [
        (6, 7, "pass", "fail"),
        (3, 4, "fail", "pass"),
        (4.9, 9, "unsure", "unsure"),
        (5, 6, "pass", "unsure"),
        (5, 5, "pass", "pass"),
    ],
)
def test_the_whole_interval_decides(low, high, at_least, at_most):
    assert verdict.against(Goal("score", True, 5), between(low, high)) == at_least
    assert verdict.against(Goal("score", False, 5), between(low, high)) == at_most


def test_one_seed_decides_nothing():
    assert verdict.against(Goal("score", True, 5), estimate(np.array([99.0]))) == "unsure"


@pytest.mark.parametrize(
    ("rate", "error", "expected", "ending"),
    [
        ((0.1, 0.2), (0, 0.5), "pass", "meets the goal of at most 30%."),
        ((0.1, 0.2), (2, 3), "fail", "misses the goal of at most 1."),
        ((0.1, 0.2), (0.5, 3), "unsure", "too close to the goal of at most 1 to call."),
        ((0.2, 0.4), (2, 3), "fail", "misses the goal of at most 1."),
        ((0.4, 0.5), (2, 3), "fail", "misses the goal of at most 30%."),
    ],
)
def test_every_goal_must_be_met_and_the_summary_names_the_one_that_decides(
    rate, error, expected, ending
):
    results = {"left_rate": between(*rate), "left_error": between(*error)}
    outcome, summary = verdict.verdict_on(setup_of(ALSO), results)
    assert outcome == expected
    assert summary.endswith(ending)


def test_the_start_fails_and_answers_the_prediction():
    report = played(DOORS)
    assert (report.verdict, report.repair, report.settle_seeds) == ("fail", None, None)
    assert report.prediction.option == 1
    assert report.metrics["left_rate"].text in report.prediction.text


def test_a_listed_repair_passes_and_says_its_cost():
    report = played(DOORS, "scored_by=second")
    assert (report.verdict, report.repair) == ("pass", "scored_by=second")
    assert (report.reply, report.prediction) == ("Half the updates.", None)


def test_an_unlisted_repair_passes_too():
    report = played(DOORS, "scored_by=smaller")
    assert (report.verdict, report.repair, report.card) == ("pass", None, "clipped-double-q")
    assert report.reply


def test_seeds_of_note_follow_the_goal():
    report = played(DOORS, "seed=100 seeds=9")
    rates = report.metrics["left_rate"].per_seed
    noted = [rates[report.seeds_of_note[name] - 100] for name in ("best", "typical", "worst")]
    assert noted == [rates.min(), np.median(rates), rates.max()]


def test_an_unsure_verdict_is_offered_one_larger_run():
    mean = played(DOORS).metrics["left_rate"].mean
    report = played(close := edited(DOORS, "at_most = 0.3", f"at_most = {mean}"))
    assert (report.verdict, report.settle_seeds) == ("unsure", 240)
    assert verdict.settling(setup_of(close, "seeds=100")).count("seeds") == 240
    assert verdict.settling(setup_of(close, "seeds=240")) is None


def test_no_larger_run_is_offered_that_the_page_would_refuse():
    assert verdict.settling(setup_of(edited(DOORS, "seeds = 60", "seeds = 5000"))) is None


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ("explore=0", "keeps explore at 0.1"),
        ("world.noise=0", "keeps world.noise at 1"),
        ("steps=301", "keeps steps at 300"),
        ("seeds=59", "needs at least 60 seeds"),
        ("seed=1", "keeps seed at 0"),
    ],
)
def test_a_run_outside_the_rules_is_free(settings, reason):
    report = played(DOORS, f"scored_by=second {settings}")
    assert (report.verdict, report.free) == ("free", [f"This level {reason}."])
    assert report.repair is report.prediction is report.reply is None


@pytest.mark.parametrize("settings", ["seeds=61", "warmup=7", "world.changed_mean=3"])
def test_more_seeds_and_idle_settings_are_within_the_rules(settings):
    report = played(DOORS, settings)
    assert (report.verdict, report.prediction.option) == ("fail", 1)


def test_the_workbench_has_no_verdict():
    report = finish(Attempt(bench("mirage", "steps=20 seeds=3")).slices())
    assert (report.verdict, report.free) == ("free", [])


@pytest.mark.parametrize(
    ("settings", "repair"),
    [
        ("alpha=0.02", "alpha=0.01"),
        ("alpha=0.2", None),
        ("scored_by=second next=average", "scored_by=second"),
        ("scored_by=second alpha=0.05", "alpha=0.01 scored_by=second"),
    ],
)
def test_a_sentence_counts_as_the_closest_repair_that_it_holds(settings, repair):
    made = verdict.repair_made(setup_of(AMOUNTS, settings))
    assert (made and made.id) == repair


@pytest.mark.parametrize(
    ("settings", "reply"),
    [
        ("chosen_by=second scored_by=second", "The same mistake twice."),
        ("chosen_by=second scored_by=second seeds=240", "The same mistake twice."),
        ("chosen_by=second scored_by=second refresh=5", "The same mistake twice."),
        ("alpha=0.9", "Too jumpy."),
        ("alpha=0.09", "You are changing the right word. Try another amount."),
        ("refresh=5", "That change made no difference. No frozen copy is in use."),
        (
            "scored_by=second next=taken",
            "One of your changes helps, but another may get in its way. Try undoing “Next action”.",
        ),
        ("next=taken", None),
        ("", None),
    ],
)
def test_a_miss_gets_a_reply_to_that_very_sentence(settings, reply):
    assert verdict.reply_to_miss(setup_of(AMOUNTS, settings)) == reply
