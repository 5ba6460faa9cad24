"""A link opens the sentence that it was written for, or is refused."""

from dataclasses import replace
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import DOORS, bench, seeded, setup_of

from bellman.errors import BadInput
from bellman.game.level import WORKBENCH, workbench
from bellman.game.level_files import linked_setup
from bellman.game.links import read_link
from bellman.game.setup import Setup
from bellman.sentence.sentence import WORDS
from bellman.worlds.kinds import WORLDS

SETUP = setup_of(DOORS, "scored_by=second alpha=0.25 rewards=1;500 steps=10000 world.mean=-0.25")
LINK = SETUP.link
URL = f"https://school.example/rl/{LINK}"


def opened(link, level=SETUP.level):
    return linked_setup(read_link(link), [], {level.id: level})


def values_of(word):
    usual = st.sampled_from(word.usual)
    if not (numbers := word.numbers):
        return usual
    one = (st.integers if numbers.whole else st.floats)(numbers.low, numbers.high)
    many = st.lists(one, min_size=2, max_size=8) if numbers.many else st.nothing()
    return usual | (one | many).map(word.read)


@st.composite
def setups(draw):
    level = draw(st.sampled_from([SETUP.level, *map(workbench, WORLDS)]))
    words = level.words
    keys = draw(st.lists(st.sampled_from(list(words)), unique=True))
    setup = Setup.of(level).but({key: draw(values_of(words[key])) for key in keys})
    varied = draw(st.lists(st.sampled_from([*WORDS, *level.kind.knobs]), unique=True, max_size=2))
    values = {key: draw(st.lists(values_of(words[key]), max_size=3)) for key in varied}
    return setup.varying(values.items())


@seeded(150)
@given(setups())
def test_a_link_opens_what_it_was_written_for(setup):
    again = opened(setup.link)
    assert (again.level, again.settings, again.vary) == (setup.level, setup.settings, setup.vary)
    assert again.link == setup.link


@seeded(150)
@given(setups(), st.data())
def test_a_link_keeps_its_meaning_when_the_level_starts_otherwise(setup, data):
    level = setup.level
    start = {key: data.draw(st.sampled_from(word.usual)) for key, word in level.words.items()}
    pairs = [pair for pair in read_link(setup.link).pairs if pair[0] != "world"]
    assert Setup.of(replace(level, changes=start)).typed(pairs).trial == setup.trial


PASSED_ON = {
    "full stop": f"{URL}.",
    "brackets": f"({URL}),",
    "angle brackets": f"<{URL}>",
    "quotes": f"“{URL}”",
    "bold": f"**{URL}**",
    "markdown": f"[{URL[:50]}…]({URL})",
    "label and address": f"{URL}<{URL}>",
    "after other text": f"Task #3: {URL}",
    "ellipsis after the whole link": f"{URL}...",
    "encoded": quote(URL, safe=""),
    "encoded twice": quote(quote(URL, safe=""), safe=""),
    "html": URL.replace("&", "&amp;"),
    "html twice": URL.replace("&", "&amp;amp;"),
    "numeric entities": URL.replace("&", "&#38;"),
    "tracking at the end": f"{URL}&utm_source=mail&fbclid=IwAR0_x",
    "tracking as a second query": f"{URL}?utm_medium=social",
    "tracking in the query": URL.replace("#", "?gclid=abc#"),
    "upper case": URL.upper(),
    "wrapped": f"{URL[:70]}\r\n{URL[70:]}",
    "invisible marks": f"\u200e{URL[:60]}\u200b{URL[60:]}\u00a0",
    "comma in thousands": URL.replace("10000", "10,000"),
    "space in thousands": URL.replace("10000", "10%20000"),
    "plus in thousands": URL.replace("10000", "10+000"),
    "decimal comma": URL.replace("0.25", "0,25"),
    "typographic minus": URL.replace("=-", "=−"),
    "no slash": LINK.replace("#/", "#"),
    "no hash": LINK.removeprefix("#/"),
    "setting repeated": f"{URL}&alpha=.250",
    "keys in another order": "#/doors?" + "&".join(reversed(LINK.partition("?")[2].split("&"))),
}


@pytest.mark.parametrize("pasted", PASSED_ON.values(), ids=PASSED_ON)
def test_links_as_people_pass_them_on(pasted):
    assert opened(pasted).settings == SETUP.settings


@pytest.mark.parametrize("ending", ["", ".", "…", "&utm_source=mail"])
@pytest.mark.parametrize(
    "setup",
    [
        SETUP,
        SETUP.varying([("alpha", [0.125, 0.75]), ("next", [])]),
        bench("cartpole", "store=network seeds=12"),
    ],
    ids=["level", "comparison", "workbench"],
)
def test_a_link_cut_anywhere_is_refused_or_opens_the_bare_start(setup, ending):
    bare = workbench("mirage") if setup.level.id == WORKBENCH else setup.level
    for length in range(len(setup.link)):
        try:
            found = opened(setup.link[:length] + ending)
        except BadInput as error:
            assert length <= setup.link.index("?") or "cut short" in str(error)
        else:
            assert length <= setup.link.index("&") + 1
            assert (found.settings, found.vary) == (bare.start, {})


@pytest.mark.parametrize("intruder", [" ", "\n", "\n> ", "-\n", "…", "#"])
def test_a_link_broken_anywhere_is_refused_or_opens_the_same(intruder):
    meanings = []
    for at in range(LINK.index("?") + 1, len(LINK)):
        if intruder == "-\n" and LINK[at - 1] == "=":  # That is just a negative number.
            continue
        try:
            meanings.append(opened(LINK[:at] + intruder + LINK[at:]).settings)
        except BadInput:
            meanings.append(SETUP.settings)
    assert all(meaning == SETUP.settings for meaning in meanings)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("#/doors?v=2&alpha=0.5", "newer version"),
        ("#/doors?v=2&flag&n=40", "newer version"),
        ("#/doors?v=2&v=1", "v is given twice"),
        ("#/doors?v=one", "v can't be “one”"),
        ("#/doors?alpha=0.5&Alpha=0.25", "alpha is given twice, as 0.5 and as 0.25"),
        ("#/doors?vary=alpha&vary=alpha:0.5/1", "alpha is varied twice"),
        ("#/workbench?world=cliff&world=walk", "world is given twice, as “cliff” and as “walk”"),
        (f"{URL} {URL.replace('0.25', '0.5')}", "two links"),
        ("#/doors?alpha=0.2…", "cut short"),
        ("#/doors?v=1&alpha=0...", "cut short"),
        (LINK.replace("&bonus=0", ""), "take out n= too"),
        ("#/doors?start=1,500", "ambiguous. Write 1.5 or 1500"),
        ("#/doors?alpha", "“alpha” has no value"),
        ("#/doors?scoredby=second", "Did you mean “scored_by”"),
        ("#/doors?noise=2", "Did you mean “world.noise”"),
        ("#/doors?world.slip=0.1", "world.noise"),
        ("#/doors?world=cliff", "Only the workbench takes a world"),
        ("#/doors?vary=seeds", "same seeds"),
        ("#/dors", "Did you mean “doors”"),
        ("#/cliff", "workbench with world=cliff"),
        ("#/99", "They go from 1 to"),
        ("#/workbench?world=clif", "Did you mean “cliff”"),
        ("https://school.example/rl/", "names no level"),
    ],
)
def test_a_faulty_link_says_what_is_wrong(link, message):
    with pytest.raises(BadInput, match=message):
        opened(link)


def test_a_word_that_a_change_wakes_has_the_value_that_the_level_starts_with():
    assert "refresh" not in LINK
    assert opened(f"{LINK}&chosen_by=live").link == LINK
    assert "refresh=250" in opened(LINK.replace("scored_by=second", "scored_by=frozen")).link


def test_the_link_of_the_largest_comparison_opens():
    setup = SETUP.varying([("alpha", [step / 255 for step in range(256)])])
    assert opened(setup.link).vary == setup.vary
