"""A sentence as an equation, in pieces that carry the game's three colours."""

import re
from typing import TypedDict

from bellman.sentence.idle import Facts, in_effect, makes_guesses
from bellman.sentence.sentence import WORDS, Sentence


class Piece(TypedDict):
    text: str
    role: str | None
    shift: str | None


def equation_of(sentence: Sentence, world: Facts) -> list[list[Piece]]:
    """The update, the target y and, where there is one, the guess."""
    sentence = in_effect(sentence, world)
    lines = [_update(sentence), _target(sentence, world)]
    if makes_guesses(sentence, world):
        lines.append(_pieces("guess = " + _guess(sentence), "guess"))
    return lines


def _pieces(text: str, role: str | None = None) -> list[Piece]:
    """Splits text at `_{subscripts}` and `^{superscripts}`."""
    return [
        Piece(text=plain or shifted, role=role, shift={"_": "sub", "^": "sup"}.get(mark))
        for mark, shifted, plain in re.findall(r"([_^])\{(.*?)\}|([^_^]+)", text)
    ]


def _update(sentence: Sentence) -> list[Piece]:
    if sentence.store == "network":
        rate = _pieces(f"{sentence.learning_rate:g}", "weight")
        return [*_pieces("θ ← θ − "), *rate, *_pieces(" · Adam ∇(y − Q(s, a))^{2}")]
    share = _pieces("1/N" if sentence.step == "average" else f"{sentence.alpha:g}", "weight")
    return [*_pieces("Q(s, a) ← Q(s, a) + "), *share, *_pieces(" · (y − Q(s, a))")]


def _target(sentence: Sentence, world: Facts) -> list[Piece]:
    gamma = "γ(s′)" if sentence.discount == "tuned" else "γ"
    mix = "" if sentence.mix in ("off", 1) else "λ(s′) " if sentence.mix == "tuned" else "λ "
    if world.longest == 1:
        return [*_pieces("y = "), *_pieces("r", "rewards")]
    if sentence.blends:
        onward = "π(a′|s′) (y′ − Q(s′, a′))" if sentence.correct == "policy" else "(y′ − guess)"
        return [
            *_pieces("y = "),
            *_pieces("r", "rewards"),
            *_pieces(f" + {gamma} ["),
            *_pieces("guess", "guess"),
            *_pieces(" + "),
            *_pieces(mix + onward, "rewards"),
            *_pieces("], y′ being the next move's target"),
        ]
    if not makes_guesses(sentence, world):
        rewards = f"r_{{1}} + {gamma} r_{{2}} + … to the end"
        return [*_pieces("y = "), *_pieces(rewards, "rewards")]
    if isinstance(sentence.rewards, tuple):
        rewards, power = "r_{1} + … + γ^{n−1} r_{n}", "γ^{n}"
        tail = ", n = " + WORDS["rewards"].spell(sentence.rewards).replace(",", " → ")
    else:
        n, tail = int(sentence.lengths[0]), ""
        short = {1: "r", 2: "r_{1} + γ r_{2}"}
        rewards = short.get(n, f"r_{{1}} + … + γ^{{{n - 1}}} r_{{{n}}}")
        power = gamma if n == 1 else f"γ^{{{n}}}"
    return [
        *_pieces("y = "),
        *_pieces(rewards, "rewards"),
        *_pieces(f" + {power} "),
        *_pieces("guess", "guess"),
        *_pieces(tail),
    ]


def _guess(sentence: Sentence) -> str:
    chooser = f"Q_{{{sentence.chosen_by}}}"
    smaller = "min(Q_{live}, Q_{second})"
    scorer = smaller if sentence.scored_by == "smaller" else f"Q_{{{sentence.scored_by}}}"
    if sentence.next == "taken":
        return f"{scorer}(s′, a′)"
    if sentence.next == "average":
        return f"Σ_{{a}} π_{{{sentence.chosen_by}}}(a|s′) {scorer}(s′, a)"
    extreme = "max" if sentence.next == "best" else "min"
    if chooser == scorer:
        return f"{extreme}_{{a}} {scorer}(s′, a)"
    return f"{scorer}(s′, arg{extreme}_{{a}} {chooser}(s′, a))"
