"""Run a statement inside a part of the corpus.

Our statements tell our nodes from the user's by a mark, and read counts that are stored for the whole corpus. Inside a
part, each such mark becomes a test of belonging to it, and each count is that of the part. So a question is written
once, as a file that runs as it stands in Browser. Only fixed words are put in: the part goes as parameters.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from cooc_graph.explore.counting import counts
from cooc_graph.store.connection import Store

_DOCUMENT_MARK = "document.position IS NOT NULL"
# For each kind of group: how statements read its stored count, and the key by which its count in a part is found.
_STORED_COUNTS = {
    "themes": (r"\b(theme)\.documents\b", "id"),
    "topics": (r"\b(topic)\.documents\b", "id"),
    "terms": (r"\b(term|other)\.df\b(?! IS NOT NULL)", "name"),
    "codes": (r"\b(code)\.documents\b", "name"),
}
# Topics and terms with no document in the part leave the lists, and topics are ordered by how many they have there.
_LISTS = {
    "topic.density IS NOT NULL": "topic.density IS NOT NULL AND topic.documents > 0",
    "term.df IS NOT NULL": "term.df IS NOT NULL AND term.df > 0",
    "other.df IS NOT NULL": "other.df IS NOT NULL AND other.df > 0",
    "ORDER BY topic.rank": "ORDER BY topic.documents DESC, topic.rank",
}


@dataclass(frozen=True, repr=False)
class Part:
    """Some of a corpus's documents, by their sorted `positions`.

    `name` says which, as the user asked for them, and `conditions` are those that chose them, if any did.
    """

    positions: list[int]
    name: str = ""
    conditions: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.positions)

    def __bool__(self) -> bool:
        return True  # An empty part must never pass for None, which is the whole corpus.

    def __repr__(self) -> str:
        return f"<Part of {len(self):,} documents: {self.name}>"


def among(part: Part | None, positions: Iterable[int]) -> Part:
    """Those of `positions` that are in `part`, where None is the whole corpus."""
    return Part(sorted(positions if part is None else set(positions).intersection(part.positions)))


def narrowed(cypher: str) -> str:
    """A statement that sees only the documents whose positions are in `$within`."""
    return cypher.replace(_DOCUMENT_MARK, "document.position IN $within")


def inside(store: Store, part: Part | None, cypher: str) -> tuple[str, dict[str, Any]]:
    """The statement for `part`, and the parameters that it then needs."""
    if part is None:
        return cypher, {}
    cypher, parameters = narrowed(cypher), dict[str, Any](within=part.positions)
    for whole, narrow in _LISTS.items():
        cypher = cypher.replace(whole, narrow)
    for of, (stored, key) in _STORED_COUNTS.items():
        cypher, uses = re.subn(stored, rf"coalesce($counted_{of}[\1.{key}], 0)", cypher)
        if uses:
            parameters[f"counted_{of}"] = dict(counts(store, of, part.positions))
    return cypher, parameters
