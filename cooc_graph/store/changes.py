"""Documents, graphs and topics as changes to a store. They add up: a whole corpus is their sum."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.corpus.documents import OWN_COLUMNS
from cooc_graph.graph.graph import Graph
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.store.edits import edit_columns
from cooc_graph.store.migration import FORMAT_VERSION
from cooc_graph.store.schema import (
    CO_OCCURS,
    DOCUMENT,
    HAS_TERM,
    KINDS,
    LOADED,
    MENTIONS,
    TAGGED,
    TERM,
    TOPIC,
    VARIANT_OF,
)
from cooc_graph.store.tables import Change, Ends, Links, Nodes
from cooc_graph.terms.vocabulary import Mentions, Vocabulary
from cooc_graph.topics.topic import Tags, Topic

_TOPIC_PROPERTIES = {
    "id": pl.String,
    "rank": pl.Int64,
    "score": pl.Float64,
    "size": pl.Int64,
    "density": pl.Float64,
}


def start_corpus(name: str) -> Change:
    """An empty corpus in place of whatever is stored."""
    return Change(retired=dict.fromkeys(KINDS), corpus={"name": name, "formatVersion": FORMAT_VERSION})


def set_settings(settings: Settings) -> Change:
    return Change(corpus=dict.fromkeys(spec.name for spec in fields(settings)) | settings.to_properties())


def as_stored(frame: pl.DataFrame) -> pl.DataFrame:
    """`frame` as both the importer and Bolt can store it: with no empty lists, and times in microseconds."""
    lists = pl.col(pl.List)
    return frame.with_columns(pl.when(lists.list.len() > 0).then(lists), pl.col(pl.Datetime).dt.cast_time_unit("us"))


def add_documents(frame: pl.DataFrame, positions: np.ndarray, corpus: Mapping[str, Any]) -> Change:
    """The rows of a `Documents` frame, at `positions` in the order of reading of `corpus`."""
    names = dict.fromkeys([*corpus.get("fields", ()), *frame.columns[len(OWN_COLUMNS) :]])
    following = max(corpus.get("nextPosition", 0), int(positions.max(initial=-1)) + 1)
    frame = as_stored(frame)
    present = (pl.when(pl.nth(n).is_not_null()).then(pl.lit(name)) for n, name in enumerate(frame.columns) if n)
    loaded = frame.select(pl.concat_list(present).list.drop_nulls().alias(LOADED))
    nodes = Nodes(DOCUMENT, pl.DataFrame({"position": positions}).hstack(frame).hstack(loaded))
    return Change([nodes], corpus={"fields": list(names), "nextPosition": following})


def replace_graph(graph: Graph, document_ids: pl.Series) -> Change:
    """The terms, edges and mentions of `graph` in place of those stored. Stored topics must go with them."""
    terms, edges = term_nodes(graph.vocabulary), graph.edges
    if graph.passages:
        terms = _with_passages(terms, graph.passages)
    values = {"weight": edges.weight, "pmi": edges.pmi, "support": edges.support}
    co_occurs = Links(CO_OCCURS, Ends(terms.keys, edges.source), Ends(terms.keys, edges.target), values)
    links = [co_occurs, mention_links(graph.mentions, document_ids, terms.keys)]
    passages = graph.passage_count if graph.passages else None
    return Change([terms], links, {TERM: None}, {"edges": co_occurs.height, "passages": passages, "stale": False})


def _with_passages(terms: Nodes, passages: Ragged) -> Nodes:
    """Each term lists the passages that hold it, so that mining need not read the texts again."""
    pairs = pl.DataFrame({"name": terms.keys.gather(passages.values), "passages": passages.owners()})
    holding = pairs.group_by("name").agg("passages")
    return Nodes(TERM, terms.properties.join(holding, on="name", how="left", maintain_order="left"))


def outdate() -> Change:
    """Documents have come or gone, so the next `mine` builds the graph and the themes again."""
    return Change(corpus={"stale": True, "staleThemes": True})


def add_topics(topics: Sequence[Topic], tags: Tags, document_ids: pl.Series) -> Change:
    columns = {name: [getattr(topic, name) for topic in topics] for name in _TOPIC_PROPERTIES}
    documents = pl.Series("documents", np.bincount(tags.topic, minlength=len(topics)))
    profiles = (
        pl.Series("relatedTerms", [list(topic.related) or None for topic in topics], pl.List(pl.String)),
        pl.Series("coocGraphMeaning", [topic.meaning or None for topic in topics], pl.String),
        pl.Series("relatedWeights", [list(topic.related_weights) or None for topic in topics], pl.List(pl.Float64)),
        pl.Series("leastScore", [topic.threshold or None for topic in topics], pl.Float64),
    )
    nodes = Nodes(
        TOPIC, pl.DataFrame(columns, _TOPIC_PROPERTIES).with_columns(documents, *profiles, *edit_columns(topics))
    )
    ranks = Ragged.from_rows([range(1, topic.size + 1) for topic in topics])
    has_term = Links(
        HAS_TERM,
        Ends(nodes.keys, ranks.owners()),
        Ends.of([term for topic in topics for term in topic.terms]),
        {
            "rank": ranks.values,
            "weight": np.array([weight for topic in topics for weight in topic.weights]),
            "tooGeneral": np.array([term in topic.general for topic in topics for term in topic.terms], bool),
        },
    )
    mains = {topic.id: topic.variant_of for topic in topics if topic.variant_of}
    variant_of = Links(VARIANT_OF, Ends.of(list(mains)), Ends.of(list(mains.values())), {})
    return Change([nodes], [has_term, variant_of, tag_links(tags, document_ids, nodes.keys)])


def term_nodes(vocabulary: Vocabulary) -> Nodes:
    known = pl.DataFrame(
        {"name": list(vocabulary.forms), "forms": list(vocabulary.forms.values())},
        {"name": pl.String, "forms": pl.List(pl.String)},
    )
    terms = pl.DataFrame(
        {"name": pl.Series(vocabulary.names, dtype=pl.String), "df": vocabulary.df, "numeric": vocabulary.numeric}
    )
    return Nodes(TERM, terms.join(known, on="name", how="left", maintain_order="left"))


def mention_links(mentions: Mentions, document_ids: pl.Series, term_names: pl.Series) -> Links:
    starts, ends = Ends(document_ids, mentions.documents()), Ends(term_names, mentions.terms.values)
    return Links(
        MENTIONS, starts, ends, {"count": mentions.counts, "repeated": mentions.repeated, "nested": mentions.nested}
    )


def tag_links(tags: Tags, document_ids: pl.Series, topic_ids: pl.Series) -> Links:
    return Links(TAGGED, Ends(document_ids, tags.document), Ends(topic_ids, tags.topic), {"score": tags.score})
