"""What sets one part of the corpus apart from another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from cooc_graph.corpus.conditions import Where
from cooc_graph.errors import InputError, option
from cooc_graph.explore.counting import Group, all_positions, counts_in_each
from cooc_graph.explore.differences import SIGNIFICANCE, differences
from cooc_graph.explore.groups import at_level, stored_groups
from cooc_graph.explore.library import ALL, Row
from cooc_graph.explore.parts import Part, select
from cooc_graph.store.connection import Store, one_version

COLUMNS = [
    *("direction", "id", "name", "documents", "share", "against_documents", "against_share"),
    *("ratio", "low", "high", "p", "q"),
]


@dataclass(frozen=True)
class Comparison:
    """`rows` have COLUMNS: first the groups that are "more" common in the part `name`, then those that are "less".

    `total` and `against_total` count the two parts' documents that are not blank. Those in `both` were left out of
    each. `tested` is the number of groups for which `q` is corrected, and `significant` how many of them pass.
    """

    of: str
    name: str
    against: str
    total: int
    against_total: int
    both: int
    tested: int
    significant: int
    rows: list[Row]
    conditions: tuple[str, ...] = ()
    """Those that chose the first part."""


@one_version
def compare(
    store: Store,
    where: Where | Part,
    against: Where | Part = None,
    of: str = "topics",
    *,
    level: int = 0,
    limit: int = 20,
    all: bool = False,
) -> Comparison:
    """The themes, main topics, terms or codes whose share differs between two parts, the surest first.

    Without `against`, the other part is the rest of the corpus. There are at most `limit` rows in each direction, and
    differences that may be chance are among them only if `all` is set. `level` keeps to the themes of one level.
    """
    store.corpus()
    part, other = select(store, where), select(store, against)
    if part is None:
        raise InputError(f"Say which documents to compare, as in {option('where', 'rating<=2')}.")
    written = set(all_positions(store).written)
    first = written.intersection(part.positions)
    second = written - first if other is None else written.intersection(other.positions)
    both, against_name = first & second, "the rest" if other is None else other.name
    first, second = first - both, second - both
    if not (first and second):
        empty, full = (part.name, against_name) if second else (against_name, part.name)
        raise InputError(f"There is nothing to compare: no document with text is in '{empty}' and not in '{full}'.")
    groups = stored_groups(store, of)
    found = counts_in_each(store, of, [sorted(first), sorted(second)], groups)
    rows, tested, significant = differing(
        at_level(groups, of, level), found[0], len(first), found[1], len(second), limit, all
    )
    sizes = len(first), len(second), len(both)
    return Comparison(of, part.name, against_name, *sizes, tested, significant, rows, part.conditions)


def differing(
    groups: Sequence[Group],
    first: Mapping[str, int],
    first_total: int,
    second: Mapping[str, int],
    second_total: int,
    limit: int = ALL,
    all: bool = False,
) -> tuple[list[Row], int, int]:
    """A comparison's `rows`, `tested` and `significant`, from each group's count by id in two sets. Needs no store."""
    groups = [group for group in groups if group.listed and (first.get(group.id) or second.get(group.id))]
    a, b = (np.array([side.get(group.id, 0) for group in groups], np.int64) for side in (first, second))
    # A stored count is a little too high if the user has deleted links in Cypher.
    a, b = np.minimum(a, first_total), np.minimum(b, second_total)
    found = differences(a, first_total, b, second_total)
    is_more, is_sure = a * second_total > b * first_total, found.q <= SIGNIFICANCE
    order = np.argsort(found.log_p.round(9), kind="stable")
    order = order if all else order[is_sure[order]]
    rows = [
        dict(
            zip(
                COLUMNS,
                [
                    *(direction, groups[row].id, groups[row].name),
                    *(int(a[row]), int(a[row]) / first_total, int(b[row]), int(b[row]) / second_total),
                    *(float(column[row]) for column in (found.ratio, found.low, found.high, found.p, found.q)),
                ],
                strict=True,
            )
        )
        for direction, chosen in (("more", is_more), ("less", ~is_more))
        for row in order[chosen[order]][:limit]
    ]
    return rows, len(groups), int(is_sure.sum())
