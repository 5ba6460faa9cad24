"""Setups, levels and words in the shapes of `web/src/protocol/`."""

from dataclasses import asdict
from typing import Any

from bellman.errors import BadInput
from bellman.game.exports import code_for
from bellman.game.level import Level
from bellman.game.level_files import is_extra
from bellman.game.scene import scene_of
from bellman.game.setup import Setup
from bellman.sentence.equation import equation_of
from bellman.sentence.word import Word


def describe(setup: Setup) -> dict[str, Any]:
    """A run that is past the limits counts as a conflict: it can be edited, but not run."""
    conflict = None
    try:
        setup.runnable()
    except BadInput as error:
        conflict = problem_info(error)
    return {
        "level": setup.level.id,
        "world": setup.level.kind.id,
        "settings": setup.spelled(setup.settings),
        "link": setup.link,
        "idle": setup.idle,
        "conflict": conflict,
        "free": setup.free,
        "method": setup.method.name,
        "card": setup.method.card,
        "equation": equation_of(setup.sentence, setup.world.facts),
        "vary": setup.spelled_vary,
        "scene": scene_of(setup.world),
        "code": code_for(setup),
    }


def problem_info(error: BadInput) -> dict[str, Any]:
    return {"message": str(error), "key": error.key}


def word_info(word: Word) -> dict[str, Any]:
    info = asdict(word)
    del info["numbers"]
    numbers = word.numbers
    return info | {"typed": numbers and {"phrase": numbers.phrase, "accepts": numbers.accepts}}


def level_info(level: Level, number: int) -> dict[str, Any]:
    start, prediction, race = Setup.of(level), level.prediction, level.race
    shared = ("id", "chapter", "title", "story", "open", "shown", "hints", "lesson", "cards")
    return {key: getattr(level, key) for key in shared} | {
        "number": number,
        "goal": level.goal_text,
        "world": level.kind.id,
        "knobs": [word_info(knob) for knob in level.kind.knobs.values()],
        "start": describe(start),
        "prediction": prediction
        and {"question": prediction.question, "options": prediction.options},
        "repairs": [
            {key: getattr(repair, key) for key in ("id", "name", "teaser", "cost")}
            | {"settings": start.spelled(repair.changes)}
            for repair in level.repairs
        ],
        "race": race
        and {
            "question": race.question,
            "readings": [{"id": id, "text": text} for id, text in race.readings.items()],
        },
        "source": level.source if is_extra(level) else None,
    }
