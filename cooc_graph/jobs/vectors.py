"""Keep a stored corpus's vectors in step with its documents, embedding no text twice."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.corpus.documents import Documents
from cooc_graph.embeddings.models import find_model
from cooc_graph.embeddings.source import Embeddings, VectorSource
from cooc_graph.embeddings.vectors import Asked, embeddings_of, is_asked, names_a_model, vectors_like
from cooc_graph.errors import InputError, on_command_line, option
from cooc_graph.settings import Settings
from cooc_graph.store import reading
from cooc_graph.store.bulk import node_columns
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import DOCUMENT, vector_source
from cooc_graph.store.vectors import read_vectors


def new_embeddings(store: Store, corpus: Mapping[str, Any], asked: Asked) -> Embeddings | None:
    """Vectors for all the stored documents, if `asked` is for others than they have."""
    if not is_asked(asked) or _is_stored(vector_source(corpus), asked):
        return None
    documents = Documents(corpus["name"], reading.read_documents(store, "text").drop("position"))
    return embeddings_of(documents, asked, Settings.from_properties(corpus).unfitted().language)


def given_vectors(store: Store, corpus: Mapping[str, Any], documents: Documents, asked: Asked) -> np.ndarray | None:
    """The vectors that came with later `documents`, in a field or an array. A model that is `asked` for must be the
    corpus's own."""
    source = vector_source(corpus)
    if source is None and (is_asked(asked) or documents.vectors is not None):
        adding = f"`cooc-graph mine --embeddings{store.hint}`" if on_command_line() else "jobs.mine(embeddings=...)"
        raise InputError(f"The stored documents have no vectors, so new ones can have none. First run {adding}.")
    if names_a_model(asked):
        if not _is_stored(source, asked):
            raise InputError(
                f"The corpus's vectors came from {source}, and new ones must be like them. Leave out "
                f"{option('embeddings')}, or first give the new model to `cooc-graph mine{store.hint}`."
            )
        asked = None
    return vectors_like(source, documents, asked) if is_asked(asked) or documents.vectors is not None else None


def later_vectors(
    store: Store, corpus: Mapping[str, Any], documents: Documents, stored: Collection[str] = ()
) -> np.ndarray | None:
    """The vectors of later `documents` that came with none. Those of the `stored` ids keep theirs if their text is."""
    source = vector_source(corpus)
    if not (source and source.model and stored):
        return vectors_like(source, documents)
    texts = dict(zip(*node_columns(store, DOCUMENT, ["id", "text"], list(stored)), strict=True))
    is_same = np.array([texts.get(id) == text for id, text in documents.frame.select("id", "text").iter_rows()])
    vectors = np.zeros((len(documents), source.dimensions), np.float32)
    vectors[is_same] = read_vectors(store, documents.frame["id"].filter(is_same).to_list())
    if not is_same.all():
        vectors[~is_same] = vectors_like(source, documents.among(~is_same))
    return vectors


def with_other_vectors(store: Store, ids: pl.Series, vectors: np.ndarray) -> set[str]:
    """Those of the documents `ids` whose stored vectors are not these."""
    return set(ids.filter(np.any(vectors != read_vectors(store, ids.to_list()), axis=1)))


def _is_stored(source: VectorSource | None, asked: Asked) -> bool:
    """Whether `asked` is for the vectors that the corpus has. Asking for none in particular is."""
    if source is None or not names_a_model(asked):
        return False
    if asked is True or (asked == source.model and not source.is_folder):
        return True
    return replace(find_model(asked), dimensions=source.dimensions) == source
