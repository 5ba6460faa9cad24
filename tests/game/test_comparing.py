"""“Try every combination”, “Why?” and the race."""

import csv
import io
import json

import numpy as np
import pytest
from samples import DOORS, RACE, bench, edited, setup_of

from bellman.analysis.run import measure
from bellman.analysis.slices import finish
from bellman.errors import BadInput
from bellman.game.compare import Compare, kept_from
from bellman.game.exports import charts_csv, json_text
from bellman.game.level_files import find_setup
from bellman.game.race import Race
from bellman.game.why import Why

SMALL = bench("mirage", "steps=100 seeds=8")
LATE_START = "rewards=4 start=5 explore=0 step=average learn_from=memory memory=1000 seeds=40"


def table_of(setup, **vary):
    return finish(Compare(setup.varying(vary.items())).slices())


def report_on(study, metrics):
    """What a study makes of these made-up results, one array a run."""
    for trial, per_seed in zip(study.needs, metrics, strict=True):
        study.results[trial] = {study.needs[trial].metric: per_seed}
    return study.report()


def test_rows_choose_and_columns_score():
    table = table_of(SMALL, chosen_by=["live", "frozen"], scored_by=["live", "second"])
    names = [" ".join(cell.settings.values()) for cell in table.cells]
    assert names == ["live live", "live second", "frozen live", "frozen second"]
    assert table.cells[1].method == "Double Q-learning"
    for cell in table.cells:
        assert list(cell.per_seed) == list(measure(find_setup(cell.link).trial)["left_rate"])


def test_cells_that_differ_only_in_idle_words_run_once():
    study = Compare(SMALL.varying([("scored_by", ["live", "frozen"]), ("refresh", [5, 50])]))
    assert len(study.needs) == 3
    cells = finish(study.slices()).cells
    assert [cell.same_as for cell in cells] == [None, 0, None, None]
    assert (cells[1].estimate, cells[1].standing) == (cells[0].estimate, cells[0].standing)


def test_a_table_of_one_run_has_no_winner():
    table = table_of(SMALL, refresh=[])
    assert table.winner is None
    assert "All cells are the same run" in table.summary


def test_a_clear_winner_follows_the_goal():
    table = table_of(setup_of(DOORS), scored_by=["live", "second"])
    assert [cell.standing for cell in table.cells] == ["behind", "best"]
    assert (table.winner, table.more_seeds) == (1, None)
    assert "“scored by a second estimate” beats every other" in table.summary


def test_a_cell_whose_words_conflict_is_left_out():
    table = table_of(SMALL.typed([("rewards", 2)]), mix=["off", "tuned"], store=[])
    assert [bool(cell.conflict) for cell in table.cells] == [False, False, False, True]
    assert [cell.estimate is None for cell in table.cells] == [False, False, False, True]
    with pytest.raises(BadInput, match="can't combine"):
        table_of(SMALL.typed([("rewards", 2), ("store", "network")]), mix=["tuned"])


def test_kept_seeds_are_not_run_again_and_give_the_same_table():
    earlier = SMALL.varying([("scored_by", ["live", "second"])])
    table = json.loads(json_text(finish(Compare(earlier).slices())))
    larger = SMALL.but({"seeds": 32}).varying([("scored_by", ["second", "smaller"])])
    study = Compare(larger, kept_from(earlier, table, larger))
    assert [trial.seeds for trial in study.needs] == [range(8, 32), range(32)]
    assert json_text(finish(study.slices())) == json_text(finish(Compare(larger).slices()))


@pytest.mark.parametrize("change", [{"seed": 3}, {"steps": 101}, {"world.noise": 2.0}])
def test_seeds_of_another_run_are_not_kept(change):
    earlier = SMALL.varying([("scored_by", ["live", "second"])])
    table, other = json.loads(json_text(finish(Compare(earlier).slices()))), earlier.but(change)
    study = Compare(other, kept_from(earlier, table, other))
    assert [len(trial.seeds) for trial in study.needs] == [8, 8]


def test_a_stopped_table_ranks_nothing_and_goes_on():
    setup = SMALL.varying([("scored_by", ["live", "second", "smaller"])])
    slices = (stopped := Compare(setup)).slices()
    while not stopped.results:
        next(slices)
    table = json.loads(json_text(stopped.report()))
    assert table["summary"] == "1 of 3 runs have ended."
    assert {cell["standing"] for cell in table["cells"]} == {None}
    assert len(Compare(setup, kept_from(setup, table, setup)).needs) == 2


def test_in_csv_numbers_stay_numbers():
    table = table_of(SMALL, start=[-5, 0], rewards=["8,4,1"])
    first, _ = csv.DictReader(io.StringIO(table.csv))
    assert (float(first["start"]), first["rewards"]) == (-5, "8,4,1")
    assert float(first["mean"]) == table.cells[0].estimate.mean


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", ' ="a,b"\n'])
def test_in_csv_text_stays_text(name):
    series = {"label": "Score", "mean": [-2.5], "low": None, "high": None}
    chart = {"title": "Test", "x_label": "Step", "x": [1], "series": [series]}
    (row,) = csv.DictReader(io.StringIO(charts_csv([{"name": name, "charts": [chart]}])))
    assert (row["run"], row["mean"], row["low"]) == (f"'{name}", "-2.5", "")


NOISE = {
    "normal": lambda random, shape: random.normal(size=shape),
    "skewed": lambda random, shape: random.lognormal(0, 1.5, shape),
    "coin": lambda random, shape: (random.random(shape) < 0.5) * 1.0,
    "rare disaster": lambda random, shape: np.where(random.random(shape) < 0.15, -200.0, -13.0),
}


@pytest.mark.parametrize("noise", NOISE.values(), ids=NOISE)
@pytest.mark.parametrize(("cells", "seeds"), [(2, 6), (2, 12), (2, 100), (4, 8), (12, 30)])
def test_equal_cells_are_told_apart_at_most_one_time_in_twenty(cells, seeds, noise):
    """Any cell marked `behind` is a false claim here, and a winner needs several."""
    setup = SMALL.but({"seeds": seeds}).varying([("start", range(cells))])
    study, random, tries = Compare(setup), np.random.default_rng(0), 1200 // cells
    claims = 0
    for _ in range(tries):
        table = report_on(study, noise(random, (cells, seeds)) + random.normal(size=seeds).round())
        claims += any(cell.standing == "behind" for cell in table.cells)
    assert claims / tries < 0.05 + 3 * (0.05 * 0.95 / tries) ** 0.5


def test_three_seeds_never_rank():
    study = Compare(SMALL.but({"seeds": 3}).varying([("start", [0, 1])]))
    table = report_on(study, [np.zeros(3), np.ones(3)])
    assert [cell.standing for cell in table.cells] == ["best", "tied"]
    assert (table.winner, table.more_seeds) == (None, 12)


def test_why_finds_the_late_start_and_not_the_guess():
    report = finish(Why(bench("mirage", LATE_START)).slices())
    assert report.changes[0].key in ("learn_from", "warmup")
    assert report.changes[0].direction == "better"
    assert {"next", "chosen_by", "scored_by"} <= report.idle.keys()
    assert not report.idle.keys() & {change.key for change in report.changes}


def test_why_tries_only_open_words_and_pairs_the_seeds():
    setup = setup_of(DOORS)
    report = finish(Why(setup).slices())
    assert {change.key for change in report.changes} == {"next", "chosen_by", "scored_by", "alpha"}
    effects = [change.effect.mean for change in report.changes]
    assert effects == sorted(effects)
    (second,) = (c for c in report.changes if (c.key, c.value) == ("scored_by", "second"))
    after, before = (
        measure(s.trial)["left_rate"] for s in (setup.but({"scored_by": "second"}), setup)
    )
    assert second.effect.se == pytest.approx((after - before).std(ddof=1) / 60**0.5)


def test_why_claims_nothing_on_three_seeds():
    report = finish(Why(SMALL.but({"seeds": 3})).slices())
    assert {change.direction for change in report.changes} == {"unclear"}


@pytest.mark.parametrize(
    ("live", "frozen", "right"),
    [(1, 1, "ahead"), (1, 0, "unclear"), (0, 0, "unclear"), (1, -1, "behind"), (0, -1, "behind")],
)
def test_only_the_right_reading_wins_a_race(live, frozen, right):
    """Less Left is better, so a rival with more of it is beaten."""
    wobble = np.resize([0.1, -0.1], 40)
    report = report_on(
        Race(setup_of(RACE, "scored_by=second")), [0 * wobble, wobble + live, wobble + frozen]
    )
    assert [reading.id for reading in report.readings if reading.verdict == "pass"] == [right]
    assert [gap.effect.mean for gap in report.gaps] == pytest.approx([-live, -frozen])


def test_a_real_race():
    report = finish(Race(setup_of(RACE, "scored_by=smaller")).slices())
    assert report.right == "ahead"
    assert [gap.rival for gap in report.gaps] == ["live", "frozen"]


def test_a_race_outside_the_rules_cannot_be_won():
    report = finish(Race(setup_of(RACE, "seeds=8")).slices())
    assert {reading.verdict for reading in report.readings} == {"free"}


def test_a_sentence_does_not_race_itself():
    report = finish(Race(setup_of(edited(RACE, ', "frozen"', ""))).slices())
    assert (report.gaps, report.right) == ([], "unclear")
