"""JSON, JSON Lines and Parquet."""

import json
import re
from collections.abc import Iterator
from typing import Any

import polars as pl

from cooc_graph.corpus import names
from cooc_graph.corpus.columns import Record
from cooc_graph.corpus.files import File, check_length
from cooc_graph.corpus.options import ReadOptions
from cooc_graph.errors import InputError

_BETWEEN_VALUES = re.compile(r"(?:[\s,\ufeff]+|(?://|```)[^\r\n]*)*")
_LOOKAHEAD = 1000


def read_parquet(file: File, options: ReadOptions) -> Iterator[Record]:
    return pl.read_parquet(file.read()).iter_rows(named=True)


def read_json(file: File, options: ReadOptions) -> Iterator[Record]:
    """Objects or strings, whether one to a line, in an array, or in an array that one object wraps."""
    for index, (value, alone) in enumerate(_values(file, options), 1):
        if type(value) is dict:
            yield from _unwrapped(value, options) if alone else (value,)
        elif value is None or type(value) is str:
            yield {"text": value}
        else:
            raise InputError(f"{file.name}: item {index:,} is {value!r:.60}. Each must be an object or a string.")


def _unwrapped(whole: dict[str, Any], options: ReadOptions) -> list[Record]:
    """The records of a file that is one object: itself, its list of them, or its members."""
    texts = [whole[name] for name in names.of_text(whole, options.text_fields)]
    members = list(whole.values())
    if any(type(text) is str for text in texts):
        return [whole]
    if (
        texts
        and all(type(member) is list and len(member) == len(members[0]) for member in members)
        and len(members) > 1
    ):
        return [dict(zip(whole, row, strict=True)) for row in zip(*members, strict=True)]
    if lists := [member for member in members if type(member) is list and member and set(map(type, member)) == {dict}]:
        return max(lists, key=len)
    if not members or set(map(type, members)) != {dict}:
        return [whole]
    if (texts and len(members) > 1) or all(key.isdecimal() for key in members[0]):  # By column, as pandas writes it.
        return [{name: column.get(row) for name, column in whole.items()} for row in members[0]]
    if len(members) == 1 and not names.of_text(members[0], options.text_fields):
        return _unwrapped(members[0], options)
    return [{"id": key} | member for key, member in whole.items()]


def _values(file: File, options: ReadOptions) -> Iterator[tuple[Any, bool]]:
    """Each value at the top of the file or in an array there, and whether it is all that the file holds.

    Only a little more than one value is in memory at a time.
    """
    decode, skip = json.JSONDecoder().raw_decode, _BETWEEN_VALUES.match
    blocks = file.blocks(options.encoding)
    text, at, lines_before = "", 0, 0
    more, in_array, first, of_strings = True, False, True, False

    def read_on() -> None:
        nonlocal text, at, lines_before, more
        check_length(len(text) - at, f"The value at line {line(at)} of {file.name}")
        pieces, wanted = [text[at:]], len(text) - at + _LOOKAHEAD
        while wanted > 0 and (more := (block := next(blocks, None)) is not None):
            pieces.append(block or "")
            wanted -= len(pieces[-1])
        lines_before, text, at = line(at) - 1, "".join(pieces), 0

    def line(position: int) -> int:
        return lines_before + text.count("\n", 0, position) + 1

    def fault(position: int, cause: str) -> InputError:
        start = min(position, len(text.rstrip()))
        near = text[max(start - 30, at) : start + 20].strip()
        return InputError(f"{file.name}, line {line(start)}: {cause}, near {near!r}. Mend or remove that record.")

    while True:
        start = skip(text, at).end()  # type: ignore[union-attr]
        if more and len(text) - start < _LOOKAHEAD:
            read_on()
        elif start == len(text):
            if in_array:
                raise fault(start, "the file ends before its array does")
            return
        elif text[start] == ("]" if in_array else "["):
            if not in_array and of_strings:
                raise fault(start, "the file holds lists, where each document must be an object or a string")
            at, in_array, first = start + 1, not in_array, False
        else:
            try:
                value, end = decode(text, start)
            except json.JSONDecodeError as error:
                if more and (error.msg.startswith("Unterminated") or len(text) - error.pos < _LOOKAHEAD):
                    read_on()
                    continue
                # A record that is cut short is only found out at the start of the next line.
                cut = text.count("\n", start, error.pos) == 1 and text[error.pos - 1] == "\n"
                raise fault(error.pos - cut, f"this is not valid JSON ({error.msg.removesuffix(' at')})") from None
            except RecursionError:
                raise fault(start, "the JSON is nested too deeply") from None
            if first and more and skip(text, end).end() == len(text):  # type: ignore[union-attr]
                read_on()
                continue
            yield value, first and skip(text, end).end() == len(text)  # type: ignore[union-attr]
            at, first, of_strings = end, False, type(value) is str
