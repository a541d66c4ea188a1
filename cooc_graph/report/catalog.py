"""The documents that the page counts, and which of them each theme, topic, term or code has."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from cooc_graph.explore.counting import members
from cooc_graph.explore.narrowing import Part, inside
from cooc_graph.explore.timeline import Timeline
from cooc_graph.ragged import Ragged
from cooc_graph.store.bulk import STEP, concatenated, node_columns, read_batches
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import DOCUMENT
from cooc_graph.store.statements import statement


@dataclass(frozen=True, repr=False)
class Catalog:
    """The documents of `part` that are not blank, in reading order. A document's *number* is its index here.

    A date is as precise as it is known, such as "2020-03", or is "".
    """

    store: Store
    part: Part | None
    positions: np.ndarray
    ids: list[str]
    dates: list[str]
    lengths: np.ndarray

    @classmethod
    def read(cls, store: Store, part: Part | None) -> "Catalog":
        cypher, within = inside(store, part, statement("report/documents"))
        positions, ids, dates, lengths = concatenated(read_batches(store, cypher, list, step=STEP, **within), 4)
        return cls(store, part, np.array(positions, np.int64), ids, dates, np.array(lengths, np.int64))

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def days(self) -> list[date | None]:
        """A year or a month counts as its first day, as it does in the store."""
        known = {written: date.fromisoformat(f"{written}-01-01"[:10]) for written in set(self.dates) if written}
        return list(map(known.get, self.dates))

    @cached_property
    def timeline(self) -> Timeline:
        return Timeline.of(Counter(filter(None, self.days)))

    @cached_property
    def periods(self) -> np.ndarray:
        """Each document's place in the timeline, or -1."""
        return np.array([self.timeline.places[day] if day else -1 for day in self.days], np.int64)

    def numbers(self, positions: Sequence[int]) -> np.ndarray:
        """The numbers of those of the documents at `positions` that are here, in the same order."""
        numbers = self._by_position.take(np.array(positions, np.int64), mode="clip")
        return numbers[numbers >= 0]

    @cached_property
    def _by_position(self) -> np.ndarray:
        numbers = np.full(self.positions.max(initial=0) + 2, -1, np.int32)
        numbers[self.positions] = np.arange(len(self))
        return numbers

    def members(self, of: str, ids: Sequence[str], best_first: bool = False) -> list[np.ndarray]:
        """The numbers of the documents of each of these themes, topics, terms or codes."""
        found = members(self.store, of, ids, best_first)
        return [self.numbers(found[id]) for id in ids]

    def texts(self, documents: Sequence[int]) -> dict[int, tuple[str, str]]:
        """The title and the text of each document. A title that only repeats how the text starts is ""."""
        numbers = {self.ids[document]: document for document in documents}
        columns = node_columns(self.store, DOCUMENT, ["id", "name", "text"], list(numbers))
        return {
            numbers[id]: (_title(name or "", text or ""), text or "") for id, name, text in zip(*columns, strict=True)
        }


def as_ragged(rows: Sequence[np.ndarray]) -> Ragged:
    return Ragged.from_sizes(list(map(len, rows)), np.concatenate([np.zeros(0, np.int32), *rows]))


def holders(rows: Sequence[np.ndarray], width: int) -> Ragged:
    """For each number below `width`, the places of the `rows` that hold it."""
    by_row = as_ragged(rows)
    return Ragged.from_sizes(by_row.tally(width), by_row.owners()[np.argsort(by_row.values, kind="stable")])


def tally(places: np.ndarray) -> list[int]:
    """How often each place from 0 on occurs, with -n for a run of n that never do.

    >>> tally(np.array([0, 0, 1, 5, -1]))
    [2, 1, -3, 1]
    """
    found, counts = np.unique(places[places >= 0], return_counts=True)
    both = np.column_stack([1 - np.diff(found, prepend=-1), counts]).ravel()
    return both[both != 0].tolist()


def _title(name: str, text: str) -> str:
    words = name.split()[:-1] or name.split()
    return (
        ""
        if text[: 20 * len(name)].split()[: len(words)] == words or text.lstrip().startswith(name.rstrip("… "))
        else name
    )
