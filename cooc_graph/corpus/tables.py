"""Files, frames and mappings to tables of fields, before any field is given a role."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from cooc_graph.corpus import names
from cooc_graph.corpus.archives import bookkeeping
from cooc_graph.corpus.columns import (
    Columns,
    Record,
    as_text,
    from_polars,
    from_records,
    height,
    spread,
    text_column,
    trimmed,
)
from cooc_graph.corpus.files import File, find_files
from cooc_graph.corpus.formats import FORMATS, Kind, format_of, read_records
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.errors import InputError
from cooc_graph.progress import Advance, note, stage

IN_MEMORY = "The data"
"""The name of a table that came from no file."""


class Part(NamedTuple):
    """The run of a table's rows that came from one file."""

    label: str
    path: str | None
    rows: int


@dataclass(frozen=True)
class Table:
    name: str
    kind: Kind
    columns: Columns
    parts: list[Part]
    vectors: pl.Series | None = None


class _Opened(NamedTuple):
    file: File
    kind: Kind
    first: Record
    records: Iterator[Record]


def memory_table(columns: Columns) -> Table:
    return Table(IN_MEMORY, "values", columns, [Part("data", None, height(columns))])


def pandas_index(source: Any) -> pl.Series | None:
    """The index of a pandas frame or series, as text."""
    return trimmed(text_column(source.index.tolist())) if hasattr(source, "iloc") else None


def frame_columns(frame: Any) -> Columns:
    """The columns of a polars or pandas frame, with a pandas index that has a name."""
    columns: Columns = {}
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        for series in frame.collect() if isinstance(frame, pl.LazyFrame) else frame:
            columns |= from_polars(series.name, series)
        return columns
    index = [(name, frame.index.get_level_values(name)) for name in frame.index.names if name is not None]
    for name, values in [*frame.items(), *index]:
        columns |= spread(names.unused(as_text(name) or "", columns), values.tolist())
    return columns


def file_tables(paths: Sequence[Path], options: ReadOptions) -> list[Table]:
    """One table for each run of files that are laid out alike, so that a folder of many files costs little."""
    with find_files(paths) as (files, skipped), stage("Reading", sum(file.size for file in files)) as advance:
        opened = _opened(files, options, skipped, advance)
        tables = [_table(kind, run, len(files) > 1) for (kind, _), run in groupby(opened, _layout)]
    listed = ", ".join(skipped[:5]) + (f" and {len(skipped) - 5:,} more" if len(skipped) > 5 else "")
    if not tables:
        raise InputError(
            f"Found no documents in {', '.join(map(str, paths))}. "
            + (f"Skipped: {listed}. " if skipped else "")
            + f"Give files that hold text, in one of these formats: {', '.join(FORMATS)}."
        )
    if skipped:
        note(f"Skipped as hidden, empty, an export's own records or not a known format: {listed}.")
    return tables


def _opened(files: list[File], options: ReadOptions, skipped: list[str], advance: Advance) -> Iterator[_Opened]:
    unwanted = bookkeeping([file.name for file in files if not file.named])
    for file in files:
        format = None if file.name in unwanted else format_of(file, options)
        records = read_records(file, format, options) if format else iter(())
        if format and (first := next(records, None)) is not None:
            yield _Opened(file, FORMATS[format].kind, first, records)
        elif len(files) > 1 or not file.named:
            skipped.append(file.name)
        advance(file.size)


def _layout(opened: _Opened) -> tuple[Kind, tuple[str, ...]]:
    return opened.kind, () if opened.kind == "prose" else _telling_fields(tuple(opened.first))


@lru_cache(maxsize=64)
def _telling_fields(fields: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(names.matching(fields, names.TEXT + names.ID) if names.matching(fields, names.TEXT) else fields)


def _table(kind: Kind, run: Iterable[_Opened], among_several: bool) -> Table:
    parts: list[Part] = []
    file_names = []

    def records() -> Iterator[Record]:
        for file, _, first, rest in run:
            rows = 0
            for record in chain([first], rest):
                rows += 1
                yield record
            # Documents like 2023/1.txt and 2024/1.txt can be told apart only by their folders.
            label = f"{file.folder}/{file.base_name}" if rows == 1 and file.folder else file.base_name
            path = as_text(str(file.path)) if among_several or kind == "prose" else None
            parts.append(Part(as_text(label) or "", path, rows))
            file_names.append(file.name)

    columns = from_records(records())
    name = file_names[0] + (f" and {len(parts) - 1:,} more" if len(parts) > 1 else "")
    return Table(name, kind, columns, parts)
