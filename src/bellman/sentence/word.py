"""A setting: what it accepts, how it is spelled, and how it reads in a sentence."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from bellman.errors import BadInput, did_you_mean, quoted
from bellman.sentence.numbers import readings, spell_number, tidy

type Value = str | float | tuple[float, ...]
MOST_IN_A_LIST = 8


@dataclass(frozen=True)
class Choice:
    value: str
    phrase: str
    benefit: str = ""
    cost: str = ""


@dataclass(frozen=True)
class Numbers:
    """The numbers that a word accepts. With `many`, it takes a list of them too."""

    low: float
    high: float
    phrase: str
    whole: bool = False
    many: bool = False

    @property
    def accepts(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        low, high = (f"{x:,.10f}".rstrip("0").rstrip(".") for x in (self.low, self.high))
        return f"{kind} from {low} to {high}" + (
            f", or up to {MOST_IN_A_LIST} of them with commas between" if self.many else ""
        )

    def meanings(self, text: str) -> set[Value]:
        found: set[Value] = set(self._single(text))
        parts = re.split(";" if ";" in text else ",", text) if self.many else []
        if 1 < len(parts) <= MOST_IN_A_LIST and not any(re.match(r"0\d", part) for part in parts):
            found.update(product(*(self._single(part.strip()) for part in parts)))
        return found

    def _single(self, text: str) -> list[float]:
        inside = [n for n in readings(text, self.whole) if self.low <= n <= self.high]
        return [int(n) if self.whole else n + 0.0 for n in inside]


@dataclass(frozen=True)
class Word:
    key: str
    name: str
    help: str
    default: str
    choices: tuple[Choice, ...]
    numbers: Numbers | None = None
    role: str | None = None
    line: int = 0
    before: str = ""
    after: str = ""

    @property
    def names(self) -> list[str]:
        """The values that are not numbers."""
        return [choice.value for choice in self.choices if choice.value[0].isalpha()]

    @property
    def usual(self) -> list[Value]:
        """The values of its choices."""
        return [self.read(choice.value) for choice in self.choices]

    def read(self, given: object) -> Value:
        """The value meant by text as people type it, or by a Python number or list."""
        typed = ";".join(map(str, given)) if isinstance(given, list | tuple) else str(given)
        text = tidy(typed)
        if text in self.names:
            return text
        if isinstance(given, float):
            text = f"{given:.16e}"  # Python's 1.234 is never a thousand and more.
        meanings = self.numbers.meanings(text) if self.numbers and len(text) < 200 else set()
        if len(meanings) == 1:
            return meanings.pop()
        if meanings:
            options = " or ".join(sorted(self.spell(meaning) for meaning in meanings))
            raise BadInput(f"{self.key}: {quoted(typed)} is ambiguous. Write {options}.", self.key)
        if self.numbers:
            advice = f"It takes {' or '.join([self.numbers.accepts, *map(quoted, self.names)])}."
        else:
            advice = did_you_mean(text, self.names)
        problem = f"can't be {quoted(typed)}" if text else "has no value"
        raise BadInput(f"{self.key} {problem}. {advice}", self.key)

    def spell(self, value: Value) -> str:
        if isinstance(value, str):
            return value
        if not isinstance(value, tuple):
            return spell_number(value)
        parts = [spell_number(number) for number in value]
        assert self.numbers
        # The schedule 1, 500 must not read as fifteen hundred.
        return ("," if len(self.numbers.meanings(",".join(parts))) == 1 else ";").join(parts)

    def phrase(self, value: Value) -> str:
        """The value as it reads in the sentence."""
        text = self.spell(value)
        for choice in self.choices:
            if choice.value == text:
                return choice.phrase
        assert self.numbers
        return self.numbers.phrase.replace("{}", text)


def words_from(table: Mapping[str, Any], prefix: str = "") -> dict[str, Word]:
    """Builds words from their TOML table, in which a choice is `[value, phrase, benefit, cost]`."""
    return {
        prefix + key: Word(
            **entry
            | {
                "key": prefix + key,
                "choices": tuple(Choice(*choice) for choice in entry["choices"]),
                "numbers": Numbers(**entry["numbers"]) if "numbers" in entry else None,
            }
        )
        for key, entry in table.items()
    }
