"""The pyramid: a term and its neighbours in tiers of frequency, and where each goes in a drawing."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, takewhile
from math import sqrt

from rich.cells import cell_len

from cooc_graph.corpus.conditions import Where
from cooc_graph.explore.counting import counts, members
from cooc_graph.explore.library import ALL, Row, ask
from cooc_graph.explore.narrowing import among
from cooc_graph.explore.parts import Part, select
from cooc_graph.explore.terms import resolve_term
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.statements import statement

TIERS = [step * 10**power for power in range(11) for step in (1, 3)]
"""The fewest documents of each tier. A tier has about three times as many as the one below."""

_NARROWEST_TOP = 150.0
_SLOPE = 1.25  # How much wider the pyramid gets for each unit of depth.
_LINE, _PADDING, _GAP = 26.0, 9.0, 18.0
_SMALLEST_FONT, _LARGEST_FONT = 12.0, 18.0
_CELL_WIDTH = 0.62  # Of the font size. Generous, since the viewer chooses the font.


@dataclass(frozen=True)
class Tier:
    """The terms that are in `least` to `most` documents, the strongest first."""

    least: int
    terms: list[Row]

    @property
    def most(self) -> int:
        return TIERS[TIERS.index(self.least) + 1] - 1

    @property
    def name(self) -> str:
        return f"{self.least:,}–{self.most:,}"


@dataclass(frozen=True)
class Pyramid:
    """`neighbors` are the rows of the query `pyramid`."""

    term: str
    df: int
    neighbors: list[Row]

    @property
    def tiers(self) -> list[Tier]:
        """From the top down. The term itself is first in its tier, and has no `support`."""
        own = {"tier": TIERS[bisect_right(TIERS, max(self.df, 1)) - 1], "term": self.term, "df": self.df}
        rows = [own, *self.neighbors]
        levels = sorted({row["tier"] for row in rows}, reverse=True)
        return [Tier(least, [row for row in rows if row["tier"] == least]) for least in levels]


@dataclass(frozen=True)
class Label:
    """A term in a drawing. `x` and `y` are its middle, and `strength` runs from 0 to 1."""

    term: str
    df: int
    strength: float
    size: float
    width: float
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Band:
    """A tier in a drawing: a trapezium centred on x = 0, with y = 0 at the top of the pyramid."""

    name: str
    top: float
    bottom: float
    top_width: float
    bottom_width: float
    labels: list[Label]


@one_version
def pyramid(store: Store, term: str, limit: int = 40, where: Where | Part = None) -> Pyramid:
    """The pyramid of a term. With `where`, `df` is the part's, and `support` its documents that have both terms."""
    term, part = resolve_term(store, term), select(store, where)
    if part is None:
        df = store.read(statement("explore/term"), term=term)[0]["df"]
        return Pyramid(term, df, ask(store, "pyramid", term=term, limit=limit))
    using = among(part, members(store, "terms", [term])[term]).positions
    both = counts(store, "terms", using)
    rows = [row | {"support": both[row["term"]]} for row in ask(store, "pyramid", within=part, term=term, limit=ALL)]
    strongest = sorted((row for row in rows if row["support"]), key=lambda row: (-row["support"], row["term"]))
    return Pyramid(term, len(using), sorted(strongest[:limit], key=lambda row: -row["tier"]))


def layout(pyramid: Pyramid) -> list[Band]:
    """Set each tier's terms in centred lines that fill the pyramid from the top."""
    strongest = max((row["support"] for row in pyramid.neighbors), default=1)
    tiers = [(tier.name, [_label(row, strongest) for row in tier.terms]) for tier in pyramid.tiers]
    fitting = (label.width + _GAP - _SLOPE * _LINE * depth for depth, tier in enumerate(tiers) for label in tier[1])
    apex = max(_NARROWEST_TOP, *fitting)
    bands, top = [], 0.0
    for name, waiting in tiers:
        placed: list[Label] = []
        y = top + _PADDING
        while waiting:
            line = list(_line(waiting, apex + _SLOPE * y, y + _LINE / 2))
            placed, waiting, y = placed + line, waiting[len(line) :], y + _LINE
        bottom = y + _PADDING
        bands.append(Band(name, top, bottom, apex + _SLOPE * top, apex + _SLOPE * bottom, placed))
        top = bottom
    return bands


def _label(row: Row, strongest: float) -> Label:
    strength = sqrt(row.get("support", strongest) / strongest)
    size = _SMALLEST_FONT + strength * (_LARGEST_FONT - _SMALLEST_FONT)
    cells = cell_len(row["term"]) + sum(0.5 * (letter in "mw") - 0.3 * (letter in "fijlrt ") for letter in row["term"])
    return Label(row["term"], row["df"], strength, size, cells * size * _CELL_WIDTH + _GAP)


def _line(labels: list[Label], room: float, y: float) -> Iterator[Label]:
    """As many of `labels` as fit in `room`, and at least one, placed side by side."""
    ends = list(takewhile(lambda end: end <= room, accumulate(label.width for label in labels))) or [labels[0].width]
    for label, end in zip(labels, ends, strict=False):
        yield replace(label, x=end - label.width / 2 - ends[-1] / 2, y=y)
