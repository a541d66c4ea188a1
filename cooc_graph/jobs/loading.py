"""Store a new corpus."""

from collections.abc import Callable
from typing import Any

import numpy as np

from cooc_graph import parallel
from cooc_graph.errors import StoreError
from cooc_graph.graph.graph import Graph
from cooc_graph.jobs.sources import Source, reader
from cooc_graph.model import Model, graph_of, model_of
from cooc_graph.settings import Settings
from cooc_graph.store import changes
from cooc_graph.store.connection import Store
from cooc_graph.store.replacing import prepare_replacement
from cooc_graph.store.tables import Change
from cooc_graph.store.writer import writing


def load(store: Store, source: Source, **keywords: Any) -> Graph:
    """Store the documents of `source` and their graph, with no topics.

    The keywords are `replace`, `force`, `preset`, `threads`, `scheduler`, the options for reading, and the settings.
    """
    return _build(store, source, lambda graph: Model(graph, []), **keywords).graph


def run(store: Store, source: Source, **keywords: Any) -> Model:
    """`load` and then `mine`, with the keywords of `load`, in one write."""
    return _build(store, source, lambda graph: model_of(graph, graph.settings), **keywords)


def _build(
    store: Store,
    source: Source,
    finish: Callable[[Graph], Model],
    *,
    replace: bool = False,
    force: bool = False,
    preset: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **keywords: Any,
) -> Model:
    read, flags = reader(source, keywords)
    settings = Settings.of(preset, **flags)
    with parallel.using(threads, scheduler), writing(store) as writer:
        if writer.corpus and not replace:
            raise StoreError(
                f"A corpus is already stored here: {writer.corpus['name']!r}, with {writer.corpus['documents']:,} "
                "documents. Give --replace to replace it, --append to add to it, or another --workspace to have both."
            )
        put = prepare_replacement(writer, force)
        documents = read()
        model = finish(graph_of(documents, settings))
        ids = documents.frame["id"]
        put(
            Change(corpus={"name": documents.name})
            + changes.set_settings(model.settings)
            + changes.add_documents(documents.frame, np.arange(len(ids)), {})
            + changes.replace_graph(model.graph, ids)
            + changes.add_topics(model.topics, model.tags, ids)
        )
    return model
