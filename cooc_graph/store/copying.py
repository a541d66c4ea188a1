"""Read back the nodes and links that a change leaves alone, exactly, so that the importer can write them again."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import polars as pl

from cooc_graph.corpus.documents import OWN_COLUMNS
from cooc_graph.progress import stage
from cooc_graph.store.bulk import STEP, TEXTS_AT_ONCE, node_batches, read_batches
from cooc_graph.store.connection import Store
from cooc_graph.store.offline import CannotImport
from cooc_graph.store.schema import (
    CORPUS,
    DOCUMENT,
    DOCUMENT_BOOKKEEPING,
    EMBEDDING,
    KINDS,
    RELATIONS,
    Kind,
    Relation,
    bound,
    own_properties,
)
from cooc_graph.store.tables import Change, Ends, Links, Nodes
from cooc_graph.store.vectors import copy_vector_nodes

_TYPES = {"str": pl.String, "int": pl.Int64, "float": pl.Float64, "bool": pl.Boolean}
_TIMES: dict[str, Any] = {"Date": pl.Date, "DateTime": pl.Datetime("us")}


def copy_kept(store: Store, corpus: Mapping[str, Any], change: Change) -> Change:
    """The nodes of the kinds that `change` does not retire, but for the Corpus node, and the links among them."""
    kept = [kind for kind in KINDS if kind != CORPUS and kind not in change.retired and corpus.get(kind.tally)]
    own = own_properties(corpus)
    own[DOCUMENT.label] = list(dict.fromkeys([*DOCUMENT_BOOKKEEPING, *OWN_COLUMNS, *corpus.get("fields", ())]))
    with stage("Reading what stays"):
        nodes = [_nodes(store, kind, own[kind.label]) for kind in kept]
        links = [_links(store, each, own[each.type]) for each in RELATIONS if {each.start, each.end} <= {*kept}]
    return Change(nodes, links)


def _nodes(store: Store, kind: Kind, properties: list[str]) -> Nodes:
    if kind == EMBEDDING:
        return copy_vector_nodes(store)
    step = TEXTS_AT_ONCE if kind == DOCUMENT else STEP
    batches = node_batches(store, kind, properties, partial(typed_columns, properties), step=step)
    return Nodes(kind, joined(properties, batches, kind.key))


def _links(store: Store, relation: Relation, properties: list[str]) -> Links:
    start, name, end, _ = relation
    cypher = bound("read/links", start=start.label, type=name, end=end.label, start_key=start.key, end_key=end.key)
    names = [":start", ":end", *properties]
    batches = read_batches(store, cypher, partial(typed_columns, names), properties=properties, step=STEP)
    starts, ends, *values = joined(names, batches, ":start", ":end")
    return Links(relation, Ends.of(starts), Ends.of(ends), {column.name: column for column in values})


def typed_columns(names: list[str], columns: Sequence[list[Any]]) -> list[pl.Series]:
    """Lists of values from Neo4j as typed columns, unless a value would not survive that exactly."""
    return [_series(name, values) for name, values in zip(names, columns, strict=True)]


def joined(names: list[str], batches: Sequence[list[pl.Series]], *keys: str) -> pl.DataFrame:
    """The columns that have any value. Each must have values of one type, and `keys` a string in every row."""
    columns = []
    for number, name in enumerate(names):
        pieces = [pl.Series(name), *(batch[number] for batch in batches)]
        dtype, *others = {piece.dtype for piece in pieces} - {pl.Null} or [pl.String]
        if others or (name in keys and (dtype != pl.String or any(piece.has_nulls() for piece in pieces))):
            raise CannotImport.field(name)
        column = pl.concat([piece.cast(dtype) for piece in pieces])
        if name in keys or column.count():
            columns.append(column)
    return pl.DataFrame(columns)


def _series(name: str, values: list[Any]) -> pl.Series:
    present = [value for value in values if value is not None]
    if not present:
        return pl.Series(name, values)
    are_lists = all(isinstance(value, list) and value for value in present)
    items = [item for value in present for item in value] if are_lists else present
    kind, *others = (kind.__name__ for kind in set(map(type, items)))
    if not others and kind in _TYPES and (kind != "float" or all(map(math.isfinite, items))):
        return pl.Series(name, values, pl.List(_TYPES[kind]) if are_lists else _TYPES[kind])
    if not others and kind in _TIMES and not are_lists and all(map(_is_plain_time, items)):
        return pl.Series(name, [None if value is None else value.to_native() for value in values], _TIMES[kind])
    raise CannotImport.field(name)


def _is_plain_time(value: Any) -> bool:
    return getattr(value, "tzinfo", None) is None and getattr(value, "nanosecond", 0) % 1000 == 0
