"""Conditions on the documents' fields, such as `rating<=2`.

A condition is decided once for each distinct value of its field, so the same code serves a table and a store.
"""

import operator
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from difflib import get_close_matches
from typing import Any, NamedTuple

from cooc_graph.corpus.periods import span_named
from cooc_graph.errors import InputError

Where = str | Sequence[str] | None
"""Conditions as users write them. A document must meet them all."""

_OPERATOR = re.compile(r"==|!=|<>|<=|>=|=<|=>|[=<>≠≤≥]")
_SPELLINGS = {"==": "=", "<>": "!=", "≠": "!=", "=<": "<=", "≤": "<=", "=>": ">=", "≥": ">="}
_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_TRUTHS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_VALUES_SHOWN = 20
_LONGEST_SHOWN = 60


class Condition(NamedTuple):
    """`operator` is one of = != < <= > >=. With = and !=, an empty `value` stands for having none."""

    field: str
    operator: str
    value: str

    def __str__(self) -> str:
        return "".join(self)

    def met_by(self, values: Sequence[Any]) -> list[bool]:
        """For each of all the field's values, whether a document that has it meets the condition.

        A list meets it if one of its items does. `!=` is met by just those that do not meet `=`.

        >>> Condition("variation", "=", "black dot|white").met_by(["Black  Dot", ["Red", "White"], "Red", None])
        [True, True, False, False]
        """
        rows = [items_of(value) for value in values]
        if self.operator not in _ORDERS and not self.value:
            return [bool(row) == (self.operator == "!=") for row in rows]
        known = Counter(item for row in rows for item in row)
        chosen = self._in_range(known) if self.operator in _ORDERS else self._equal(known)
        return [chosen.isdisjoint(row) == (self.operator == "!=") for row in rows]

    def pieces(self) -> list[str]:
        """The alternatives that | separates in the value."""
        return list(map(_unquoted, _unquoted(self.value).split("|")))

    def _equal(self, known: Counter[Any]) -> set[Any]:
        if whole := set(filter(_test("=", self.value), known)):  # A value may itself have a | or quotes in it.
            return whole
        found = {text: set(filter(_test("=", text), known)) for text in self.pieces()}
        for text in (text for text, items in found.items() if not items):
            raise InputError(f"No document has {text!r} as its {self.field}. {_real_values(known, text)}")
        return set().union(*found.values())

    def _in_range(self, known: Counter[Any]) -> set[Any]:
        text = _unquoted(self.value)
        if chosen := set(filter(_test(self.operator, text), known)):
            return chosen
        raise InputError(f"No document has {self}. {_real_values(known, text)}")


def parse_conditions(where: Where, find_field: Callable[[str], str | None], fields: Sequence[str]) -> list[Condition]:
    """`find_field` gives the real name for a typed one, if there is one. `fields` are shown if there is not."""
    return [_parsed(text, find_field, fields) for text in ([where] if isinstance(where, str) else where or ())]


def field_named(typed: str, fields: Iterable[str]) -> str | None:
    """The field with this name or, failing that, the one whose name differs only in case, spaces or quotes."""
    fields = list(fields)
    if typed in fields or typed.strip() in fields:
        return typed if typed in fields else typed.strip()
    return next((field for field in fields if loosely(field) == loosely(_unquoted(typed))), None)


def unknown_field(typed: str, fields: Sequence[str]) -> InputError:
    return InputError(f"The documents have no field '{typed.strip()}'. They have: {', '.join(fields)}.")


def none_meets(conditions: Sequence[Condition]) -> InputError:
    """The error for conditions that no document meets together."""
    equal = [condition for condition in conditions if condition.operator == "="]
    twice = [condition for condition in equal if sum(other.field == condition.field for other in equal) > 1]
    values = "|".join(condition.value for condition in twice if condition.field == twice[0].field)
    advice = f" For any of several values, write '{twice[0].field}={values}'." if twice else ""
    return InputError(f"No document has {' and '.join(map(str, conditions))}.{advice}")


def items_of(value: Any) -> list[Any]:
    """A field's value as a list, which is empty for none, NaN or blank text."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if (item.strip() if isinstance(item, str) else item is not None and item == item)]


def loosely(text: str) -> str:
    """`text` without what does not matter in a value: case and spaces."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def _parsed(text: str, find_field: Callable[[str], str | None], fields: Sequence[str]) -> Condition:
    operators = list(_OPERATOR.finditer(text)) if isinstance(text, str) else []
    if not operators or not text[: operators[-1].start()].strip():
        raise InputError(
            f"A condition is a field, one of = != < <= > >=, and a value, as in 'rating<=2', but got {text!r}. "
            "In a shell, put it in quotes."
        )
    for sign in operators:  # A field's own name may have such a sign in it.
        if (field := find_field(text[: sign.start()])) is not None:
            if field == "text":
                raise InputError(f"{text!r} would compare whole texts. `cooc-graph search` finds words in them.")
            return Condition(field, _SPELLINGS.get(sign[0], sign[0]), text[sign.end() :].strip())
    raise unknown_field(text[: operators[0].start()], fields)


def _test(sign: str, text: str) -> Callable[[Any], bool]:
    """Whether an item stands to `text` as `sign` says. The item's type decides how the text is read."""
    compare, loose, number, span = _ORDERS.get(sign, operator.eq), loosely(text), _number(text), span_named(text)

    def test(item: Any) -> bool:
        if isinstance(item, bool):
            return loose in _TRUTHS and compare(item, _TRUTHS[loose])
        if isinstance(item, int | float):
            return number is not None and compare(item, number)
        if isinstance(item, date):
            # A year or a month is a span of time: what is within it is equal to it.
            moment = item.replace(tzinfo=None) if isinstance(item, datetime) else datetime(*item.timetuple()[:3])
            return span is not None and compare((moment > span[1]) - (moment < span[0]), 0)
        if sign != "=" and number is not None:  # A column of numbers is text if one of its cells is.
            return (own := _number(str(item))) is not None and compare(own, number)
        return bool(loose) and compare(loosely(str(item)), loose)

    return test


def _number(text: str) -> int | float | None:
    if not _NUMBER.fullmatch(text := text.strip()):
        return None
    with suppress(ValueError):
        return int(text)
    return float(text)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in ('""', "''", "“”", "``") else text


def _real_values(known: Counter[Any], typed: str) -> str:
    if not known:
        return "None has any."
    if all(type(item) is type(next(iter(known))) and isinstance(item, date) for item in known):
        return f"Its dates run from {min(known)} to {max(known)}. Write one as 2020, 2020-03 or 2020-03-31."
    if len(known) > _VALUES_SHOWN and all(isinstance(item, int | float) for item in known):
        return f"Its numbers run from {min(known)} to {max(known)}."
    names = sorted(str(item).lower() if isinstance(item, bool) else str(item)[:_LONGEST_SHOWN] for item in known)
    if len(names) <= _VALUES_SHOWN:
        return f"Its values are: {', '.join(names)}."
    by_loose = {loosely(name): name for name in names}
    holding = [key for key in by_loose if loosely(typed) in key][: _VALUES_SHOWN // 2]
    near = dict.fromkeys(holding + get_close_matches(loosely(typed), list(by_loose)[:20_000], 5, 0.5))
    shown = dict.fromkeys([*map(by_loose.__getitem__, near), *names[:_VALUES_SHOWN]])
    return f"Its {len(names):,} values include: {', '.join(list(shown)[:_VALUES_SHOWN])}."
