"""What a stage needs to draw a world."""

from typing import Any

from bellman.worlds.cartpole import MAX_ANGLE, TRACK, CartPole
from bellman.worlds.finite import FiniteWorld
from bellman.worlds.world import World


def scene_of(world: World) -> dict[str, Any]:
    if isinstance(world, CartPole):
        return {
            "kind": "cartpole",
            "half_length": world.length,
            "track": TRACK,
            "max_angle": MAX_ANGLE,
        }
    assert isinstance(world, FiniteWorld)
    moves = [
        {
            "from": move.state,
            "action": move.action,
            "to": None if move.ends else move.to,
            "chance": move.chance,
            "reward": move.reward,
        }
        for move in (world.moves if world.kind == "graph" else ())
    ]
    return {
        "kind": world.kind,
        "start": world.starts[0],
        "states": [place._asdict() for place in world.places],
        "columns": world.columns,
        "wind": world.wind,
        "moves": moves,
    }
