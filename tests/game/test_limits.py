"""Too much is refused by name before anything is allocated, and real use is well inside."""

import tracemalloc
from contextlib import contextmanager
from dataclasses import replace

import pytest
from samples import DOORS, GRAPH, MAP, bench, edited, setup_of

from bellman.analysis.slices import finish
from bellman.errors import BadInput
from bellman.game import limits
from bellman.game.attempt import Attempt
from bellman.game.compare import Compare
from bellman.game.describe import describe
from bellman.game.level import workbench
from bellman.game.level_files import built_in_levels, read_level
from bellman.game.links import read_link
from bellman.game.setup import Setup
from bellman.game.verdict import settling
from bellman.game.why import Why
from bellman.worlds.kinds import WORLDS


@contextmanager
def peak_bytes():
    """Gives a function that tells the most that has been allocated at once."""
    tracemalloc.start()
    try:
        yield lambda: tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("study", [Attempt, Why, lambda s: Compare(s.varying([("start", [])]))])
@pytest.mark.parametrize(
    ("room", "world", "settings", "message"),
    [
        ("NATIVE", "mirage", "seeds=100001", "seeds can't be “100001”"),
        ("NATIVE", "mirage", "steps=1e12", "steps can't be “1e12”"),
        ("NATIVE", "mirage", "memory=1e9", "memory can't be “1e9”"),
        ("NATIVE", "bandit", "world.machines=1e9", "world.machines can't be"),
        ("NATIVE", "cartpole", "world.bins=20 seeds=100000", "MB.*fewer seeds"),
        ("NATIVE", "cliff", "learn_from=memory memory=1e6 steps=1e6 seeds=1000", "smaller memory"),
        ("NATIVE", "cartpole", "store=network width=256 seeds=10000", "MB"),
        (
            "NATIVE",
            "cliff",
            "learn_from=memory memory=9 rewards=8 mix=0.5 steps=1e7 seeds=20000",
            "hours",
        ),
        ("BROWSER", "mirage", "steps=200001", "steps can be at most 200,000 in a browser"),
        ("BROWSER", "mirage", "seeds=100000", "400 MB"),
        ("BROWSER", "cartpole", "store=network width=256 learn_from=memory seeds=30", "One step"),
        (
            "BROWSER",
            "cliff",
            "learn_from=memory memory=9 rewards=8 mix=0.5 steps=200000 seeds=1500",
            "hours",
        ),
    ],
)
def test_too_large_a_run_is_refused_at_once(room, world, settings, message, study, monkeypatch):
    monkeypatch.setattr(limits, "ROOM", getattr(limits, room))
    with peak_bytes() as peak:
        with pytest.raises(BadInput, match=message) as refusal:
            study(bench(world, settings))
        assert peak() < 2_000_000
    assert refusal.value.key


def test_the_runs_of_a_table_count_together(monkeypatch):
    monkeypatch.setattr(limits, "ROOM", limits.BROWSER)
    setup = bench("cliff", "steps=200000 seeds=1000")
    assert limits.fits([setup.trial])
    with pytest.raises(BadInput, match="hours"):
        Compare(setup.varying([("start", range(200))]))


@pytest.mark.parametrize(
    ("vary", "message"),
    [
        ({"start": range(17), "bonus": range(16)}, "272 combinations, and the limit is 256"),
        ({"start": range(10**6)}, "1,000,000 combinations"),
        (dict.fromkeys(["start", "bonus", "alpha", "explore", "mix"], (0,)), "At most 4 words"),
    ],
)
def test_too_many_cells(vary, message):
    with pytest.raises(BadInput, match=message):
        bench("mirage").varying(vary.items())


def test_too_large_a_run_can_still_be_edited():
    described = describe(bench("cartpole", "world.bins=20 seeds=100000"))
    assert described["conflict"]["key"] == "seeds"


def moves(states, actions=1, outcomes=1):
    listed = [(state, 0, 1) for state in range(1, states)]
    listed += [(0, action, 1) for action in range(1, actions)]
    listed += [(0, 0, 1 / outcomes)] * outcomes
    entries = ",\n".join(f"{{from='{s}',action='{a}',chance={c}}}" for s, a, c in listed)
    return f"{GRAPH.partition('moves')[0]}moves = [{entries}]"


def square_map(side):
    rows = "\n".join(["." * side] * side)
    return edited(MAP, "S . G\n. X #", f"S{rows[1:-1]}G")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (square_map(32), "more than 1,000 squares"),
        (moves(1001), "1 to 1,000 states"),
        (moves(1, actions=21), "at most 20 actions"),
        (moves(1000, actions=20, outcomes=20), "400,000, and the limit is 24,000"),
        (f"{DOORS}#{'é' * 100_000}", "at most 200 kB"),
    ],
    ids=["squares", "states", "actions", "their product", "bytes"],
)
def test_too_large_a_level(source, message):
    with pytest.raises(BadInput, match=message):
        setup_of(source)


@pytest.mark.parametrize("source", [square_map(31), moves(1000, 4, 6)], ids=["map", "graph"])
def test_the_largest_worlds_run(source):
    report = finish(Attempt(setup_of(source, "steps=10"), "metrics").slices())
    assert len(report.metrics["score"].per_seed) == 6


def test_too_large_a_file_is_not_read(tmp_path):
    with (file := tmp_path / "film.toml").open("wb") as opened:
        opened.truncate(50_000_000)
    with peak_bytes() as peak:
        with pytest.raises(BadInput, match=r"film\.toml: a level file can be at most 200 kB"):
            read_level(file)
        assert peak() < 1_000_000


def test_too_long_a_link():
    with pytest.raises(BadInput, match="the limit is 8,000 characters"):
        read_link("#/mirage?" + "alpha=1&" * 1000)


@pytest.mark.parametrize(
    "level", [*built_in_levels(), *map(workbench, WORLDS)], ids=lambda x: f"{x.id} {x.kind.id}"
)
def test_real_use_is_well_inside_the_limits(level):
    start = Setup.of(level)
    assert len(start.link) * 10 < limits.LINK_CHARACTERS
    assert len(level.source.encode()) * 10 < limits.FILE_BYTES
    for setup in [start, *(start.but(proof.changes) for proof in (*level.repairs, *level.decoys))]:
        assert settling(setup)
        assert limits.fits([replace(setup.trial, steps=setup.trial.steps * 4)], limits.BROWSER)


@pytest.mark.parametrize(
    ("world", "settings"),
    [
        ("mirage", "seeds=2000 steps=130 scored_by=smaller chosen_by=frozen"),
        ("cliff", "seeds=200 steps=300 world.limit=20 learn_from=memory warmup=10 rewards=4"),
        ("cartpole", "seeds=20 steps=130 world.limit=20 store=network width=64"),
    ],
)
def test_a_run_needs_no_more_memory_than_the_limits_reckon_with(world, settings):
    setup = bench(world, settings)
    with peak_bytes() as peak:
        finish(Attempt(setup).slices())
        # Blocks of random numbers and batches of tests take some megabytes whatever the run.
        assert peak() < setup.trial.bytes_needed + 15_000_000
