"""Small worlds in which every step can be written down, and ways to look into a learner."""

import numpy as np
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from bellman.arrays import NO_ACTION
from bellman.learning.learner import Learner
from bellman.sentence.sentence import WORDS, Sentence
from bellman.worlds.finite import FiniteWorld, Move, Place


def world_of(moves, **facts):
    """Each state has the actions that its moves name."""
    states = range(1 + max(max(move.state, move.to) for move in moves))
    actions = [sorted({move.action for move in moves if move.state == state}) for state in states]
    places = [Place(str(state), list(map(str, actions[state]))) for state in states]
    return FiniteWorld("graph", places, moves, **facts)


def corridor(rewards, **facts):
    """State k pays `rewards[k]` and leads to state k + 1. The last move ends the episode."""
    moves = [Move(k, 0, k + 1, reward, k + 1 == len(rewards)) for k, reward in enumerate(rewards)]
    return world_of(moves, **facts)


def fork(actions, **facts):
    """One move that pays nothing, then a choice among `actions` ends."""
    ends = [Move(1, action, 1, ends=True) for action in range(actions)]
    return world_of([Move(0, 0, 1), *ends], **facts)


def tangle(noise=1.0, limit=7):
    """Loops, chance, two starts, states that lack actions, ends and a time limit."""
    moves = [
        Move(0, 0, 1, 0.5, chance=0.7),
        Move(0, 0, 2, -1.0, chance=0.3),
        Move(0, 1, 0, 0.1),
        Move(1, 0, 2, 1.0),
        Move(1, 1, 0, -0.5),
        Move(1, 2, 3, 0.0, chance=0.5),
        Move(1, 2, 4, 2.0, True, chance=0.5),
        Move(2, 0, 3, -0.3),
        Move(3, 0, 4, 1.5, True),
        Move(3, 1, 1, 0.2),
    ]
    noisy = [move._replace(noise=noise) for move in moves]
    return world_of(noisy, starts=[0, 1], limit=limit, discount=0.9)


def learner_of(world, steps, seeds=1, **words):
    return Learner(Sentence(**words), world, steps, range(seeds))


def table(learner):
    """The trained estimates as a view `(twins, seeds, states, actions)`."""
    return _by_twin(learner, learner.estimates.store)


def frozen_table(learner):
    return _by_twin(learner, learner.estimates.frozen)


def _by_twin(learner, store):
    return store.weights.reshape(-1, len(learner.seeds), *store.weights.shape[1:])


def scramble(learner):
    """Gives all estimates different values, so that none ties."""
    store, frozen = learner.estimates.store, learner.estimates.frozen
    noise = np.random.default_rng(0).normal(0, 0.5, store.weights.shape)
    store.weights += noise * (store.weights != NO_ACTION)
    if frozen:
        frozen.weights[:] = store.weights


def updates_of(learner, steps):
    """Makes these steps, and returns the updates that they brought."""
    return _seen_by(learner.update_watchers, learner, steps)


def steps_of(learner, steps):
    """Makes these steps, and returns them."""
    return _seen_by(learner.step_watchers, learner, steps)


def _seen_by(watchers, learner, steps):
    seen = []
    watchers.append(seen.append)
    learner.advance(steps)
    watchers.pop()
    return seen


def examples(count):
    """The same examples at every run."""
    return settings(
        max_examples=count,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


# Every named choice, and numbers small enough to matter in a run of a few dozen steps.
_NUMBERS = {
    "width": [1, 5],
    "learning_rate": [0.01, 1],
    "start": [0, 5, -5],
    "explore": [0.3, 0, 1],
    "bonus": [0, 1],
    "memory": [5, 1, 10_000],
    "warmup": [3, 0, 20],
    "update_every": [1, 3],
    "alpha": [0.3, 1, 0],
    "rewards": [1, 2, 3, 40, (4, 1), (1, 3), (8, 4, 1)],
    "switch_at": [0.3, (0.2, 0.5)],
    "mix": [0.6, 0, 1],
    "discount": [0.5, 0, 1],
    "refresh": [4, 1, 250],
}
VALUES = {key: [*_NUMBERS.get(key, []), *word.names] for key, word in WORDS.items()}


@st.composite
def sentences(draw, **only):
    """Any sentence. The rarer words are mostly left alone, since they clash with many others."""
    often = {"switch_at": ["even"] * 6, "mix": ["off"] * 2, "discount": ["world"] * 3}
    values = {key: often.get(key, []) + values for key, values in VALUES.items()} | only
    return Sentence(**{key: draw(st.sampled_from(choices)) for key, choices in values.items()})
