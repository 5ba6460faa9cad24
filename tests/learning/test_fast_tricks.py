"""Each fast trick against the obvious slow way."""

import numpy as np
import pytest
from pytest import approx
from slow_learner import SlowTable
from toys import learner_of, table, tangle, updates_of

from bellman.arrays import NO_ACTION, total
from bellman.learning.acting import epsilon_greedy, epsilon_greedy_chances, one_of, worst
from bellman.learning.store import Owners
from bellman.learning.table import later_repeats
from bellman.learning.targets import at_actions


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.mark.parametrize("actions", [1, 2, 8, 9, 10, 11, 100])
def test_one_of_picks_the_nth_marked_action(actions, random):
    marked = random.random((actions, 300)) < random.random(300)
    marked[random.integers(actions, size=300), np.arange(300)] = True
    draws = np.append(random.random(298), [0, 1 - 2**-53])
    options = [np.flatnonzero(row) for row in marked.T]
    expected = [own[int(draw * len(own))] for own, draw in zip(options, draws, strict=True)]
    assert one_of(marked, draws).tolist() == expected


def test_the_chances_of_epsilon_greedy_are_how_often_it_picks():
    row = np.array([[2], [0], [2], [NO_ACTION]])
    try_draws, tie_draws = (np.indices((60, 60)).reshape(2, -1) + 0.5) / 60
    picks = epsilon_greedy(row.repeat(3600, axis=1), 0.3, try_draws, tie_draws)
    assert np.bincount(picks, minlength=4) / 3600 == approx([0.45, 0.1, 0.45, 0])
    assert epsilon_greedy_chances(row, 0.3)[:, 0] == approx([0.45, 0.1, 0.45, 0])


def test_the_worst_action_is_one_that_the_state_has():
    assert worst(np.array([[3], [-2], [NO_ACTION]]))[:, 0].tolist() == [False, True, False]


def test_at_actions_reads_rows_in_any_memory_order(random):
    rows, actions = random.random((3, 7)), random.integers(3, size=7)
    for layout in (rows, np.asfortranarray(rows)):
        assert (at_actions(layout, actions) == rows[actions, np.arange(7)]).all()


@pytest.mark.parametrize("columns", [1, 2, 9])
def test_total_adds_in_order(columns, random):
    rows = random.normal(size=(200, columns))
    for layout in (rows, np.asfortranarray(rows)):
        assert (total(layout) == sum(rows)).all()


@pytest.mark.parametrize("size", [1, 2, 200])
def test_later_repeats_counts_them(size, random):
    cells = random.integers(9, size=size).tolist()
    expected = [cells[i + 1 :].count(cell) for i, cell in enumerate(cells)]
    assert later_repeats(np.array(cells)).tolist() == expected


@pytest.mark.parametrize("words", [{"alpha": 0}, {"alpha": 0.3}, {"alpha": 1}, {"step": "average"}])
def test_a_batch_moves_a_table_as_its_targets_would_one_by_one(words, random):
    learner = learner_of(tangle(), 1, start=2, **words)
    slow = SlowTable(learner.sentence, table(learner)[0, 0].T)
    for size in (20, 1, 20):
        batch = *random.integers(2, size=(2, size)), random.normal(size=size)
        learner.estimates.store.update(Owners.evenly(np.array([0]), size), *batch)
        slow.learn(zip(*batch, strict=True))
        assert table(learner)[0, 0] == approx(slow.values.T)


@pytest.mark.parametrize("words", [{}, {"learn_from": "memory", "memory": 9, "warmup": 1}])
@pytest.mark.parametrize("rewards", [1, 3, "all", (4, 1)])
def test_the_history_gives_back_the_steps_behind_each_move(rewards, words):
    """Also after it has dropped old steps, and for an amount that it was asked to follow."""
    learner, made = learner_of(tangle(), 200, 3, rewards=rewards, **words), []
    learner.step_watchers.append(made.append)
    history = learner.history
    if history:
        history.follow("states", lambda step: step.state + 1.0)
    checked = 0
    for now in range(200):
        for moves, *_ in updates_of(learner, 1):
            window = learner.window(moves)
            weights = 0.9 ** np.arange(len(window.reward))[:, None] * window.inside
            assert np.allclose(moves.rewards, (weights * window.reward).sum(0))
            if history:
                followed = history.summed("states", moves.slots)
                assert np.allclose(followed, (weights * (window.state + 1)).sum(0))
            first = history.made_at(moves.slots)[-1] if history else now
            seed, length = moves.seeds.of[-1], window.length[-1]
            really = [step.reward[seed] for step in made[first : first + length]]
            assert window.reward[:length, -1].tolist() == really
            checked += 1
    assert checked > 50
