"""Worlds typed as a map. The cliff is one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from bellman.worlds.finite import FiniteWorld, Move, Place

DIRECTIONS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}


@dataclass(frozen=True)
class Tile:
    """What happens on entering a square.

    A goal ends the episode. A pit sends the walker back to the start, or with `ends` ends the
    episode too. `reward` takes the place of the map's reward for a step.
    """

    kind: Literal["floor", "start", "wall", "pit", "goal"] = "floor"
    reward: float | None = None
    noise: float = 0.0
    ends: bool = False


TILES = {
    ".": Tile(),
    "S": Tile("start"),
    "#": Tile("wall"),
    "G": Tile("goal"),
    "X": Tile("pit", reward=-100),
}


@dataclass(frozen=True)
class Map:
    rows: Sequence[str]
    tiles: Mapping[str, Tile] = field(default_factory=lambda: TILES)
    step_reward: float = -1
    wind: Sequence[int] = ()
    """For each column, the squares that a move out of it is blown upward."""
    discount: float = 1


CLIFF = Map(["." * 12] * 3 + ["S" + "X" * 10 + "G"])


def grid_world(plan: Map, limit: int, slip: float) -> FiniteWorld:
    """With chance `slip` a move goes to one side or the other instead. Walls and edges block."""
    height, width = len(plan.rows), len(plan.rows[0])
    tiles = [plan.tiles[letter] for row in plan.rows for letter in row]
    start = [tile.kind for tile in tiles].index("start")
    shifts = list(DIRECTIONS.values())

    def shifted(square: int, down: int, right: int) -> int:
        row, column = square // width + down, square % width + right
        inside = 0 <= row < height and 0 <= column < width
        blocked = not inside or tiles[row * width + column].kind == "wall"
        return square if blocked else row * width + column

    def move(square: int, action: int, turn: int, chance: float) -> Move:
        to = shifted(square, *shifts[(action + turn) % 4])
        for _ in range(plan.wind[square % width] if plan.wind else 0):
            to = shifted(to, -1, 0)
        tile = tiles[to]
        reward = plan.step_reward if tile.reward is None else tile.reward
        ends, fell = tile.ends or tile.kind == "goal", to if tile.kind == "pit" else -1
        back = fell >= 0 and not ends
        return Move(square, action, start if back else to, reward, ends, chance, tile.noise, fell)

    turns = [(0, 1 - slip), (-1, slip / 2), (1, slip / 2)]
    moves = [
        move(square, action, turn, chance)
        for square, tile in enumerate(tiles)
        if tile.kind in ("floor", "start") and not tile.ends
        for action in range(4)
        for turn, chance in turns
        if chance > 0
    ]
    places = [
        Place(
            f"row {square // width + 1}, column {square % width + 1}",
            list(DIRECTIONS),
            {"start": "floor", "floor": "goal" if tile.ends else "floor"}.get(tile.kind, tile.kind),
            tile.reward,
        )
        for square, tile in enumerate(tiles)
    ]
    return FiniteWorld(
        "grid", places, moves, [start], limit, plan.discount, columns=width, wind=plan.wind
    )
