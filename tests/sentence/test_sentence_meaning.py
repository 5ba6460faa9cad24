"""What a sentence means on a world: its idle words, its conflicts, its name and its equation."""

import pytest

from bellman.sentence.equation import equation_of
from bellman.sentence.idle import conflict_in, idle_words, in_effect
from bellman.sentence.methods import method_of
from bellman.sentence.sentence import Sentence
from bellman.worlds.kinds import WORLDS

DEEP = "store=network learn_from=memory scored_by=frozen"


def case(text):
    """The sentence and the facts that `world key=value…` names."""
    world, *pairs = text.split()
    return Sentence(**dict(pair.split("=") for pair in pairs)), WORLDS[world].build().facts


@pytest.mark.parametrize(
    ("text", "keys", "reason"),
    [
        ("cliff", "width learning_rate", "Only a network"),
        ("cliff", "memory warmup update_every", "Nothing is replayed"),
        ("cliff", "refresh", "No frozen copy"),
        ("cliff", "mix correct", "one real reward"),
        ("cliff", "switch_at", "never changes"),
        ("cliff step=average", "alpha", "1/N"),
        ("cliff store=network", "step alpha", "learning rate"),
        ("cliff store=network", "bonus", "a network has none"),
        ("cliff next=taken", "chosen_by", "needs no choosing"),
        ("cliff next=taken chosen_by=frozen", "refresh", "No frozen copy"),
        ("cliff next=taken rewards=4", "correct", "none strays"),
        ("cliff rewards=all", "next chosen_by scored_by refresh", "nothing is guessed"),
        ("mirage rewards=2", "next chosen_by scored_by refresh", "nothing is guessed"),
        ("mirage rewards=8,4", "switch_at", "never changes"),
        ("cliff discount=0", "next chosen_by scored_by refresh", "γ = 0"),
        ("cliff rewards=8,4 mix=0", "rewards switch_at correct", "λ = 0"),
        ("bandit", "rewards mix discount next chosen_by scored_by", "one move long"),
        ("walk rewards=4", "explore bonus next chosen_by correct", "only one action"),
    ],
)
def test_idle_words_say_why(text, keys, reason):
    idle = idle_words(*case(text))
    for key in keys.split():
        assert reason in idle[key]


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("mirage", "store start explore bonus learn_from step alpha rewards discount"),
        ("mirage", "next chosen_by scored_by"),
        ("cliff chosen_by=frozen", "refresh"),
        ("cliff rewards=500", "next chosen_by scored_by"),  # A time limit still needs a guess.
        ("mirage rewards=all mix=0.5", "next chosen_by scored_by"),
        ("mirage rewards=all correct=policy", "next chosen_by scored_by"),
        ("mirage rewards=all correct=policy next=taken", "next"),
        ("mirage rewards=8,1", "switch_at next mix correct"),
        ("walk", "scored_by"),
    ],
)
def test_words_that_matter_are_not_idle(text, keys):
    assert not set(keys.split()) & set(idle_words(*case(text)))


@pytest.mark.parametrize(
    ("text", "twins"),
    [
        ("mirage scored_by=smaller", True),
        ("mirage chosen_by=second", True),
        ("mirage scored_by=smaller rewards=4", False),
        ("mirage chosen_by=second next=taken", False),
    ],
)
def test_only_a_word_in_effect_brings_twins(text, twins):
    assert in_effect(*case(text)).has_twins == twins


@pytest.mark.parametrize(
    ("text", "key", "cause"),
    [
        ("cliff rewards=8,4,1 switch_at=0.5", "switch_at", "2 rising shares"),
        ("cliff rewards=8,4,1 switch_at=0.5,0.2", "switch_at", "2 rising shares"),
        ("cliff rewards=8,4 switch_at=0.2,0.5", "switch_at", "1 rising share of"),
        ("chain rewards=4 mix=tuned store=network", "mix", "store=network"),
        ("chain discount=tuned learn_from=memory", "discount", "learn_from=memory"),
        ("cartpole discount=tuned", "discount", "a finite one"),
        ("cartpole store=network rewards=all mix=0.5", "mix", "rewards above 32"),
        ("cartpole store=network rewards=33 correct=policy", "correct", "rewards above 32"),
    ],
)
def test_words_that_cannot_combine_are_refused_by_name(text, key, cause):
    conflict = conflict_in(*case(text))
    assert conflict.key == key
    assert key in str(conflict)
    assert cause in str(conflict)


@pytest.mark.parametrize(
    "text",
    [
        "cliff rewards=4 switch_at=0.2,0.5",
        "cartpole mix=tuned store=network",
        "mirage store=network rewards=all mix=0.5",
        "cartpole store=network rewards=32 correct=policy",
        "chain rewards=all mix=tuned discount=tuned",
    ],
)
def test_idle_and_fitting_words_raise_no_conflict(text):
    assert conflict_in(*case(text)) is None


@pytest.mark.parametrize(
    ("text", "name", "card"),
    [
        ("bandit explore=0", "Greedy", "greedy"),
        ("bandit next=taken", "ε-greedy", "epsilon-greedy"),
        ("bandit explore=0 start=5", "Optimistic starts", "optimism"),
        ("bandit bonus=1", "UCB", "ucb"),
        ("cliff", "Q-learning", "q-learning"),
        ("cliff next=taken chosen_by=second", "Sarsa", "sarsa"),
        ("cliff next=average", "Expected Sarsa", "expected-sarsa"),
        ("cliff next=worst", "Worst-case guessing", None),
        ("cliff rewards=all scored_by=second", "Monte Carlo", "monte-carlo"),
        ("mirage rewards=4 learn_from=memory", "Monte Carlo with replay", "monte-carlo"),
        ("cliff rewards=4 next=taken", "n-step Sarsa (n = 4)", "n-step"),
        ("cliff rewards=8,4,1", "n-step Q-learning (n = 8 → 4 → 1)", "n-step"),
        ("mirage scored_by=second", "Double Q-learning", "double-q"),
        ("mirage chosen_by=second", "Double Q-learning", "double-q"),
        ("mirage scored_by=smaller", "Clipped double Q-learning", "clipped-double-q"),
        (
            "mirage chosen_by=second scored_by=second",
            "Q-learning from the other twin",
            "q-learning",
        ),
        ("cliff scored_by=frozen", "Q-learning with a frozen copy", "frozen-copy"),
        ("cliff learn_from=memory", "Q-learning with replay", "replay"),
        ("cartpole store=network", "Q-learning with a network", "q-network"),
        (f"cartpole {DEEP} chosen_by=frozen", "DQN", "dqn"),
        (f"cartpole {DEEP}", "Double DQN", "double-dqn"),
        (f"cartpole {DEEP} next=taken", "Sarsa with a network, replay and a frozen copy", "sarsa"),
        ("walk", "TD(0)", "td"),
        ("walk rewards=all mix=0.8", "TD(λ)", "lambda-return"),
        ("cliff rewards=8 mix=0.8", "Peng's Q(λ)", "lambda-return"),
        ("cliff rewards=8 mix=0", "Q-learning", "q-learning"),
        ("cliff rewards=4 correct=policy", "Tree backup", "tree-backup"),
        ("cliff rewards=4 correct=policy mix=0.5", "Tree backup(λ)", "tree-backup"),
        ("chain rewards=all mix=tuned", "Meta-gradient learning of λ", "meta-gradient"),
    ],
)
def test_a_sentence_knows_its_published_name(text, name, card):
    assert method_of(*case(text)) == (name, card)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("cliff", "Q(s, a) ← Q(s, a) + 0.1 · (y − Q(s, a))"),
        ("cliff step=average", "Q(s, a) ← Q(s, a) + 1/N · (y − Q(s, a))"),
        ("cliff store=network", "θ ← θ − 0.001 · Adam ∇(y − Q(s, a))^2"),
        ("bandit", "y = r"),
        ("cliff", "y = r + γ guess"),
        ("cliff rewards=4", "y = r_1 + … + γ^3 r_4 + γ^4 guess"),
        ("mirage rewards=4", "y = r_1 + γ r_2 + … to the end"),
        ("cliff", "guess = max_a Q_live(s′, a)"),
        ("cliff next=taken", "guess = Q_live(s′, a′)"),
        ("cliff scored_by=second", "guess = Q_second(s′, argmax_a Q_live(s′, a))"),
    ],
)
def test_the_equation_follows_the_words(text, line):
    marks = {"sub": "_", "sup": "^", None: ""}
    lines = equation_of(*case(text))
    assert line in ["".join(marks[p["shift"]] + p["text"] for p in pieces) for pieces in lines]


def test_the_equation_carries_the_three_colours():
    coloured = [(p["role"], p["text"]) for line in equation_of(*case("cliff"))[:2] for p in line]
    expected = [("weight", "0.1"), ("rewards", "r"), ("guess", "guess")]
    assert [piece for piece in coloured if piece[0]] == expected
