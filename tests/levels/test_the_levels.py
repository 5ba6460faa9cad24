"""The built-in levels as a set. `bellman check` proves each one."""

import pytest

from bellman.analysis.run import measure
from bellman.game.catalog import card_setup
from bellman.game.codex import CARDS, TERMS
from bellman.game.level_files import built_in_files, built_in_levels
from bellman.game.setup import Setup
from bellman.game.verdict import estimates_of, judged
from bellman.sentence.sentence import WORDS

LEVELS = built_in_levels()


def test_files_are_named_after_their_levels():
    assert [level.id for level in LEVELS] == list(built_in_files())
    assert len(LEVELS) == 16


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.id)
def test_a_level_has_all_its_parts_and_they_fit_the_page(level):
    assert level.prediction
    assert level.cards
    assert len(level.hints) >= 3
    assert level.race or (level.repairs and all(decoy.reply for decoy in level.decoys))
    assert max(len(level.story), len(level.lesson)) <= 230
    assert len(level.goal_text) <= 90
    assert all(len(option) <= 35 for option in level.prediction.options)
    assert all(0 < len(repair.cost) <= 170 for repair in level.repairs)


@pytest.mark.parametrize(
    ("world", "rivals"),
    [
        ("mirage", ["too-careful", "mirage", "lucky-payout", "door-that-changed"]),
        ("cliff", ["edge-walker", "stale-news"]),
    ],
)
def test_no_winning_sentence_wins_every_level_of_its_world(world, rivals):
    """Even with the locks off. With them on, the levels' sentences can't be the same at all."""
    by_id = {level.id: level for level in LEVELS}

    def wins(level, words):
        results = estimates_of(measure(Setup.of(level).but(words).trial))
        return judged(level.goals, results)[0] == "pass"

    for level in (level for level in LEVELS if level.kind.id == world):
        for repair in level.repairs:
            words = {key: {**level.start, **repair.changes}[key] for key in WORDS}
            assert not all(wins(by_id[id], words) for id in rivals), (level.id, repair.id)


def test_every_card_can_be_found_and_opens_a_sentence_of_its_kind():
    won = {Setup.of(level).but(r.changes).method.card for level in LEVELS for r in level.repairs}
    assert won | {card for level in LEVELS for card in level.cards} >= set(CARDS)
    for card in CARDS.values():
        setup = card_setup(card)
        setup.runnable()
        assert card.parent in (None, *CARDS)
        assert card.kind == "failure" or setup.method.card == card.id


def test_no_spelling_belongs_to_two_terms():
    forms = [form for term in TERMS.values() for form in term["forms"]]
    assert sorted(forms) == sorted({form.lower() for form in forms})
