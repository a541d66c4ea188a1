"""Read a stored corpus back into the types that the algorithms take. Lists come back a bounded batch at a time."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.graph.graph import Edges, Graph
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.store.connection import Store
from cooc_graph.store.nodes import STEP, in_steps, node_batches, node_columns
from cooc_graph.store.schema import DOCUMENT, TERM, TOPIC
from cooc_graph.store.statements import statement
from cooc_graph.store.tables import looked_up
from cooc_graph.terms.vocabulary import Mentions, Vocabulary
from cooc_graph.topics.topic import Topic

TEXTS_AT_ONCE = 100
_DOCUMENTS_AT_ONCE = 2000
_MENTIONS_AT_ONCE = 200_000
_LEAST_COST_OF_A_TERM = 20


def read_graph(store: Store, documents: pl.DataFrame | None = None) -> Graph:
    """The stored graph. After documents were added or removed, its edges are those of the last `mine`.

    `documents` is the result of `read_documents`, if that is at hand.
    """
    settings, vocabulary = Settings.from_properties(store.corpus()), read_vocabulary(store)
    positions = (read_documents(store) if documents is None else documents)["position"].to_numpy()
    mentions, _ = read_mentions(store, vocabulary, np.arange(len(vocabulary)), len(positions), positions)
    return Graph(
        settings, vocabulary, read_edges(store, vocabulary), mentions, read_passages(store, vocabulary, settings)
    )


def read_vocabulary(store: Store) -> Vocabulary:
    return _vocabulary(*node_columns(store, TERM, ["name", "df", "forms", "numeric"]))


def read_passages(store: Store, vocabulary: Vocabulary, settings: Settings) -> Ragged | None:
    """Where long documents were cut, the terms of `vocabulary` in each passage. They are found again in the texts."""
    if not settings.passage_length:
        return None
    from cooc_graph.corpus.reading import text_batches
    from cooc_graph.terms.extraction import find_passages

    texts = read_documents(store, "text")["text"]
    return find_passages(text_batches(texts), settings, read_forms(store), vocabulary.names)


def read_documents(store: Store, *texts: str) -> pl.DataFrame:
    """`position`, `id` and the properties `texts`, which hold strings, of every document in the order of reading."""
    schema = {"position": pl.Int64, "id": pl.String} | dict.fromkeys(texts, pl.String)
    batches = node_batches(store, DOCUMENT, list(schema), step=TEXTS_AT_ONCE if "text" in texts else STEP)
    with stage("Reading documents"):
        frames = [pl.DataFrame(dict(zip(schema, batch, strict=True)), schema) for batch in batches]
    return pl.concat([pl.DataFrame(schema=schema), *frames]).drop_nulls("position").sort("position")


def read_forms(store: Store) -> dict[str, list[str]]:
    return dict(zip(*_lists(store, "read/forms"), strict=True))


def read_neighborhood(store: Store, term: str, bridges: int) -> Vocabulary:
    """`term`, its neighbours, and the terms that touch at least `bridges` of those, unless that is 0."""
    return _vocabulary(*_lists(store, "read/neighborhood", name=term, bridges=bridges))


def read_edges(store: Store, vocabulary: Vocabulary) -> Edges:
    """The edges that have both ends in `vocabulary`."""
    schema = {"source": pl.Int32, "target": pl.String} | dict.fromkeys(Edges._fields[2:], pl.Float64)
    edges = _by_term(store, "edges", vocabulary, np.arange(len(vocabulary)), schema)
    edges = edges.with_columns(target=_numbers(edges["target"], vocabulary)).drop_nulls().sort("source", "target")
    return Edges(*(column.to_numpy(writable=True) for column in edges))


def read_mentions(
    store: Store, vocabulary: Vocabulary, terms: np.ndarray, height: int, positions: np.ndarray | None = None
) -> tuple[Mentions, np.ndarray]:
    """The mentions of the terms numbered `terms`, in `height` rows, and the position of each row's document.

    Unless `positions` are given, the documents that mention any of the terms come first, and empty rows follow.
    """
    schema = {"term": pl.Int32, "position": pl.Int64, "count": pl.Int32, "repeated": pl.Boolean}
    found = _by_term(store, "mentions", vocabulary, terms, schema).sort("position", "term")
    term, position, counts, repeated = (column.to_numpy(writable=True) for column in found)
    positions = np.unique(position) if positions is None else positions
    sizes = np.bincount(np.searchsorted(positions, position), minlength=height)
    return Mentions(Ragged.from_sizes(sizes, term), counts, repeated), positions


def read_mentioning(store: Store, terms: Sequence[str], least: int, positions: np.ndarray) -> pl.Series:
    """Beside each of `positions`, the id of its document if that mentions `least` of `terms`, and else null."""
    found, ids = _lists(store, "read/mentioning", names=terms, least=least)
    return looked_up(pl.Series(positions), pl.Series(found, dtype=pl.Int64), pl.Series(ids, dtype=pl.String))


def read_document_mentions(store: Store, ids: Sequence[str]) -> tuple[Vocabulary, Mentions]:
    """The documents `ids` as a corpus of their own, with a row for each."""
    schema = {"document": pl.Int64, "term": pl.String, "count": pl.Int32}
    frames = [pl.DataFrame(schema=schema)]
    for first in range(0, len(ids), _DOCUMENTS_AT_ONCE):
        lists = _lists(store, "read/document_mentions", ids=ids[first : first + _DOCUMENTS_AT_ONCE])
        frames.append(pl.DataFrame(lists, schema, orient="col").with_columns(pl.col("document") + first))
    documents, terms, counts = pl.concat(frames).sort("document")
    vocabulary = _vocabulary(*(column.to_list() for column in terms.value_counts()))
    rows = Ragged.from_sizes(np.bincount(documents, minlength=len(ids)), _numbers(terms, vocabulary).to_numpy())
    return vocabulary, Mentions(rows, counts.to_numpy(writable=True), np.zeros(len(counts), bool))


def read_topics(store: Store, holding: Sequence[str] | None = None, least: int = 1) -> list[Topic]:
    """The stored topics in order of rank: all, or those that hold `least` or more of the terms `holding`."""
    if holding is None:
        (ids,) = node_columns(store, TOPIC, ["id"])
    else:
        (ids,) = _lists(store, "read/topics_holding", names=holding, least=least)
    rows = [row for some in in_steps(ids) for row in _lists(store, "read/topics", ids=some)[0]]
    topics = [
        Topic(id, name, rank, score, density, tuple(terms), tuple(weights))
        for id, name, rank, score, density, terms, weights in rows
    ]
    return sorted(topics, key=lambda topic: topic.rank)


def read_last_place(store: Store) -> tuple[int, float]:
    """The rank and score of the last topic."""
    rows = store.read(statement("read/last_topic"))
    return (rows[0]["rank"], rows[0]["score"]) if rows else (0, np.inf)


def read_orphans(store: Store, document_ids: Sequence[str]) -> list[str]:
    """The terms that nothing would refer to without these documents."""
    return _lists(store, "read/orphans", ids=document_ids)[0] if document_ids else []


def _vocabulary(
    names: list[str], df: list[int], forms: Sequence[list[str] | None] = (), numeric: list[float] | float = 0.0
) -> Vocabulary:
    known = {name: spellings for name, spellings in zip(names, forms, strict=False) if spellings}
    schema = {"name": pl.String, "df": pl.Int64, "numeric": pl.Float64}
    terms = pl.DataFrame({"name": names, "df": df, "numeric": np.zeros(len(names)) + numeric}, schema)
    terms = terms.sort("df", "name", descending=[True, False])
    # A term of an edge outlasts its last document until the next `mine`, and weights divide by df.
    df_at_least_one = terms["df"].clip(1).to_numpy(writable=True)
    return Vocabulary(terms["name"].to_list(), df_at_least_one, known, terms["numeric"].to_numpy())


def _numbers(names: pl.Series, vocabulary: Vocabulary) -> pl.Series:
    numbers = pl.int_range(len(vocabulary), dtype=pl.Int32, eager=True)
    return looked_up(names, pl.Series(vocabulary.names, dtype=pl.String), numbers)


def _by_term(
    store: Store, what: str, vocabulary: Vocabulary, terms: np.ndarray, schema: dict[str, Any]
) -> pl.DataFrame:
    """The lists of a statement that takes term names, with term numbers in place of its first list's places."""
    batch_of = np.cumsum(vocabulary.df[terms] + _LEAST_COST_OF_A_TERM) // _MENTIONS_AT_ONCE
    frames = []
    with stage(f"Reading {what}", len(terms)) as advance:
        for batch in np.split(terms, np.flatnonzero(np.diff(batch_of)) + 1):
            places, *others = _lists(store, f"read/{what}", names=[vocabulary.names[term] for term in batch])
            frames.append(pl.DataFrame(dict(zip(schema, [batch[places], *others], strict=True)), schema))
            advance(len(batch))
    return pl.concat(frames)


def _lists(store: Store, name: str, /, **parameters: Any) -> list[list[Any]]:
    """The one row of a statement. `Store.read` would look at each item of its lists."""
    with store.session() as session:
        return session.run(statement(name), parameters).single(strict=True).values()
