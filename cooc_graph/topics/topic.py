"""Topics, and the tags that link documents to them."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from cooc_graph.ragged import Ragged


def topic_id(terms: tuple[str, ...]) -> str:
    """A short id that depends only on the set of terms. It starts with a letter, so no spreadsheet reads a number."""
    return "t" + blake2b("\n".join(sorted(terms)).encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Topic:
    """A small set of terms that occur together, the most telling first.

    `weights` has each term's share of a tag's score. `density` is the share of pairs of terms that have an edge.
    """

    id: str
    name: str
    rank: int
    score: float
    density: float
    terms: tuple[str, ...]
    weights: tuple[float, ...]

    @property
    def size(self) -> int:
        return len(self.terms)


def topic_sets(topics: Sequence[Topic], names: Sequence[str]) -> Ragged:
    """Each topic's terms as places in `names`, less those that are not there."""
    place = {name: number for number, name in enumerate(names)}
    return Ragged.from_rows([[place[term] for term in topic.terms if term in place] for topic in topics])


class Tags(NamedTuple):
    """Tags in order of document, and best first within one. `document` and `topic` are places in their sequences."""

    document: np.ndarray
    topic: np.ndarray
    score: np.ndarray

    def by_document(self, topics: Sequence[Topic], document_count: int) -> list[list[tuple[Topic, float]]]:
        """For each document, its topics and their scores, best first."""
        tagged: list[list[tuple[Topic, float]]] = [[] for _ in range(document_count)]
        for document, topic, score in zip(*(column.tolist() for column in self), strict=True):
            tagged[document].append((topics[topic], score))
        return tagged
