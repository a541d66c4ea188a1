"""What a map is drawn from, whether that comes from a model or from the store."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from cooc_graph.themes.tree import parent_of

LINKS_OF_A_TOPIC = 10
_TOPICS_AT_ONCE = 500


class MapTopic(NamedTuple):
    """A main topic. `theme` is the id of the narrowest theme that it is in, or "" if there is none."""

    id: str
    name: str
    theme: str


class MapTheme(NamedTuple):
    id: str
    name: str
    documents: int


class Links(NamedTuple):
    """Pairs of topics, each pair once. `strength` is the cosine of their sets of documents, from 0 to 1."""

    source: np.ndarray
    target: np.ndarray
    shared: np.ndarray
    strength: np.ndarray


@dataclass(frozen=True, repr=False)
class Contents:
    """Main topics by rank, themes with parents first, and `tagged`, a matrix of topics by documents with 1 for a tag.

    `dates` has a `datetime64[D]` for each document, which is NaT if it has none.
    """

    topics: list[MapTopic]
    themes: list[MapTheme]
    tagged: sparse.csr_array
    dates: np.ndarray

    @classmethod
    def of(
        cls, topics: list[MapTopic], themes: list[MapTheme], documents: Sequence[ArrayLike], dates: np.ndarray
    ) -> "Contents":
        """`documents` has each topic's, as places in `dates`. A topic whose theme is missing goes to its parent."""
        known = {"", *(theme.id for theme in themes)}

        def nearest(theme: str) -> str:
            return theme if theme in known else nearest(parent_of(theme))

        topics = [topic._replace(theme=nearest(topic.theme)) for topic in topics]
        rows = [np.asarray(row, np.int64) for row in documents]
        starts, columns = np.cumsum([0, *map(len, rows)]), np.concatenate([np.zeros(0, np.int64), *rows])
        return cls(
            topics, themes, sparse.csr_array((np.ones(len(columns)), columns, starts), (len(rows), len(dates))), dates
        )

    @property
    def is_empty(self) -> bool:
        return not (self.topics or self.themes)

    @cached_property
    def documents(self) -> np.ndarray:
        """How many documents each topic has."""
        return np.diff(self.tagged.indptr)

    @cached_property
    def links(self) -> Links:
        """Each topic's links to the `LINKS_OF_A_TOPIC` others whose documents are most like its own."""
        roots, by_document = np.sqrt(self.documents.clip(1)), self.tagged.T.tocsr()
        found = [np.zeros((0, 3), int)]
        for first in range(0, len(self.topics), _TOPICS_AT_ONCE):
            shared = (self.tagged[first : first + _TOPICS_AT_ONCE] @ by_document).toarray()
            np.fill_diagonal(shared[:, first:], 0)
            rows, others = _largest(shared / roots, LINKS_OF_A_TOPIC)
            ends = np.sort([first + rows, others], axis=0)
            found.append(np.column_stack([*ends, shared[rows, others].astype(int)]))
        source, target, shared = np.unique(np.concatenate(found), axis=0).T
        return Links(source, target, shared, shared / (roots[source] * roots[target]))


def _largest(scores: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows and columns of each row's `count` largest scores above 0. Of equal ones, the first are taken."""
    least = np.partition(scores, -min(count, scores.shape[1]), axis=1)[:, -min(count, scores.shape[1]), None]
    rows, columns = np.nonzero((scores >= least) & (scores > 0))
    columns = columns[np.lexsort((-scores[rows, columns], rows))]
    kept = np.arange(len(rows)) - np.searchsorted(rows, rows) < count
    return rows[kept], columns[kept]
