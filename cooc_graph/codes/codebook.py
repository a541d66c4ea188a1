"""A codebook as the user wrote it: a row for each code, with its cells still to be looked up in a corpus."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from cooc_graph.codes.sheets import Cell, Sheet, Table, read_sheet
from cooc_graph.corpus.conditions import loosely
from cooc_graph.errors import InputError
from cooc_graph.search import parse

COLUMNS = ("name", "themes", "topics", "search", "examples", "not")
VERSION = "version"
"""The column in which a draft says which tree of themes its ids are from."""
MOST_CODES, _LONGEST_NAME = 500, 200
_SINGULARS = {"theme": "themes", "topic": "topics", "example": "examples", "searches": "search"}
_SEARCH = re.compile(r'(?:"[^"]*"|“[^”]*”|[^;；\r\n])+')  # A list's separator does not count inside quotes.
_BLANK = Cell(None, "", True)


class Row(NamedTuple):
    """Rows that have one `name` are one code."""

    name: str
    themes: Cell
    topics: Cell
    searches: list[str]
    examples: Cell
    counter_examples: Cell
    version: Cell


def read_codebook(table: Table) -> list[Row]:
    """The rows of a codebook. Names that differ only in case or spaces are spelt as the first of them."""
    sheet = read_sheet(table, "name", "The codebook")
    columns, rows = _columns(sheet), []
    spellings: dict[str, str] = {}
    for cells in sheet.rows:
        name, themes, topics, search, examples, counter_examples, version = (
            cells[columns[column]] if column in columns else _BLANK for column in (*COLUMNS, VERSION)
        )
        if any(cell.text for cell in (name, themes, topics, search, examples, counter_examples)):
            spelling = spellings.setdefault(loosely(name.text), _name(name))
            rows.append(Row(spelling, themes, topics, _searches(search), examples, counter_examples, version))
        if len(spellings) > MOST_CODES:
            raise name.error(f"this code is over the limit of {MOST_CODES}. Merge or delete some.")
    if not rows:
        raise InputError(f"{sheet.name} has no codes. Give each a row, with its name.")
    return rows


def _columns(sheet: Sheet) -> dict[str, str]:
    """The sheet's name for each of our columns that it has. Others are the user's notes, unless they look misspelt."""
    found: dict[str, str] = {}
    for column in sheet.columns:
        ours = _SINGULARS.get(loosely(column), loosely(column))
        if ours in found:
            raise InputError(f"{sheet.name} has the columns {found[ours]!r} and {column!r}. Delete or rename one.")
        if ours in (*COLUMNS, VERSION):
            found[ours] = column
    missing = [column for column in COLUMNS if column not in found]
    for column in set(sheet.columns) - set(found.values()):
        if meant := get_close_matches(loosely(column), missing, 1, cutoff=0.8):
            raise InputError(
                f"{sheet.name} has a column {column!r}. If it is meant for {meant[0]!r}, call it so. "
                "If it is your own, give it a name that is less like that."
            )
    return found


def _name(cell: Cell) -> str:
    if not (name := " ".join(cell.text.split())):
        raise cell.error("the code has no name. Give it one, or delete the row.")
    if len(name) > _LONGEST_NAME:
        raise cell.error(f"the name has {len(name):,} characters, over the limit of {_LONGEST_NAME}. Shorten it.")
    return name


def _searches(cell: Cell) -> list[str]:
    searches = list(filter(None, map(str.strip, _SEARCH.findall(cell.text))))
    for search in searches:
        try:
            parse(search)
        except InputError as error:
            raise cell.error(str(error)) from None
    return searches
