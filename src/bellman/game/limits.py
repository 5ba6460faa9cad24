"""How much can be asked for. Past a limit the refusal comes before anything is allocated."""

import sys
from collections.abc import Iterable
from typing import NamedTuple

from bellman.analysis.trial import Trial
from bellman.errors import BadInput

LINK_CHARACTERS = 8000
FILE_BYTES = 200_000
VARIED_WORDS = 4
CELLS = 256
STATES, ACTIONS, OUTCOMES = 1000, 20, 24_000
"""Of a world in a level file. `OUTCOMES` is states × most actions × most outcomes of an action."""


class Room(NamedTuple):
    """Times are those of `Trial.step_seconds`."""

    where: str
    steps: int
    megabytes: int
    step_seconds: float
    hours: float


BROWSER = Room("in a browser", 200_000, 400, 0.25, 1)
NATIVE = Room("for one command", 10_000_000, 4000, 10, 1000)
ROOM = BROWSER if sys.platform == "emscripten" else NATIVE


def refuse_too_large(trials: Iterable[Trial], room: Room | None = None) -> None:
    room, hours = room or ROOM, 0.0
    for trial in trials:
        megabytes = trial.bytes_needed / 1e6
        hours += trial.step_seconds * trial.steps / 3600
        if trial.steps > room.steps:
            raise BadInput(f"steps can be at most {room.steps:,} {room.where}.", "steps")
        if megabytes > room.megabytes:
            raise BadInput(
                f"This run would need about {megabytes:,.0f} MB, and the limit {room.where} is "
                f"{room.megabytes:,} MB. Use fewer seeds, or a smaller memory, table or network.",
                "seeds",
            )
        if trial.step_seconds > room.step_seconds:
            raise BadInput(
                f"One step of this run is too much work {room.where}. "
                "Use fewer seeds, a narrower network or shorter targets.",
                "seeds",
            )
    if hours > room.hours:
        raise BadInput(
            f"This would take about {hours:,.1f} hours, and the limit {room.where} is "
            f"{room.hours:,}. Use fewer seeds or steps.",
            "steps",
        )


def fits(trials: Iterable[Trial], room: Room | None = None) -> bool:
    try:
        refuse_too_large(trials, room)
    except BadInput:
        return False
    return True
