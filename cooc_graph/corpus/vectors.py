"""Take the field that holds each document's vector out of its table."""

from dataclasses import replace

import polars as pl

from cooc_graph.corpus.columns import as_strings, height, nulls
from cooc_graph.corpus.fields import asked_field
from cooc_graph.corpus.tables import Table

_VECTOR = pl.List(pl.Float64)


def set_vectors_aside(table: Table, wanted: str | None) -> Table:
    """The table with the field `wanted` as its `vectors`, so it is neither taken for text nor stored as a field."""
    if wanted is None:
        return table
    columns, field = dict(table.columns), asked_field(table, wanted, "embedding_field")
    vectors = _as_numbers(columns.pop(field)) if field else nulls(height(columns), _VECTOR)
    return replace(table, columns=columns, vectors=vectors.alias(field or wanted))


def vectors_of(tables: list[Table]) -> pl.Series | None:
    """The `vectors` of all the tables, with a null for whatever is no number."""
    parts = [table.vectors for table in tables if table.vectors is not None]
    return pl.concat(parts) if parts else None


def _as_numbers(column: pl.Series) -> pl.Series:
    """A cell of text may be as JSON writes a list, `[0.1, 0.2]`, or as NumPy does, `[0.1 0.2]`."""
    if column.dtype != pl.List:
        bare = as_strings(column).str.strip_chars("[](){} \t\r\n").replace("", None)
        column = bare.str.replace_all(r"\s*[,;]\s*|\s+", ",").str.split(",")
    return column.cast(_VECTOR, strict=False)
