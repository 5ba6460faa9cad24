"""Sweeps on cores, and results kept in a folder."""

import json
import multiprocessing

import pytest
from samples import DOORS, MAP, bench, edited, setup_of

from bellman.analysis.run import measure
from bellman.analysis.slices import finish
from bellman.game.check import Check
from bellman.game.compare import Compare
from bellman.game.exports import json_text
from bellman.sweeps import sweep
from bellman.sweeps.executors import WorkerLost
from bellman.sweeps.sweep import Sweep

DOORS_TABLE = bench("mirage", "steps=100 seeds=7").varying([("scored_by", [])])
TABLES = {
    "twins": DOORS_TABLE,
    "replay": bench("cliff", "steps=80 seeds=5 world.limit=9 world.slip=0.2 warmup=9").varying(
        [("learn_from", [])]
    ),
    "network": bench("cartpole", "steps=60 seeds=5 width=4 world.limit=20").varying(
        [("store", [])]
    ),
    "own map": setup_of(MAP, "steps=50").varying([("start", [0, 5])]),
}


def swept(setup, **options):
    return json_text(Sweep(**options).finish([Compare(setup)])[0])


@pytest.fixture
def runs(monkeypatch):
    """The trials that are really run."""
    made = []
    monkeypatch.setattr(sweep, "measure", lambda trial: made.append(trial) or measure(trial))
    return made


@pytest.mark.parametrize("setup", TABLES.values(), ids=TABLES)
def test_no_number_depends_on_the_split(setup, monkeypatch):
    in_the_page = json_text(finish(Compare(setup).slices()))
    assert swept(setup, jobs=1) == in_the_page
    assert swept(setup, jobs=5) == in_the_page
    monkeypatch.setattr(sweep, "_LARGEST_PIECE", 1)
    assert swept(setup, jobs=1) == in_the_page


def test_studies_share_runs_and_follow_up(runs):
    level = setup_of(edited(DOORS, "seeds = 60", "seeds = 1")).level
    first, second = Sweep().finish([Check(level), Check(level)])
    assert first == second == finish(Check(level).slices())
    assert [len(trial.seeds) for trial in runs] == [1, 1, 1, 4, 4, 4]


def test_an_interrupted_sweep_goes_on_where_it_stopped(tmp_path, runs):
    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        swept(DOORS_TABLE, out=tmp_path / "my runs", progress=interrupt)
    runs.clear()
    resumed = swept(DOORS_TABLE, out=tmp_path / "my runs")
    assert [trial.sentence.scored_by for trial in runs] == ["smaller"]
    assert resumed == swept(DOORS_TABLE)


def test_a_sweep_that_lost_a_worker_says_so_and_goes_on(tmp_path, runs, monkeypatch):
    def lose_a_worker(done, total):
        if done == 1:
            next(p for p in multiprocessing.active_children() if p not in others).kill()

    others, short = multiprocessing.active_children(), bench("cliff", "seeds=2 world.limit=9")
    with monkeypatch.context() as unpatched, pytest.raises(WorkerLost):
        unpatched.setattr(sweep, "measure", measure)
        endless = short.varying([("steps", [10, 10**7])])
        swept(endless, jobs=2, out=tmp_path, progress=lose_a_worker)
    swept(short.varying([("steps", [10, 20])]), out=tmp_path)
    assert [trial.steps for trial in runs] == [20]


DAMAGE = {
    "cut short": lambda text: text[:50],
    "empty": lambda text: "",
    "another file": lambda text: "[1, 2]",
    "a seed lost": lambda text: _with(text, left_rate=[0.5] * 6),
    "not numbers": lambda text: _with(text, left_rate=[None] * 7),
    "a metric renamed": lambda text: text.replace("left_error", "other"),
}


def _with(text, **metrics):
    return json.dumps({"metrics": json.loads(text)["metrics"] | metrics})


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_result_is_made_again(damage, tmp_path, runs):
    table = swept(DOORS_TABLE, out=tmp_path)
    file = min(tmp_path.iterdir())
    file.write_text(damage(file.read_text()))
    runs.clear()
    assert swept(DOORS_TABLE, out=tmp_path) == table
    assert len(runs) == 1


@pytest.mark.parametrize(
    ("old", "new", "reruns"),
    [
        ("A world of its own.", "Another story.", 0),
        ("S . G", "S G .", 1),
        ("limit = 20", "limit = 21", 1),
        ("limit = 20", "limit = 20\ndiscount = 0.5", 1),
        ("seeds = 6", "seeds = 6\nseed = 1", 1),
        ("steps = 200", "steps = 201", 1),
    ],
)
def test_a_result_is_kept_only_for_the_very_same_run(old, new, reruns, tmp_path, runs):
    for source in (MAP, edited(MAP, old, new)):
        swept(setup_of(source).varying([("start", [0])]), out=tmp_path)
    assert len(runs) == 1 + reruns
