"""Periods of the calendar: their names, and the one that suits a corpus."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from datetime import date, datetime, time, timedelta
from itertools import accumulate
from typing import Literal, get_args

from cooc_graph.errors import InputError

Period = Literal["auto", "day", "week", "month", "quarter", "year", "decade"]

MOST_PERIODS = 5000
_MONTHS = {"month": 1, "quarter": 3, "year": 12, "decade": 120}
_DAYS = {"day": 1, "week": 7}
# The first of these is chosen whose number of days is more than the bulk of the documents span.
_SUITS = {"day": 28, "week": 182, "month": 2 * 365, "quarter": 6 * 365, "year": 40 * 365}
_BULK = 0.05, 0.95
_FEW_DAYS = 12  # With no more distinct dates than this, each can be a period to itself.
_SPAN = re.compile(r"(\d{4})(?:(s)|[- ]?q([1-4])|[-/.](\d\d?)(?:[-/.](\d\d?))?)?", re.ASCII)


def start_of(day: date, period: str) -> date:
    """The first day of the period that `day` is in. A week starts on Monday."""
    if period in _DAYS:
        return day - timedelta(day.weekday() if period == "week" else 0)
    return _month((12 * day.year + day.month - 1) // _MONTHS[period] * _MONTHS[period])


def starts(first: date, last: date, period: str) -> Iterator[date]:
    """The first day of every period from that of `first` to that of `last`."""
    start = start_of(first, period)
    while True:
        yield start
        if (end := _last_day(start, period)) >= last:
            return
        start = end + timedelta(1)


def period_name(start: date, period: str) -> str:
    """
    >>> [period_name(date(2020, 4, 1), period) for period in ("day", "month", "quarter", "year", "decade")]
    ['2020-04-01', '2020-04', '2020-Q2', '2020', '2020s']
    """
    year, quarter = f"{start.year:04}", (start.month + 2) // 3
    names = {"month": start.isoformat()[:7], "quarter": f"{year}-Q{quarter}", "year": year, "decade": f"{year[:3]}0s"}
    return names.get(period, start.isoformat())


def span_named(text: str) -> tuple[datetime, datetime] | None:
    """The first and last moments of a period that is written as `period_name` writes it, or of an ISO 8601 time."""
    try:
        if not (match := _SPAN.fullmatch(text.strip().lower())):
            return (datetime.fromisoformat(text.strip()).replace(tzinfo=None),) * 2
        year, decade, quarter, month, day = match.groups()
        period = "day" if day else "month" if month else "quarter" if quarter else "decade" if decade else "year"
        start = date(int(year), 3 * int(quarter) - 2 if quarter else int(month or 1), int(day or 1))
    except ValueError:
        return None
    return datetime.combine(start, time.min), datetime.combine(_last_day(start, period), time.max)


def choose_period(documents: Mapping[date, int], period: str = "auto") -> str:
    """`period`, or for "auto" the one that suits the bulk of the `documents`, which are counted by day.

    A few very old or new documents do not coarsen it. It is no finer than the dates are: where nearly all fall on the
    first of a month or of a year, only that much of them was known.
    """
    if period not in get_args(Period):
        raise InputError(f"The period cannot be {period!r}. Use one of: {', '.join(get_args(Period))}.")
    days = sorted(documents)
    if period != "auto":
        if days and _count(days[0], days[-1], period) > MOST_PERIODS:
            raise InputError(
                f"From {days[0]} to {days[-1]} there are more than {MOST_PERIODS:,} {period}s. Give a longer period, "
                f"or fewer dates with a condition such as 'date>={days[-1].year}'."
            )
        return period
    if not days:
        return "year"
    running = list(accumulate(documents[day] for day in days))
    low, high = (days[bisect_left(running, share * running[-1])] for share in _BULK)
    span = (high - low).days if len(days) > _FEW_DAYS else (days[-1] - days[0]).days
    choices = [*(name for name, most in _SUITS.items() if span < most), "decade"]
    for known in "month", "year":
        if 2 * sum(count for day, count in documents.items() if day == start_of(day, known)) > running[-1]:
            choices = [name for name in choices if _MONTHS.get(name, 0) >= _MONTHS[known]]
    return next(name for name in choices if _count(days[0], days[-1], name) <= MOST_PERIODS)


def _count(first: date, last: date, period: str) -> float:
    return (last - first).days / (_DAYS.get(period) or 30.44 * _MONTHS[period])


def _last_day(start: date, period: str) -> date:
    if period in _DAYS:
        return date.fromordinal(min(start.toordinal() + _DAYS[period] - 1, date.max.toordinal()))
    following = 12 * start.year + start.month - 1 + _MONTHS[period]
    return _month(following) - timedelta(1) if following // 12 <= date.max.year else date.max


def _month(number: int) -> date:
    """The first day of a month, counted from the year 0."""
    return date(max(number // 12, 1), number % 12 + 1, 1)
