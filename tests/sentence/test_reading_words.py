"""Words and numbers as people type them."""

from dataclasses import fields

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bellman.errors import BadInput
from bellman.sentence.sentence import WORDS, Sentence
from bellman.worlds.kinds import WORLDS

KNOBS = {f"{id}:{key}": knob for id, kind in WORLDS.items() for key, knob in kind.knobs.items()}
EVERY_WORD = WORDS | KNOBS
seeded = settings(max_examples=200, derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize(
    "typed",
    [
        "10000",
        "10,000",
        "10 000",
        "10\u00a0000",
        "10\u202f000",
        "10_000",
        "10'000",
        "1e4",
        "+10000",
    ],
)
def test_ten_thousand(typed):
    assert WORDS["memory"].read(typed) == 10_000


@pytest.mark.parametrize(
    "typed", ["0.1", "0,1", ".1", ",1", "0,100", "10%", "10 %", "1E-1", " 0.10 ", "“0.1”", "０.１"]
)
def test_a_tenth(typed):
    assert WORDS["alpha"].read(typed) == 0.1


@pytest.mark.parametrize(
    ("key", "given", "meant"),
    [
        ("memory", "1,000", 1000),
        ("memory", "1.000.000", 1_000_000),
        ("memory", 1000.0, 1000),
        ("memory", np.int64(7), 7),
        ("alpha", np.float64(1 / 3), 1 / 3),
        ("alpha", "1,000", 1.0),
        ("start", "−5", -5.0),
        ("start", "1,234.5", 1234.5),
        ("start", "1.234,5", 1234.5),
        ("start", "1.234", 1.234),
        ("scored_by", " Second ", "second"),
        ("rewards", "ALL", "all"),
        ("rewards", "1,000", 1000),
        ("rewards", "8,4,1", (8, 4, 1)),
        ("rewards", "8, 4, 1", (8, 4, 1)),
        ("rewards", "1;500", (1, 500)),
        ("rewards", [1, 500], (1, 500)),
        ("rewards", [4], 4),
        ("switch_at", "0.1,0.2", (0.1, 0.2)),
        ("switch_at", "0,1;0,2", (0.1, 0.2)),
        ("switch_at", "10%,20%", (0.1, 0.2)),
        ("switch_at", "0,5", 0.5),
    ],
)
def test_what_is_meant(key, given, meant):
    value = WORDS[key].read(given)
    assert (value, type(value)) == (meant, type(meant))


@pytest.mark.parametrize(
    ("key", "typed", "options"),
    [
        ("start", "1,500", "1.5 or 1500"),
        ("memory", "1.000", "1 or 1000"),
        ("rewards", "1,500", "1500 or 1;500"),
        ("switch_at", "0,1", "0.1 or 0;1"),
    ],
)
def test_an_ambiguous_number_is_refused_with_its_readings(key, typed, options):
    with pytest.raises(BadInput) as refusal:
        WORDS[key].read(typed)
    assert str(refusal.value) == f"{key}: “{typed}” is ambiguous. Write {options}."


@pytest.mark.parametrize(
    ("key", "given", "advice"),
    [
        ("alpha", 1.5, "a number from 0 to 1."),
        ("alpha", "", "has no value"),
        ("alpha", True, "can't be “True”"),
        ("alpha", None, "can't be “None”"),
        ("start", float("nan"), "can't be “nan”"),
        ("start", "1e999", "can't be “1e999”"),
        ("start", "1,23,4", "can't be"),
        ("memory", "2.5", "a whole number from 1 to 1,000,000"),
        ("memory", 1.234, "can't be “1.234”"),
        ("memory", "9" * 5000, "…”"),
        ("explore", "fadng", "or “fading”"),
        ("rewards", 0, "or “all”"),
        ("rewards", "8,4,", "with commas between"),
        ("rewards", [1] * 9, "up to 8"),
        ("scored_by", "secnod", "Did you mean “second”?"),
        ("store", "7", "Choose from: table, network."),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_value_is_refused_by_name(key, given, advice):
    with pytest.raises(BadInput) as refusal:
        Sentence(**{key: given})
    assert refusal.value.key == key
    assert str(refusal.value).startswith(key)
    assert advice in str(refusal.value)


@pytest.mark.parametrize("name", EVERY_WORD)
def test_every_choice_reads_back_and_has_its_phrase(name):
    word = EVERY_WORD[name]
    assert word.default in [choice.value for choice in word.choices]
    for choice in word.choices:
        assert word.spell(word.read(choice.value)) == choice.value
        assert word.phrase(word.read(choice.value)) == choice.phrase


def test_another_number_gets_a_phrase_too():
    assert WORDS["rewards"].phrase(3) == "3 real rewards, then a guess"


def test_the_class_and_the_table_agree_on_words_and_defaults():
    defaults = [(field.name, WORDS[field.name].spell(field.default)) for field in fields(Sentence)]
    assert defaults == [(key, word.default) for key, word in WORDS.items()]


def test_a_sentence_shows_only_what_differs_from_the_defaults():
    sentence = Sentence(rewards="8,4,1", alpha="0,1", scored_by="second")
    assert repr(sentence) == "Sentence(rewards=(8, 4, 1), scored_by='second')"


@seeded
@given(st.sampled_from([word for word in EVERY_WORD.values() if word.numbers]), st.data())
def test_every_value_reads_back_from_its_spelling(word, data):
    numbers = word.numbers
    one = (st.integers if numbers.whole else st.floats)(numbers.low, numbers.high)
    several = st.lists(one, min_size=2, max_size=8).map(tuple)
    value = data.draw(one | several if numbers.many else one)
    assert word.read(value) == word.read(word.spell(value)) == value


@seeded
@given(st.sampled_from(list(WORDS.values())), st.text("0159.,; %e-_'", max_size=9) | st.text())
def test_any_text_is_read_or_refused_by_name(word, text):
    try:
        value = word.read(text)
    except BadInput as refusal:
        assert refusal.key == word.key
        assert "\n" not in str(refusal)
    else:
        assert word.read(word.spell(value)) == value
