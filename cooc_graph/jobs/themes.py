"""Build the themes of a stored corpus, and link later documents and topics to them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.corpus.documents import Documents
from cooc_graph.jobs.carrying import Carrier
from cooc_graph.jobs.likeness import Fits, best_pairs
from cooc_graph.settings import Settings
from cooc_graph.store import reading
from cooc_graph.store.bulk import stored_keys
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import DOCUMENT_IN_THEME, THEME, TOPIC_IN_THEME
from cooc_graph.store.tables import Change
from cooc_graph.store.themes import (
    add_placements,
    read_cues,
    read_placements,
    remove_themes,
    replace_themes,
)
from cooc_graph.store.vectors import read_embeddings
from cooc_graph.store.writer import Writer, writing
from cooc_graph.themes.cues import Cues
from cooc_graph.themes.hierarchy import Hierarchy, hierarchy_of, lexicon_for_themes
from cooc_graph.themes.linking import link_topics, place_documents
from cooc_graph.themes.settings import ThemeSettings
from cooc_graph.themes.tree import Placements
from cooc_graph.topics.topic import Tags, Topic


def build_themes(store: Store, *, force: bool = False, threads: int | None = None, **settings: Any) -> Hierarchy:
    """Replace the stored themes, and link every document and topic to the new ones.

    The other keywords are those of `ThemeSettings`.
    """
    asked = ThemeSettings(**settings)
    store.corpus()
    with parallel.using(threads), writing(store) as writer:
        documents, topics = reading.read_documents(store, "text"), reading.read_topics(store)
        lexicon = lexicon_for_themes(documents["text"], Settings.from_properties(writer.corpus))
        hierarchy = hierarchy_of(lexicon, asked, read_embeddings(store, writer.corpus, documents["id"].to_list()))
        tags = reading.read_tags(store, [topic.id for topic in topics], documents["position"].to_numpy())
        carrier = Carrier(writer, documents["position"].to_numpy())
        edited, change = themes_in_place_of_stored(store, carrier, hierarchy, documents["id"], topics, tags)
        carrier.commit(change, force)
    return edited or hierarchy


def themes_in_place_of_stored(
    store: Store,
    carrier: Carrier,
    hierarchy: Hierarchy | None,
    document_ids: pl.Series,
    topics: Sequence[Topic],
    tags: Tags,
) -> tuple[Hierarchy | None, Change]:
    """`hierarchy` with the user's edits, and its `linked_themes`. Those and what users added follow the documents.

    With no `hierarchy`, the stored themes go all the same: they may hold phrases of documents that are gone.
    """
    successors = _successors(store, document_ids, hierarchy) if hierarchy else {}
    if (edited := carrier.to_themes(hierarchy, successors)) is None:
        return None, remove_themes()
    return edited, linked_themes(edited, document_ids, topics, tags) + Change(successors={THEME: successors})


def linked_themes(hierarchy: Hierarchy, document_ids: pl.Series, topics: Sequence[Topic], tags: Tags) -> Change:
    """`hierarchy` in place of the stored themes, with the links from the documents that it was built on, and topics."""
    return (
        replace_themes(hierarchy)
        + add_placements(DOCUMENT_IN_THEME, document_ids, hierarchy.placements, hierarchy.cues.ids)
        + _topic_links(hierarchy.cues, topics, tags, hierarchy.placements)
    )


def themes_of_documents(writer: Writer, documents: Documents, vectors: np.ndarray | None) -> Change:
    """The links from new documents to the stored themes."""
    if (cues := read_cues(writer.store, writer.corpus)) is None:
        return Change()
    placements = place_documents(cues, documents, vectors)
    return add_placements(DOCUMENT_IN_THEME, documents.frame["id"], placements, cues.ids)


def themes_of_topics(writer: Writer, topics: Sequence[Topic], tags: Tags, document_ids: pl.Series) -> Change:
    """The links from new topics to the stored themes. `document_ids` has the id of each tagged row."""
    if (cues := read_cues(writer.store, writer.corpus)) is None:
        return Change()
    return _topic_links(cues, topics, tags, read_placements(writer.store, document_ids.to_list(), cues.ids))


def _topic_links(cues: Cues, topics: Sequence[Topic], tags: Tags, documents: Placements) -> Change:
    placements = link_topics(cues, [topic.terms for topic in topics], tags, documents)
    return add_placements(TOPIC_IN_THEME, pl.Series([t.id for t in topics], dtype=pl.String), placements, cues.ids)


def _successors(store: Store, document_ids: pl.Series, hierarchy: Hierarchy) -> dict[str, str]:
    """Which new theme takes over from each stored one. An id is only a position in the tree, so the documents decide.

    Two themes are the same if more than half of the documents that are in either are in both. A parent and its child
    may both be so like a third, so the pairs that are most alike go first.
    """
    if not (old_ids := stored_keys(store, THEME)):
        return {}
    old = read_placements(store, document_ids.to_list(), old_ids).members(len(old_ids))
    new = hierarchy.placements.members(len(hierarchy))
    both = (old.T @ new).tocoo()
    likeness = both.data / (old.sum(axis=0)[both.row] + new.sum(axis=0)[both.col] - both.data)
    fits: dict[str, Fits] = {id: {} for id in old_ids}
    for pair in np.flatnonzero(likeness > 0.5):
        fits[old_ids[both.row[pair]]][hierarchy.themes[both.col[pair]].id] = likeness[pair]
    return best_pairs(fits)
