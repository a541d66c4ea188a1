"""Documents, topics and tags as sparse matrices."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from cooc_graph.ragged import Ragged
from cooc_graph.topics.topic import Tags, Topic


def as_matrix(rows: Ragged, width: int, values: np.ndarray | None = None) -> sparse.csr_matrix:
    """A matrix with `values`, or ones, where a row holds a column's number."""
    values = np.ones(len(rows.values), np.float32) if values is None else values
    return sparse.csr_matrix((values, rows.values, rows.starts), (rows.height(), width), copy=True)


def topic_sets(topics: Sequence[Topic], names: Sequence[str]) -> Ragged:
    """Each topic's terms as places in `names`, less those that are not there."""
    place = {name: number for number, name in enumerate(names)}
    return Ragged.from_rows([[place[term] for term in topic.terms if term in place] for topic in topics])


def tag_matrix(tags: Tags, document_count: int, topic_count: int) -> sparse.csr_matrix:
    """Documents by topics."""
    return sparse.csr_matrix((tags.score, (tags.document, tags.topic)), (document_count, topic_count))
