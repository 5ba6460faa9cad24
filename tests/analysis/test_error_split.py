import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx
from samples import GRAPH, MAP, bench, seeded, setup_of

from bellman.analysis.run import Run, measure
from bellman.analysis.slices import finish
from bellman.analysis.split import PARTS
from bellman.analysis.truth import true_values
from bellman.sentence.sentence import WORDS

WORLDS = [
    bench("bandit", "world.drift=0.1"),
    bench("bandit"),
    bench("mirage", "world.change_at=30"),
    bench("cliff", "world.limit=9 world.slip=0.2"),
    bench("walk", "world.states=5 world.limit=12"),
    bench("chain"),
    setup_of(MAP),
    setup_of(GRAPH),
]
CHOICES = {key: word.usual for key, word in WORDS.items()} | {
    "width": [4],
    "memory": [7, 1000],
    "warmup": [5],
    "refresh": [1, 7],
    "rewards": [1, 2, 4, "all", (4, 2, 1)],
}
sentences = st.fixed_dictionaries(
    {}, optional={key: st.sampled_from(values) for key, values in CHOICES.items()}
)


def explained(setup):
    run = Run(setup.trial)
    finish(run.slices())
    return run


def errors(world, words=""):
    return explained(bench(world, words)).errors.means()


@seeded(150)
@given(st.sampled_from(WORLDS), sentences)
def test_the_parts_sum_to_the_total_and_watching_changes_no_metric(world, words):
    setup = world.but({"warmup": 5, "width": 4, **words, "steps": 60, "seeds": 3})
    assume(not setup.conflict)
    run = explained(setup)
    means = run.errors.means()
    assert sum(means[part] for part in PARTS) == approx(means["total"], abs=1e-8)
    alone = measure(setup.but({"seed": 1, "seeds": 1}).trial)
    assert {key: values[1] for key, values in run.metrics.items()} == {
        key: values[0] for key, values in alone.items()
    }


@pytest.mark.parametrize(
    "words", ["rewards=1", "rewards=3 learn_from=memory warmup=5", "rewards=all"]
)
def test_each_part_is_what_its_definition_says(words):
    """Target by target, the slow way. With one seed, selection and guess can't be parted."""
    setup = bench("cliff", f"{words} world.slip=0.2 world.limit=9 steps=90 seeds=1 next=taken")
    run = Run(setup.but({"scored_by": "frozen", "refresh": 9}).trial)
    learner, (q, v, *_) = run.learner, true_values(setup.world)
    parts = []

    def by_hand(update):
        window, moves = learner.window(update.moves), update.moves
        live = learner.estimates.everywhere(48)[:, 0]
        for i, length in enumerate(window.length):
            s, a, r, then, ended = (column[:length, i] for column in window[:5])
            part = {"luck": (r + v[then] * ~ended - q[a, s]).sum(), "stale": 0}
            part |= {"detour": (q[a, s] - v[s])[1:].sum(), "rest": -v[then[-1]] * ~ended[-1]}
            if moves.reach[i]:
                cell = moves.taken[i], then[-1]
                part["detour"] += q[cell] - v[then[-1]]
                part["stale"] = update.guess.scorer[moves.taken[i], i] - live[cell]
                part["rest"] = live[cell] - q[cell]
            parts.append(part | {"total": update.targets[i] - q[a[0], s[0]]})

    learner.update_watchers.append(by_hand)
    finish(run.slices())
    means = run.errors.means()
    means["rest"] = means["selection"] + means["guess"]
    for key in parts[0]:
        assert means[key] == approx(np.mean([part[key] for part in parts]), abs=1e-9), key
    assert means["luck_spread"] == approx(np.std([part["luck"] for part in parts]))


def test_selection_is_positive_for_q_learning_and_gone_for_double_q():
    assert errors("mirage")["selection"] == approx(0.041, abs=0.004)
    assert errors("mirage", "scored_by=second")["selection"] == approx(0, abs=0.003)


def test_selection_is_back_for_twins_that_share_a_memory():
    words = "scored_by=second step=average learn_from=memory warmup=10 seeds=100"
    assert errors("mirage", words)["selection"] == approx(0.18, abs=0.03)


def test_a_correction_takes_the_detour_out_of_long_targets():
    words = "rewards=4 explore=0.5 steps=2500 seeds=6"
    assert (
        errors("cliff", words)["detour"]
        < -5
        < -3
        < errors("cliff", f"{words} correct=policy")["detour"]
    )


def test_true_values():
    assert true_values(bench("cliff").world).v[36] == -13
    assert true_values(bench("mirage").world).q[:2, 0] == approx([-0.1, 0])
    assert true_values(bench("walk").world).v[1:-1] == approx(np.arange(-9, 10) / 10, abs=1e-8)


def test_cartpole_has_predictions_and_drift_in_place_of_a_split():
    def run(words):
        return explained(bench("cartpole", f"steps=400 seeds=4 chosen_by=frozen {words}"))

    frozen, live = run("scored_by=frozen refresh=1000"), run("scored_by=live")
    assert frozen.errors is None
    assert (
        max(frozen.traces["drift"].series["drift"])
        == 0
        < min(live.traces["drift"].series["drift"][:5])
    )
    scores, earned = live.traces["score"].series["score"], live.traces["predicted"].series["earned"]
    assert (0.3 * np.array(scores) < earned).all()
    assert (np.array(earned) < scores).all()
