"""Topics, and the tags that link documents to them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import Any, NamedTuple, Self

import numpy as np

from cooc_graph.ragged import Ragged
from cooc_graph.topics.editable import Editable


def topic_id(terms: tuple[str, ...]) -> str:
    """A short id that depends only on the set of terms. It starts with a letter, so no spreadsheet reads a number."""
    return "t" + blake2b("\n".join(sorted(terms)).encode(), digest_size=6).hexdigest()


@dataclass(frozen=True)
class Topic(Editable):
    """A small set of terms that occur together, the most telling first.

    `density` is the share of pairs of terms that have an edge. `variant_of` is the id of the main topic of which this
    one is a facet or a rewording, or None if it is a main topic itself. `documents` counts those that it tags.

    The rest is its profile, by which documents are tagged. `weights` has the most that each term can add to a tag's
    score, and `related_weights` the same for the `related` terms, which it learnt from its documents. Those of its
    terms that are `general` cannot tag a document by themselves. A tag's score must reach `threshold`, as well as the
    setting `tag_threshold`. One that `is_weak` is kept only as a main topic, for the documents that no other has.
    With embeddings, `meaning` says in packed form what a document's vector adds to its score.
    """

    id: str
    name: str
    rank: int
    score: float
    density: float
    terms: tuple[str, ...]
    weights: tuple[float, ...] = field(repr=False)
    variant_of: str | None = None
    related: tuple[str, ...] = field(default=(), repr=False)
    related_weights: tuple[float, ...] = field(default=(), repr=False)
    general: tuple[str, ...] = field(default=(), repr=False)
    meaning: str = field(default="", repr=False)
    threshold: float = field(default=0.0, repr=False)
    documents: int = field(default=0, compare=False)
    is_weak: bool = field(default=False, compare=False, repr=False)

    @classmethod
    def from_lists(cls, fields: Mapping[str, Any]) -> Self:
        """The topic with these `fields`, as a store or a file has them: with lists for tuples."""
        values: dict[str, Any] = {name: tuple(v) if isinstance(v, list) else v for name, v in fields.items()}
        return cls(**values)

    @property
    def size(self) -> int:
        return len(self.terms)


def topic_sets(topics: Sequence[Topic], names: Sequence[str]) -> Ragged:
    """Each topic's terms as places in `names`, less those that are not there."""
    wanted = {term for topic in topics for term in topic.terms}
    place = {name: number for number, name in enumerate(names) if name in wanted}
    return Ragged.from_rows([[place[term] for term in topic.terms if term in place] for topic in topics])


class Tags(NamedTuple):
    """Tags in order of document, and best first within one. `document` and `topic` are places in their sequences."""

    document: np.ndarray
    topic: np.ndarray
    score: np.ndarray

    def by_document(self, topics: Sequence[Topic], document_count: int) -> list[list[tuple[Topic, float]]]:
        """For each document, its topics and their scores, best first. Hidden topics are left out."""
        tagged: list[list[tuple[Topic, float]]] = [[] for _ in range(document_count)]
        for document, topic, score in zip(*(column.tolist() for column in self), strict=True):
            if not topics[topic].hidden:
                tagged[document].append((topics[topic], score))
        return tagged


def with_counts(topics: Sequence[Topic], tags: Tags) -> list[Topic]:
    """The same topics, each with the number of its `tags` as its `documents`."""
    counts = np.bincount(tags.topic, minlength=len(topics)).tolist()
    return [replace(topic, documents=count) for topic, count in zip(topics, counts, strict=True)]
