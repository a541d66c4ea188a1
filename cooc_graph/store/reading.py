"""Read a stored corpus back into the types that the algorithms take. Lists come back a bounded batch at a time."""

from collections.abc import Container, Sequence
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.corpus.columns import Columns, column_of, stacked
from cooc_graph.corpus.documents import OWN_COLUMNS
from cooc_graph.embeddings.source import Embeddings
from cooc_graph.graph.graph import Edges, Graph
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.store.bulk import STEP, TEXTS_AT_ONCE, in_steps, node_batches, node_columns, read_by_key, read_lists
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.edits import edit_fields
from cooc_graph.store.schema import DOCUMENT, TERM, TOPIC
from cooc_graph.store.statements import statement
from cooc_graph.store.vectors import read_embeddings
from cooc_graph.terms.vocabulary import Mentions, Vocabulary
from cooc_graph.topics.topic import Tags, Topic

MENTION_COLUMNS: dict[str, Any] = {"count": pl.Int32, "repeated": pl.Boolean, "nested": pl.Boolean}
# Typical numbers of links, which only set the size of batches.
_EDGES_OF_A_TERM = 20
_TAGS_OF_A_TOPIC = 200


@one_version
def read_graph(store: Store, documents: pl.DataFrame | None = None, embeddings: Embeddings | None = None) -> Graph:
    """The stored graph. After documents were added or removed, its edges are those of the last `mine`.

    `documents` is the result of `read_documents`, and `embeddings` are theirs, if those are at hand.
    """
    corpus, vocabulary = store.corpus(), read_vocabulary(store)
    ids = (read_documents(store) if documents is None else documents)["id"].to_list()
    mentions = read_document_mentions(store, vocabulary, ids)
    edges = read_edges(store, vocabulary, set(read_lists(store, "read/edge_sources")[0]))
    passages = read_passages(store, vocabulary)
    embeddings = embeddings or read_embeddings(store, corpus, ids)
    return Graph(Settings.from_properties(corpus), vocabulary, edges, mentions, passages, embeddings)


def read_vocabulary(store: Store) -> Vocabulary:
    return _vocabulary(*node_columns(store, TERM, ["name", "df", "forms", "numeric"]))


def read_passages(store: Store, vocabulary: Vocabulary) -> Ragged | None:
    """Where long documents were cut, the terms of `vocabulary` in each passage, as of the last `mine`."""
    corpus = store.corpus()
    settings = Settings.from_properties(corpus)
    if not settings.passage_length:
        return None
    if "passages" not in corpus:
        return _passages_in_texts(store, vocabulary, settings)
    holding = dict(zip(*node_columns(store, TERM, ["name", "passages"], vocabulary.names), strict=True))
    by_term = Ragged.from_rows([holding[name] or () for name in vocabulary.names])
    order = np.argsort(by_term.values, kind="stable")
    return Ragged.from_sizes(by_term.tally(corpus["passages"]), by_term.owners()[order])


def _passages_in_texts(store: Store, vocabulary: Vocabulary, settings: Settings) -> Ragged:
    """The terms of a graph that was built in format 1 do not list their passages."""
    from cooc_graph.corpus.reading import text_batches
    from cooc_graph.terms.extraction import find_passages

    texts = read_documents(store, "text")["text"]
    return find_passages(text_batches(texts), settings, read_forms(store), vocabulary.names)


def read_documents(store: Store, *texts: str) -> pl.DataFrame:
    """`position`, `id` and the properties `texts`, which hold strings, of every document in the order of reading."""
    schema = {"position": pl.Int64, "id": pl.String} | dict.fromkeys(texts, pl.String)
    as_frame, step = partial(pl.DataFrame, schema=schema, orient="col"), TEXTS_AT_ONCE if "text" in texts else STEP
    with stage("Reading documents"):
        frames = node_batches(store, DOCUMENT, list(schema), as_frame, step=step)
    return pl.concat([pl.DataFrame(schema=schema), *frames]).sort("position")


def read_document_table(store: Store) -> pl.DataFrame:
    """`position` and then the columns of a `Documents` frame, with the fields that came from the user's files."""
    names = ["position", *OWN_COLUMNS, *store.corpus().get("fields", ())]

    def typed(columns: list[list[Any]]) -> Columns:
        native = ([value.to_native() if hasattr(value, "to_native") else value for value in some] for some in columns)
        return {name: column_of(values) for name, values in zip(names, native, strict=True)}

    with stage("Reading documents"):
        batches = node_batches(store, DOCUMENT, names, typed, step=TEXTS_AT_ONCE)
    table = pl.DataFrame(stacked([typed([[]] * len(names)), *batches]))
    return table.cast({"position": pl.Int64, "date": pl.Date}, strict=False).sort("position")


def read_forms(store: Store) -> dict[str, list[str]]:
    return dict(zip(*read_lists(store, "read/forms"), strict=True))


def read_neighborhood(store: Store, term: str, bridges: int) -> Vocabulary:
    """`term`, its neighbours, and the terms that touch at least `bridges` of those, unless that is 0."""
    return _vocabulary(*read_lists(store, "read/neighborhood", name=term, bridges=bridges))


def read_edges(store: Store, vocabulary: Vocabulary, sources: Container[str] | None = None) -> Edges:
    """The edges that have both ends in `vocabulary`. If it is known that only some terms are `sources`, give those."""
    schema = {"source": pl.Int32, "target": pl.Int32} | dict.fromkeys(Edges._fields[2:], pl.Float64)
    names = vocabulary.names
    asked = np.array([number for number, name in enumerate(names) if sources is None or name in sources], np.int32)
    keys, rows = [names[number] for number in asked], np.minimum(vocabulary.df[asked], _EDGES_OF_A_TERM)
    places, *others = _arrays(read_by_key(store, "read/edges", keys, rows, schema, names))
    return Edges(asked[places], *others)


def read_document_mentions(store: Store, vocabulary: Vocabulary, ids: Sequence[str]) -> Mentions:
    """All mentions, with a row for each of the documents `ids`. They are stored in this order, which makes it fast."""
    schema = {"row": pl.Int32, "term": pl.Int32} | MENTION_COLUMNS
    rows = vocabulary.df.sum() // max(len(ids), 1)
    return as_mentions(read_by_key(store, "read/document_mentions", ids, rows, schema, vocabulary.names), len(ids))


@one_version
def read_topics(
    store: Store, holding: Sequence[str] | None = None, least: int = 1, limit: int | None = None
) -> list[Topic]:
    """The best `limit` topics in order of rank: of all, or of those that hold `least` or more of `holding`."""
    if holding is None:
        ranks, ids = node_columns(store, TOPIC, ["rank", "id"])
    else:
        ranks, ids = read_lists(store, "read/topics_holding", names=holding, least=least)
    return _topics(store, [id for _, id in sorted(zip(ranks, ids, strict=True))[:limit]])


def read_families(store: Store, ids: Sequence[str]) -> list[Topic]:
    """The topics that have these `ids`, with their variations and their main topics, in order of rank."""
    return _topics(store, read_lists(store, "read/families", ids=ids)[0])


def _topics(store: Store, ids: Sequence[str]) -> list[Topic]:
    rows = (row for some in in_steps(ids) for row in read_lists(store, "read/topics", ids=some)[0])
    topics = [Topic.from_lists(fields | edit_fields(edits, fields["terms"])) for fields, edits in rows]
    return sorted(topics, key=lambda topic: topic.rank)


def read_tags(store: Store, topic_ids: Sequence[str], positions: np.ndarray) -> Tags:
    """The stored tags, by topic and the highest score first, given the `positions` of all documents in rising order."""
    schema = {"topic": pl.Int64, "position": pl.Int64, "score": pl.Float64}
    tags = read_by_key(store, "read/tags", topic_ids, _TAGS_OF_A_TOPIC, schema)
    topics, tagged, scores = _arrays(tags.sort("topic", -pl.col("score"), "position"))
    return Tags(np.searchsorted(positions, tagged), topics, scores)


def read_last_rank(store: Store) -> tuple[int, float]:
    """The rank and score of the last topic."""
    rows = store.read(statement("read/last_topic"))
    return (rows[0]["rank"], rows[0]["score"]) if rows else (0, np.inf)


def read_orphans(store: Store, document_ids: Sequence[str]) -> list[str]:
    """The terms that nothing would refer to without these documents."""
    return read_lists(store, "read/orphans", ids=document_ids)[0] if document_ids else []


def _vocabulary(names: list[str], df: list[int], forms: list[list[str] | None], numeric: list[float]) -> Vocabulary:
    known = {name: spellings for name, spellings in zip(names, forms, strict=True) if spellings}
    schema = {"name": pl.String, "df": pl.Int64, "numeric": pl.Float64}
    terms = pl.DataFrame({"name": names, "df": df, "numeric": numeric}, schema).fill_null(0)
    terms = terms.sort("df", "name", descending=[True, False])
    # A term of an edge outlasts its last document until the next `mine`, and weights divide by df.
    df_at_least_one = terms["df"].clip(1).to_numpy(writable=True)
    return Vocabulary(terms["name"].to_list(), df_at_least_one, known, terms["numeric"].to_numpy())


def as_mentions(found: pl.DataFrame, height: int) -> Mentions:
    """`found` has the columns `row` and `term`, in their order, and the `MENTION_COLUMNS`."""
    rows, terms, *others = _arrays(found.select("row", "term", *MENTION_COLUMNS))
    return Mentions(Ragged.from_sizes(np.bincount(rows, minlength=height), terms), *others)


def _arrays(frame: pl.DataFrame) -> list[np.ndarray]:
    return [column.to_numpy(writable=True) for column in frame]
