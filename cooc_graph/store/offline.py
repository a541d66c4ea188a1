"""Build a whole database for a private server with Neo4j's offline importer."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from cooc_graph.progress import stage
from cooc_graph.store.schema import CORPUS, Kind, background_indexes, bound, indexes
from cooc_graph.store.server import ARRAY_DELIMITER, LONGEST_PLAIN_ROW, PrivateServer
from cooc_graph.store.tables import Change, Ends, Nodes, looked_up

Statements = list[tuple[str, dict[str, Any]]]

_LINKS_AT_ONCE = 1_000_000
_BYTES_IN_A_PIECE, _BYTES_SEARCHED_AT_ONCE = 2**20, 2**24
_BYTES_IN_A_TRANSACTION = 2**21  # A statement that ran out of memory would keep the server from starting.
_MOST_SWELLING = 4  # The most that quoting and escaping can multiply the size of a row by.
_TYPES = {pl.String: "string", pl.Boolean: "boolean", pl.Date: "date", pl.Datetime: "localdatetime"}
_SYNTAX_OF_A_HEADER = set("(){}\r\n")


class CannotImport(Exception):
    """The importer cannot make a change, and nothing was done. The message says what it would do instead."""

    @classmethod
    def field(cls, name: str) -> "CannotImport":
        return cls(f"would alter the field {name!r}")


class Built(NamedTuple):
    """A database's folder, and the statements that the server must run on it before anyone reads it."""

    folder: Path
    finishing: Statements


def build_database(server: PrivateServer, folder: Path, corpus: Mapping[str, Any], contents: Change) -> Built:
    """A database with a Corpus node and the nodes and links given, built in the server's scratch `folder`."""
    ids: dict[Kind, tuple[pl.Series, pl.Series]] = {}
    nodes, relationships, first = {}, {}, 0
    finishing: Statements = []

    def ids_of(kind: Kind, ends: Ends) -> pl.Series:
        return looked_up(ends.keys, *ids[kind])

    with stage("Writing files for the importer"):
        for table in _corpus_node(corpus), *contents.nodes:
            is_plain = _plain_rows(table)
            numbers = pl.Series(first + np.argsort(np.argsort(~is_plain, kind="stable")))  # The plain rows go first.
            ids[table.kind], first = (table.keys, numbers), first + len(numbers)
            if not len(numbers):
                continue
            properties, restoring = _escaped(table)
            finishing += restoring
            rows = numbers.to_frame("").hstack(properties)
            for write, chosen in (_write_file, is_plain), (_write_pieces, ~is_plain):
                if chosen.any():
                    spans = (span for span in table.spans(_BYTES_IN_A_PIECE) if chosen[span].any())
                    parts = (rows[span].filter(chosen[span]) for span in spans)
                    nodes[write(folder / table.kind.label, [":ID"], parts)] = ":".join(table.kind.labels)
        for number, links in enumerate(links for links in contents.links if links.height):
            start, name, end, _ = links.relation
            batches = links.batches(ids_of(start, links.starts), ids_of(end, links.ends), _LINKS_AT_ONCE)
            relationships[_write_file(folder / f"{name}-{number}", [":START_ID", ":END_ID"], batches)] = name
    finishing += [(cypher, {}) for cypher in (indexes() | background_indexes(corpus)).values()]
    return Built(server.build_database(nodes, relationships), finishing)


def _escaped(table: Nodes) -> tuple[pl.DataFrame, Statements]:
    """The properties in a form that the importer takes unaltered, and the statements that turn them back.

    Its CSV has no escape for a bracket or line break in a name, or for an empty item or the delimiter in a list. Such
    a column goes in under a stand-in name, with each string of its lists escaped as write/unescape.cypher expects.
    """
    columns, restoring = [], []
    for number, column in enumerate(table.properties):
        if "\0" in column.name:  # Neo4j has no such names. Over Bolt it says so, before anything has changed.
            raise CannotImport.field(column.name)
        has_strings = column.dtype == pl.List(pl.String)
        if _SYNTAX_OF_A_HEADER.intersection(column.name) or (has_strings and _has_awkward_item(column)):
            stand_in = f"coocGraphEscaped{number}"
            cypher = bound("write/unescape", label=table.kind.label, stand_in=stand_in)
            largest = int(Nodes(table.kind, pl.DataFrame({"key": table.keys, "value": column})).sizes().max())
            rows = max(1, _BYTES_IN_A_TRANSACTION // largest)
            restoring.append((cypher, {"name": column.name, "delimiter": ARRAY_DELIMITER, "rows": rows}))
            item = "_" + pl.element().str.replace_many({"%": "%p", ARRAY_DELIMITER: "%d"})
            column = (column.list.eval(item) if has_strings else column).alias(stand_in)
        columns.append(column)
    return pl.DataFrame(columns), restoring


def _has_awkward_item(lists: pl.Series) -> bool:
    items = lists.explode()
    return bool((items.str.contains(ARRAY_DELIMITER, literal=True) | (items == "")).any())


def _corpus_node(properties: Mapping[str, Any]) -> Nodes:
    columns = [
        pl.Series(name, [value], pl.List(pl.String) if isinstance(value, list) else None)
        for name, value in properties.items()
        if value is not None
    ]
    return Nodes(CORPUS, pl.DataFrame(columns))


def _plain_rows(table: Nodes) -> np.ndarray:
    """Which rows are short and have no line break, so that the importer can cut a file of them anywhere."""
    texts = pl.col(pl.String), pl.col(pl.List(pl.String)).list.join(" ")
    has_break = pl.any_horizontal(text.str.contains_any(["\n", "\r"]).fill_null(False) for text in texts)
    is_plain = table.sizes() < LONGEST_PLAIN_ROW // _MOST_SWELLING
    for span in table.spans(_BYTES_SEARCHED_AT_ONCE):
        is_plain[span] &= ~table.properties[span].select(has_break).to_series().to_numpy()
    return is_plain


def _write_file(stem: Path, id_headers: list[str], batches: Iterable[pl.DataFrame]) -> Path:
    """One CSV file for all the batches of rows, which start with ids."""
    with (path := stem.with_suffix(".csv")).open("wb") as file:
        for number, batch in enumerate(batches):
            _as_csv(batch, id_headers).write_csv(file, include_header=number == 0)
    return path


def _write_pieces(folder: Path, id_headers: list[str], batches: Iterable[pl.DataFrame]) -> Path:
    """As `_write_file`, but a folder with a file for each batch."""
    folder.mkdir()
    for number, batch in enumerate(batches):
        with (folder / f"{number:09}.csv").open("wb") as file:
            _as_csv(batch, id_headers).write_csv(file, include_header=number == 0)
    return folder


def _as_csv(batch: pl.DataFrame, id_headers: list[str]) -> pl.DataFrame:
    properties = [f"{name}:{_type(dtype)}" for name, dtype in batch.schema.items()][len(id_headers) :]
    batch = batch.rename(dict(zip(batch.columns, id_headers + properties, strict=True)))
    return batch.with_columns(pl.col(pl.List).cast(pl.List(pl.String)).list.join(ARRAY_DELIMITER))


def _type(dtype: pl.DataType) -> str:
    if dtype == pl.List(pl.Float32):  # A vector.
        return "float[]"
    if isinstance(dtype, pl.List):
        return f"{_type(dtype.inner)}[]"  # type: ignore[arg-type]
    return "long" if dtype.is_integer() else "double" if dtype.is_float() else _TYPES[dtype.base_type()]
