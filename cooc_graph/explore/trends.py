"""Themes, topics, terms, codes or a search over time, and what is rising and falling."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import islice

from cooc_graph.corpus.conditions import Where
from cooc_graph.corpus.periods import span_named
from cooc_graph.errors import InputError, option
from cooc_graph.explore.comparing import differing
from cooc_graph.explore.counting import counts_in_each, members
from cooc_graph.explore.fields import Values, field_values
from cooc_graph.explore.groups import at_level, resolve_groups, stored_groups
from cooc_graph.explore.library import Row
from cooc_graph.explore.parts import Part, select, written_positions
from cooc_graph.explore.search import matching
from cooc_graph.explore.timeline import Timeline, distinct_subjects, turning_day
from cooc_graph.store.connection import Store, one_version

CHANGE_COLUMNS = [
    *("direction", "id", "name", "since", "before", "after", "share_before", "share_after"),
    *("ratio", "low", "high", "p", "q"),
]
SERIES_COLUMNS = ["id", "name", "period", "documents", "total", "share"]
_CANDIDATES_FOR_A_ROW = 3  # So many are looked at for each row that is wanted, since some repeat another's subject.


@dataclass(frozen=True)
class Trend:
    """`series` has SERIES_COLUMNS: a row for each group and period, in which an empty period's `share` is None.

    If no groups were named, `changes` has CHANGE_COLUMNS: those that are "rising" `since` a day, and then those that
    are "falling". `undated` counts the documents that are left out of it all.
    """

    of: str
    period: str
    undated: int
    series: list[Row]
    changes: list[Row]
    since: date | None = None


@dataclass(frozen=True)
class Dates:
    """The day of each dated document that is not blank, by position, and how many others are `undated`."""

    days: dict[int, date]
    undated: int
    timeline: Timeline

    @classmethod
    def of(cls, field: Values, counted: set[int], period: str) -> "Dates":
        """The dates that a `field` gives the documents at the positions `counted`."""
        days: dict[int, date] = {}
        for value, positions in zip(*field, strict=True):
            if isinstance(value, date):
                day = value.date() if isinstance(value, datetime) else value
                days |= dict.fromkeys(counted.intersection(positions), day)
        return cls(days, len(counted) - len(days), Timeline.of(Counter(days.values()), period))

    def series(self, positions: Iterable[int]) -> list[Row]:
        return self.timeline.series(map(self.days.get, positions))


def read_dates(store: Store, within: Part | None = None, period: str = "auto") -> Dates:
    return Dates.of(field_values(store, "date"), written_positions(store, within), period)


@one_version
def trend(
    store: Store,
    of: str = "topics",
    names: Sequence[str] = (),
    *,
    searches: Sequence[str] = (),
    where: Where | Part = None,
    period: str = "auto",
    since: str | date | None = None,
    level: int = 0,
    limit: int = 10,
    all: bool = False,
) -> Trend:
    """The series of the groups with these `names` and of these `searches`; or with neither, what rises and falls.

    That is judged as `compare` does, between the documents `since` a date and those before, with at most `limit` rows
    in each direction. By default the date leaves the latest quarter of them.
    """
    store.corpus()
    part = select(store, where)
    dates = read_dates(store, part, period)
    if not dates.days:
        subject = "The documents" if part is None else f"The documents with {part.name}"
        raise InputError(f"{subject} have no dates. If a field has them, load it with {option('date_field', 'NAME')}.")
    if not (names or searches):
        return _changes(store, of, dates, _turning(dates, since), level, limit, all)
    if since is not None:
        raise InputError(f"{option('since')} is for finding what rises and falls. To cut a series, give a condition.")
    groups = resolve_groups(store, of, [names] if isinstance(names, str) else names) if names else []
    found = members(store, of, [group.id for group in groups])
    subjects = [(group.id, group.name, found[group.id]) for group in groups]
    queries = [searches] if isinstance(searches, str) else searches
    subjects += [(query, query, matching(store, query, part).positions) for query in dict.fromkeys(queries)]
    series = [{"id": id, "name": name} | row for id, name, positions in subjects for row in dates.series(positions)]
    return Trend(of, dates.timeline.period, dates.undated, series, [])


def _turning(dates: Dates, since: str | date | None) -> date:
    first, last = min(dates.timeline.places), max(dates.timeline.places)
    if since is None:
        if day := turning_day(Counter(dates.days.values())):
            return day
        raise InputError(f"All the dated documents are of {first}, so nothing can rise or fall.")
    if not (span := span_named(str(since))) or not first < span[0].date() <= last:
        raise InputError(f"{option('since')} must be a date after {first} and up to {last}, but got '{since}'.")
    return span[0].date()


def _changes(store: Store, of: str, dates: Dates, since: date, level: int, limit: int, all: bool) -> Trend:
    after = sorted(position for position, day in dates.days.items() if day >= since)
    before = sorted(dates.days.keys() - set(after))
    groups = stored_groups(store, of)
    late, early = counts_in_each(store, of, [after, before], groups)
    listed = at_level(groups, of, level)
    rows, _, _ = differing(listed, late, len(after), early, len(before), _CANDIDATES_FOR_A_ROW * limit, all)
    found = members(store, of, [row["id"] for row in rows])
    changes = []
    for direction, name in ("more", "rising"), ("less", "falling"):
        some: Iterable[Row] = (row for row in rows if row["direction"] == direction)
        # The user has said that codes are different subjects.
        for row in islice(some if of == "codes" else distinct_subjects(some, found), limit):
            renamed = {"direction": name, "since": since, "before": row["against_documents"], "after": row["documents"]}
            renamed |= {"share_before": row["against_share"], "share_after": row["share"]}
            changes.append({column: (row | renamed)[column] for column in CHANGE_COLUMNS})
    series = [
        {"id": row["id"], "name": row["name"]} | step for row in changes for step in dates.series(found[row["id"]])
    ]
    return Trend(of, dates.timeline.period, dates.undated, series, changes, since)
