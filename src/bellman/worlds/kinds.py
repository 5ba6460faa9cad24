"""The worlds that levels and the workbench can name, each with its knobs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from bellman.data import table_beside
from bellman.sentence.word import Value, Word, words_from
from bellman.worlds.cartpole import CartPole
from bellman.worlds.classics import bandit, chain, mirage, walk
from bellman.worlds.finite import FiniteWorld
from bellman.worlds.grid import CLIFF, Map, grid_world
from bellman.worlds.world import World

KNOB = "world."


@dataclass(frozen=True, eq=False)
class WorldKind:
    id: str
    name: str
    about: str
    knobs: Mapping[str, Word]
    """By their keys in a link: `world.noise`."""
    builder: Callable[..., World]
    opening: str = ""
    """The workbench's first settings on this world."""

    def build(self, settings: Mapping[str, Value] | None = None) -> World:
        """The world with the knobs that `settings` names, and the rest at their defaults."""
        settings = settings or {}
        return self.builder(
            **{
                key.removeprefix(KNOB): knob.read(settings.get(key, knob.default))
                for key, knob in self.knobs.items()
            }
        )

    def idle_knobs(self, settings: Mapping[str, Value]) -> dict[str, str]:
        idle = {}
        if settings.get("world.change_at") == "never":
            idle["world.changed_mean"] = "The machines never change."
        if "world.bins" in self.knobs and settings["store"] == "network":
            idle["world.bins"] = "A network reads the sensors as they are."
        return idle


_BUILDERS: dict[str, Callable[..., World]] = {
    "bandit": bandit,
    "cliff": partial(grid_world, CLIFF),
    "mirage": mirage,
    "cartpole": CartPole,
    "walk": walk,
    "chain": chain,
}

WORLDS = {
    id: WorldKind(id, builder=_BUILDERS[id], **entry | {"knobs": words_from(entry["knobs"], KNOB)})
    for id, entry in table_beside(__file__, "worlds.toml").items()
}


def map_kind(plan: Map) -> WorldKind:
    """A teacher's map, with the cliff's knobs."""
    builder = partial(grid_world, plan)
    return WorldKind("map", "A map", "Walk the map.", WORLDS["cliff"].knobs, builder)


def graph_kind(world: FiniteWorld) -> WorldKind:
    """A teacher's states and moves, with a time limit as the one knob."""
    knobs = {"world.limit": WORLDS["cliff"].knobs["world.limit"]}
    return WorldKind("graph", "States and moves", "Pick a move.", knobs, partial(replace, world))
