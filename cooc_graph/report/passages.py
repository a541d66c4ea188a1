"""The best passages of many subjects, as `cooc-graph topic` picks them for one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from cooc_graph.explore.evidence import distinct_passages
from cooc_graph.report.catalog import Catalog
from cooc_graph.report.fields import Cells, Field
from cooc_graph.report.room import Quotation

_MOST_SEARCHED = 500_000_000  # In characters. It bounds the time that a corpus of books takes.
_WISHES_AT_ONCE = 200
_LONGEST_IN_BULK = 50_000


class Wish(NamedTuple):
    """For up to `most` passages with much of `weights`, from the first of the `candidates` that give distinct ones."""

    candidates: Sequence[int] | np.ndarray
    weights: Mapping[str, float]
    most: int = 1


class Quoter:
    """Reads texts and quotes them. `searched` counts the characters that it has read."""

    def __init__(
        self, catalog: Catalog, forms: Mapping[str, list[str]], fields: Sequence[Field], cells: Cells | None
    ) -> None:
        self.catalog, self._forms, self._fields, self._cells = catalog, forms, fields, cells
        self._held: dict[int, tuple[str, str]] = {}
        self.searched = 0

    def quote(self, wishes: Iterable[Wish]) -> Iterator[list[Quotation]]:
        """The passages for each wish. Once too much has been searched, there are none."""
        waiting = iter(wishes)
        while batch := list(islice(waiting, _WISHES_AT_ONCE)):
            # Where several are wanted, one more is likely to be needed, as some repeat others.
            likely = [int(each) for wish in batch for each in wish.candidates[: wish.most + (wish.most > 1)]]
            short = [document for document in likely if self.catalog.lengths[document] <= _LONGEST_IN_BULK]
            self._held = self.catalog.texts(short if self.searched <= _MOST_SEARCHED else [])
            for wish in batch:
                yield list(islice(self._quotations(wish), wish.most)) if self.searched <= _MOST_SEARCHED else []

    def source(self, document: int, title: str) -> list[Any]:
        """A document's id, date and title, and if there are fields, its cell and its values."""
        source = [self.catalog.ids[document], self.catalog.dates[document], title]
        if self._cells is None:
            return source
        return [*source, int(self._cells.of[document]), *(field.shown(document) for field in self._fields)]

    def _quotations(self, wish: Wish) -> Iterator[Quotation]:
        forms = {term: self._forms.get(term, [term]) for term in wish.weights}
        texts = ((document, self._text(document)) for document in map(int, wish.candidates))
        for document, passage in distinct_passages(texts, forms, wish.weights):
            yield Quotation(document, self.source(document, self._held[document][0]), passage.parts())

    def _text(self, document: int) -> str:
        if document not in self._held:
            self._held |= self.catalog.texts([document])
        text = self._held[document][1]
        self.searched += len(text)
        return text


def for_each_choice(documents: np.ndarray, quoted: Sequence[int], fields: Sequence[Field], most: int) -> list[int]:
    """The first of `documents` with each choice of each field, for the `most` commonest that none of `quoted` has."""
    chosen = list(quoted)
    for field in fields:
        owned = field.own_choices.take(documents)
        choices, firsts, counts = np.unique(owned.values, return_index=True, return_counts=True)
        order = np.argsort(-counts, kind="stable")[:most]
        seen = set(field.own_choices.take(np.array(chosen, int)).values.tolist())
        chosen += documents[owned.owners()[firsts[[each for each in order if choices[each] not in seen]]]].tolist()
    return list(dict.fromkeys(chosen[len(quoted) :]))
