"""A small table that a person has edited, cell by cell, so that an error can say where it is."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, time, timedelta
from pathlib import Path
from typing import Any, NamedTuple

from cooc_graph.corpus.columns import as_text
from cooc_graph.corpus.files import find_files
from cooc_graph.corpus.formats import blaming, format_of, read_records
from cooc_graph.corpus.formats.delimited import csv_rows
from cooc_graph.corpus.formats.sheets import chosen_sheet
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.corpus.tables import frame_columns
from cooc_graph.errors import InputError

Table = Any
"""A file's path, a pandas or polars frame, or a mapping for each row."""

_SPREADSHEET_ERROR = re.compile(r"#(NAME\?|REF!|VALUE!|NUM!|N/A|DIV/0!|ERROR!)|Err:\d+")
_GUARDED = re.compile(r"^'(?=\s*[=+@＝＋＠－-])")  # Our CSV has an apostrophe before what could pass for a formula.
_SEPARATOR = re.compile(r"[;；\r\n]")
_LETTERS = 26


class Cell(NamedTuple):
    """`is_exact` if the file says that the value is text. A spreadsheet may have read any other as a number."""

    value: Any
    place: str
    is_exact: bool

    @property
    def text(self) -> str:
        if isinstance(self.value, list | tuple):
            return "".join(f"{as_text(item) or ''}; " for item in self.value)
        text = _GUARDED.sub("", as_text(self.value) or "").strip()
        if _SPREADSHEET_ERROR.fullmatch(text):
            raise self.error(f"{text} is a spreadsheet's error. Type the cell again, with an apostrophe before it.")
        return text

    def items(self) -> list[str]:
        """The entries of a list of ids."""
        if isinstance(self.value, date | time | timedelta):
            raise self.error(f"the spreadsheet has made a date of it, {self.text}. Type it again with a ; after it.")
        return list(dict.fromkeys(filter(None, map(str.strip, _SEPARATOR.split(self.text)))))

    def may_be_altered(self) -> bool:
        """Whether it holds one number, whose zeros at either end a spreadsheet may have dropped."""
        if isinstance(self.value, str):
            return not self.is_exact and bool(re.fullmatch(r"\d+(\.\d+)?", self.text))
        return isinstance(self.value, int | float)

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.place}: {problem}")


class Sheet(NamedTuple):
    """Each of the `rows` has a cell for each of the `columns`. Blank rows are left out."""

    name: str
    columns: list[str]
    rows: list[dict[str, Cell]]


def read_sheet(table: Table, key: str, name: str) -> Sheet:
    """The table whose header has the column `key`, in any case. `name` is what to call it, if it is not a file."""
    if not isinstance(table, str | os.PathLike):
        return _of_records(name, _records(table, name), key)
    if not Path(table).expanduser().exists() or Path(table).is_dir():
        raise InputError(f"There is no file {table}.")
    options = ReadOptions(text_field=key)
    with find_files([Path(table)]) as (files, _):
        format = format_of(files[0], options) if len(files) == 1 else None
        if format in ("json", "jsonl", "parquet"):
            return _of_records(str(table), list(read_records(files[0], format, options)), key)
        if format not in ("csv", "tsv", "xlsx"):
            raise InputError(f"{table} is not a table. Save it as csv, xlsx or jsonl.")
        with blaming(files[0]):
            if format != "xlsx":
                return _of_grid(str(table), list(csv_rows(files[0], options)), key, is_typed=False)
            sheet = chosen_sheet(files[0], options)
            return _of_grid(str(table), sheet.to_python(skip_empty_area=False) if sheet else [], key, is_typed=True)


def _records(table: Table, name: str) -> list[Mapping[str, Any]]:
    if hasattr(table, "columns"):
        columns = frame_columns(table)
        return [
            dict(zip(columns, row, strict=True)) for row in zip(*(c.to_list() for c in columns.values()), strict=True)
        ]
    records = list(table) if isinstance(table, Iterable) else [table]
    if not all(isinstance(record, Mapping) for record in records):
        raise InputError(f"{name} is a {type(table).__name__}. Give a file's path, a frame, or a dict for each row.")
    return records


def _of_records(name: str, records: Sequence[Mapping[str, Any]], key: str) -> Sheet:
    columns = list(dict.fromkeys(column for record in records for column in record))
    if not _has(columns, key):
        raise _no_header(name, key)
    rows = [
        {str(column): Cell(record.get(column), f"{name}, row {number}, column {column}", True) for column in columns}
        for number, record in enumerate(records, 1)
    ]
    return Sheet(name, list(map(str, columns)), list(filter(_is_filled, rows)))


def _of_grid(name: str, grid: Sequence[Sequence[Any]], key: str, is_typed: bool) -> Sheet:
    top = next((index for index, row in enumerate(grid) if _has(row, key)), None)
    if top is None:
        raise _no_header(name, key)
    header = [Cell(value, f"{name}, row {top + 1}", True).text for value in grid[top]]
    if repeated := [column for place, column in enumerate(header) if column and column in header[:place]]:
        raise InputError(f"{name}, row {top + 1}: there are two columns {repeated[0]!r}. Delete or rename one.")
    rows = [
        {
            column: Cell(
                row[place] if place < len(row) else None,
                f"{name}, row {number}, column {column} (cell {_letters(place)}{number})",
                is_typed,
            )
            for place, column in enumerate(header)
            if column
        }
        for number, row in enumerate(grid[top + 1 :], top + 2)
    ]
    for number, row in enumerate(grid[top + 1 :], top + 2):
        if not is_typed and any(map(str.strip, row[len(header) :])):
            raise InputError(f"{name}, row {number} has more cells than the header. Put a list in double quotes.")
    return Sheet(name, list(filter(None, header)), list(filter(_is_filled, rows)))


def _has(header: Iterable[Any], key: str) -> bool:
    return any(str(column).strip().casefold() == key for column in header)


def _is_filled(row: Mapping[str, Cell]) -> bool:
    return any((as_text(cell.value) or "").strip() for cell in row.values())


def _no_header(name: str, key: str) -> InputError:
    return InputError(f"{name} has no column {key!r}. Its first row must name the columns.")


def _letters(place: int) -> str:
    """A spreadsheet's name for a column.

    >>> _letters(0), _letters(25), _letters(26)
    ('A', 'Z', 'AA')
    """
    before, last = divmod(place, _LETTERS)
    return (_letters(before - 1) if before else "") + chr(ord("A") + last)
