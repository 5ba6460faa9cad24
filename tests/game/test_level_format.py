"""What a level file can say, and how its mistakes are reported."""

import numpy as np
import pytest
from samples import DOORS, GRAPH, MAP, RACE, edited, setup_of

from bellman.analysis.slices import finish
from bellman.analysis.truth import true_values
from bellman.errors import BadInput
from bellman.game.attempt import Attempt
from bellman.game.describe import describe
from bellman.game.exports import json_text
from bellman.game.level_format import parse_level

ROWS = "S . G\n. X #"
MISTAKES = [
    (DOORS, "format = 1", "format = 2\nsound = true", "format: format “2” needs a newer version"),
    (DOORS, "format = 1", "", "format: this key is missing"),
    (DOORS, "format = 1", "format = '1'", "not “1”. Leave out the quotes"),
    (DOORS, "format = 1", "format =\u00a01", "The line has a no-break space"),
    (DOORS, "story", "stroy", "stroy: there is no such key. Did you mean “story”?"),
    (DOORS, '"Doors"', "7", "title: expected text in quotes, not “7”"),
    (DOORS, '"Doors"', '" "', "title: it can't be empty"),
    (DOORS, '"doors"', '"My Doors"', "id: “My Doors” can't go in a link"),
    (DOORS, '"doors"', '"levels"', "id: “levels” is the name of a page"),
    (DOORS, '"doors"', '"codex"', "id: “codex” is the name of a page"),
    (DOORS, '"doors"', '"workbench"', "id: “workbench” is the name of a page"),
    (DOORS, '"alpha"]', '"alpah"]', "open: “alpah” is not known. Did you mean “alpha”?"),
    (DOORS, '"mirage"', '"Mirage"', "world.kind: “Mirage” is not known. Did you mean “mirage”?"),
    (
        DOORS,
        "[goal]",
        "nois = 2\n[goal]",
        "world.nois: there is no such key. Did you mean “noise”?",
    ),
    (DOORS, "[goal]", "noise = -2\n[goal]", "world.noise: world.noise can't be “-2”"),
    (
        DOORS,
        "[goal]",
        "[sentence]\nnext = 'bets'\n[goal]",
        "sentence.next: next can't be “bets”. Did you mean “best”?",
    ),
    (
        DOORS,
        "[goal]",
        "[sentence]\nrewards = 2\nmix = 'tuned'\nstore = 'network'\n[goal]",
        "sentence: mix=tuned can't combine",
    ),
    (DOORS, '"left_rate"', '"left"', "goal.metric: “left” is not known. Did you mean “left_rate”?"),
    (DOORS, "at_most = 0.3", "at_most = 30", "goal.at_most: it must be from 0 to 1"),
    (DOORS, "at_most = 0.3", "at_most = nan", "goal.at_most: expected a number"),
    (DOORS, "at_most = 0.3", "", "goal: it needs either at_least or at_most"),
    (DOORS, "[0.2, 0.9]", "[0.9, 0.2]", "prediction.cuts: it needs 2 rising numbers"),
    (
        DOORS,
        '{ scored_by = "second" }',
        "{ start = 5 }",
        "repairs[1].words.start: players can't change",
    ),
    (DOORS, '{ scored_by = "second" }', "{}", "repairs[1].words: it changes no word"),
    (
        DOORS,
        "[[decoys]]",
        "[[repairs]]\nwords.scored_by = 'second'\n[[decoys]]",
        "repairs[2].words: an earlier repair",
    ),
    (DOORS, "reply", "replay", "decoys[1].replay: there is no such key. Did you mean “reply”?"),
    (DOORS, "steps = 300", "steps = 10.000", "steps: write a whole number with no point"),
    (DOORS, "steps = 300", "steps = 300000", "steps can be at most 200,000 in a browser"),
    (
        DOORS,
        "at_most = 0.3",
        "at_most = 0,3",
        "(at line 15, column 12): “at_most = 0,3”. Write numbers as",
    ),
    (DOORS, '"Doors"', "“Doors”", "Quotes must be straight"),
    (DOORS, "steps = 300", f"steps = 0x{'f' * 5000}", "a number in it is too long"),
    (DOORS, "steps = 300", f"steps = {'9' * 5000}", "a number in it is too long"),
    (DOORS, "steps = 300", f"steps = {'[' * 5000}", "nested too deeply"),
    (DOORS, "steps = 300", f"steps{'.a' * 999} = 1", "nested too deeply"),
    (DOORS, "steps = 300", f"steps{'.a' * 90_000} = 1", "line 5 has more than 1,000 full stops"),
    (
        RACE,
        '"Read the race."',
        '"Read it.", metric = "left_error"',
        "goal.metric: a race is won by reading",
    ),
    (RACE, "[race]", "repairs = []\n[race]", "repairs: a race is won by reading"),
    (
        RACE,
        '"frozen"',
        '"frozn"',
        "race.rivals: scored_by can't be “frozn”. Did you mean “frozen”?",
    ),
    (
        RACE,
        'word = "scored_by"\nrivals = ["live", "frozen"]',
        'word = "seeds"',
        "race.word: “seeds” is not known",
    ),
    (MAP, ROWS, "S . G\n. X", "world.map: row 2 has 2 squares, but row 1 has 3"),
    (MAP, ROWS, "S . G\n…", "world.map: row 2 has “…”"),
    (MAP, ROWS, "S S G", "world.map: it needs exactly one start (S), and has 2"),
    (MAP, ROWS, "", "world.map: it needs exactly one start (S), and has 0"),
    (MAP, "limit = 20", "wind = [0, 1]", "world.wind: it needs 3 numbers"),
    (
        MAP,
        "limit = 20",
        "tiles.T.kind = 'gaol'",
        "world.tiles.T.kind: “gaol” is not known. Did you mean “goal”?",
    ),
    (
        MAP,
        "limit = 20",
        "tiles.gold.reward = 1",
        "world.tiles.gold: a tile's name is one character",
    ),
    (
        GRAPH,
        'to = "forest"',
        'to = "Forrest"',
        "world.moves[2].to: no move leaves “Forrest”. Did you mean “forest”?",
    ),
    (
        GRAPH,
        'to = "forest"',
        'to = "end"',
        "no move leaves “end”. To end the episode, leave out `to`",
    ),
    (
        GRAPH,
        "0.75",
        "0.5",
        "world.moves[4].chance: the chances of “dig” in “forest” add up to 0.75",
    ),
    (
        GRAPH,
        "limit = 20",
        "start = 'hom'",
        "world.start: no move leaves “hom”. Did you mean “home”?",
    ),
    (GRAPH, "limit = 20", "slip = 0.1", "world.slip: there is no such key"),
]


@pytest.mark.parametrize(
    ("source", "old", "new", "message"), MISTAKES, ids=[m[3] for m in MISTAKES]
)
def test_a_mistake_names_its_file_and_key(source, old, new, message):
    with pytest.raises(BadInput) as refusal:
        parse_level(edited(source, old, new), "my level.toml")
    assert str(refusal.value).startswith("my level.toml: ")
    assert message in str(refusal.value)
    assert len(str(refusal.value)) < 400


def test_a_rival_that_cannot_run_is_refused():
    source = edited(
        RACE,
        'word = "scored_by"\nrivals = ["live", "frozen"]',
        'word = "discount"\nrivals = ["tuned"]',
    )
    with pytest.raises(BadInput, match=r"race\.rivals: discount=tuned can't combine"):
        setup_of(f"{source}[sentence]\nstore = 'network'")


def test_the_nearest_state_is_found_among_many():
    rooms = "".join(f"{{ from = 'room {number}', action = 'go' }}," for number in range(80))
    source = edited(GRAPH, '  { from = "forest"', f'{rooms}  {{ from = "forest"')
    with pytest.raises(BadInput, match="Did you mean “forest”"):
        setup_of(edited(source, 'to = "forest"', 'to = "forrest"'))


def values_of(source):
    """Q*, `(states, actions)`."""
    return true_values(setup_of(source).world).q.T


def test_a_map_has_walls_pits_and_goals():
    up, right, down, left = values_of(MAP)[1]
    assert (up, right, down, left) == (-2, -1, -102, -3)


@pytest.mark.parametrize(
    ("rows", "keys", "worth"),
    [
        ("S . G", "step_reward = -3", -6),
        ("S . G", "step_reward = 0\ndiscount = 0.5\ntiles.G.reward = 8", 4),
        ("S # G\n. . .", "", -4),
        ("S é G", "tiles.'e\u0301'.reward = -7", -8),
        ("S 沼 G", "tiles.'沼' = { kind = 'pit', reward = -5, ends = true }", -5),
        (". G\n. .\nS .", "wind = [2, 0]", -1),
        ("S G", "slip = 0.5", -2),
    ],
)
def test_what_the_start_of_a_map_is_worth(rows, keys, worth):
    source = edited(edited(MAP, ROWS, rows), "limit = 20", keys)
    start = setup_of(source).world.starts[0]
    assert values_of(source)[start].max() == pytest.approx(worth)


@pytest.mark.parametrize(("rows", "second"), [("S X G", "falls"), ("S . G", "earned")])
def test_falls_are_drawn_only_where_there_is_a_pit(rows, second):
    charts = Attempt(setup_of(edited(MAP, ROWS, rows))).charts()
    assert [chart.id for chart in charts] == ["score", second]


def test_a_graph_weighs_its_outcomes():
    assert values_of(GRAPH)[0].tolist() == [1, 2.5]
    scene = describe(setup_of(edited(GRAPH, "limit = 20", "start = 'forest'")))["scene"]
    assert scene["start"] == 1
    assert [state["actions"] for state in scene["states"]] == [["rest", "walk"], ["dig"]]


def test_rounded_chances_are_scaled_to_one():
    source = edited(edited(GRAPH, "0.25", "0.33"), "0.75", "0.66")
    assert values_of(source)[0, 1] == pytest.approx(10 / 3)


@pytest.mark.parametrize("source", [MAP, GRAPH], ids=["map", "graph"])
def test_an_own_world_is_learned_and_has_an_error_split(source):
    setup = setup_of(source, "start=5 steps=1000")
    report = finish((attempt := Attempt(setup)).slices())
    learned = attempt.run.learner.estimates.acting(np.zeros(6, np.intp))
    assert learned.mean(1).argmax() == values_of(source)[0].argmax()
    assert "selection" in report.errors


@pytest.mark.parametrize("settings", ["", "rewards=all", "store=network width=4"])
@pytest.mark.parametrize(
    "source",
    [
        edited(MAP, "limit = 20", "limit = 20\nstep_reward = 1000000"),
        edited(MAP, ROWS, "S # G"),
        edited(MAP, ROWS, "S"),
        edited(GRAPH, "reward = 1 }", "reward = 1, to = 'home' }"),
    ],
    ids=["paying steps", "walled in", "one square", "paying loop"],
)
def test_a_world_with_unbounded_values_still_runs(source, settings):
    report = finish(Attempt(setup_of(source, f"steps=60 {settings}")).slices())
    assert report.errors is None
    assert "NaN" not in json_text(report)
