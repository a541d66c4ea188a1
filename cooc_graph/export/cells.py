"""Values from Neo4j as JSON and as the cells of a spreadsheet."""

import json
import math
import re
from collections.abc import Iterable
from typing import Any

_FORMULA = re.compile(r"[\t\r]|\s*[=+@＝＋＠－-]")  # In East Asia, Excel takes the full-width signs too.
# A spreadsheet may split a line at any of these separators, whichever the file uses.
_NEEDS_QUOTES = re.compile(r'[,;\t"\r\n]')
_NUMBER = re.compile(r"[+-](\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
# JSON allows these raw, but terminals obey some, and some readers end a line at others.
_UNSAFE_IN_A_LINE = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_ENCODER = json.JSONEncoder(ensure_ascii=False)


def plain(value: Any) -> Any:
    """`value` in JSON's types: times as ISO 8601, bytes in hexadecimal, and null for NaN and infinity."""
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if hasattr(value, "iso_format"):
        return re.sub(r"\.0{9}", "", value.iso_format())
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return value.hex() if isinstance(value, bytes | bytearray) else str(value)


def native(value: Any) -> Any:
    """`value`, with Python's own types for dates and times."""
    return value.to_native() if hasattr(value, "to_native") else value


def as_json(value: Any) -> str:
    """`value` as one line of JSON."""
    line = _ENCODER.encode(plain(value))
    return _UNSAFE_IN_A_LINE.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", line)


def as_text(value: Any, separator: str = "; ") -> str:
    """`value` for a person to read in one cell."""
    value = plain(value)
    if isinstance(value, list) and not any(isinstance(item, list | dict) for item in value):
        return separator.join(map(as_text, value))
    return "" if value is None else value if isinstance(value, str) else as_json(value)


def csv_cell(value: Any) -> str:
    """`value` as text, with an apostrophe before it if a spreadsheet would take it for a formula."""
    if isinstance(value, float):
        return repr(value)
    text = value if isinstance(value, str) else as_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def csv_line(values: Iterable[Any], delimiter: str = ",") -> str:
    """A row of CSV, without its line break. The csv module would leave `a;=1+1` bare, for a spreadsheet to split.

    >>> print(csv_line([1, "fine;=1+1;", "=A1"]))
    1,"fine;=1+1;",'=A1
    """
    cells = (
        '"' + cell.replace('"', '""') + '"' if _NEEDS_QUOTES.search(cell) else cell for cell in map(csv_cell, values)
    )
    return delimiter.join(cells) or '""'  # Readers skip an empty line.
