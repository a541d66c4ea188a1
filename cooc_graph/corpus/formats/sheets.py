"""Workbooks."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from cooc_graph.corpus.columns import Record, as_text
from cooc_graph.corpus.files import File, open_zip
from cooc_graph.corpus.formats import grid
from cooc_graph.corpus.limits import MAX_SHEET_CELLS
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.errors import InputError, option
from cooc_graph.extras import require
from cooc_graph.progress import note


def read_workbook(file: File, options: ReadOptions) -> Iterator[Record]:
    sheet = chosen_sheet(file, options)
    return iter(()) if sheet is None else grid.records(_rows(sheet), file.name, options)


def chosen_sheet(file: File, options: ReadOptions) -> Any:
    """The sheet asked for, or else the visible one that looks most like a table of texts. None if all are empty."""
    calamine = require("python_calamine", "formats")
    data = file.read()
    if data.startswith(b"PK"):
        _check_extent(open_zip(io.BytesIO(data), file.name), file.name)
    book = calamine.load_workbook(io.BytesIO(data))
    if options.sheet and options.sheet not in book.sheet_names:
        raise InputError(f"{file.name} has no sheet {options.sheet!r}. Give one of: {', '.join(book.sheet_names)}.")
    visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == calamine.SheetVisibleEnum.Visible]
    sheets = [
        book.get_sheet_by_name(name, load_merged_cells=False)
        for name in ([options.sheet] if options.sheet else visible)
    ]
    sheets = [sheet for sheet in sheets if sheet.height]
    if not sheets:
        return None
    chosen = max(sheets, key=lambda sheet: _promise(sheet, options))
    if others := [sheet.name for sheet in sheets if sheet is not chosen]:
        advice = f"For another, give {option('sheet')}: {', '.join(others)}."
        note(f"{file.name}: read the sheet {chosen.name!r} only. {advice}")
    return chosen


def _rows(sheet: Any) -> Iterator[list[str]]:
    for row in sheet.iter_rows():
        yield [cell if type(cell) is str else as_text(cell) or "" for cell in row]


def _promise(sheet: Any, options: ReadOptions) -> tuple[bool, int]:
    top = list(islice(_rows(sheet), grid.TOP_ROWS))
    characters = sum(len(cell) for row in top for cell in row) * sheet.height // max(len(top), 1)
    return any(grid.names_the_text(row, options) for row in top[:-1]), characters


def _check_extent(archive: ZipFile, name: str) -> None:
    """The reader allocates every cell up to the last, so one stray value in a far corner would exhaust memory."""
    for member in archive.namelist():
        if member.startswith("xl/worksheets/") and member.endswith(".xml"):
            xml = archive.read(member)
            far_columns = set(re.findall(rb' r="([A-Z]{2,3})\d', xml))
            width = max(
                (sum((c - 64) * 26**i for i, c in enumerate(column[::-1])) for column in far_columns), default=26
            )
            rows = max(map(int, re.findall(rb'row r="(\d+)"[^>]*[^/]>', xml)), default=0)
            if rows * width > MAX_SHEET_CELLS:
                raise InputError(
                    f"{name} has a sheet that spans {rows:,} rows and {width:,} columns, over the limit of "
                    f"{MAX_SHEET_CELLS:,} cells. Delete the stray cells far from the table, or save it as CSV."
                )
