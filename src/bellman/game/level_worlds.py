"""The `[world]` of a level file: a built-in one, a typed map, or a list of moves."""

import math
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

from bellman.errors import quoted
from bellman.game import limits
from bellman.game.form import Form
from bellman.sentence.word import Value
from bellman.worlds.finite import FiniteWorld, Move, Place
from bellman.worlds.grid import TILES, Map, Tile
from bellman.worlds.kinds import KNOB, WORLDS, WorldKind, graph_kind, map_kind

_OWN_KEYS = {
    "map": ("map", "tiles", "step_reward", "wind", "discount"),
    "graph": ("start", "moves", "discount"),
}


def read_world(form: Form) -> tuple[WorldKind, dict[str, Value]]:
    """The kind of world, and the knobs that the level sets."""
    name = form.choice("kind", [*WORLDS, *_OWN_KEYS])
    knobs = WORLDS.get(name, WORLDS["cliff"]).knobs
    knob_names = ["limit"] if name == "graph" else [key.removeprefix(KNOB) for key in knobs]
    form.only("kind", *knob_names, *_OWN_KEYS.get(name, ()))
    given = [key for key in knob_names if key in form.table]
    settings = {KNOB + key: form.setting(key, knobs[KNOB + key]) for key in given}
    if name in WORLDS:
        return WORLDS[name], settings
    return map_kind(_map(form)) if name == "map" else graph_kind(_graph(form)), settings


def _map(form: Form) -> Map:
    """Spaces are ignored, so a map may be indented or spread out."""
    lines = unicodedata.normalize("NFC", form.get("map", str)).splitlines()
    rows = [row for line in lines if (row := "".join(line.split()))]
    if sum(map(len, rows)) > limits.STATES:
        raise form.fault("map", f"it has more than {limits.STATES:,} squares.")
    listed = form.part("tiles", {})
    tiles = TILES | {unicodedata.normalize("NFC", x): _tile(listed, x) for x in listed.table}
    for number, row in enumerate(rows, 1):
        for letter in row:
            if letter not in tiles:
                known = f"Use {' '.join(tiles)}, or add it under [world.tiles]."
                raise form.fault("map", f"row {number} has {quoted(letter)}. {known}")
        if len(row) != len(rows[0]):
            problem = f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}."
            raise form.fault("map", problem)
    starts = sum(tiles[letter].kind == "start" for row in rows for letter in row)
    if starts != 1:
        raise form.fault("map", f"it needs exactly one start (S), and has {starts}.")

    wind = form.list_of("wind", int, ())
    if wind and len(wind) != len(rows[0]):
        raise form.fault("wind", f"it needs {len(rows[0])} numbers, one a column, not {len(wind)}.")
    if not all(0 <= squares <= 9 for squares in wind):
        raise form.fault("wind", "each number must be from 0 to 9.")
    return Map(rows, tiles, form.number("step_reward", -1), wind, form.number("discount", 1, 0, 1))


def _tile(tiles: Form, letter: str) -> Tile:
    if len(unicodedata.normalize("NFC", letter)) != 1 or letter.isspace():
        raise tiles.fault(letter, "a tile's name is one character.")
    form = tiles.part(letter).only("kind", "reward", "noise", "ends")
    usual = TILES.get(letter, Tile())
    kind: Any = form.choice("kind", ("floor", "start", "wall", "pit", "goal"), usual.kind)
    ends = form.get("ends", bool, False)
    if ends and kind in ("start", "wall"):
        raise form.fault("ends", f"a {kind} can't end an episode.")
    return Tile(kind, form.number("reward", usual.reward), form.number("noise", 0, 0), ends)


def _graph(form: Form) -> FiniteWorld:
    """A state exists if a move leaves it. A move with no `to` ends the episode."""
    outcomes: dict[str, dict[str, list[Form]]] = {}
    for entry in form.parts("moves"):
        entry.only("from", "action", "to", "reward", "noise", "chance")
        actions = outcomes.setdefault(_name(entry, "from"), {})
        actions.setdefault(_name(entry, "action"), []).append(entry)
        if len(actions) > limits.ACTIONS:
            raise entry.fault("action", f"a state can have at most {limits.ACTIONS} actions.")
    if not 0 < len(outcomes) <= limits.STATES:
        raise form.fault("moves", f"they must leave from 1 to {limits.STATES:,} states.")
    branches = max(len(entries) for actions in outcomes.values() for entries in actions.values())
    size = len(outcomes) * max(map(len, outcomes.values())) * branches
    if size > limits.OUTCOMES:
        product = "states × most actions of a state × most outcomes of an action"
        raise form.fault("moves", f"{product} is {size:,}, and the limit is {limits.OUTCOMES:,}.")

    states = {name: number for number, name in enumerate(outcomes)}
    moves = [
        move
        for actions in outcomes.values()
        for action, entries in enumerate(actions.values())
        for move in _moves(entries, action, states)
    ]
    places = [Place(name, list(actions)) for name, actions in outcomes.items()]
    start = _state(form, "start", states) if "start" in form.table else 0
    return FiniteWorld("graph", places, moves, [start], discount=form.number("discount", 1, 0, 1))


def _moves(entries: list[Form], action: int, states: dict[str, int]) -> Iterator[Move]:
    """The outcomes of one action. Chances may be rounded, as three of 0.33 are."""
    chances = [entry.number("chance", 1, 0, 1) for entry in entries]
    if abs((total := math.fsum(chances)) - 1) > 0.011:
        names = f"{quoted(_name(entries[0], 'action'))} in {quoted(_name(entries[0], 'from'))}"
        raise entries[-1].fault("chance", f"the chances of {names} add up to {total:g}, not 1.")
    for entry, chance in zip(entries, chances, strict=True):
        ends = "to" not in entry.table
        source, to = (_state(entry, key, states) for key in ("from", "from" if ends else "to"))
        reward, noise = entry.number("reward", 0), entry.number("noise", 0, 0)
        if chance:
            yield Move(source, action, to, reward, ends, chance / total, noise)


def _state(form: Form, key: str, states: dict[str, int]) -> int:
    if (name := _name(form, key)) not in states:
        spellings = {known.lower(): known for known in states}
        nearest = get_close_matches(name.lower(), spellings, n=1)
        advice = f" Did you mean {quoted(spellings[nearest[0]])}?" if nearest else ""
        advice += " To end the episode, leave out `to`." * (key == "to")
        raise form.fault(key, f"no move leaves {quoted(name)}.{advice}")
    return states[name]


def _name(form: Form, key: str) -> str:
    if len(name := unicodedata.normalize("NFC", form.text(key))) > 60:
        raise form.fault(key, "a name has at most 60 characters.")
    return name
