"""Reads a TOML table key by key, and names the place of any mistake."""

import math
import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from bellman.errors import BadInput, did_you_mean, quoted
from bellman.game.limits import FILE_BYTES
from bellman.sentence.word import Value, Word

TOO_LARGE = f"a level file can be at most {FILE_BYTES // 1000} kB."
_NEEDED: Any = object()
_MOST_DOTS, _DEEPEST = 1000, 20
_OUTSIZE = "a number in it is too long, or its tables or lists are nested too deeply."
_KINDS = {str: "text in quotes", bool: "true or false", list: "a list in [ ]", dict: "a table"}


class Form:
    def __init__(self, table: dict[str, Any], place: str = "") -> None:
        self.table, self.place = table, place

    def only(self, *keys: str) -> Form:
        for key in self.table:
            if key not in keys:
                raise self.fault(key, f"there is no such key. {did_you_mean(key, keys)}")
        return self

    def without(self, keys: Iterable[str], reason: str) -> None:
        for key in keys:
            if key in self.table:
                raise self.fault(key, reason)

    def fault(self, key: str, problem: str) -> BadInput:
        shown = key if key.isprintable() and len(key) < 60 else quoted(key)
        return BadInput(f"{(self.place + shown).rstrip('.')}: {problem}", key)

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """Adds the place to a refusal that was worded elsewhere."""
        try:
            yield
        except BadInput as error:
            raise self.fault(key, str(error)) from None

    def get(self, key: str, kind: type, default: Any = _NEEDED) -> Any:
        if key not in self.table:
            if default is _NEEDED:
                raise self.fault(key, "this key is missing.")
            return default
        return self._checked(key, self.table[key], kind)

    def text(self, key: str, default: str = _NEEDED) -> str:
        text = " ".join(self.get(key, str, default).split())
        if not text and default is _NEEDED:
            raise self.fault(key, "it can't be empty.")
        return text

    def setting(self, key: str, word: Word) -> Value:
        given = self.table[key]
        if isinstance(given, float) and word.numbers and word.numbers.whole:
            # To TOML, 10.000 is ten.
            raise self.fault(key, "write a whole number with no point, as in 10000 or 10_000.")
        with self.at(key):
            return word.read(given)

    def number(self, key: str, default: Any = _NEEDED, low: float = -1e6, high: float = 1e6) -> Any:
        number = self.get(key, float, default)
        if key in self.table and not low <= number <= high:
            raise self.fault(key, f"it must be from {low:,.0f} to {high:,.0f}.")
        return number

    def list_of(self, key: str, kind: type, default: Any = _NEEDED) -> tuple[Any, ...]:
        return tuple(self._checked(key, item, kind) for item in self.get(key, list, default))

    def choice(self, key: str, known: Iterable[str], default: str = _NEEDED) -> str:
        return self._known(key, self.get(key, str, default), list(known))

    def choices(self, key: str, known: Iterable[str], default: Any = ()) -> tuple[str, ...]:
        names = list(known)
        return tuple(
            dict.fromkeys(self._known(key, x, names) for x in self.list_of(key, str, default))
        )

    def part(self, key: str, default: Any = _NEEDED) -> Form:
        return Form(self.get(key, dict, default), f"{self.place}{key}.")

    def parts(self, key: str) -> list[Form]:
        tables = self.list_of(key, dict, ())
        return [Form(table, f"{self.place}{key}[{i + 1}].") for i, table in enumerate(tables)]

    def _known(self, key: str, given: str, known: list[str]) -> str:
        if given not in known:
            raise self.fault(key, f"{quoted(given)} is not known. {did_you_mean(given, known)}")
        return given

    def _checked(self, key: str, value: object, kind: type) -> Any:
        if kind is float and type(value) is int:
            return float(value)
        if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
            wanted = _KINDS.get(kind, "a whole number" if kind is int else "a number")
            advice = " Leave out the quotes." * (kind in (int, float, bool) and type(value) is str)
            raise self.fault(key, f"expected {wanted}, not {quoted(value)}.{advice}")
        return value


def read_toml(source: str) -> Form:
    if len(source.encode(errors="replace")) > FILE_BYTES:
        raise BadInput(TOO_LARGE)
    lines = source.split("\n")
    for number, line in enumerate(lines, 1):
        if line.count(".") > _MOST_DOTS:  # A dotted key takes tomllib the square of its length.
            raise BadInput(f"line {number} has more than {_MOST_DOTS:,} full stops.")
    try:
        table = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+), column \d+\)$", str(error))
        raise BadInput(_not_toml(str(error), lines[int(place[1]) - 1] if place else "")) from None
    except ValueError, RecursionError:
        raise BadInput(_OUTSIZE) from None
    if _is_outsize(table):
        raise BadInput(_OUTSIZE)
    return Form(table)


def _not_toml(problem: str, line: str) -> str:
    message = f"this is not valid TOML. {problem[-200:]}"
    message += f": {quoted(line.strip())}." if line.strip() else "."
    if re.search(r"[=\[,] *[“”„‘’]|^ *[“„]", line):
        return f'{message} Quotes must be straight (").'
    if re.search(r"[^\S \t]|[\u200b-\u200f]", line):
        return f"{message} The line has a no-break space or another invisible mark. Type it again."
    if re.search(r"= *-?\d+[, ]\d", line):
        return f"{message} Write numbers as in 0.5 and 10000, and lists as in [8, 4, 1]."
    return message


def _is_outsize(value: object, depth: int = 0) -> bool:
    """Python refuses to write such a value out, even for a message."""
    if not isinstance(value, dict | list):
        return isinstance(value, int) and value.bit_length() > 64
    inside = value.values() if isinstance(value, dict) else value
    return depth > _DEEPEST or any(_is_outsize(item, depth + 1) for item in inside)
