"""The published name of the method that a sentence spells."""

from typing import NamedTuple

from bellman.sentence.idle import Facts, in_effect, makes_guesses
from bellman.sentence.sentence import WORDS, Sentence


class Method(NamedTuple):
    name: str
    card: str | None
    """The codex card that comes closest."""


_BY_NEXT_ACTION = {
    "best": Method("Q-learning", "q-learning"),
    "taken": Method("Sarsa", "sarsa"),
    "average": Method("Expected Sarsa", "expected-sarsa"),
    "worst": Method("Worst-case guessing", None),
}


def method_of(sentence: Sentence, world: Facts) -> Method:
    sentence = in_effect(sentence, world)
    if world.longest == 1:
        return _bandit_method(sentence)
    if sentence.tuned:
        names = " and ".join({"mix": "λ", "discount": "γ"}[key] for key in sentence.tuned)
        return Method(f"Meta-gradient learning of {names}", "meta-gradient")

    extras = {
        "a network": sentence.store == "network",
        "replay": sentence.learn_from == "memory",
        "a frozen copy": sentence.has_frozen_copy,
    }
    if not makes_guesses(sentence, world) and sentence.discount != 0:
        name, card = Method("Monte Carlo", "monte-carlo")
    elif all(extras.values()) and sentence.next == "best" and sentence.scored_by == "frozen":
        extras = {}
        is_plain = sentence.chosen_by == "frozen"
        deep = Method("DQN", "dqn") if is_plain else Method("Double DQN", "double-dqn")
        name, card = _with_length(deep, sentence)
    else:
        one_step = Method("TD", "td") if world.actions == 1 else _BY_NEXT_ACTION[sentence.next]
        name, card = _with_length(_with_twins(one_step, sentence), sentence)
        if card == "q-learning":
            cards = zip(("q-network", "replay", "frozen-copy"), extras.values(), strict=True)
            card = next((special for special, used in cards if used), card)
    used_extras = [extra for extra, used in extras.items() if used]
    if len(used_extras) > 1:
        used_extras = [", ".join(used_extras[:-1]), used_extras[-1]]
    return Method(f"{name} with {' and '.join(used_extras)}" if used_extras else name, card)


def _bandit_method(sentence: Sentence) -> Method:
    if sentence.bonus > 0:
        return Method("UCB", "ucb")
    if sentence.explore != 0:
        return Method("ε-greedy", "epsilon-greedy")
    if sentence.start > 0:
        return Method("Optimistic starts", "optimism")
    return Method("Greedy", "greedy")


def _with_twins(method: Method, sentence: Sentence) -> Method:
    if sentence.scored_by == "smaller":
        return Method(f"Clipped double {method.name}", "clipped-double-q")
    if sentence.chosen_by == sentence.scored_by == "second":
        return Method(f"{method.name} from the other twin", method.card)
    return Method(f"Double {method.name}", "double-q") if sentence.has_twins else method


def _with_length(method: Method, sentence: Sentence) -> Method:
    mixes = sentence.mix not in ("off", 1)
    if sentence.correct == "policy":
        name = "Tree backup" + "(λ)" * mixes
        plain = method.card in ("q-learning", "expected-sarsa")
        return Method(name if plain else f"{name} for {method.name}", "tree-backup")
    if sentence.rewards == 1:
        return Method("TD(0)", "td") if method.name == "TD" else method
    if mixes:
        name = "Peng's Q" if method.name == "Q-learning" else method.name
        return Method(f"{name}(λ)", "lambda-return")
    lengths = WORDS["rewards"].spell(sentence.rewards).replace(",", " → ")
    return Method(f"n-step {method.name} (n = {lengths})", "n-step")
