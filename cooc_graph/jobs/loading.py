"""Store a new corpus."""

from typing import Any

import numpy as np

from cooc_graph.corpus.reading import read_documents
from cooc_graph.errors import StoreError
from cooc_graph.model import Model, graph_of, model_of
from cooc_graph.settings import Settings
from cooc_graph.store import changes, offline, schema
from cooc_graph.store.connection import FORMAT_VERSION, Store
from cooc_graph.store.tables import Change


def run(
    store: Store, source: Any, *, mine: bool = True, replace: bool = False, preset: str | None = None, **settings: Any
) -> Model:
    if not replace and store.find_corpus():
        raise StoreError("A corpus is already stored here. Give --replace.")
    documents = read_documents(source)
    graph = graph_of(documents, Settings.of(preset, **settings))
    model = model_of(graph, graph.settings) if mine else Model(graph, [])
    ids = documents.frame["id"]
    change = (
        Change(corpus={"name": documents.name, "formatVersion": FORMAT_VERSION})
        + changes.set_settings(model.settings)
        + changes.add_documents(documents.frame, np.arange(len(ids)), {})
        + changes.replace_graph(graph, ids)
        + changes.replace_topics(model.topics, model.tags, ids)
    )
    assert store.server
    offline.import_corpus(store.server, change)
    for cypher in schema.indexes().values():
        store.write(cypher)
    return model
