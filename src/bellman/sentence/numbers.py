"""Numbers as people type them, and as links spell them."""

import math
import re
import unicodedata

_PLAIN = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d{1,3})?")
_DECIMAL_COMMA = re.compile(r"[+-]?\d*,\d+")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?P<gap>[,. _'’])\d{3}((?P=gap)\d{3})*(?P<rest>[.,]\d+)?")


def tidy(text: str) -> str:
    """Lower case, plain spaces, digits and minus signs, and no quotes around it."""
    text = unicodedata.normalize("NFKC", text).lower().replace("−", "-").replace("–", "-")
    return text.strip().strip("\"'“”‘’").strip()


def readings(text: str, whole: bool) -> set[float]:
    """Every number that `text` could mean: "1,500" is 1.5 to some readers and 1500 to others."""
    if text.endswith("%") and not whole and text.count("%") == 1:
        return {float(f"{number / 100:.15g}") for number in readings(text[:-1].strip(), whole)}
    found = set()
    if _PLAIN.fullmatch(text):
        found.add(float(text))
    grouped = _GROUPED.fullmatch(text)
    if grouped and (whole or not found) and not (grouped["rest"] or "").startswith(grouped["gap"]):
        found.add(float(text.replace(grouped["gap"], "").replace(",", ".")))
    if _DECIMAL_COMMA.fullmatch(text) and not whole:
        found.add(float(text.replace(",", ".")))
    return {n for n in found if math.isfinite(n) and (n.is_integer() or not whole)}


def spell_number(number: float) -> str:
    """The shortest text that reads back as the same number."""
    return str(int(number)) if number == int(number) else repr(number)
