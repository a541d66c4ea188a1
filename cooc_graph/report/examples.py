"""A passage for each term and each phrase of a theme that no other passage has, so that its link leads to some text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import polars as pl

from cooc_graph.explore.narrowing import inside
from cooc_graph.report.catalog import Catalog
from cooc_graph.report.passages import Quoter, Wish
from cooc_graph.report.room import Quotation
from cooc_graph.search.folding import fold
from cooc_graph.store.bulk import in_steps
from cooc_graph.store.statements import statement

_AT_ONCE = 500
_LOOKED_AT = 2000  # Documents of a theme, for one of its phrases.
_USUAL_LENGTH = 400  # A document of about this length has a whole passage, and is quick to read.
_TRIES = 3


class Examples:
    """Finds passages for the names that are not in any of `passages`, nor in one that it has found since."""

    def __init__(self, quoter: Quoter, forms: Mapping[str, list[str]], passages: Iterable[str]) -> None:
        self._quoter, self._catalog, self._forms = quoter, quoter.catalog, forms
        self._said = [_padded(passage) for passage in passages]

    def of_phrases(self, themes: Mapping[str, str]) -> Iterator[tuple[str, Quotation]]:
        """`themes` gives a theme's id for each phrase, in whose documents it is looked for first."""
        for some in in_steps(self._unsaid(list(themes)), _AT_ONCE):
            # A phrase may be only in a neighbouring theme, and its words may never stand side by side.
            tries = {
                phrase: [
                    [themes[phrase], [phrase]],
                    [themes[phrase].partition(".")[0], [phrase]],
                    [themes[phrase], phrase.replace("-", " ").split()],
                ]
                for phrase in some
            }
            wishes: dict[str, Wish] = {}
            for attempt in range(3):
                found = _holding(
                    self._catalog, {phrase: tries[phrase][attempt] for phrase in tries if phrase not in wishes}
                )
                for phrase in (phrase for phrase in found if len(found[phrase])):
                    wishes[phrase] = Wish(found[phrase], dict.fromkeys(phrase.split(), 1) | {phrase: 10})
            yield from self._quoted(wishes)

    def of_terms(self, terms: Sequence[str]) -> Iterator[tuple[str, Quotation]]:
        waiting = self._unsaid(terms)
        while waiting:
            some, lengths = waiting[:_AT_ONCE], self._catalog.lengths
            handiest = (
                documents[np.lexsort((documents, abs(lengths[documents] - _USUAL_LENGTH)))[:_TRIES]]
                for documents in self._catalog.members("terms", some)
            )
            earlier = len(self._said)
            yield from self._quoted({term: Wish(found, {term: 1}) for term, found in zip(some, handiest, strict=True)})
            waiting = self._unsaid(waiting[_AT_ONCE:], earlier)

    def _quoted(self, wishes: Mapping[str, Wish]) -> Iterator[tuple[str, Quotation]]:
        for name, quoted in zip(wishes, self._quoter.quote(wishes.values()), strict=True):
            if quoted and len(quoted[0].parts) > 1:
                self._said.append(_padded("".join(quoted[0].parts)))
                yield name, quoted[0]

    def _unsaid(self, names: Sequence[str], first: int = 0) -> list[str]:
        """Those that the page's search would find in no passage from the `first` on, in any of their forms."""
        sought = {name: [_padded(form) for form in self._forms.get(name, [name])] for name in names}
        patterns = list({form for forms in sought.values() for form in forms})
        found = pl.Series(["\n".join(self._said[first:])]).str.extract_many(
            pl.Series([patterns], dtype=pl.List(pl.String)), overlapping=True
        )
        said = set(found[0].unique())
        # A search passes over the signs in "c++" and "c#", so finding one of those proves nothing.
        return [name for name in names if said.isdisjoint(sought[name]) or "+" in name or "#" in name]


def _holding(catalog: Catalog, sought: Mapping[str, Sequence[object]]) -> dict[str, np.ndarray]:
    cypher, within = inside(catalog.store, catalog.part, statement("report/phrase_documents"))
    (found,) = catalog.store.lists(cypher, sought=list(sought.values()), most=_LOOKED_AT, **within)
    return dict(zip(sought, map(catalog.numbers, found), strict=True))


def _padded(text: str) -> str:
    """Text as a search reads it, with one space on each side of each word."""
    return f" {' '.join(fold(text).split())} "
