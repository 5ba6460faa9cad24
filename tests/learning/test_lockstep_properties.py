"""What holds for every sentence on every world."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from toys import VALUES, examples, learner_of, sentences, steps_of, tangle

from bellman.errors import BadInput
from bellman.learning import learner as loop
from bellman.learning.learner import Learner
from bellman.sentence.equation import equation_of
from bellman.sentence.idle import conflict_in, idle_words
from bellman.sentence.methods import method_of
from bellman.sentence.sentence import Sentence
from bellman.worlds.kinds import WORLDS

STEPS = 36
KNOBS = {
    "bandit": {"world.machines": 12, "world.drift": 0.1},
    "cliff": {"world.limit": 9, "world.slip": 0.2},
    "mirage": {"world.change_at": 10},
    "cartpole": {"world.limit": 14, "world.noise": 0.1},
    "walk": {"world.states": 5},
}
BUILT = {"tangle": tangle()} | {id: kind.build(KNOBS.get(id)) for id, kind in WORLDS.items()}
worlds = st.sampled_from(list(BUILT)).map(BUILT.get)


def bits(sentence, world, seeds=range(3), slices=(STEPS,)):
    """For each seed, all that it did and learned."""
    learner = Learner(sentence, world, STEPS, seeds)
    made = [step for steps in slices for step in steps_of(learner, steps)]
    store = learner.estimates.store
    members = store.weights
    return [
        (
            [(step.action[i], step.reward[i]) for step in made],
            members[i :: len(seeds)].tobytes(),
            [tuner.values[i].tobytes() for tuner in learner.aim.tuners.values()],
        )
        for i in range(len(seeds))
    ]


@examples(300)
@given(sentences(), worlds)
def test_any_sentence_runs_or_is_refused_by_name(sentence, world):
    assert method_of(sentence, world.facts).name
    assert all(equation_of(sentence, world.facts))
    try:
        learner = Learner(sentence, world, STEPS, range(2))
    except BadInput as refusal:
        assert refusal.key in str(refusal)
        assert refusal.key not in idle_words(sentence, world.facts)
        return
    made = steps_of(learner, STEPS)
    assert np.isfinite(learner.estimates.store.weights).all()
    assert world.legal is None or all(world.legal[step.action, step.state].all() for step in made)


@examples(120)
@given(sentences(), worlds, st.data())
def test_an_idle_word_changes_no_bit(sentence, world, data):
    assume(not conflict_in(sentence, world.facts))
    expected = bits(sentence, world)
    for key in data.draw(st.permutations(list(idle_words(sentence, world.facts))))[:3]:
        changed = replace(sentence, **{key: data.draw(st.sampled_from(VALUES[key]))})
        assert bits(changed, world) == expected, key


def test_an_idle_correction_does_not_wake_an_idle_next_action():
    sarsa = Sentence(rewards="all", next="taken", learn_from="memory", warmup=3)
    assert "correct" in idle_words(sarsa, tangle().facts)
    assert bits(replace(sarsa, correct="policy"), tangle()) == bits(sarsa, tangle())


@examples(120)
@given(sentences(), worlds, st.integers(0, 2**40), st.integers(1, 4))
def test_a_seed_ignores_its_neighbours_and_the_split(sentence, world, first, cut):
    assume(not conflict_in(sentence, world.facts))
    seeds = range(first, first + 5)
    apart = bits(sentence, world, seeds[:cut]) + bits(sentence, world, seeds[cut:])
    assert apart == bits(sentence, world, seeds)


@examples(50)
@given(sentences(), worlds, st.lists(st.integers(0, 12), max_size=5))
def test_slices_change_nothing(sentence, world, slices):
    assume(not conflict_in(sentence, world.facts))
    assert bits(sentence, world, slices=[*slices, STEPS]) == bits(sentence, world)


@pytest.mark.parametrize("words", [{}, {"mix": 0.5, "chosen_by": "second"}, {"mix": "tuned"}])
def test_a_huge_update_is_cut_into_batches_that_change_nothing(words, monkeypatch):
    sentence = Sentence(rewards="all", **words)
    whole = bits(sentence, tangle(), range(9))
    monkeypatch.setattr(loop, "_MOST_STEPS_AT_ONCE", 4)
    assert bits(sentence, tangle(), range(9)) == whole


def test_different_seeds_do_different_things():
    assert len({learned for _, learned, _ in bits(Sentence(), tangle(), range(20))}) == 20


def test_a_run_stops_at_its_last_step():
    learner = learner_of(tangle(), 10, rewards=3)
    assert len(steps_of(learner, 100)) == learner.done == 10
