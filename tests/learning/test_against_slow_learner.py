"""The lockstep engine makes the same moves, and learns the same numbers, as the slow learner."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from slow_learner import SlowLearner, SlowNetwork, SlowTable
from toys import examples, scramble, sentences, steps_of, table, tangle

from bellman.learning.learner import Learner
from bellman.sentence.idle import conflict_in
from bellman.sentence.sentence import Sentence
from bellman.worlds.kinds import WORLDS

SEEDS = range(5, 8)
TANGLE = tangle()
POLE = WORLDS["cartpole"].build({"world.limit": 15, "world.bins": 3, "world.noise": 0.1})
REPLAY = "learn_from=memory memory=20 warmup=10"


def slow_stores(learner):
    """Copies of the engine's estimates, as a list of twins for each seed."""
    sentence, store, seeds = learner.sentence, learner.estimates.store, len(learner.seeds)
    if sentence.store == "table":
        members = [SlowTable(sentence, values.T) for twin in table(learner) for values in twin]
    else:
        layers = store.layers(store.weights)
        members = [SlowNetwork(sentence, list(own)) for own in zip(*layers, strict=True)]
    return [members[seed::seeds] for seed in range(seeds)]


def numbers_in(twins):
    parts = [part for twin in twins for part in getattr(twin, "layers", None) or twin.values]
    return np.concatenate([part.ravel() for part in parts])


def assert_agree(sentence, world, steps):
    learner = Learner(sentence, world, steps, SEEDS)
    scramble(learner)
    before = slow_stores(learner)
    actions = np.array([step.action for step in steps_of(learner, steps)]).T
    for seed, twins, made, after in zip(SEEDS, before, actions, slow_stores(learner), strict=True):
        slow = SlowLearner(learner.sentence, world, steps, seed, twins)
        slow.run()
        assert made.tolist() == slow.actions
        np.testing.assert_allclose(numbers_in(after), numbers_in(twins), rtol=1e-7, atol=1e-7)


def sentence_from(text):
    return Sentence(**dict(pair.split("=") for pair in f"explore=0.4 alpha=0.3 {text}".split()))


@pytest.mark.parametrize(
    "words",
    [
        "",
        "explore=fading next=average",
        "explore=0 bonus=1",
        "next=taken",
        "next=taken bonus=1 rewards=3",
        "next=worst",
        "step=average discount=0.5",
        "rewards=3",
        "rewards=5 step=average",
        "rewards=all",
        "rewards=40",
        "rewards=5,2,1",
        "rewards=1,4 switch_at=0.3",
        "scored_by=second",
        "scored_by=smaller rewards=2",
        "chosen_by=second next=average",
        "chosen_by=frozen refresh=7",
        "chosen_by=second scored_by=frozen refresh=5 rewards=3",
        "rewards=4 mix=0.6",
        "rewards=all mix=0.6",
        "rewards=4 mix=0.6 next=taken scored_by=second",
        "rewards=4 correct=policy",
        "rewards=all correct=policy next=average mix=0.8 scored_by=frozen refresh=9",
        REPLAY,
        f"{REPLAY} warmup=500 update_every=3 step=average",
        f"{REPLAY} rewards=3 next=taken",
        f"{REPLAY} rewards=all",
        f"{REPLAY} rewards=4,1 scored_by=smaller chosen_by=frozen refresh=6",
        f"{REPLAY} rewards=3 correct=policy mix=0.5 update_every=2",
    ],
)
def test_tables(words):
    """The run is long enough for the history to drop old steps twice."""
    assert_agree(sentence_from(words), TANGLE, 180)


@pytest.mark.parametrize("world", [TANGLE, POLE], ids=["one-hot", "sensors"])
@pytest.mark.parametrize(
    "words",
    [
        "",
        "next=taken rewards=3",
        "rewards=all",
        "scored_by=smaller rewards=3 correct=policy next=average",
        f"{REPLAY} update_every=4 scored_by=frozen refresh=3",
        f"{REPLAY} update_every=4 scored_by=second rewards=3 mix=0.5",
    ],
)
def test_networks(words, world):
    assert_agree(sentence_from(f"store=network width=5 learning_rate=0.01 {words}"), world, 50)


@pytest.mark.parametrize("words", ["rewards=4", "rewards=all", "rewards=2 mix=0.5"])
def test_a_run_of_one_step_finishes_no_long_move(words):
    assert_agree(sentence_from(words), TANGLE, 1)


@examples(60)
@given(
    sentences(store=["table"], mix=["off", 0.6, 0, 1], discount=["world", 0.5, 0, 1]),
    st.sampled_from([TANGLE, tangle(limit=1), WORLDS["mirage"].build(), WORLDS["chain"].build()]),
)
def test_any_sentence_with_a_table(sentence, world):
    assume(not conflict_in(sentence, world.facts))
    assert_agree(sentence, world, 40)
