"""The documents' vectors. Each is on a node of its own, so that documents stay light, and get one without being written
again. A blank document has none."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.embeddings.source import Embeddings
from cooc_graph.progress import stage
from cooc_graph.store.bulk import LANES, Columns, in_steps, node_batches, stored_keys
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import EMBEDDING, HAS_EMBEDDING, VECTOR_SOURCE, vector_source
from cooc_graph.store.tables import Change, Ends, Links, Nodes

_VECTORS_AT_ONCE = 1000


def replace_vectors(embeddings: Embeddings, document_ids: pl.Series) -> Change:
    """The vectors of all the documents, in place of any that are stored."""
    source = Change(retired={EMBEDDING: None}, corpus={VECTOR_SOURCE: embeddings.source.to_json()})
    return source + add_vectors(embeddings.vectors, document_ids)


def add_vectors(vectors: np.ndarray | None, document_ids: pl.Series) -> Change:
    if vectors is None:
        return Change()
    nodes = _nodes(vectors, document_ids)
    return Change([nodes], [Links(HAS_EMBEDDING, Ends.of(nodes.keys), Ends.of(nodes.keys), {})])


def remove_vectors(store: Store, document_ids: Sequence[str]) -> Change:
    stored = stored_keys(store, EMBEDDING, document_ids) if store.corpus().get(EMBEDDING.tally) else []
    return Change(retired={EMBEDDING: stored} if stored else {})


def read_embeddings(store: Store, corpus: Mapping[str, Any], document_ids: Sequence[str]) -> Embeddings | None:
    """A float32 row for each document, of zeros if it has no vector; or None if the corpus has no embeddings."""
    if (source := vector_source(corpus)) is None:
        return None
    vectors = np.zeros((len(document_ids), source.dimensions), np.float32)
    rows = {id: row for row, id in enumerate(document_ids)}

    def fill(columns: Columns) -> None:
        ids, lists = columns
        for id, vector in zip(ids, lists, strict=True):
            vectors[rows[id]] = vector

    def read(some: Sequence[str]) -> int:
        node_batches(store, EMBEDDING, [EMBEDDING.key, "vector"], fill, some)
        return len(some)

    with stage("Reading vectors", len(document_ids)) as advance:
        for count in LANES.map(read, in_steps(document_ids, _VECTORS_AT_ONCE)):
            advance(count)
    return Embeddings(vectors, source)


def read_vectors(store: Store, document_ids: Sequence[str]) -> np.ndarray | None:
    """The `vectors` of `read_embeddings`."""
    embeddings = read_embeddings(store, store.corpus(), document_ids)
    return embeddings and embeddings.vectors


def copy_vector_nodes(store: Store) -> Nodes:
    ids = stored_keys(store, EMBEDDING)
    vectors = read_vectors(store, ids)
    assert vectors is not None
    return _nodes(vectors, pl.Series(ids, dtype=pl.String))


def _nodes(vectors: np.ndarray, document_ids: pl.Series) -> Nodes:
    table = pl.DataFrame({EMBEDDING.key: document_ids, "vector": pl.Series(vectors).arr.to_list()})
    return Nodes(EMBEDDING, table.filter(np.asarray(vectors.any(axis=1))))
