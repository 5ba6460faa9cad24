"""Words, worlds, levels and the codex as JSON, so that the page can be read before Python is up.

The shapes are those of `web/src/protocol/`. Run this module to print the catalog.
"""

from collections.abc import Sequence
from typing import Any

from bellman.game import limits, links
from bellman.game.codex import CARDS, TERMS, Card
from bellman.game.describe import describe, level_info, word_info
from bellman.game.exports import json_text
from bellman.game.level import BUDGET, Level, split_pairs, workbench
from bellman.game.level_files import built_in_levels, is_extra
from bellman.game.setup import Setup
from bellman.sentence.equation import equation_of
from bellman.sentence.sentence import WORDS
from bellman.version import VERSION
from bellman.worlds.kinds import WORLDS


def catalog(extra_levels: Sequence[Level] = ()) -> dict[str, Any]:
    levels = [*built_in_levels(), *filter(is_extra, extra_levels)]
    return {
        "version": VERSION,
        "link_version": links.VERSION,
        "words": [word_info(word) for word in WORDS.values()],
        "budget": [word_info(word) for word in BUDGET.values()],
        "worlds": [
            {
                "id": kind.id,
                "name": kind.name,
                "about": kind.about,
                "knobs": [word_info(knob) for knob in kind.knobs.values()],
                "start": describe(Setup.of(workbench(kind.id))),
            }
            for kind in WORLDS.values()
        ],
        "levels": [level_info(level, number) for number, level in enumerate(levels, 1)],
        "cards": [_card_info(card) for card in CARDS.values()],
        "terms": [{"term": term, **entry} for term, entry in TERMS.items()],
        "limits": {
            "link_characters": limits.LINK_CHARACTERS,
            "file_bytes": limits.FILE_BYTES,
            "varied_words": limits.VARIED_WORDS,
            "cells": limits.CELLS,
        },
    }


def card_setup(card: Card) -> Setup:
    return Setup.of(workbench(card.world)).typed(split_pairs(card.settings.split()))


def _card_info(card: Card) -> dict[str, Any]:
    setup = card_setup(card)
    return {
        **{key: getattr(card, key) for key in ("id", "kind", "name", "benefit", "cost", "source")},
        "parent": card.parent,
        "differs_by": card.differs_by,
        "words": [key for key in WORDS if key in (*card.words, *card.differs_by)],
        "settings": setup.spelled(setup.settings),
        "link": setup.link,
        "equation": equation_of(setup.sentence, setup.world.facts),
    }


if __name__ == "__main__":
    print(json_text(catalog()))
