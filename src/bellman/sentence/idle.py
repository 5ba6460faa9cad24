"""Which words cannot matter, and which cannot combine."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from bellman.errors import BadInput
from bellman.sentence.sentence import WORDS, Sentence

GUESS_WORDS = ("next", "chosen_by", "scored_by", "refresh")
LONGEST_NETWORK_BLEND = 32
MOST_TUNED_STATES = 100


class Facts(NamedTuple):
    """All that a sentence needs to know of a world."""

    actions: int
    states: int | None
    """None where states are continuous."""
    longest: int | None
    """The most moves in an episode; None if one can meet the time limit."""


def idle_words(sentence: Sentence, world: Facts) -> dict[str, str]:
    """The words that cannot change a run, each with the reason."""
    idle: dict[str, str] = {}

    def mark(reason: str, *keys: str) -> None:
        for key in keys:
            idle.setdefault(key, reason)

    if sentence.store == "table":
        mark("Only a network has this.", "width", "learning_rate")
    else:
        mark("A network moves by its learning rate.", "step", "alpha")
        mark("The bonus counts tries in a table's cells, and a network has none.", "bonus")
    if sentence.step == "average":
        mark("An average sets its own share: 1/N for the Nth target.", "alpha")
    if sentence.learn_from == "latest":
        mark("Nothing is replayed from memory.", "memory", "warmup", "update_every")
    if world.actions == 1:
        mark("There is only one action here.", "explore", "bonus", "next", "chosen_by", "correct")

    if world.longest == 1:
        reason = "Every episode here is one move long, so a target is just its reward."
        mark(reason, "rewards", "switch_at", "mix", "correct", "discount", *GUESS_WORDS)
    if max(sentence.lengths) == 1:
        mark("A target with one real reward has no shorter ones to mix with.", "mix")
        mark("A target with one real reward has no later moves to correct.", "correct")
    elif sentence.mix == 0:
        mark("With λ = 0 only the first real reward counts.", "rewards", "switch_at", "correct")
    # `next` matters even with nothing to guess, as long as it alone switches the correction off.
    holds_back = sentence.next == "taken" and sentence.correct == "policy" and "correct" not in idle
    if sentence.next == "taken":
        mark("The guess follows the moves really made, so none strays.", "correct")
    whole_episode = world.longest or float("inf")
    if len({min(length, whole_episode) for length in sentence.lengths}) == 1:
        mark("The number of real rewards never changes.", "switch_at")

    if not makes_guesses(_without(sentence, idle), world):
        reason = (
            "With γ = 0 the guess counts for nothing."
            if sentence.discount == 0
            else "The real rewards reach the end of every episode, so nothing is guessed."
        )
        mark(reason, *(key for key in GUESS_WORDS if key != "next" or not holds_back))
    if sentence.next == "taken":
        mark("The action really taken needs no choosing.", "chosen_by")
    if not _without(sentence, idle).has_frozen_copy:
        mark("No frozen copy is in use.", "refresh")
    return {key: idle[key] for key in WORDS if key in idle}


def makes_guesses(sentence: Sentence, world: Facts) -> bool:
    """Whether any target of a sentence in effect can hold a guess."""
    if sentence.discount == 0:
        return False
    return sentence.blends or min(sentence.lengths) < (world.longest or float("inf"))


@lru_cache(maxsize=256)
def in_effect(sentence: Sentence, world: Facts) -> Sentence:
    """The sentence with its idle words at their defaults. This is what the learner is given."""
    plainer = _without(sentence, idle_words(sentence, world))
    # A word may have mattered only by keeping another one idle.
    return plainer if plainer == sentence else in_effect(plainer, world)


def _without(sentence: Sentence, idle: dict[str, str]) -> Sentence:
    defaults: dict[str, Any] = {key: WORDS[key].default for key in idle}
    return replace(sentence, **defaults)


def conflict_in(sentence: Sentence, world: Facts) -> BadInput | None:
    """Why the words in effect cannot run together, if they cannot."""
    sentence = in_effect(sentence, world)
    switches, needed = sentence.switches, len(sentence.lengths) - 1
    if len(switches) != needed or list(switches) != sorted(set(switches)):
        return BadInput(
            f"switch_at needs {needed} rising share{'s' * (needed != 1)} of the run, "
            f"because rewards has {needed + 1} lengths.",
            "switch_at",
        )
    for key in sentence.tuned:
        if sentence.store == "network":
            reason = "store=network: it is tuned state by state, in a table"
        elif sentence.learn_from == "memory":
            reason = "learn_from=memory: an update is judged on the new moves that follow it"
        elif world.states is None or world.states > MOST_TUNED_STATES:
            reason = f"this world: it needs a finite one of at most {MOST_TUNED_STATES} states"
        else:
            continue
        return BadInput(f"{key}=tuned can't combine with {reason}.", key)
    longest = min(max(sentence.lengths), world.longest or float("inf"))
    if sentence.store == "network" and sentence.blends and longest > LONGEST_NETWORK_BLEND:
        key = "correct" if sentence.correct == "policy" else "mix"
        return BadInput(
            f"{key} with store=network can't combine with rewards above {LONGEST_NETWORK_BLEND}: "
            "the network would have to guess again at every step of every target.",
            key,
        )
    return None
