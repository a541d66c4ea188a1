"""Ids that are unique, stable, and short enough for Neo4j's index."""

import hashlib
from collections.abc import Iterator
from itertools import islice

import polars as pl

from cooc_graph.corpus.columns import Columns, as_strings, height
from cooc_graph.corpus.limits import MAX_ID_BYTES
from cooc_graph.corpus.tables import Table
from cooc_graph.progress import note
from cooc_graph.spool.files import release

_DIGEST_LENGTH = 10


def generated_ids(table: Table) -> pl.Series:
    """Ids such as `reviews.csv@3fa9c2d1e0#17`: the file, a digest of all that it holds, and the row.

    So the same file gives the same ids wherever it is read, and no other file gives any of them.
    """
    rows = _row_texts(table.columns)
    ids = []
    for part in table.parts:
        digest = hashlib.sha256()
        for row in islice(rows, part.rows):
            digest.update(row)
        stem = f"{part.label}@{digest.hexdigest()[:_DIGEST_LENGTH]}"
        ids += [stem] if part.rows == 1 else [f"{stem}#{number}" for number in range(1, part.rows + 1)]
    return pl.Series(ids, dtype=pl.String)


def _row_texts(columns: Columns) -> Iterator[bytes]:
    step = 5000
    for start in range(0, height(columns), step):
        cells = [f"\x1f{name}=" + as_strings(columns[name].slice(start, step)) for name in sorted(columns)]
        yield from pl.select(pl.concat_str(pl.lit("\x1e"), *cells, ignore_nulls=True).cast(pl.Binary)).to_series()
        release()


def usable_ids(ids: pl.Series) -> pl.Series:
    """`ids` with the overlong ones shortened, and a number added to each repeat."""
    if len(overlong := (ids.str.len_bytes() > MAX_ID_BYTES).arg_true()):
        note(f"Shortened {len(overlong):,} ids of over {MAX_ID_BYTES:,} bytes. The field original_id has them whole.")
        short = [f"{id[:100]}@{hashlib.sha256(id.encode()).hexdigest()[:32]}" for id in ids.gather(overlong)]
        ids = ids.clone().scatter(overlong, short)
    if len(repeats := (~ids.is_first_distinct()).arg_true()):
        repeated = ids.gather(repeats).to_list()
        renamed = list(_numbered(repeated, set(ids)))
        note(
            f"Repeated ids: {len(repeats):,}. Every document is kept: the second {repeated[0]!r} is now {renamed[0]!r}."
        )
        ids = ids.clone().scatter(repeats, renamed)
    return ids


def _numbered(repeated: list[str], taken: set[str]) -> Iterator[str]:
    last: dict[str, int] = {}
    for id in repeated:
        number = last.get(id, 1) + 1
        while f"{id}#{number}" in taken:
            number += 1
        last[id] = number
        yield f"{id}#{number}"
