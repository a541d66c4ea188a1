"""Write a whole corpus to a private server through Neo4j's offline importer."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import polars as pl

from cooc_graph.progress import stage
from cooc_graph.store.schema import CORPUS, Kind
from cooc_graph.store.server import ARRAY_DELIMITER
from cooc_graph.store.tables import Change, Ends, Nodes, looked_up
from cooc_graph.store.writer import Writer

_LINKS_IN_A_FILE = 1_000_000
_BYTES_IN_A_FILE = 2**20
_TYPES = {pl.String: "string", pl.Boolean: "boolean", pl.Date: "date", pl.Datetime: "localdatetime"}


class Unfit(Exception):
    """The importer cannot make a change, and nothing was done. The message says what it would do instead."""

    @classmethod
    def field(cls, name: str) -> "Unfit":
        return cls(f"would alter the field {name!r}")


def misread_fields(tables: Sequence[Nodes]) -> list[str]:
    """The properties that the importer would alter: it has no escape for a bracket in a name, or in a list."""
    items = pl.col(pl.List(pl.String)).explode()
    awkward = (items.str.contains(ARRAY_DELIMITER, literal=True) | (items == "")).any()
    names = [name for nodes in tables for name in nodes.properties.columns if "(" in name or "{" in name]
    return names + [flags.name for nodes in tables for flags in nodes.properties.select(awkward) if flags.any()]


def import_corpus(writer: Writer, revision: object, corpus: Mapping[str, Any], contents: Change) -> None:
    """Replace all that a private server holds at its `revision` with a Corpus node and the nodes and links given."""
    server = writer.store.server
    assert server is not None
    tables = [_corpus_node(corpus), *contents.nodes]
    if misread := misread_fields(tables):
        raise Unfit.field(misread[0])
    ids: dict[Kind, tuple[pl.Series, pl.Series]] = {}
    nodes, relationships, first = {}, {}, 0

    def ids_of(kind: Kind, ends: Ends) -> pl.Series:
        return looked_up(ends.keys, *ids[kind])

    with server.scratch() as folder:
        with stage("Writing files for the importer"):
            for table in tables:
                numbers = pl.int_range(first, first := first + table.properties.height, eager=True)
                ids[table.kind] = table.keys, numbers
                if table.properties.height:
                    rows = numbers.to_frame("").hstack(table.properties)
                    parts = (rows[span] for span in table.spans(_BYTES_IN_A_FILE))
                    nodes[_write(folder / table.kind.label, [":ID"], parts)] = table.kind.label
            for number, links in enumerate(links for links in contents.links if links.height):
                start, name, end, _ = links.relation
                batches = links.batches(ids_of(start, links.starts), ids_of(end, links.ends), _LINKS_IN_A_FILE)
                relationships[_write(folder / f"{name}-{number}", [":START_ID", ":END_ID"], batches)] = name
        built = server.build_database(nodes, relationships)
        writer.disconnect(tidily=False)
        writer.store.close()
        server.replace_database(built, revision)
    writer.make_indexes(present=set())


def _corpus_node(properties: Mapping[str, Any]) -> Nodes:
    columns = [
        pl.Series(name, [value], pl.List(pl.String) if isinstance(value, list) else None)
        for name, value in properties.items()
        if value is not None
    ]
    return Nodes(CORPUS, pl.DataFrame(columns))


def _write(folder: Path, id_headers: list[str], batches: Iterable[pl.DataFrame]) -> Path:
    """A CSV file for each batch of rows, which start with ids."""
    folder.mkdir()
    for number, batch in enumerate(batches):
        properties = [f"{name}:{_type(dtype)}" for name, dtype in batch.schema.items()][len(id_headers) :]
        batch = batch.rename(dict(zip(batch.columns, id_headers + properties, strict=True)))
        batch = batch.with_columns(pl.col(pl.List).cast(pl.List(pl.String)).list.join(ARRAY_DELIMITER))
        with (folder / f"{number:09}.csv").open("wb") as file:
            batch.write_csv(file, include_header=number == 0)
    return folder


def _type(dtype: pl.DataType) -> str:
    if isinstance(dtype, pl.List):
        return f"{_type(dtype.inner)}[]"  # type: ignore[arg-type]
    return "long" if dtype.is_integer() else "double" if dtype.is_float() else _TYPES[dtype.base_type()]
