"""Each finding, on a run where it is true and on a look-alike where it is not."""

import pytest
from samples import bench

import bellman
from bellman.analysis.findings import findings_of
from bellman.analysis.run import Run
from bellman.analysis.slices import finish
from bellman.game.codex import CARDS
from bellman.sentence.sentence import WORDS

NET = "store=network width=16 learning_rate=0.01 steps=1500"
TWINS = "scored_by=second step=average seeds=60"
CHANGE = "rewards=all explore=0.5 world.change_at=450 seeds=60"
FROZEN = "chosen_by=frozen scored_by=frozen seeds=8 steps=4000"
REPLAY = "rewards=all learn_from=memory warmup=10 seeds=20"
CASES = [
    ("late-start", "mirage", "learn_from=memory seeds=20", "warmup=20"),
    ("selection-bias", "mirage", "seeds=100", "scored_by=second"),
    # Left is taken as often, but out of hope.
    ("selection-bias", "mirage", "seeds=100", "start=5 world.machines=1"),
    ("shared-errors", "mirage", f"{TWINS} learn_from=memory warmup=10", "learn_from=latest"),
    ("too-low", "mirage", "world.mean=0.2 scored_by=smaller", "scored_by=live"),
    ("exploding-values", "cartpole", f"{NET} seeds=4", "rewards=all"),
    ("stale-copy", "cliff", f"{FROZEN} refresh=800", "refresh=20"),
    ("lock-in", "bandit", "explore=0 seeds=100", "explore=0.5"),
    ("never-ends", "cliff", "rewards=all seeds=8 steps=3000", "rewards=1"),
    ("restless-estimates", "mirage", "rewards=all explore=1 seeds=60", "step=average"),
    ("slow-to-follow", "mirage", f"{CHANGE} step=average", "step=share"),
    ("slow-to-follow", "bandit", "world.drift=0.1 seeds=60", "step=share"),
    # Sarsa's targets hold as much exploration, but they are not long.
    ("long-detours", "cliff", "rewards=4 explore=0.5 seeds=8 steps=2000", "rewards=1 next=taken"),
    ("reruns", "mirage", REPLAY, "update_every=32"),
    ("untried-cells", "cartpole", "world.bins=12 world.noise=0.1 steps=2000", "world.bins=3"),
    # A learner that never learned has a low last quarter too.
    ("forgetting", "cliff", "rewards=1;200 switch_at=0.7 seeds=12 steps=5000", "alpha=0"),
]


def found(setup):
    run = Run(setup.trial)
    finish(run.slices())
    findings = findings_of(run, most=99)
    for finding in findings:
        assert finding.chart in run.traces
        assert finding.word in WORDS
        assert finding.id in CARDS
    return [finding.id for finding in findings]


@pytest.mark.parametrize(("id", "world", "true_of", "but_not_with"), CASES)
def test_a_finding_and_its_look_alike(id, world, true_of, but_not_with):
    setup = bench(world, true_of)
    assert id in found(setup)
    assert id not in found(setup.typed(pair.split("=") for pair in but_not_with.split()))


def test_on_cartpole_the_time_limit_is_no_failure():
    assert "never-ends" not in found(bench("cartpole", "world.limit=5 steps=200"))


def test_a_late_start_is_not_taken_for_selection_bias():
    words = {"rewards": 4, "start": 5, "explore": 0, "step": "average", "memory": 1000}
    result = bellman.run("mirage", learn_from="memory", **words)
    assert result.findings[0].id == "late-start"
    assert result.findings[0].text.startswith("No update was made until step 500 of 600.")
    assert "selection-bias" not in [finding.id for finding in result.findings]
    assert {"next", "chosen_by", "scored_by"} <= set(result.idle)
