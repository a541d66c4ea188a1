"""The types of values that were written as text. A column gets a type only if all its values have it."""

from contextlib import suppress

import polars as pl

from cooc_graph.corpus.columns import trimmed
from cooc_graph.corpus.dates import AmbiguousDates, looks_dated, parse_dates
from cooc_graph.corpus.options import DateOrder

_MISSING = ("", "na", "n/a", "nan", "null", "none", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "#name?")
_LONGEST_LABEL = 200


def _number_pattern(point: str, thousands: str) -> str:
    whole = rf"(?:0|[1-9][0-9]{{0,14}}|[1-9][0-9]{{0,2}}(?:[{thousands}\u00a0\u202f][0-9]{{3}})+)"
    return rf"^-?(?:{whole}(?:[{point}][0-9]+)?|[{point}][0-9]+)(?:[eE][+-][0-9]{{1,2}})?$"


def typed(series: pl.Series, order: DateOrder | None, *, from_cells: bool) -> pl.Series:
    """`series` as dates if it holds them. Cells, which carry no types, may also be numbers or booleans."""
    if series.dtype != pl.String or (series.str.len_bytes() > _LONGEST_LABEL).any():
        return series
    values = series.str.strip_chars()
    values = values.set(values.str.to_lowercase().is_in(_MISSING).fill_null(False), None)
    if from_cells and values.count():
        for convert in _integers, _decimals, _booleans:
            if (converted := convert(values)) is not None:
                return converted
    with suppress(AmbiguousDates):
        if looks_dated(values) and (dates := parse_dates(values, order)).count() == values.count():
            return dates
    # Labels that look the same must be the same when documents are grouped by them.
    return (trimmed(series) if from_cells else series).str.normalize("NFC")


def _integers(values: pl.Series) -> pl.Series | None:
    """Only those that would be written back the same, so 007 and +4420 stay text."""
    integers = values.cast(pl.Int64, strict=False)
    return integers if integers.cast(pl.String).equals(values) else None


def _decimals(values: pl.Series) -> pl.Series | None:
    """With a decimal point or a decimal comma. A column of values like 1,234, which could be either, stays text."""
    values = values.str.replace("\u2212", "-", literal=True)
    point, comma = (values.str.contains(_number_pattern(*marks)).all() for marks in (".,", ",."))
    if point and not (comma and values.str.contains(",").any()):
        digits = values.str.replace_all(r"[,\s]", "")
    elif comma and not point:
        digits = values.str.replace_all(r"[.\s]", "").str.replace(",", ".")
    else:
        return None
    return digits.cast(pl.Float64 if digits.str.contains("[.eE]").any() else pl.Int64, strict=False)


def _booleans(values: pl.Series) -> pl.Series | None:
    lower = values.str.to_lowercase()
    return lower == "true" if lower.is_in(["true", "false"]).all() else None
