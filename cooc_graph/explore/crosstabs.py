"""Themes, topics or codes by the values of a field."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any

import numpy as np

from cooc_graph.corpus.conditions import Where, items_of, loosely
from cooc_graph.errors import InputError, option
from cooc_graph.explore.comparing import compare
from cooc_graph.explore.counting import Group, members
from cooc_graph.explore.fields import field_values, resolve_field
from cooc_graph.explore.groups import at_level, largest, resolve_groups, stored_groups
from cooc_graph.explore.library import ALL, Row
from cooc_graph.explore.parts import Part, select, written_positions
from cooc_graph.explore.trends import Dates
from cooc_graph.store.connection import Store, one_version

MOST_VALUES = 1000
NO_VALUE = "(none)"
_OWN_COLUMNS = ("id", "name", "documents")
_TERMS = 100


@dataclass(frozen=True)
class Crosstab:
    """Each of `groups` has an `id`, a `name`, its `documents`, and their `counts` for each of the field's `values`.

    `totals` counts all the documents that have each value, and `total` all there are. Blank ones are left out. With a
    field of lists, a document counts under each of its values.
    """

    of: str
    field: str
    values: list[str]
    totals: list[int]
    total: int
    groups: list[Row]

    def rows(self, shares: bool = False) -> list[Row]:
        """A row for each group and a column for each value, and a last row with the totals.

        With `shares`, a cell is the share of its value's documents that the group has. The totals stay counts.
        """
        columns: list[str] = []
        for value in self.values:
            while value in _OWN_COLUMNS or value in columns:
                value = f"{self.field}={value}"
            columns.append(value)

        def row(id: str | None, name: str, documents: int, cells: Iterable[Any]) -> Row:
            return dict(zip([*_OWN_COLUMNS, *columns], [id, name, documents, *cells], strict=True))

        return [
            *(
                row(group["id"], group["name"], group["documents"], self.shares(group) if shares else group["counts"])
                for group in self.groups
            ),
            row(None, "All documents", self.total, self.totals),
        ]

    def shares(self, group: Row) -> list[float | None]:
        """None for a period that has no documents."""
        return [count / total if total else None for count, total in zip(group["counts"], self.totals, strict=True)]


@one_version
def crosstab(
    store: Store,
    field: str,
    of: str = "themes",
    names: Sequence[str] = (),
    *,
    where: Where | Part = None,
    period: str = "auto",
    level: int = 1,
    limit: int = ALL,
    typical: bool = False,
) -> Crosstab:
    """The documents of the groups with these `names`, or of the `limit` largest, for each value of `field`.

    Themes are those of one `level`, or all if that is 0. Dates are gathered by `period`. With `typical`, the groups are
    those that `compare` finds commoner in the part `where` than in the rest, in its order.
    """
    field, part = resolve_field(store, field), select(store, where)
    counted = written_positions(store, part)
    if not counted:
        raise InputError("Those documents are all blank, so there is nothing to count.")
    columns = value_columns(store, field, Part(sorted(counted)), period)
    if typical:
        groups = _typical(store, of, names, part, level, limit)
    else:
        groups = resolve_groups(store, of, names) if names else _largest(store, of, part, level, limit)
    is_chosen = bool(names or typical)
    found = members(store, of, [group.id for group in groups])
    subjects: list[tuple[str | None, str, Sequence[int]]] = [(id, name, found[id]) for id, name, *_ in groups]
    rest = {"themes": "Other", "codes": "No code"}.get(of)
    if rest and not is_chosen and len(groups) < limit and (of == "codes" or level == 1):
        subjects.append((None, rest, list(counted.difference(*found.values()))))
    rows = _counted(subjects, list(columns.values()), counted)
    if of in ("topics", "terms") and not is_chosen:
        rows = sorted((row for row in rows if row["documents"]), key=lambda row: -row["documents"])
    return Crosstab(of, field, list(columns), [len(column) for column in columns.values()], len(counted), rows)


def value_columns(
    store: Store, field: str, part: Part, period: str = "auto", most: int | None = None
) -> dict[str, list[int]]:
    """Each value's documents. Values that `--where` takes for the same are one, under their commonest spelling."""
    if field == "text":
        raise InputError("Every text would be a column of its own. Give another field.")
    counted = set(part.positions)
    having: dict[Any, set[int]] = defaultdict(set)
    spellings: dict[Any, Counter[str]] = defaultdict(Counter)
    stored = field_values(store, field)
    if all(isinstance(value, date | None) for value in stored.values) and any(stored.values):
        dates = Dates.of(stored, written_positions(store, part), period)
        by_period: list[list[int]] = [[] for _ in dates.timeline.names]
        for position, day in dates.days.items():
            by_period[dates.timeline.places[day]].append(position)
        columns = dict(zip(dates.timeline.names, by_period, strict=True))
    else:
        for value, some in zip(*stored, strict=True):
            for item in items_of(value) if (kept := counted.intersection(some)) else ():
                is_number = type(item) in (int, float)
                key = (0, item) if is_number else (1, loosely(str(item)))
                having[key] |= kept
                spellings[key][_label(item)] += len(kept)
            if len(having) > (most or MOST_VALUES):
                raise InputError(
                    f"The field {field} has more than {MOST_VALUES:,} values, too many for columns. Choose some with "
                    f"{option('where')}, or set two ranges side by side with `cooc-graph compare`."
                )
        columns = {}
        for key in sorted(having):
            label = max(sorted(spellings[key]), key=spellings[key].__getitem__)
            columns[label] = list(having[key].union(columns.get(label, ())))
    if without := counted.difference(*columns.values()):
        columns[NO_VALUE + "'" * (NO_VALUE in columns)] = list(without)
    return columns


def _largest(store: Store, of: str, part: Part | None, level: int, limit: int) -> list[Group]:
    groups = [group for group in at_level(stored_groups(store, of), of, level) if group.listed]
    limit = _TERMS if of == "terms" and limit == ALL else limit
    if limit >= len(groups):
        return groups
    kept = {group.id for group in largest(store, of, groups, part, limit)}
    return [group for group in groups if group.id in kept]


def _typical(store: Store, of: str, names: Sequence[str], part: Part | None, level: int, limit: int) -> list[Group]:
    if part is None or names:
        raise InputError(f"{option('typical', True)} chooses the rows by {option('where')}. Give that, and no names.")
    rows = compare(store, part, of=of, level=level, limit=limit).rows
    return [Group(row["id"], row["name"], row["documents"]) for row in rows if row["direction"] == "more"]


def _label(item: Any) -> str:
    return str(item).lower() if isinstance(item, bool) else " ".join(str(item).split())


def _counted(
    subjects: Sequence[tuple[str | None, str, Sequence[int]]], columns: Sequence[Sequence[int]], counted: set[int]
) -> list[Row]:
    """Documents with the same values are of one *kind*. A group's documents are counted by kind, then by value."""
    values_of: dict[int, tuple[int, ...]] = dict.fromkeys(counted, ())
    for column, positions in enumerate(columns):
        for position in positions:
            values_of[position] += (column,)
    kinds = {values: number for number, values in enumerate(dict.fromkeys(values_of.values()), 1)}
    kind_of = np.zeros(max(counted) + 2, np.int64)  # 0 is for a document that is not counted, such as the last item.
    kind_of[list(values_of)] = [kinds[values] for values in values_of.values()]
    owners = np.repeat(np.arange(1, len(kinds) + 1), [len(values) for values in kinds])
    cells = np.fromiter(chain.from_iterable(kinds), np.int64)
    rows = []
    for id, name, positions in subjects:
        by_kind = np.bincount(kind_of.take(np.array(positions, np.int64), mode="clip"), minlength=len(kinds) + 1)
        counts = np.bincount(cells, by_kind[owners], len(columns)).astype(int).tolist()
        rows.append({"id": id, "name": name, "documents": int(by_kind[1:].sum()), "counts": counts})
    return rows
