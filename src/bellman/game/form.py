"""Reads a TOML table key by key, and names the place of any mistake."""

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from bellman.errors import BadInput, did_you_mean, quoted

_NEEDED: Any = object()
_KINDS = {str: "text in quotes", bool: "true or false", list: "a list in [ ]", dict: "a table"}


class Form:
    def __init__(self, table: dict[str, Any], place: str = "") -> None:
        self.table, self.place = table, place

    def only(self, *keys: str) -> "Form":
        for key in self.table:
            if key not in keys:
                raise self.fault(key, f"there is no such key. {did_you_mean(key, keys)}")
        return self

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
        return " ".join(self.get(key, str, default).split())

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

    def part(self, key: str, default: Any = _NEEDED) -> "Form":
        return Form(self.get(key, dict, default), f"{self.place}{key}.")

    def parts(self, key: str) -> list["Form"]:
        tables = self.list_of(key, dict, ())
        return [Form(table, f"{self.place}{key}[{i + 1}].") for i, table in enumerate(tables)]

    def _known(self, key: str, given: str, known: list[str]) -> str:
        if given not in known:
            raise self.fault(key, f"{quoted(given)} is not known. {did_you_mean(given, known)}")
        return given

    def _checked(self, key: str, value: object, kind: type) -> Any:
        if kind is float and type(value) is int and abs(value) < 1e300:
            return float(value)
        if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
            wanted = _KINDS.get(kind, "a whole number" if kind is int else "a number")
            raise self.fault(key, f"expected {wanted}, not {quoted(value)}.")
        return value
