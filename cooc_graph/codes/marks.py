"""The sheet on which a person marks a random sample: a row for each document, and a column for each code."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph.codes.columns import code_columns
from cooc_graph.codes.ids import Ids
from cooc_graph.codes.sheets import Cell, Table, read_sheet
from cooc_graph.corpus.conditions import loosely
from cooc_graph.corpus.documents import Documents
from cooc_graph.errors import InputError
from cooc_graph.progress import note

SAMPLE_SIZE = 200
NO_CODE = "no code"
_OWN_COLUMNS = ("id", "text", NO_CODE)
_YES, _NO = {"x", "×", "1", "y", "yes", "true", "✓", "✔"}, {"0", "n", "no", "false", "-"}


class Marks(NamedTuple):
    """The `ids` of the documents that were marked and, for each code that the sheet has, those that belong to it."""

    ids: list[str]
    codes: dict[str, set[str]]


def as_sheets(marks: Table | Sequence[Table] | None) -> list[Table]:
    """`marks` may be one sheet or a list of them."""
    if marks is None:
        return []
    is_several = isinstance(marks, list | tuple) and not any(isinstance(item, dict) for item in marks)
    return list(marks) if is_several else [marks]


def draw_rows(eligible: np.ndarray, size: int, seed: int) -> np.ndarray:
    """A simple random sample of the rows that are `eligible`. Its order is random, so any first part is one too."""
    if size < 1 or seed < 0:
        raise InputError(f"The sample's size must be 1 or more and its seed 0 or more, but they are {size} and {seed}.")
    order = np.random.default_rng(seed).permutation(len(eligible))
    return order[eligible[order]][:size]


def blank_sheet(documents: Documents, rows: np.ndarray, names: Sequence[str]) -> pl.DataFrame:
    """The sheet for these `rows`. It does not show the codes that were given, which would sway the person."""
    columns = [NO_CODE, *code_columns(names, _OWN_COLUMNS)]
    return documents.frame.select("id", "text")[rows].hstack(
        [pl.Series(c, [None] * len(rows), pl.String) for c in columns]
    )


def read_marks(table: Table, names: Sequence[str], known: Ids) -> Marks:
    """A row counts as marked if any of its cells for codes is filled, or that for no code."""
    sheet = read_sheet(table, "id", "The sample")
    found = {loosely(column): column for column in sheet.columns}
    ours = dict(zip(names, map(loosely, code_columns(names, _OWN_COLUMNS)), strict=True))
    columns = {name: found[column] for name, column in ours.items() if column in found}
    if not columns:
        raise InputError(f"{sheet.name} has no column with a code's name, such as {names[0]!r}. Draw a new sample.")
    if others := [column for key, column in found.items() if key not in {*ours.values(), *map(loosely, _OWN_COLUMNS)}]:
        note(f"{sheet.name}: these columns are not codes, and are left out: {', '.join(others)}.")
    ids: dict[str, None] = {}
    codes: dict[str, set[str]] = {name: set() for name in columns}
    for row in sheet.rows:
        said = {name: _mark(row[column]) for name, column in columns.items()}
        none = row.get(found.get(loosely(NO_CODE), ""))
        if all(mark is None for mark in said.values()) and not (none and _mark(none)):
            continue
        if none and _mark(none) and any(said.values()):
            raise none.error("the row has a code too. Take out one of the marks.")
        id = _document(row[found["id"]], known, ids)
        ids[id] = None
        for name in filter(said.get, said):
            codes[name].add(id)
    if not ids:
        raise InputError(
            f"{sheet.name} has no marks yet. In each row, put an x under every code that fits, or under {NO_CODE!r}."
        )
    if unmarked := len(sheet.rows) - len(ids):
        note(f"{sheet.name}: rows with no mark, which are left out: {unmarked:,}. If no code fits, mark {NO_CODE!r}.")
    return Marks(list(ids), codes)


def _document(cell: Cell, known: Ids, seen: Collection[str]) -> str:
    ids = known.in_cell(cell)
    if len(ids) != 1 or ids[0] in seen:
        raise cell.error("each row needs the id of one document, and no two rows the same.")
    return ids[0]


def _mark(cell: Cell) -> bool | None:
    if (text := cell.text.casefold()) and text not in _YES | _NO:
        raise cell.error(f"{cell.text!r} is not a mark. Put x or 1 if the code fits, and 0 or nothing if not.")
    return text in _YES if text else None
