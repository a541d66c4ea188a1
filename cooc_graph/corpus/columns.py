"""Records to typed columns. No value is dropped: one that fits no type of ours is kept as text."""

import json
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import UTC, date, datetime
from decimal import Decimal
from itertools import chain
from operator import length_hint
from typing import Any, TypeVar

import polars as pl

from cooc_graph.corpus.encoding import detect
from cooc_graph.corpus.limits import BATCH_CHARACTERS, MAX_FIELDS
from cooc_graph.corpus.spooling import spooled
from cooc_graph.errors import InputError
from cooc_graph.spool.files import release

Record = Mapping[Any, Any]
Columns = dict[str, pl.Series]
"""Series of one length. They are unnamed, since polars would read some field names as patterns."""

_Item = TypeVar("_Item")
_SCALARS: dict[type, pl.DataType] = {str: pl.String(), int: pl.Int64(), float: pl.Float64(), bool: pl.Boolean()}
_TYPES = _SCALARS | {date: pl.Date(), datetime: pl.Datetime("us")}
_EXACT_IN_FLOAT = 2**53
_LARGEST_INT = 2**63 - 1
_MAX_NESTED_FIELDS = 60
_MAX_NESTING = 2


def text_slices(texts: pl.Series) -> Iterator[pl.Series]:
    """Texts that have been read, a few megabytes at a time. If they are spooled, only a few slices are in memory."""
    start = 0
    for rows in (
        (texts.str.len_bytes().fill_null(0).cast(pl.Int64) + 32).cum_sum() // BATCH_CHARACTERS
    ).unique_counts():
        yield texts.slice(start, rows)
        start += rows
        release()


def by_slices(function: Callable[[pl.Series], pl.Series], texts: pl.Series) -> pl.Series:
    """`function(texts)`, for a function that takes each text by itself, without all of them in memory at once."""
    return pl.concat([function(some) for some in text_slices(texts)] or [function(texts)])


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
    return stacked(spooled(_parts_of(records)))


def _parts_of(records: Iterable[Record]) -> Iterator[Columns]:
    fields: set[Any] = set()
    for batch in batched(records, lambda record: sum(map(length_hint, record.values()))):
        keys = dict.fromkeys(chain.from_iterable(batch))
        fields.update(keys)
        if len(fields) > MAX_FIELDS:
            raise InputError(f"The records have over {MAX_FIELDS:,} different fields. Give one for each document.")
        part: Columns = {}
        for key in keys:
            part |= spread(as_text(key) or "", [record.get(key) for record in batch])
        yield part or {"text": nulls(len(batch))}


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
    return {name: column_of(values)}


def column_of(values: list[Any]) -> pl.Series:
    kinds = _kinds(values)
    if not (kinds <= {str, int, bool} or (kinds == {list} and _kinds(_items(values)) <= {str, int, bool})):
        values = list(map(plain, values))
        kinds = _kinds(values)
    if kinds == {list} and _kinds(items := _items(values)) <= _SCALARS.keys():
        dtype = _dtype(items, _kinds(items))
        # Several times as quick as polars' own list constructor.
        written = text_column([json.dumps(values, ensure_ascii=False)])
        return written.str.json_decode(pl.List(pl.List(dtype))).explode().list.drop_nulls()
    dtype = _dtype(values, kinds)
    return text_column(values) if dtype == pl.String else pl.Series(values, dtype=dtype, strict=False)


def _dtype(values: list[Any], kinds: set[type]) -> pl.DataType:
    """The type that holds all `values` exactly."""
    if int in kinds:
        largest = max(abs(value) for value in values if type(value) is int)
        if largest > (_EXACT_IN_FLOAT if float in kinds else _LARGEST_INT):
            return pl.String()
    return _common({_TYPES.get(kind, pl.String()) for kind in kinds})


def _common(types: set[pl.DataType]) -> pl.DataType:
    if len(types) < 2:
        return next(iter(types), pl.Null())
    if types == {pl.Int64(), pl.Float64()}:
        return pl.Float64()
    return pl.Datetime("us") if types == {pl.Date(), pl.Datetime("us")} else pl.String()


def _kinds(values: Iterable[Any]) -> set[type]:
    return set(map(type, values)) - {type(None)}


def _items(lists: list[Any]) -> list[Any]:
    return list(chain.from_iterable(filter(None, lists)))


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
        return value.hex() if b"\0" in value else value.decode(detect(value), "backslashreplace")
    if kind.__name__ == "datetime64":
        return value.astype("datetime64[us]").item()
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == int(value) else plain(float(value))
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


def trimmed(series: pl.Series) -> pl.Series:
    """A column as text with no space around it, null where it is blank."""
    return as_strings(series).str.strip_chars().replace("", None)


def from_polars(name: str, series: pl.Series) -> Columns:
    series = series.alias("")
    if series.dtype in (pl.String, pl.Int64, pl.Boolean, pl.Date):
        return {name: series}
    return spread(name, series.to_list())


def height(columns: Columns) -> int:
    return len(next(iter(columns.values()), ()))


def stacked(parts: Sequence[Columns]) -> Columns:
    """The rows of all `parts`, with every field of any of them."""
    nothing = [nulls(height(part)) for part in parts]
    return {
        name: _joined([part.get(name, blank) for part, blank in zip(parts, nothing, strict=True)])
        for name in dict.fromkeys(chain.from_iterable(parts))
    }


def _joined(pieces: list[pl.Series]) -> pl.Series:
    filled = [piece for piece in pieces if piece.count()]
    inner = {piece.dtype.inner for piece in filled if isinstance(piece.dtype, pl.List)}
    dtype: pl.DataType
    if filled and all(piece.dtype == pl.List for piece in filled):
        dtype = pl.List(_common(inner - {pl.Null()} or {pl.String()}))  # type: ignore[arg-type]
    else:
        dtype = _common({piece.dtype for piece in filled} or {pl.String()})
    if dtype == pl.Float64 and any((p.abs() > _EXACT_IN_FLOAT).any() for p in filled if p.dtype == pl.Int64):
        dtype = pl.String()
    return pl.concat([_converted(piece, dtype) for piece in pieces])


def _converted(piece: pl.Series, dtype: pl.DataType) -> pl.Series:
    if not piece.count():
        return nulls(len(piece), dtype)
    return as_strings(piece) if dtype == pl.String else piece.cast(dtype)


def nulls(length: int, dtype: pl.DataType | type[pl.DataType] = pl.String) -> pl.Series:
    return pl.Series(dtype=dtype).clear(length)
