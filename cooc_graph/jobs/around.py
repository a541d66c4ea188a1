"""Add the topics of one term to a stored corpus, reading only that term's part of the graph."""

from dataclasses import replace

import numpy as np
import polars as pl

from cooc_graph.editing import hidden_ids, with_hidden
from cooc_graph.errors import InputError, option
from cooc_graph.graph.graph import Graph
from cooc_graph.jobs.continuity import as_loaded, differences, overlapping, ranked_after
from cooc_graph.jobs.themes import themes_of_topics
from cooc_graph.progress import note
from cooc_graph.settings import LOAD_STAGES, Settings, specs
from cooc_graph.store import changes, excerpts, reading
from cooc_graph.store.bulk import stored_keys
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import EMBEDDING, vector_source
from cooc_graph.store.tables import Change
from cooc_graph.store.vectors import read_embeddings, read_vectors
from cooc_graph.store.writer import Writer
from cooc_graph.topics.meanings import fair_part
from cooc_graph.topics.membership import apply_profiles, possible_documents
from cooc_graph.topics.mining import find_candidates, rank_candidates
from cooc_graph.topics.profiles import SEEDS_READ, learn_profiles
from cooc_graph.topics.tagging import tag_documents
from cooc_graph.topics.topic import Tags, Topic, topic_sets, with_counts


def mine_around(writer: Writer, term: str, stored: Settings, asked: Settings) -> tuple[Settings, list[Topic]]:
    """Store the topics that hold `term` and overlap no stored one. Returns the settings used, and those topics."""
    store, corpus = writer.store, writer.corpus
    if corpus["topics"] and (changed := differences(asked, stored, ("tags",))):
        raise InputError(
            f"With {option('around')}, documents are tagged as for the stored topics, with {changed}. "
            "Leave that setting out."
        )
    if corpus["stale"]:
        note(f"The edges are older than the last change of documents. `cooc-graph mine{store.hint}` updates them.")

    settings = as_loaded(asked, stored, (*LOAD_STAGES, "tags") if corpus["topics"] else LOAD_STAGES)
    # Bounded walks stay among the seed's neighbours. Above a connectivity of 0.5, two terms of a topic that do not
    # touch have two neighbours in common.
    bridges = 0 if settings.max_size else 2 if settings.connectivity > 0.5 else 1
    vocabulary = reading.read_neighborhood(store, term, bridges)
    edges, passages = reading.read_edges(store, vocabulary), reading.read_passages(store, vocabulary)
    units = passages.height() if passages else corpus["documents"]
    candidates = find_candidates(vocabulary, edges, units, settings, vocabulary.names.index(term))
    settings, met = candidates.settings, [vocabulary.names[number] for number in np.unique(candidates.sets.values)]
    rivals = reading.read_topics(store, met, least=2)
    sets = candidates.sets.take(np.flatnonzero(~overlapping(candidates.sets, rivals, vocabulary)))
    excerpt = excerpts.Excerpt(store, vocabulary, corpus["documents"])
    excerpt.add_terms(np.unique(sets.values))
    graph = Graph(settings, vocabulary, edges, excerpt.mentions(), passages)
    found = rank_candidates(candidates._replace(sets=sets), graph)

    if new := ranked_after(found, *reading.read_last_rank(store)):
        new, tags, ids = (_with_profiles if settings.related_terms else _by_own_terms)(store, new, graph, excerpt)
        mains = reading.read_families(store, [topic.variant_of for topic in new if topic.variant_of])
        new = with_hidden(new, hidden_ids(mains))
        change = changes.add_topics(new, tags, ids) + themes_of_topics(writer, new, tags, ids)
        writer.commit(change if corpus["topics"] else change + _tag_settings(settings, stored))
    return settings, new


def _by_own_terms(
    store: Store, topics: list[Topic], graph: Graph, excerpt: excerpts.Excerpt
) -> tuple[list[Topic], Tags, pl.Series]:
    """The topics, their tags, and the id of each row that those refer to."""
    # A document's other terms can only lower its scores, so they are counted just for those tagged without them.
    likely = np.unique(tag_documents(graph.vocabulary, graph.mentions, topics, graph.settings).document)
    ids, lengths = excerpt.ids_and_lengths(likely)
    tags = tag_documents(graph.vocabulary, graph.mentions.of(likely), topics, graph.settings, lengths)
    return with_counts(topics, tags), tags, ids


def _with_profiles(
    store: Store, topics: list[Topic], graph: Graph, excerpt: excerpts.Excerpt
) -> tuple[list[Topic], Tags, pl.Series]:
    """As `_by_own_terms`. Profiles are learnt from each topic's best matches, which alone are read whole."""
    plain = replace(graph.settings, related_terms=0, tag_threshold=0, min_shared=2)
    matches = pl.DataFrame(tag_documents(graph.vocabulary, graph.mentions, topics, plain)._asdict())
    best = matches.sort("score", "document", descending=[True, False]).group_by("topic").head(SEEDS_READ)
    read = np.unique(best["document"].to_numpy())
    excerpt.add_documents(read)
    graph = replace(graph, vocabulary=excerpt.vocabulary, mentions=excerpt.mentions())
    lengths, whole = graph.mentions.lengths(), np.isin(np.arange(graph.document_count), read)
    guessed = np.where(whole, lengths, lengths[read].sum() // max(len(read), 1))
    learnt = learn_profiles(topic_sets(topics, graph.vocabulary.names), graph, guessed, whole)

    excerpt.add_terms(np.unique(learnt.profiles.terms.values))
    corpus, graph = store.corpus(), replace(graph, mentions=excerpt.mentions())
    likely = possible_documents(learnt, graph, has_vectors=vector_source(corpus) is not None)
    ids, lengths = excerpt.ids_and_lengths(likely)
    earlier = excerpts.read_earlier_topics(store, ids.to_list(), [term for topic in topics for term in topic.terms])
    graph = replace(graph, mentions=graph.mentions.of(likely), embeddings=read_embeddings(store, corpus, ids.to_list()))
    return *apply_profiles(topics, learnt, graph, lengths, earlier, graph.embeddings and _background(store)), ids


def _background(store: Store) -> np.ndarray | None:
    """The vectors of a fair part of the corpus."""
    ids = sorted(stored_keys(store, EMBEDDING))
    return read_vectors(store, ids[fair_part(len(ids))])


def _tag_settings(used: Settings, stored: Settings) -> Change:
    """The first topics settle how documents are tagged. What was chosen for them is chosen anew by a full `mine`."""
    values = {spec.name: getattr(used, spec.name) for spec in specs(("tags",))}
    chosen = [name for name in stored.chosen if name not in values] + [name for name in used.chosen if name in values]
    return Change(corpus=values | {"chosen": chosen})
