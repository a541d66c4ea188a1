"""Mine the topics of a stored corpus."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.errors import InputError
from cooc_graph.explore.terms import resolve_term
from cooc_graph.graph.graph import Graph
from cooc_graph.jobs.continuity import overlapping, rank_keeping, ranked_after
from cooc_graph.jobs.themes import themes_of_topics
from cooc_graph.model import Model, graph_of, model_of
from cooc_graph.progress import note
from cooc_graph.settings import LOAD_STAGES, MINE_STAGES, Settings, Stage, specs
from cooc_graph.store import changes, reading, staging
from cooc_graph.store.connection import Store
from cooc_graph.store.replacing import prepare_rebuilding
from cooc_graph.store.schema import TOPIC
from cooc_graph.store.tables import Change
from cooc_graph.store.writer import Writer, writing
from cooc_graph.topics.mining import find_candidates, rank_candidates
from cooc_graph.topics.tagging import tag_documents
from cooc_graph.topics.topic import Tags, Topic


class Mined(NamedTuple):
    """The `topics` now stored (with `around`, those that hold the term), and which are `new` and which are `gone`."""

    settings: Settings
    topics: list[Topic]
    new: list[Topic]
    gone: list[Topic]


def mine(
    store: Store,
    *,
    around: str | None = None,
    fresh: bool = False,
    force: bool = False,
    preset: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **settings: Any,
) -> Mined:
    """Bring the stored graph up to date with the documents, mine its topics, and tag the documents.

    Settings that are not given are the stored ones. While they stay the same, the stored topics that still hold are
    kept, unless `fresh` is given. With `around`, topics of that term are added and nothing else changes.
    """
    store.corpus()
    with parallel.using(threads, scheduler), writing(store) as writer:
        stored = Settings.from_properties(writer.corpus)
        asked = stored.unfitted().revised(MINE_STAGES, preset, **settings)
        if around is not None:
            return _mine_around(writer, resolve_term(store, around), stored, asked)
        return _mine_all(writer, stored, asked, fresh, force)


def _mine_all(writer: Writer, stored: Settings, asked: Settings, fresh: bool, force: bool) -> Mined:
    store = writer.store
    if writer.corpus["stale"]:
        put = prepare_rebuilding(writer, force)
        documents = reading.read_documents(store, "text")
        graph = graph_of(documents["text"], asked)
        change = changes.replace_graph(graph, documents["id"])
    else:
        documents = reading.read_documents(store)
        graph = replace(reading.read_graph(store, documents), settings=_as_loaded(asked, stored))
        put, change = partial(staging.apply, writer, force=force), Change()

    before = reading.read_topics(store)
    if before and not fresh and not differences(asked, stored, ("topics",)):
        candidates = find_candidates(graph.vocabulary, graph.edges, graph.passage_count, graph.settings)
        topics = rank_keeping(candidates, before, graph)
        model = Model(replace(graph, settings=candidates.settings), topics)
    else:
        model = model_of(graph, graph.settings)
    change += changes.set_settings(model.settings) + Change(retired={TOPIC: None})
    put(change + _adding(writer, model.topics, model.tags, documents["id"]))
    return Mined(model.settings, model.topics, _not_in(model.topics, before), _not_in(before, model.topics))


def _mine_around(writer: Writer, term: str, stored: Settings, asked: Settings) -> Mined:
    store, corpus = writer.store, writer.corpus
    if corpus["topics"] and (changed := differences(asked, stored, ("tags",))):
        raise InputError(f"--around tags documents as the stored topics do, with {changed}. Leave that setting out.")
    if corpus["stale"]:
        note(f"The edges are older than the last change of documents. `cooc-graph mine{store.hint}` updates them.")

    settings = _as_loaded(asked, stored, (*LOAD_STAGES, "tags") if corpus["topics"] else LOAD_STAGES)
    # Bounded walks stay among the seed's neighbours. Above a connectivity of 0.5, two terms of a topic that do not
    # touch have two neighbours in common.
    bridges = 0 if settings.max_size else 2 if settings.connectivity > 0.5 else 1
    vocabulary = reading.read_neighborhood(store, term, bridges)
    edges, passages = reading.read_edges(store, vocabulary), reading.read_passages(store, vocabulary, stored)
    units = passages.height() if passages else corpus["documents"]
    candidates = find_candidates(vocabulary, edges, units, settings, vocabulary.names.index(term))
    settings, met = candidates.settings, [vocabulary.names[number] for number in np.unique(candidates.sets.values)]
    rivals = reading.read_topics(store, met, least=2)
    sets = candidates.sets.take(np.flatnonzero(~overlapping(candidates.sets, rivals, vocabulary)))
    mentions, positions = reading.read_mentions(store, vocabulary, np.unique(sets.values), corpus["documents"])
    found = rank_candidates(candidates._replace(sets=sets), Graph(settings, vocabulary, edges, mentions, passages))

    if new := ranked_after(found, *reading.read_last_place(store)):
        # A document's other terms can only lower its scores, so they are counted just for those tagged without them.
        likely = np.unique(tag_documents(vocabulary, mentions, new, settings).document)
        mentions = mentions.of(likely)
        rarest = [vocabulary.names[term] for term in np.unique(mentions.terms.values[mentions.terms.starts[1:] - 1])]
        ids, lengths = reading.read_lengths(store, rarest, positions[likely])
        tags = tag_documents(vocabulary, mentions, new, settings, lengths.to_numpy(writable=True))
        tagging = {spec.name: getattr(settings, spec.name) for spec in specs(("tags",))}
        staging.apply(writer, Change(corpus={} if corpus["topics"] else tagging) + _adding(writer, new, tags, ids))
    return Mined(candidates.settings, reading.read_topics(store, [term]), new, [])


def _adding(writer: Writer, topics: list[Topic], tags: Tags, document_ids: pl.Series) -> Change:
    """New topics and all their links. `document_ids` has the id of each tagged row."""
    return changes.add_topics(topics, tags, document_ids) + themes_of_topics(writer, topics, tags, document_ids)


def differences(asked: Settings, stored: Settings, stages: tuple[Stage, ...]) -> str:
    """The stored values of the settings of `stages` that `asked` would change, in words."""
    names = [spec.name for spec in specs(stages)]
    same = stored, stored.unfitted()
    changed = [name for name in names if all(getattr(asked, name) != getattr(one, name) for one in same)]
    return ", ".join(f"{name} {getattr(stored, name)!r}" for name in changed)


def _as_loaded(asked: Settings, stored: Settings, stages: tuple[Stage, ...] = LOAD_STAGES) -> Settings:
    """`asked`, with the choices of `stages` that were made for the stored corpus."""
    loaded = {spec.name for spec in specs(stages)}
    return asked.fitted(**{name: getattr(stored, name) for name in stored.chosen if name in loaded})


def _not_in(topics: list[Topic], others: list[Topic]) -> list[Topic]:
    ids = {topic.id for topic in others}
    return [topic for topic in topics if topic.id not in ids]
