"""A learner's update rule, as a value."""

from dataclasses import dataclass
from typing import Literal

from bellman.data import table_beside
from bellman.sentence.word import words_from

WORDS = words_from(table_beside(__file__, "words.toml"))


@dataclass(frozen=True, kw_only=True)
class Sentence:
    """Every word of an update rule. `docs/words.md` says what each one means.

    A value that a word does not take raises `BadInput`.
    """

    store: Literal["table", "network"] = "table"
    width: int = 32
    learning_rate: float = 0.001
    start: float = 0
    explore: float | Literal["fading"] = 0.1
    bonus: float = 0
    learn_from: Literal["latest", "memory"] = "latest"
    memory: int = 10000
    warmup: int = 500
    update_every: int = 1
    step: Literal["share", "average"] = "share"
    alpha: float = 0.1
    rewards: int | tuple[int, ...] | Literal["all"] = 1
    switch_at: float | tuple[float, ...] | Literal["even"] = "even"
    mix: float | Literal["off", "tuned"] = "off"
    correct: Literal["none", "policy"] = "none"
    discount: float | Literal["world", "tuned"] = "world"
    next: Literal["best", "taken", "average", "worst"] = "best"
    chosen_by: Literal["live", "frozen", "second"] = "live"
    scored_by: Literal["live", "frozen", "second", "smaller"] = "live"
    refresh: int = 250

    def __post_init__(self) -> None:
        for key, word in WORDS.items():
            object.__setattr__(self, key, word.read(getattr(self, key)))

    def __repr__(self) -> str:
        changed = [
            f"{key}={getattr(self, key)!r}"
            for key, word in WORDS.items()
            if word.spell(getattr(self, key)) != word.default
        ]
        return f"Sentence({', '.join(changed)})"

    @property
    def lengths(self) -> tuple[float, ...]:
        """The number of real rewards in each part of the run; infinite for `all`."""
        if self.rewards == "all":
            return (float("inf"),)
        return self.rewards if isinstance(self.rewards, tuple) else (self.rewards,)

    @property
    def switches(self) -> tuple[float, ...]:
        """The shares of the run at which the schedule moves on."""
        if self.switch_at == "even":
            return tuple(part / len(self.lengths) for part in range(1, len(self.lengths)))
        return self.switch_at if isinstance(self.switch_at, tuple) else (self.switch_at,)

    @property
    def blends(self) -> bool:
        """Whether a target also guesses at the states inside its window."""
        return self.rewards != 1 and (self.correct == "policy" or self.mix not in ("off", 1))

    @property
    def tuned(self) -> list[str]:
        """The words that adapt by meta-gradient."""
        return [key for key in ("mix", "discount") if getattr(self, key) == "tuned"]

    @property
    def has_twins(self) -> bool:
        return self.chosen_by == "second" or self.scored_by in ("second", "smaller")

    @property
    def has_frozen_copy(self) -> bool:
        return "frozen" in (self.chosen_by, self.scored_by)
