"""The one error that users see."""

from collections.abc import Iterable
from difflib import get_close_matches


class BadInput(ValueError):
    """Input that is refused. The message names the cause; `key` is the setting at fault."""

    def __init__(self, message: str, key: str | None = None) -> None:
        super().__init__(message)
        self.key = key


def quoted(text: object) -> str:
    """Users' text inside a message: in quotes, on one line, and short."""
    line = "".join(letter if letter.isprintable() else " " for letter in str(text)[:61])
    return f"“{line[:60]}…”" if len(line) > 60 else f"“{line}”"


def did_you_mean(given: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest spelling or, if none is near, all of them."""
    known = list(known)
    nearest = get_close_matches(given[:60].lower(), known, n=1)
    return f"Did you mean “{nearest[0]}”?" if nearest else f"Choose from: {', '.join(known)}."
