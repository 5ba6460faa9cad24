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
from bellman.sentence.sentence import WORDS

VERSION = 1
_TRACKING = re.compile(
    r"utm_\w*|\w*clid|[gw]braid|mc_[ce]id|igshi?d?|_ga|_gl|_hs\w+|mkt_tok|ref(_\w+)?|si|s_cid|usp"
)
_TRAILING = " .,;:!?…)]}>\"'”’»*_`|/。"
_STORES = WORDS["store"].names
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
    fragment = _fragment(text)
    whole = fragment.rstrip(_TRAILING)
    level, *parts = re.split(r"[?&]", whole)
    entries = [[text.strip() for text in part.partition("=")] for part in parts if part.strip()]
    entries = [entry for entry in entries if not _TRACKING.fullmatch(entry[0])]
    version, count = (_header(entries, key) for key in ("v", "n"))
    if version not in (None, VERSION):
        raise BadInput(
            f"This link comes from a newer version of Bellman (v={version}). "
            "Reload the page, or update Bellman."
        )

    settings = [(key, value) for key, _, value in entries if key not in ("v", "n")]
    last_key, last_value = settings[-1] if settings else ("", "")
    ends_whole = last_key == "store" and last_value in _STORES
    if count is not None and len(settings) < count:
        on_purpose = " If you took a setting out on purpose, take out n= too." * ends_whole
        raise BadInput(_CUT_SHORT + on_purpose)
    in_last_word = last_key == "store" and any(store.startswith(last_value) for store in _STORES)
    elided = re.search(r"…|\.\.\.", fragment.removeprefix(whole))
    if not ends_whole and (elided or (count and in_last_word) or (count and not entries[-1][1])):
        raise BadInput(_CUT_SHORT)
    for key, equals, _ in entries:
        if not equals:
            raise BadInput(f"In this link, {quoted(key)} has no value.")

    settings = [(key, re.sub(r"(?<=\d)\+(?=\d)", " ", value)) for key, value in settings]
    pairs = [(key, value) for key, value in settings if key != "vary"]
    return Link(level.strip(" /!"), pairs, [value for key, value in settings if key == "vary"])


def _fragment(text: str) -> str:
    """What follows the “#”, decoded and in lower case."""
    if len(text) > LINK_CHARACTERS:
        raise BadInput(f"This link is too long: the limit is {LINK_CHARACTERS:,} characters.")
    for _ in range(4):
        text = unquote(text)
    text = re.sub(r"[\r\n\u00ad\u200b-\u200f\ufeff]", "", text).lower()
    text = re.sub(r"&(amp;|#0*38;|#x0*26;)+", "&", text)
    text = re.split(r"\]\(|<(?=https?:)", text)[-1]  # [label](link) and label<link>
    if text.count("#/") > 1:
        raise BadInput("These are two links. Give one at a time.")
    if "://" in text and "#" not in text:
        raise BadInput("This link names no level: it has no “#/”. Copy the whole of it again.")
    return text.split("#/" if "#/" in text else "#", 1)[-1].strip()


def _header(entries: list[list[str]], wanted: str) -> int | None:
    values = {value for key, _, value in entries if key == wanted}
    if not values:
        return None
    if "" in values:
        raise BadInput(_CUT_SHORT)
    if len(values) > 1:
        raise BadInput(f"In this link, {wanted} is given twice.")
    if not re.fullmatch(r"[1-9][0-9]{0,8}", value := values.pop()):
        raise BadInput(f"In this link, {wanted} can't be {quoted(value)}.")
    return int(value)
