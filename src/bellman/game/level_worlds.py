"""The `[world]` of a level file: a built-in one, a typed map, or a list of moves."""

import unicodedata
from collections import defaultdict
from typing import Any

from bellman.errors import did_you_mean, quoted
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
    settings = {}
    for key in knob_names:
        if key in form.table:
            with form.at(key):
                settings[KNOB + key] = knobs[KNOB + key].read(form.table[key])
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
        if len(row) != len(rows[0]):
            problem = f"row {number} has {len(row)} squares, but row 1 has {len(rows[0])}."
            raise form.fault("map", problem)
        for letter in row:
            if letter not in tiles:
                known = f"Use {' '.join(tiles)}, or add it under [world.tiles]."
                raise form.fault("map", f"row {number} has {quoted(letter)}. {known}")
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
    form, usual = (
        tiles.part(letter).only("kind", "reward", "noise", "ends"),
        TILES.get(letter, Tile()),
    )
    kind: Any = form.choice("kind", ("floor", "start", "wall", "pit", "goal"), usual.kind)
    ends = form.get("ends", bool, False)
    if ends and kind in ("start", "wall"):
        raise form.fault("ends", f"a {kind} can't end an episode.")
    return Tile(kind, form.number("reward", usual.reward), form.number("noise", 0, 0), ends)


def _graph(form: Form) -> FiniteWorld:
    """A state exists if a move leaves it. A move with no `to` ends the episode."""
    entries = form.parts("moves")
    if not 0 < len(entries) <= limits.MOVES:
        raise form.fault("moves", f"it needs from 1 to {limits.MOVES:,} moves.")
    actions: dict[str, dict[str, int]] = defaultdict(dict)
    for entry in entries:
        entry.only("from", "action", "to", "reward", "noise", "chance")
        known = actions[_name(entry, "from")]
        known.setdefault(_name(entry, "action"), len(known))
        if len(known) > limits.ACTIONS:
            raise entry.fault("action", f"a state can have at most {limits.ACTIONS} actions.")
    states = {name: number for number, name in enumerate(actions)}
    if len(states) > limits.STATES:
        raise form.fault("moves", f"they have more than {limits.STATES:,} states.")

    def state(entry: Form, key: str) -> int:
        if (name := _name(entry, key)) not in states:
            raise entry.fault(
                key, f"no move leaves {quoted(name)}. {did_you_mean(name, list(states)[:50])}"
            )
        return states[name]

    moves, chances = [], defaultdict[tuple[str, str], list[float]](list)
    for entry in entries:
        source, action = _name(entry, "from"), _name(entry, "action")
        ends, chance = "to" not in entry.table, entry.number("chance", 1, 0, 1)
        chances[source, action].append(chance)
        to = states[source] if ends else state(entry, "to")
        reward, noise = entry.number("reward", 0), entry.number("noise", 0, 0)
        moves.append(Move(states[source], actions[source][action], to, reward, ends, chance, noise))
    for (source, action), shares in chances.items():
        if abs(sum(shares) - 1) > 0.011 or len(shares) > limits.ACTIONS:
            problem = (
                f"add up to {sum(shares):g}, not 1"
                if len(shares) <= limits.ACTIONS
                else f"are more than {limits.ACTIONS}"
            )
            raise form.fault(
                "moves", f"the chances of {quoted(action)} in {quoted(source)} {problem}."
            )
    sums = {(states[s], actions[s][a]): sum(shares) for (s, a), shares in chances.items()}
    moves = [m._replace(chance=m.chance / sums[m.state, m.action]) for m in moves if m.chance]

    places = [Place(name, list(known)) for name, known in actions.items()]
    start = state(form, "start") if "start" in form.table else 0
    return FiniteWorld("graph", places, moves, [start], discount=form.number("discount", 1, 0, 1))


def _name(form: Form, key: str) -> str:
    if not 0 < len(name := unicodedata.normalize("NFC", form.text(key))) <= 60:
        raise form.fault(key, "a name has from 1 to 60 characters.")
    return name
