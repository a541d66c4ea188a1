"""CSV and TSV, in any dialect."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from cooc_graph.corpus.columns import Record
from cooc_graph.corpus.files import File, check_length
from cooc_graph.corpus.formats import grid
from cooc_graph.corpus.limits import MAX_DOCUMENT_CHARACTERS
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.errors import InputError

_SAMPLE_LINES = 500
_NO_DELIMITER = "\x1f"


class Dialect(NamedTuple):
    delimiter: str
    quotechar: str = '"'
    escapechar: str | None = None
    skipinitialspace: bool = False


def read_csv(file: File, options: ReadOptions) -> Iterator[Record]:
    csv.field_size_limit(MAX_DOCUMENT_CHARACTERS)
    lines = file.lines(options.encoding)
    sample = list(islice(lines, _SAMPLE_LINES))
    delimiters = "\t,;|" if file.suffix in (".tsv", ".tab") else ",;\t|"
    if sample and (declared := re.match(r'"?sep=(.)"?[,;\s]*$', sample[0])):
        delimiters, sample[0] = declared[1], "\n"
    if sample and sample[0].startswith("```"):  # Copied from a chat or a README.
        sample = [line for line in sample if not line.startswith("```")]
        lines = (line for line in lines if not line.startswith("```"))
    if options.delimiter:
        delimiters = "\t" if len(options.delimiter) > 1 else options.delimiter
    dialect = max(_dialects("".join(sample), delimiters), key=lambda dialect: _fit(sample, dialect, options))
    return grid.records(_rows(chain(sample, lines), dialect, file.name), file.name, options)


def _dialects(sample: str, delimiters: str) -> Iterator[Dialect]:
    """The dialects that `sample` could be in, the commonest first."""
    for delimiter in delimiters:
        if delimiter in sample or len(delimiters) == 1:
            padded = f'{delimiter} "' in sample[:100_000] and f'{delimiter}"' not in sample.replace(
                f'{delimiter}""', ""
            )
            yield Dialect(delimiter, skipinitialspace=padded or f"{delimiter} " in sample.partition("\n")[0])
            if '\\"' in sample or f"\\{delimiter}" in sample:
                yield Dialect(delimiter, escapechar="\\")
            if f"{delimiter}'" in sample or f"'{delimiter}" in sample:
                yield Dialect(delimiter, quotechar="'")
    if len(delimiters) > 1:
        yield Dialect(_NO_DELIMITER)


def _fit(sample: list[str], dialect: Dialect, options: ReadOptions) -> tuple[bool, float, int]:
    """Whether the header names a text, how evenly the rows match its width, and how few cells keep their quotes."""
    rows: list[list[str]] = []
    faults: list[int] = []
    with suppress(InputError):
        rows.extend(_rows(sample, dialect, "", faults))
    rows = [row for row in rows if row] if options.header_row is None else rows
    start = grid.find_header(rows[: grid.TOP_ROWS], options) if rows else 0
    if start >= len(rows):
        return False, -1, 0
    header, table = rows[start], rows[start:]
    even = (sum(len(row) == len(header) for row in table) - len(faults) / 2) / len(table)
    named = grid.names_the_text(header, options)
    if len(header) == 1:
        even = 0.5 if dialect.delimiter == _NO_DELIMITER else 0
        named = named and (bool(options.text_fields) or not re.search("[,;\t|]", header[0]))
    elif not named:
        even *= len(table) / len(rows)
    quoted = sum(len(cell) > 1 and cell[0] == cell[-1] in "'\"" for row in table for cell in row)
    return named, even, -quoted


def _rows(lines: Iterable[str], dialect: Dialect, name: str, faults: list[int] | None = None) -> Iterator[list[str]]:
    """Parse strictly, so that a stray quote cannot swallow the rows below it, and mend the lines that can be mended."""
    lines = iter(lines)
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
                number += len(current)
                current.clear()
                yield row
            return
        except csv.Error as error:
            check_length(sum(map(len, current)), f"The row at line {number} of {name}")
            if faults is not None:
                faults.append(number)
            first, last = current[0].rstrip("\r\n"), current[-1].rstrip("\r\n")
            if last != last.rstrip(" "):
                current[-1] = last.rstrip(" ") + "\n"
            elif dialect.delimiter == "\t" or first.count(dialect.quotechar) % 2 == 0:
                yield _split_loosely(first, dialect)
                number += 1
                del current[0]
            else:
                raise InputError(
                    f"{name}, line {number}: a quote is opened and not properly closed ({error}) in {first[:60]!r}. "
                    "Close it, and double any quote within the cell."
                ) from None
            again.extendleft(reversed(current))
            current.clear()


def _split_loosely(line: str, dialect: Dialect) -> list[str]:
    """Split a line whose writer did not escape its quotes: they count only if they enclose a whole cell."""
    delimiter, quote = re.escape(dialect.delimiter), dialect.quotechar
    cell = rf"(?:{quote}(.*?){quote}|([^{delimiter}]*)){delimiter}" if dialect.delimiter != "\t" else r"()([^\t]*)\t"
    return [quoted.replace(2 * quote, quote) or bare for quoted, bare in re.findall(cell, line + dialect.delimiter)]
