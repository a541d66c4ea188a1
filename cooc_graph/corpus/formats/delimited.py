"""CSV and TSV, in any dialect."""

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from cooc_graph.corpus.columns import Record
from cooc_graph.corpus.files import File, check_length
from cooc_graph.corpus.formats import grid
from cooc_graph.corpus.limits import MAX_DOCUMENT_CHARACTERS
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.errors import InputError
from cooc_graph.progress import note

_SAMPLE_LINES = 500
_NO_DELIMITER = "\x1f"
_STILL_QUOTED = re.compile(r"""'.*'| +".*\"""", re.DOTALL)


class Dialect(NamedTuple):
    delimiter: str
    quotechar: str = '"'
    escapechar: str | None = None
    skipinitialspace: bool = False


def read_csv(file: File, options: ReadOptions) -> Iterator[Record]:
    return grid.records(csv_rows(file, options), file.name, options)


def csv_rows(file: File, options: ReadOptions) -> Iterator[list[str]]:
    """Every row, as a spreadsheet would show it."""
    csv.field_size_limit(MAX_DOCUMENT_CHARACTERS)
    lines = file.lines(options.encoding)
    first = next(lines, "\n")
    delimiters = "\t,;|" if file.suffix in (".tsv", ".tab") else ",;\t|"
    if declared := re.match(r'"?sep=(.)"?[,;\s]*$', first):
        delimiters, first = declared[1], "\n"
    if options.delimiter:
        delimiters = "\t" if len(options.delimiter) > 1 else options.delimiter
    lines = chain([first], lines)
    if first.startswith("```"):  # Copied from a chat or a README.
        lines = ("\n" if line.startswith("```") else line for line in lines)
    sample = list(islice(lines, _SAMPLE_LINES))
    # Spaces after a closing quote are mended when the file is read, so they must not count against its dialect.
    tidy = [re.sub(r'" +$', '"', line.rstrip("\r\n")) + "\n" for line in sample]
    dialect = max(_dialects("".join(tidy), delimiters), key=lambda dialect: _fit(tidy, dialect, options))
    return _rows(chain(sample, lines), dialect, file.name)


def _dialects(sample: str, delimiters: str) -> Iterator[Dialect]:
    """The dialects that `sample` could be in, the commonest first.

    The sniffers of `csv` and CleverCSV see no header, and so split a lone column of prose at its commas.
    """
    possible = delimiters if len(delimiters) == 1 else [*filter(sample.__contains__, delimiters), _NO_DELIMITER]
    for delimiter in possible:
        yield Dialect(delimiter, skipinitialspace=f"{delimiter} " in sample.partition("\n")[0])
        if f'{delimiter} "' in sample:
            yield Dialect(delimiter, skipinitialspace=True)
        if '\\"' in sample or f"\\{delimiter}" in sample:
            yield Dialect(delimiter, escapechar="\\")
        if f"{delimiter}'" in sample or "\n'" in sample:
            yield Dialect(delimiter, quotechar="'")


def _fit(sample: list[str], dialect: Dialect, options: ReadOptions) -> tuple[bool, float]:
    """Whether the header names a text, and then the share of rows that parse cleanly to the header's width."""
    reader, rows, faults = csv.reader(sample, strict=True, **dialect._asdict()), [], 0
    while reader.line_num < len(sample):
        try:
            rows.append(next(reader))
        except csv.Error:
            faults += reader.line_num < _SAMPLE_LINES
    start = grid.find_header(rows[: grid.TOP_ROWS], options) if rows else 0
    if start >= len(rows):
        return False, -1
    header, table = rows[start], [row for row in rows[start:] if row]
    named = grid.names_the_text(header, options)
    quoted = sum(any(_STILL_QUOTED.fullmatch(cell) for cell in row) for row in table)
    clean = sum(1 if len(row) == len(header) else 0.6 * (1 < len(row) < len(header)) for row in table) - quoted / 4
    share = clean / max(len(table) + faults + (0 if named else start), 1)
    if len(header) > 1:
        return named, share
    # Any file is even as one column, so that reading wins only when no delimiter fits half of the rows.
    split_at = "" if options.text_fields else ",;\t|"
    return named and not set("".join(header)) & set(split_at), share / 2 * (dialect.delimiter == _NO_DELIMITER)


def _rows(lines: Iterator[str], dialect: Dialect, name: str) -> Iterator[list[str]]:
    """Parse strictly, so that a stray quote cannot swallow the rows below it, and mend the lines that can be mended."""
    again: deque[str] = deque()
    current: list[str] = []
    number = 1

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(lines, ""):
            current.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(feed(), strict=True, **dialect._asdict()):
                if len(current) > 1 and (swallowed := _swallowed_rows(current, len(row), dialect)):
                    note(f"{name}, line {number}: a quote is opened and not closed. It was read as part of the text.")
                    yield from swallowed
                else:
                    yield row
                number += len(current)
                current.clear()
            return
        except csv.Error as error:
            check_length(sum(map(len, current)), f"The row at line {number} of {name}")
            first, last = current[0].rstrip("\r\n"), current[-1].rstrip("\r\n")
            if last.endswith(" ") and last.rstrip(" ").endswith(dialect.quotechar):
                current[-1] = last.rstrip(" ") + "\n"
            elif dialect.delimiter == "\t" or first.count(dialect.quotechar) % 2 == 0:
                yield _split_loosely(first, dialect)
                number += 1
                del current[0]
            else:
                raise InputError(
                    f"{name}, line {number}: a quote is opened and not properly closed, in {first[:60]!r}. "
                    "Close it, and double any quote within the cell."
                ) from error
            again.extendleft(reversed(current))
            current.clear()


def _swallowed_rows(lines: list[str], width: int, dialect: Dialect) -> list[list[str]]:
    """The rows between two stray quotes, which parse as one cell. Empty if the lines are truly one row's."""
    if width < 2 or any(dialect.delimiter not in line for line in lines if line.strip()):
        return []
    rows = [_split_loosely(line.rstrip("\r\n"), dialect) for line in lines if line.strip()]
    firsts = [row[0].strip() for row in rows]
    if dialect.delimiter == "\t":
        # Prose has no tabs, so lines that are each a whole row are evidence enough.
        alike = all(firsts) and len({first.isdecimal() for first in firsts}) == 1
        return rows if alike and all(len(row) == width for row in rows) else []
    numbered = all(re.fullmatch("[0-9]{1,18}", first) for first in firsts)
    return rows if numbered and len(rows) > 2 and all(int(b) == int(a) + 1 for a, b in pairwise(firsts)) else []


def _split_loosely(line: str, dialect: Dialect) -> list[str]:
    """Split a line whose writer did not escape its quotes: they count only if they enclose a whole cell."""
    delimiter, quote = re.escape(dialect.delimiter), dialect.quotechar
    cell = rf"(?:{quote}(.*?){quote}|([^{delimiter}]*)){delimiter}" if dialect.delimiter != "\t" else r"()([^\t]*)\t"
    return [quoted.replace(2 * quote, quote) or bare for quoted, bare in re.findall(cell, line + dialect.delimiter)]
