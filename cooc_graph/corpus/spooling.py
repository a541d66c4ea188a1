"""Columns of strings that are read from disk as they are used. To polars they are like any others."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph import shards
from cooc_graph.spool.files import Writer, lasting_bytes, release
from cooc_graph.spool.folder import own_folder


class _Written(NamedTuple):
    """Strings in a file. String `i` is its bytes from `offsets[i]` to the next, and `present` has a bit for each."""

    offsets: np.ndarray
    present: np.ndarray


def spooled(parts: Iterable[dict[str, pl.Series]]) -> list[dict[str, pl.Series]]:
    """The same `parts` of a table. If they are too much to keep in memory, their strings are in the spool."""
    parts = iter(parts)
    first, is_all = shards.first_in_memory(parts, lambda part: sum(map(_bytes_of, part.values())))
    if is_all:
        return first
    with Writer(own_folder()) as writer:
        written = [{name: _write(series, writer) for name, series in part.items()} for part in chain(first, parts)]
    data = lasting_bytes(writer.file)
    return [{name: _read(column, data) for name, column in part.items()} for part in written]


def _bytes_of(series: pl.Series) -> int:
    return int(series.str.len_bytes().sum()) if series.dtype == pl.String else 0


def _write(series: pl.Series, writer: Writer) -> pl.Series | _Written:
    if not _bytes_of(series):
        return series
    sizes = series.str.len_bytes().fill_null(0).to_numpy()
    offsets = writer.write(series.str.join("").cast(pl.Binary).item()) + np.append(0, np.cumsum(sizes, dtype=np.int64))
    return _Written(offsets, np.packbits(series.is_not_null().to_numpy(), bitorder="little"))


def _read(column: pl.Series | _Written, data: np.ndarray) -> pl.Series:
    import nanoarrow

    if isinstance(column, pl.Series):
        return column
    offsets, present = column
    buffers = [present, offsets - offsets[0], data[offsets[0] : offsets[-1]]]
    series = pl.Series(nanoarrow.c_array_from_buffers(nanoarrow.large_string(), len(offsets) - 1, buffers))
    release()
    return series
