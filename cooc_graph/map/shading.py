"""What the dots' colours can show other than the theme: a topic's time, and how typical it is of a group."""

from typing import NamedTuple

import numpy as np

from cooc_graph.errors import InputError
from cooc_graph.map.colors import TIME, TYPICAL, Ramp
from cooc_graph.map.contents import Contents

MOST_RATIO = 4
"""How many times as common, or as rare, a topic is in a group when its colour is at an end of the ramp."""
EVEN_DOCUMENTS = 2
"""Added to the counts on both sides of the ratio, so that a few documents cannot give a strong colour."""
GROUP_INK = 0.4
"""A small group's dots are enlarged until they cover this much of what the whole corpus's do."""
EMPHASIS = 5
"""The power of a topic's place on the ramp by which its claim to a label grows, so that the typical are named first."""


class Group(NamedTuple):
    """Some of the documents: `members` is True for each of them, and they are a `share` of all that are not blank."""

    name: str
    members: np.ndarray
    share: float

    @classmethod
    def of(cls, name: str, chosen: np.ndarray, written: np.ndarray) -> "Group":
        if not (members := chosen & written).any():
            raise InputError(f"The documents with {name} are all blank, so there is nothing to draw.")
        return cls(name, members, float(members.sum() / written.sum()))


class Shading(NamedTuple):
    """`values` has each topic's place on the `ramp`, from 0 to 1, or NaN. `ticks` mark its ends and middle."""

    title: str
    ramp: Ramp
    ticks: list[str]
    values: np.ndarray


def mean_days(contents: Contents, among: np.ndarray | bool = True) -> np.ndarray:
    """For each topic, the mean date of its documents, in days since 1970; NaN if none has a date."""
    dated = ~np.isnat(contents.dates) & among
    with np.errstate(invalid="ignore"):
        return contents.tagged @ np.where(dated, contents.dates.astype(float), 0) / (contents.tagged @ dated)


def by_time(contents: Contents, group: Group | None) -> Shading | None:
    """None unless the topics differ in time. The few earliest and latest are off the ramp, to part the rest."""
    days = mean_days(contents, group.members if group else True)
    if np.isnan(days).all() or np.nanmax(days) - np.nanmin(days) < 1e-3:
        return None
    first, last = np.nanpercentile(days, [3, 97])
    if last - first < 1e-3:
        first, last = np.nanmin(days), np.nanmax(days)
    unit = "Y" if last - first > 6 * 365 else "M" if last - first > 180 else "D"
    ticks = np.linspace(first, last, 3).round().astype("datetime64[D]").astype(f"datetime64[{unit}]")
    return Shading("Mean date of a topic's documents", TIME, list(map(str, ticks)), (days - first) / (last - first))


def by_typicality(contents: Contents, group: Group) -> Shading:
    """A topic's share of the group's documents over its share of the others'. `showGroup` in map.js does the same."""
    inside, documents = contents.tagged @ group.members, contents.documents
    ours = (inside + EVEN_DOCUMENTS) / (documents * group.share + EVEN_DOCUMENTS)
    theirs = (documents - inside + EVEN_DOCUMENTS) / (documents * (1 - group.share) + EVEN_DOCUMENTS)
    values = 0.5 + np.log(ours / theirs) / np.log(MOST_RATIO) / 2
    return Shading(f"How common in {group.name}, against the rest", TYPICAL, typicality_ticks(), values)


def typicality_ticks() -> list[str]:
    return [f"1/{MOST_RATIO}", "the same", f"{MOST_RATIO} times"]
