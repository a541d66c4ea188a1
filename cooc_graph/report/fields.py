"""The fields by which a reader can narrow the page, and the counts that make that exact.

Documents with the same values, and of the same period, are one *cell*. Any group that a reader chooses is a set of
cells, so a subject's count in each cell, its *spread*, gives its count and its trend in every group.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np

from cooc_graph.explore.crosstabs import NO_VALUE, value_columns
from cooc_graph.explore.library import ALL
from cooc_graph.explore.narrowing import Part
from cooc_graph.ragged import Ragged
from cooc_graph.report.catalog import Catalog, holders, tally
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement

MOST_CHOICES = 200
_MOST_NUMBERS, _RANGES = 24, 8  # A field with more distinct numbers is offered as ranges.
_LONGEST_VALUE = 80
_SAMPLE, _DOCUMENTS_OF_A_VALUE = 2000, 10


class Field(NamedTuple):
    """`values` are all that it has, and `choices` what a reader can pick. A `Ragged` has a row for each document."""

    name: str
    values: list[str]
    own_values: Ragged
    choices: list[str]
    own_choices: Ragged
    left_out: int

    @classmethod
    def read(cls, catalog: Catalog, name: str) -> "Field":
        """Values are told apart and ordered as `crosstab` does, so dates come as periods."""
        columns = value_columns(catalog.store, name, Part(catalog.positions.tolist()), most=ALL)
        having = {value: catalog.numbers(positions) for value, positions in columns.items() if positions}
        offered = _ranges(having) or having
        kept = set(sorted(offered, key=lambda choice: -len(offered[choice]))[:MOST_CHOICES])
        choices = [choice for choice in offered if choice in kept]
        own_values = holders(list(having.values()), len(catalog))
        own_choices = holders([offered[choice] for choice in choices], len(catalog))
        return cls(name, list(having), own_values, choices, own_choices, len(offered) - len(choices))

    def shown(self, document: int) -> str:
        """A document's values, as they stand beside its passages."""
        values = (self.values[place] for place in self.own_values.row(document))
        text = ", ".join(value for value in values if value != NO_VALUE)
        return text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 1]}…"


@dataclass(frozen=True, repr=False)
class Cells:
    """`of` has each document's cell. A row is a cell's size, its period or -1, and its choices in each field."""

    of: np.ndarray
    rows: list[list[Any]]

    @classmethod
    def divide(cls, fields: Sequence[Field], periods: np.ndarray) -> "Cells":
        owned = (np.split(field.own_choices.values, field.own_choices.starts[1:-1]) for field in fields)
        keys = list(zip(*([tuple(row.tolist()) for row in rows] for rows in owned), periods.tolist(), strict=True))
        places = {key: place for place, key in enumerate(sorted(set(keys)))}
        of = np.array([places[key] for key in keys], np.int64)
        return cls(of, [[size, key[-1], *key[:-1]] for size, key in zip(np.bincount(of).tolist(), places, strict=True)])

    def spread(self, documents: np.ndarray) -> list[int]:
        return tally(self.of[documents])


def serving_fields(store: Store) -> list[str]:
    """The fields that divide the documents into groups of some size, unlike a title or an address."""
    fields = store.corpus().get("fields", [])
    rows = store.read(statement("report/field_census"), fields=fields, sample=_SAMPLE) if fields else []
    most = {row["field"]: max(row["documents"] / _DOCUMENTS_OF_A_VALUE, 2) for row in rows}
    serving = {row["field"] for row in rows if 1 < row["values"] <= min(most[row["field"]], row["documents"] - 1)}
    return [field for field in fields if field in serving]


def _ranges(having: dict[str, np.ndarray]) -> dict[str, np.ndarray] | None:
    """Many numbers, which are in rising order, as a few ranges with about as many documents each."""
    numbers = [value for value in having if value != NO_VALUE]
    try:
        if len([float(number) for number in numbers]) <= _MOST_NUMBERS:
            return None
    except ValueError:
        return None
    sizes = np.array([len(having[number]) for number in numbers])
    places = dict(zip(numbers, (np.cumsum(sizes) - sizes) * _RANGES // sizes.sum(), strict=True))
    ranges = {}
    for run in (list(run) for _, run in groupby(numbers, places.__getitem__)):
        name = " to ".join(dict.fromkeys([run[0], run[-1]]))
        ranges[name] = np.unique(np.concatenate([having[number] for number in run]))
    return ranges | {value: having[value] for value in having.keys() & {NO_VALUE}}
