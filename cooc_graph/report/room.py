"""The page's data as it is written, and the room that it takes."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from cooc_graph.terms.vocabulary import Vocabulary

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def encoded(value: Any) -> str:
    """JSON that can stand in a script element: only a `<` could end one, or start a comment in it."""
    return _ENCODER.encode(value).replace("<", "\\u003c")


class Quotation(NamedTuple):
    """A passage, cut so that every second part is marked. `source` is what the page says of its document."""

    document: int
    source: list[Any]
    parts: list[str]

    def row(self) -> list[Any]:
        return [self.document, *self.parts]


class Room:
    """Counts the bytes that are let into the page. It keeps the `terms` and the `sources` that they refer to."""

    def __init__(self, most_bytes: int, vocabulary: Vocabulary) -> None:
        self._most, self._vocabulary = most_bytes, vocabulary
        self._used, self._ceiling = 0, 0.0
        self.terms: dict[int, list[Any]] = {}
        self.sources: dict[int, list[Any]] = {}

    def allot(self, share: float) -> float:
        """Give what comes next this share of the room that is left. Returns how many bytes that is."""
        self._ceiling = self._used + share * (self._most - self._used)
        return self._ceiling - self._used

    def admits(self, value: Any, terms: Iterable[int] = (), quoted: Sequence[Quotation] = ()) -> bool:
        """Let in `value`, with the `terms` and the sources that it needs, if there is room in the allotment."""
        entries = {term: self._entry(term) for term in terms if term not in self.terms}
        sources = {each.document: each.source for each in quoted if each.document not in self.sources}
        used = self._used + len(encoded([value, entries, sources]).encode())
        if used > self._ceiling:
            return False
        self._used = used
        self.terms |= entries
        self.sources |= sources
        return True

    def adds(self, row: dict[str, Any], more: Mapping[str, Any]) -> bool:
        """As `admits`, for more that a `row` in the page is to say."""
        if fits := self.admits(more):
            row |= more
        return fits

    def _entry(self, term: int) -> list[Any]:
        name = self._vocabulary.names[term]
        others = [form for form in self._vocabulary.forms.get(name, ()) if form != name]
        return [name, int(self._vocabulary.df[term]), *others]
