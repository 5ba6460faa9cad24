"""Links: `#/mirage?v=1&n=14&start=0&…&store=table`.

`n` counts the settings and `store`, whose values are whole words, comes last. So a link that is cut
short anywhere is found out, and never read as another sentence.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import unquote

from bellman.errors import BadInput, quoted
from bellman.game.limits import LINK_CHARACTERS

VERSION = 1
_TRACKING = re.compile(
    r"utm_\w*|\w*clid|[gw]braid|mc_[ce]id|igshi?d?|_ga|_gl|_hs\w+|mkt_tok|ref(_\w+)?|si|s_cid|usp"
)
_CUT_SHORT = "This link is cut short. Copy the whole of it again."


class Link(NamedTuple):
    level: str
    pairs: list[tuple[str, str]]
    vary: list[str]
    """Each `key` or `key:value/value`."""


def write_link(level: str, settings: Mapping[str, str], vary: Sequence[str] = ()) -> str:
    pairs = [f"{key}={value}" for key, value in settings.items() if key != "store"]
    pairs += [*(f"vary={entry}" for entry in vary), f"store={settings['store']}"]
    return f"#/{level}?v={VERSION}&n={len(pairs)}&" + "&".join(pairs)


def is_link(text: str) -> bool:
    return bool(re.search(r"#|%(25)*23|\?.*(=|%(25)*3d)|://", text, re.IGNORECASE | re.DOTALL))


def read_link(text: str) -> Link:
    """Takes a link as mail, chat and documents pass it on."""
    if len(text) > LINK_CHARACTERS:
        raise BadInput(f"This link is too long: the limit is {LINK_CHARACTERS:,} characters.")
    for _ in range(4):
        text = unquote(text)
    text = re.sub(r"[\r\n\u00ad\u200b-\u200f\ufeff]", "", text).lower()
    text = re.sub(r"&(amp;|#0*38;|#x0*26;)+", "&", text)
    if "://" in text and "#" not in text:
        raise BadInput("This link names no level: it has no “#/”. Copy the whole of it again.")
    whole = text.rpartition("#")[2].strip()
    level, *entries = re.split(r"[?&]", whole.rstrip(" .,;:!?…)]}>\"'”’»*_`|/。"))

    pairs, vary, header = [], [], {}
    for entry in filter(None, entries):
        key, equals, value = (part.strip() for part in entry.partition("="))
        if _TRACKING.fullmatch(key):
            continue
        if not equals:
            cut = "v" in header and entry is entries[-1]
            raise BadInput(_CUT_SHORT if cut else f"In this link, {quoted(key)} has no value.")
        if key in ("v", "n"):
            header[key] = value
        elif key == "vary":
            vary.append(value)
        else:
            pairs.append((key, re.sub(r"(?<=\d)\+(?=\d)", " ", value)))
    _check_header(header, len(pairs) + len(vary))
    if "n" in header and pairs and pairs[-1][0] == "store" and _is_cut(pairs[-1][1]):
        raise BadInput(_CUT_SHORT)
    return Link(level.strip(" /!"), pairs, vary)


def _check_header(header: Mapping[str, str], settings: int) -> None:
    version, count = header.get("v", str(VERSION)), header.get("n", "0")
    if not version or not count:
        raise BadInput(_CUT_SHORT)
    if re.fullmatch(r"[0-9]+", version) and int(version) > VERSION:
        raise BadInput(
            f"This link comes from a newer version of Bellman (v={version[:9]}). "
            "Reload the page, or update Bellman."
        )
    if version != str(VERSION):
        raise BadInput(
            f"This link's version, v={quoted(version)}, is not one that Bellman has had."
        )
    if not re.fullmatch(r"[0-9]+", count):
        raise BadInput(f"This link's count of settings, n={quoted(count)}, is not a number.")
    if settings < int(count):
        raise BadInput(_CUT_SHORT)


def _is_cut(store: str) -> bool:
    return any(whole != store and whole.startswith(store) for whole in ("table", "network"))
