"""Store a new corpus."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from cooc_graph import parallel
from cooc_graph.corpus.documents import Documents
from cooc_graph.embeddings.source import Embeddings
from cooc_graph.embeddings.vectors import Asked, ready_to_embed
from cooc_graph.errors import InputError, StoreError, on_command_line, option
from cooc_graph.graph.graph import Graph
from cooc_graph.jobs.editing import refuse_to_lose_edits
from cooc_graph.jobs.sources import Source, reader
from cooc_graph.jobs.themes import linked_themes
from cooc_graph.model import Model, all_settings, fit_documents, graph_of
from cooc_graph.settings import Settings
from cooc_graph.store import changes
from cooc_graph.store.codes import replace_codes
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import CODE
from cooc_graph.store.tables import Change
from cooc_graph.store.vectors import replace_vectors
from cooc_graph.store.writer import Writer, writing
from cooc_graph.themes.settings import ThemeSettings


def load(store: Store, source: Source, **keywords: Any) -> Graph:
    """Store the documents of `source` and their graph, with no topics.

    The keywords are `embeddings`, `replace`, `force`, `preset`, `threads`, `scheduler`, the options for reading, and
    the settings.
    """
    return _build(store, source, _graph_alone, themes=False, **keywords).graph


def run(store: Store, source: Source, *, themes: bool = True, **keywords: Any) -> Model:
    """`load`, `mine` and, unless `themes` is False, `build_themes`, with the keywords of all three, in one write."""
    return _build(store, source, fit_documents, themes=themes, **keywords)


def write_model(store: Store, model: Model, *, replace: bool = False, force: bool = False) -> None:
    """Store a model that was fitted or loaded, as `run` would have stored it. Nothing is fitted again."""
    if not isinstance(model, Model):
        raise InputError(
            f"The model is a {type(model).__name__}. Give what `cooc_graph.fit` or `cooc_graph.load` gave."
        )
    if model.documents is None:
        raise InputError(
            "The model has no documents, and a store needs them. Give one that `fit` made, or that was saved with them."
        )
    with _starting_afresh(store, replace, force) as writer:
        writer.commit(_whole_corpus(model, model.documents), force)


def _graph_alone(
    documents: Documents, settings: Settings, themes: ThemeSettings | None, embeddings: Embeddings | None
) -> Model:
    return Model(graph_of(documents, settings, embeddings=embeddings), [], documents=documents)


def _build(
    store: Store,
    source: Source,
    fit: Callable[[Documents, Settings, ThemeSettings | None, Embeddings | None], Model],
    *,
    themes: bool,
    embeddings: Asked = None,
    replace: bool = False,
    force: bool = False,
    preset: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **keywords: Any,
) -> Model:
    read, flags = reader(source, keywords)
    settings = all_settings(preset, themes, flags)
    if not replace and store.backend.is_running():
        _refuse_occupied(store.find_corpus())
    documents = read()  # A mistake in the input shows before a server is downloaded or started.
    embed = ready_to_embed(documents, embeddings, settings[0].language)
    with parallel.using(threads, scheduler), _starting_afresh(store, replace, force) as writer:
        model = fit(documents, *settings, embed())
        writer.commit(_whole_corpus(model, documents), force)
    return model


@contextmanager
def _starting_afresh(store: Store, replace: bool, force: bool) -> Iterator[Writer]:
    """Be the writer of a store that may take a new corpus."""
    with writing(store) as writer:
        if not replace:
            _refuse_occupied(writer.corpus)
        if not force:
            writer.check_replaceable()
            refuse_to_lose_edits(writer)
            _refuse_to_lose_codes(writer.corpus)
        yield writer


def _whole_corpus(model: Model, documents: Documents) -> Change:
    ids = documents.frame["id"]
    change = (
        changes.start_corpus(documents.name)
        + changes.set_settings(model.settings)
        + changes.add_documents(documents.frame, np.arange(len(ids)), {})
        + changes.replace_graph(model.graph, ids)
        + changes.add_topics(model.topics, model.tags, ids)
    )
    if model.graph.embeddings is not None:
        change += replace_vectors(model.graph.embeddings, ids)
    if model.themes is not None:
        change += linked_themes(model.themes, ids, model.topics, model.tags)
    if model.coding is not None:
        change += replace_codes(model.coding, ids)
    return change + changes.outdate() if model.is_stale else change


def _refuse_occupied(corpus: dict[str, Any] | None) -> None:
    if corpus:
        appending = "--append" if on_command_line() else "use jobs.append"
        raise StoreError(
            f"A corpus is already stored here: {corpus['name']!r}, with {corpus['documents']:,} documents. Give "
            f"{option('replace', True)} to replace it, {appending} to add to it, or another {option('workspace')} to "
            "have both."
        )


def _refuse_to_lose_codes(corpus: dict[str, Any]) -> None:
    if count := corpus.get(CODE.tally):
        raise StoreError(
            f"Your codes ({count:,}) would be lost, with what they learnt. Nothing was changed. Appending and `mine` "
            f"keep them, and `cooc-graph codes save FILE` carries them over. To go on, add {option('force', True)}."
        )
