"""Rows of cells to records: finding the header among whatever else people put in a table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from statistics import median_high

from cooc_graph.corpus import names
from cooc_graph.corpus.columns import Record
from cooc_graph.corpus.limits import MAX_FIELDS
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.errors import InputError
from cooc_graph.progress import note

Row = Sequence[str]

TOP_ROWS = 60
_DATA = re.compile(r"\s*(\d+([-./]\d+)*|.* .* .*[.!。！])\s*", re.DOTALL)


def records(rows: Iterable[Row], name: str, options: ReadOptions) -> Iterator[Record]:
    """A record for each row under the header. A blank row is none, except between the rows of a lone column."""
    rows = iter(rows)
    top = list(islice(rows, max(TOP_ROWS, options.header_row or 0)))
    if not any(map(_filled, top)):
        top = list(islice(filter(_filled, rows), TOP_ROWS))
    if not top:
        return
    start = find_header(top, options)
    if start >= len(top):
        raise InputError(f"{name} has only {len(top)} rows, so its header cannot be in row {start + 1}.")
    headed = options.header_row != 0 if options.header_row is not None else not _is_data(top[start], options)
    if options.header_row is None and (not headed or any(map(_filled, top[:start]))):
        found = (
            f"the header is in row {start + 1}" if headed else f"there is no header, and data starts in row {start + 1}"
        )
        note(f"{name}: {found}. If that is wrong, give --header-row.")
    body = top[start + headed :]
    if len(body) > 1 and any(cell.startswith('{"ImportId"') for cell in body[1]):
        body = body[2:]  # Qualtrics puts the questions and its own keys under the header.
    fields: list[str] = []
    _extend(fields, top[start] if headed else [""] * len(top[start]), name)
    width, blanks, overlong = len(fields), 0, []
    for number, row in enumerate(chain(body, rows), start + headed + 1):
        if not any(map(str.strip, row)):
            blanks += width == 1
            continue
        if blanks:
            yield from [{fields[0]: None}] * blanks
            blanks = 0
        if len(row) > width and _filled(row[width:]):
            overlong.append(number)
            _extend(fields, [""] * (len(row) - len(fields)), name)
        yield {field: cell or None for field, cell in zip(fields, chain(row, [""] * (width - len(row))), strict=False)}
    if overlong:
        note(
            f"{name}: rows with more cells than the header: {len(overlong):,}, the first being row {overlong[0]}. "
            f"The extra cells are kept, from the field {fields[width]} on. Check for a delimiter outside quotes."
        )


def find_header(top: Sequence[Row], options: ReadOptions) -> int:
    """The index of the table's first row, below any title or export details."""
    if options.header_row is not None:
        return max(options.header_row - 1, 0)
    filled = list(map(_filled, top))
    usual = median_high([count for count in filled if count] or [0])
    for index, count in enumerate(filled):
        fresh = index == 0 or not filled[index - 1] or count > max(filled[:index])
        if fresh and 2 * count > usual and names_the_text(top[index], options) and not _is_data(top[index], None):
            return index
    return next(index for index, count in enumerate(filled) if count >= usual or (count > 1 and 3 * count >= 2 * usual))


def names_the_text(row: Row, options: ReadOptions) -> bool:
    wanted = [names.simplified(name) for name in options.text_fields] or names.TEXT
    return bool(names.matching((cell for cell in row if len(cell) < 500), wanted))


def _is_data(row: Row, options: ReadOptions | None) -> bool:
    """Whether a row starts with a number or a sentence, and has no name that we know."""
    if options and (names_the_text(row, options) or names.matching(row, names.ID + names.TITLE + names.DATE)):
        return False
    return bool(row and _DATA.fullmatch(row[0][:200] + row[0][200:][-1:]))


def _filled(row: Row) -> int:
    return sum(1 for cell in row if cell.strip())


def _extend(fields: list[str], header: Row, name: str) -> None:
    if len(fields) + len(header) > MAX_FIELDS:
        raise InputError(f"{name} has a row of over {MAX_FIELDS:,} cells. Give one row for each document.")
    taken = set(fields)
    for cell in header:
        fields.append(names.unused(" ".join(cell.split()) or f"column_{len(fields) + 1}", taken))
        taken.add(fields[-1])
