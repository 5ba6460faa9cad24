"""The codex's cards and the glossary."""

from collections.abc import Sequence
from typing import NamedTuple

from bellman.data import table_beside


class Card(NamedTuple):
    id: str
    kind: str
    name: str
    benefit: str
    cost: str
    source: str
    world: str
    settings: str
    words: Sequence[str] = ()
    parent: str | None = None
    differs_by: Sequence[str] = ()


CARDS = {
    id: Card(id, kind, **entry)
    for kind, entries in table_beside(__file__, "codex.toml").items()
    for id, entry in entries.items()
}
TERMS = table_beside(__file__, "terms.toml")
