"""Documents by period, and the rules by which what rises and falls is chosen. Nothing here needs a store."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from itertools import accumulate
from math import sqrt
from typing import Any

from cooc_graph.corpus.periods import choose_period, period_name, start_of, starts

_EARLIER_SHARE = 3 / 4
# Two groups are one subject if their documents have this cosine, or if this share of the later one's are the other's.
_ALIKE, _INSIDE = 0.3, 0.8


@dataclass(frozen=True)
class Timeline:
    """Every `period` from the first dated document's to the last's, with its name in `names` and its count in `totals`.

    `places` gives each day's place in those lists.
    """

    period: str
    names: list[str]
    totals: list[int]
    places: dict[date, int]

    @classmethod
    def of(cls, documents: Mapping[date, int], period: str = "auto") -> "Timeline":
        """The timeline of `documents`, which are counted by day."""
        period = choose_period(documents, period)
        firsts = list(starts(min(documents), max(documents), period)) if documents else []
        places = {day: bisect_left(firsts, start_of(day, period)) for day in documents}
        totals = [0] * len(firsts)
        for day, count in documents.items():
            totals[places[day]] += count
        return cls(period, [period_name(first, period) for first in firsts], totals, places)

    def series(self, days: Iterable[date | None]) -> list[dict[str, Any]]:
        """A row for each period, given the day of each of a group's documents. An empty period's `share` is None."""
        counts = Counter(map(self.places.get, days))  # type: ignore[arg-type]
        return [
            {
                "period": name,
                "documents": counts[place],
                "total": total,
                "share": counts[place] / total if total else None,
            }
            for place, (name, total) in enumerate(zip(self.names, self.totals, strict=True))
        ]


def turning_day(documents: Mapping[date, int]) -> date | None:
    """The day from which about the latest quarter of the `documents` date. None if they are all of one day."""
    days = sorted(documents)
    running = list(accumulate(documents[day] for day in days))
    return days[max(1, bisect_left(running, int(_EARLIER_SHARE * running[-1]) + 1))] if len(days) > 1 else None


def distinct_subjects(
    rows: Iterable[dict[str, Any]], members: Mapping[str, Collection[int]]
) -> Iterator[dict[str, Any]]:
    """The `rows`, best first, without those that repeat a better one's subject. `members` has each id's documents.

    A row repeats another if it has much the same documents, or if the first term of either's name is in the other's.
    """
    kept: list[tuple[set[int], set[str], set[str]]] = []
    for row in rows:
        own, head, words = set(members[row["id"]]), _words(row["name"].split(", ")[0]), _words(row["name"])
        if not any(
            len(own & other) >= min(_ALIKE * sqrt(len(own) * len(other)), _INSIDE * len(own))
            or (own & other and (head <= other_words or other_head <= words))
            for other, other_head, other_words in kept
        ):
            kept.append((own, head, words))
            yield row


def _words(name: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"\w+", name.casefold())} or {name}
