"""Read a whole stored corpus back as a model."""

import numpy as np

from cooc_graph.corpus.documents import Documents
from cooc_graph.model import Model
from cooc_graph.store import reading
from cooc_graph.store.codes import read_coding, read_rules
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.themes import has_stale_themes, read_hierarchy
from cooc_graph.topics.topic import Tags


@one_version
def read_model(store: Store) -> Model:
    """The stored documents, graph, topics, tags, themes and codes, as `fit` would give them."""
    corpus, table, topics = store.corpus(), reading.read_document_table(store), reading.read_topics(store)
    tags = reading.read_tags(store, [topic.id for topic in topics], table["position"].to_numpy())
    by_document = np.lexsort((tags.topic, -tags.score, tags.document))
    rules = read_rules(store, corpus)
    return Model.tagged(
        reading.read_graph(store, table),
        topics,
        Tags(*(column[by_document] for column in tags)),
        themes=read_hierarchy(store, table["id"].to_list()),
        documents=Documents(corpus["name"], table.drop("position")),
        is_stale=bool(corpus["stale"] or has_stale_themes(corpus)),
        coding=rules and read_coding(store, rules, table["position"].to_numpy()),
    )
