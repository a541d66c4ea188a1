"""Documents, topics and tags as sparse matrices."""

import numpy as np
from scipy import sparse

from cooc_graph.ragged import Ragged
from cooc_graph.topics.topic import Tags


def as_matrix(rows: Ragged, width: int, values: np.ndarray | None = None) -> sparse.csr_matrix:
    """`Ragged.to_sparse` as a matrix, the form that scikit-learn's own vectorizers give."""
    return sparse.csr_matrix(rows.to_sparse(width, values))


def tag_matrix(tags: Tags, document_count: int, topic_count: int) -> sparse.csr_matrix:
    """Documents by topics."""
    return sparse.csr_matrix((tags.score, (tags.document, tags.topic)), (document_count, topic_count))
