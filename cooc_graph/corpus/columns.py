"""Records to typed columns. No value is dropped: one that fits no type of ours is kept as text."""

import json
import math
import numbers
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import chain
from operator import length_hint
from typing import Any, TypeVar

import polars as pl

from cooc_graph.corpus.encoding import decode
from cooc_graph.corpus.limits import BATCH_CHARACTERS, MAX_FIELDS
from cooc_graph.errors import InputError

Record = Mapping[Any, Any]
Columns = dict[str, pl.Series]
"""Series of one length. They are unnamed, since polars would read some field names as patterns."""

_Item = TypeVar("_Item")
_SCALARS: dict[type, pl.DataType] = {str: pl.String(), int: pl.Int64(), float: pl.Float64(), bool: pl.Boolean()}
_TYPES = _SCALARS | {date: pl.Date(), datetime: pl.Datetime("us")}
_EXACT_IN_FLOAT = 2**53
_MAX_NESTED_FIELDS = 60
_MAX_NESTING = 2


def batched(items: Iterable[_Item], size_of: Callable[[_Item], int] = length_hint) -> Iterator[list[_Item]]:
    """Lists of a few megabytes each."""
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item) + 32
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def from_records(records: Iterable[Record]) -> Columns:
    """One column for each field, made a batch at a time so that few records are ever held as Python objects."""
    parts, fields = [], set()
    for batch in batched(records, lambda record: sum(map(length_hint, record.values()))):
        keys = dict.fromkeys(chain.from_iterable(batch))
        fields.update(keys)
        if len(fields) > MAX_FIELDS:
            raise InputError(f"The records have over {MAX_FIELDS:,} different fields. Give one for each document.")
        part: Columns = {}
        for key in keys:
            part |= spread(as_text(key) or "", [record.get(key) for record in batch])
        parts.append(part or {"text": pl.Series([None] * len(batch))})
    return stacked(parts)


def spread(name: str, values: list[Any], depth: int = 0) -> Columns:
    """The column of `values`, or for small objects one for each member, such as `user.name`."""
    first = next((value for value in values if value is not None), None)
    if isinstance(first, dict) and depth < _MAX_NESTING and set(map(type, values)) <= {dict, type(None)}:
        keys = dict.fromkeys(chain.from_iterable(filter(None, values)))
        if 0 < len(keys) <= _MAX_NESTED_FIELDS:
            members = (
                spread(f"{name}.{as_text(k)}", [v.get(k) if v else None for v in values], depth + 1) for k in keys
            )
            return {field: series for member in members for field, series in member.items()}
    return {name: _column(values)}


def _column(values: list[Any]) -> pl.Series:
    kinds = _kinds(values)
    if not kinds <= _SCALARS.keys() or (float in kinds and len(kinds) > 1):
        values = list(map(plain, values))
        kinds = _kinds(values)
    if not kinds:
        return pl.Series(values, dtype=pl.Null)
    if kinds == {list}:
        items = [[item for item in value if item is not None] if value else value for value in values]
        flat = list(chain.from_iterable(filter(None, items)))
        if _kinds(flat) <= _SCALARS.keys():
            return _list_column(items, _column(flat))
    elif kinds == {int, float} and all(abs(value) <= _EXACT_IN_FLOAT for value in values if type(value) is int):
        return pl.Series(values, dtype=pl.Float64, strict=False)
    elif kinds == {date, datetime}:
        return pl.Series(values, dtype=pl.Datetime("us"), strict=False)
    elif len(kinds) == 1 and kinds <= _TYPES.keys() and kinds != {str}:
        kind = kinds.pop()
        if kind is not int or all(-(2**63) <= value < 2**63 for value in filter(None, values)):
            series = pl.Series(values, dtype=_TYPES[kind])
            return _finite(series) if kind is float else series
    return text_column(values)


def _kinds(values: Iterable[Any]) -> set[type]:
    return set(map(type, values)) - {type(None)}


def _list_column(lists: list[list[Any] | None], flat: pl.Series) -> pl.Series:
    """`lists` as a column, given all their items in `flat`. Far quicker than polars' own list constructor."""
    lengths = pl.Series([None if items is None else len(items) for items in lists], dtype=pl.Int64)
    rows = pl.DataFrame({"length": lengths}).with_row_index("row")
    owners = rows.filter(pl.col("length") > 0).select(pl.col("row").repeat_by("length").explode())
    grouped = owners.with_columns(items=flat).group_by("row").agg("items") if len(flat) else None
    empty = pl.lit([], dtype=pl.List(flat.dtype))
    rows = (
        rows.with_columns(items=empty) if grouped is None else rows.join(grouped, "row", "left", maintain_order="left")
    )
    return (
        rows.select(pl.when(pl.col("length").is_not_null()).then(pl.col("items").fill_null(empty)))
        .to_series()
        .alias("")
    )


def _finite(series: pl.Series) -> pl.Series:
    return series.set(~series.is_finite().fill_null(True), None)


def plain(value: Any) -> Any:
    """`value` as a built-in type, and as None if it is any library's mark for a missing value."""
    kind = type(value)
    if kind is float:
        return value if math.isfinite(value) else None
    if value is None or kind in _SCALARS:
        return value
    if kind.__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, datetime):
        moment = value.astimezone(UTC) if value.tzinfo else value
        return datetime.combine(moment.date(), moment.time())
    if isinstance(value, list | tuple):
        return list(map(plain, value))
    if isinstance(value, bytes):
        return decode(value, "A value given as bytes") if b"\0" not in value else value.hex()
    if kind.__name__ == "datetime64":
        return value.astype("datetime64[us]").item()
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Decimal | numbers.Real) and math.isfinite(value):
        return int(value) if value == int(value) else float(value)
    return value


def as_text(value: Any) -> str | None:
    """`value` as a person would write it, so 12.0 is 12. Lists and objects become JSON."""
    value = plain(value)
    if value is None:
        return None
    if isinstance(value, float) and value.is_integer() and abs(value) <= _EXACT_IN_FLOAT:
        value = int(value)
    text = json.dumps(value, ensure_ascii=False, default=str) if isinstance(value, bool | list | dict) else str(value)
    return text if text.isascii() else re.sub("[\ud800-\udfff]", "\ufffd", text)


def text_column(values: list[Any]) -> pl.Series:
    """`values` as strings. Half a surrogate pair, which UTF-8 cannot hold, becomes U+FFFD."""
    if all(issubclass(kind, str) for kind in _kinds(values)):
        try:
            return pl.Series(values, dtype=pl.String)
        except (UnicodeEncodeError, TypeError):
            pass
    return pl.Series(list(map(as_text, values)), dtype=pl.String)


def as_strings(series: pl.Series) -> pl.Series:
    if series.dtype in (pl.String, pl.Int64, pl.Boolean, pl.Date, pl.Null):
        return series.cast(pl.String)
    return text_column(series.to_list())


def from_polars(name: str, series: pl.Series) -> Columns:
    series = series.alias("")
    if series.dtype in (pl.String, pl.Int64, pl.Boolean, pl.Date):
        return {name: series}
    return spread(name, series.to_list())


def height(columns: Columns) -> int:
    return len(next(iter(columns.values()), ()))


def stacked(parts: Sequence[Columns]) -> Columns:
    """The rows of all `parts`, with every field of any of them."""
    nothing = [pl.Series(dtype=pl.Null).extend_constant(None, height(part)) for part in parts]
    return {
        name: _joined([part.get(name, blank) for part, blank in zip(parts, nothing, strict=True)])
        for name in dict.fromkeys(chain.from_iterable(parts))
    }


def _joined(pieces: list[pl.Series]) -> pl.Series:
    types = {piece.dtype for piece in pieces if piece.null_count() < len(piece)} or {pl.String()}
    if all(isinstance(dtype, pl.List) for dtype in types):
        types = types - {pl.List(pl.Null)} or {pl.List(pl.String)}
    if types == {pl.List(pl.Int64), pl.List(pl.Float64)}:
        types = {pl.List(pl.Float64)}
    elif types == {pl.Date(), pl.Datetime("us")}:
        types = {pl.Datetime("us")}
    elif types == {pl.Int64(), pl.Float64()} and not any(
        (~piece.is_between(-_EXACT_IN_FLOAT, _EXACT_IN_FLOAT)).any() for piece in pieces if piece.dtype == pl.Int64
    ):
        types = {pl.Float64()}
    if len(types) > 1:
        return pl.concat([as_strings(piece) for piece in pieces])
    dtype = types.pop()
    return pl.concat(
        [piece.cast(dtype) if piece.null_count() < len(piece) else _nulls(piece, dtype) for piece in pieces]
    )


def _nulls(like: pl.Series, dtype: pl.DataType) -> pl.Series:
    return pl.Series(dtype=dtype).extend_constant(None, len(like))
