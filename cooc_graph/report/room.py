"""The page's data as it is written, and the room that it takes."""

import json
from collections.abc import Iterable
from typing import Any

from cooc_graph.terms.vocabulary import Vocabulary

_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def encoded(value: Any) -> str:
    """JSON that can stand in a script element: only a `<` could end one, or start a comment in it."""
    return _ENCODER.encode(value).replace("<", "\\u003c")


class Room:
    """Counts the bytes that are let into the page. `terms` has those that anything let in refers to, by number."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._used = 0
        self.terms: dict[int, list[Any]] = {}

    def admits(self, value: Any, ceiling: float, terms: Iterable[int] = ()) -> bool:
        """Let in `value` and its `terms`, unless the data would then have more than `ceiling` bytes."""
        new = {term: self._entry(term) for term in terms if term not in self.terms}
        used = self._used + len(encoded([value, new]).encode())
        if used <= ceiling:
            self._used = used
            self.terms |= new
        return used <= ceiling

    def _entry(self, term: int) -> list[Any]:
        name = self._vocabulary.names[term]
        others = [form for form in self._vocabulary.forms.get(name, ()) if form != name]
        return [name, int(self._vocabulary.df[term]), *others]
