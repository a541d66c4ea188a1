"""Tag new documents with the stored topics."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, NamedTuple

import numpy as np

from cooc_graph import parallel
from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.reading import text_batches
from cooc_graph.embeddings.vectors import Asked
from cooc_graph.errors import StoreError
from cooc_graph.jobs.sources import Source, reader
from cooc_graph.jobs.vectors import given_vectors, later_vectors
from cooc_graph.settings import Settings
from cooc_graph.store import reading
from cooc_graph.store.connection import Store, one_version
from cooc_graph.terms.extraction import Terms, index_terms, read_new_texts
from cooc_graph.topics.tagging import tag_documents
from cooc_graph.topics.topic import Tags, Topic


class Tagged(NamedTuple):
    """New documents' terms, the stored topics that could fit them, and their tags."""

    terms: Terms
    topics: list[Topic]
    tags: Tags


def tag(
    store: Store,
    source: Source,
    *,
    embeddings: Asked = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **options: Any,
) -> dict[str, list[tuple[Topic, float]]]:
    """For the id of each document of `source`, its topics and their scores, best first. Nothing is stored.

    Vectors are made or given as for `append`.
    """
    read, unknown = reader(source, options)
    if unknown:
        raise TypeError(f"tag() takes no keyword {min(unknown)!r}. Documents are tagged with the stored settings.")
    documents = read()
    with parallel.using(threads, scheduler):
        _, topics, tags = _tag_with_stored_topics(store, documents, embeddings)
    return dict(zip(documents.frame["id"], tags.by_document(topics, len(documents)), strict=True))


@one_version
def _tag_with_stored_topics(store: Store, documents: Documents, embeddings: Asked) -> Tagged:
    corpus = store.corpus()
    if not corpus["topics"]:
        raise StoreError(f"The corpus has no topics to tag with. Mine them with `cooc-graph mine{store.hint}`.")
    given = given_vectors(store, corpus, documents, embeddings)
    return tag_new(store, corpus, documents, later_vectors(store, corpus, documents) if given is None else given)


def tag_new(store: Store, corpus: Mapping[str, Any], documents: Documents, vectors: np.ndarray | None) -> Tagged:
    settings = Settings.from_properties(corpus)
    with ThreadPoolExecutor(1) as beside:
        forms = beside.submit(copy_context().run, reading.read_forms, store)
        terms = index_terms(read_new_texts(text_batches(documents), settings), forms.result())
    topics = reading.read_topics(store, terms.vocabulary.names, least=settings.min_shared or 1)
    return Tagged(terms, topics, tag_documents(terms.vocabulary, terms.mentions, topics, settings, vectors=vectors))
