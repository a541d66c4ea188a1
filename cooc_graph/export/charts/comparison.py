"""A comparison as a chart: each row's share in the two groups, and their ratio with its interval."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from math import ceil, floor, log2
from operator import itemgetter

from cooc_graph.explore.comparing import Comparison
from cooc_graph.explore.differences import SIGNIFICANCE
from cooc_graph.explore.library import Row
from cooc_graph.export.charts.frame import MOST_ROWS, chart, fitted, left_out, line, share_ticks, widest
from cooc_graph.map.colors import FAINT, GREY, INK, PALETTE, RULE
from cooc_graph.map.markup import element, text, tooltip

_ROW, _BAR, _HEADER = 22, 7, 40
_BARS_WIDTH, _RATIOS_WIDTH, _GAP = 260, 240, 40
_COLORS = PALETTE[0], GREY


def comparison_svg(found: Comparison) -> str:
    sections = {
        direction: list(islice(rows, MOST_ROWS // 2))
        for direction, rows in groupby(found.rows, itemgetter("direction"))
    }
    rows = [row for section in sections.values() for row in section]
    title = f"{found.of.capitalize()} in {found.name}, against {found.against}"
    sizes = f"A: {found.name}, {found.total:,} documents. B: {found.against}, {found.against_total:,} documents."
    if not rows:
        return chart(
            title, sizes, 640, 0, [], [f"None of {found.tested:,} {found.of} differs by more than chance would."]
        )
    left = max(widest(fitted(row["name"]) for row in rows), 120) + 14
    body, y = [], _HEADER
    bars, ratios = _Bars(rows, left), _Ratios(rows, left + _BARS_WIDTH + _GAP)
    for direction, section in sections.items():
        body.append(text(f"{direction.capitalize()} common in A", 0, y + 17, font_weight="bold"))
        for row in section:
            y += _ROW
            counts = f"{row['name']}: {row['documents']:,} in A, {row['against_documents']:,} in B"
            marks = [*bars.marks(row, y + _ROW / 2), *ratios.marks(row, y + _ROW / 2)]
            body.append(element("g", [tooltip(counts), text(fitted(row["name"]), 0, y + 15), *marks]))
        y += _ROW + 6
    notes = [
        f"An open dot may be chance (q over {SIGNIFICANCE})." * any(row["q"] > SIGNIFICANCE for row in rows),
        f"Of {found.tested:,} {found.of}, {found.significant:,} differ by more than chance would.",
        left_out(len(found.rows), len(rows), "rows"),
    ]
    return chart(title, sizes, ratios.left + _RATIOS_WIDTH + 16, y, [*bars.axis(y), *ratios.axis(y), *body], notes)


def _grid_line(x: float, label: str, bottom: float, stroke: str = RULE) -> Iterator[str]:
    yield line(x, _HEADER, x, bottom, stroke)
    yield text(label, x, _HEADER - 6, text_anchor="middle", fill=FAINT, font_size=11)


class _Bars:
    def __init__(self, rows: Sequence[Row], left: float) -> None:
        self.left, self.ticks = left, share_ticks(max(max(row["share"], row["against_share"]) for row in rows))
        self.scale = _BARS_WIDTH / max(self.ticks)

    def axis(self, bottom: float) -> Iterator[str]:
        yield text("Share of documents in", self.left, 12)
        for x, name, color in zip((self.left + 134, self.left + 170), "AB", _COLORS, strict=True):
            yield element("rect", x=x, y=4, width=14, height=_BAR, fill=color)
            yield text(name, x + 18, 12)
        for share, label in self.ticks.items():
            yield from _grid_line(self.left + share * self.scale, label, bottom)

    def marks(self, row: Row, y: float) -> Iterator[str]:
        for top, share, color in zip((y - _BAR, y), (row["share"], row["against_share"]), _COLORS, strict=True):
            yield element("rect", x=self.left, y=top, width=share * self.scale, height=_BAR, fill=color)


class _Ratios:
    """On a scale of doublings, which holds 1 and every ratio. An interval that runs off it ends in an arrow."""

    def __init__(self, rows: Sequence[Row], left: float) -> None:
        self.left = left
        self.least = min(-1, *(floor(log2(max(row["low"], row["ratio"] / 2))) for row in rows))
        self.most = max(1, *(ceil(log2(min(row["high"], row["ratio"] * 2))) for row in rows))

    def x(self, ratio: float) -> float:
        return self.left + _RATIOS_WIDTH * (log2(ratio) - self.least) / (self.most - self.least)

    def axis(self, bottom: float) -> Iterator[str]:
        yield text("A over B, with its 95% interval", self.left, 12)
        for power in range(self.least, self.most + 1):
            if power % ceil((self.most - self.least) / 6) == 0:
                label = f"1/{2**-power}" if power < 0 else str(2**power)
                yield from _grid_line(self.x(2**power), label, bottom, RULE if power else FAINT)

    def marks(self, row: Row, y: float) -> Iterator[str]:
        start, end = max(self.x(row["low"]), self.left), min(self.x(row["high"]), self.left + _RATIOS_WIDTH)
        yield line(start, y, end, y, INK)
        for x, back, bound in (start, 5, row["low"]), (end, -5, row["high"]):
            if x != self.x(bound):
                yield element("path", d=f"M{x:.1f} {y}l{back} -3v6z")
        fill = INK if row["q"] <= SIGNIFICANCE else "white"
        yield element("circle", cx=self.x(row["ratio"]), cy=y, r=3.2, fill=fill, stroke=INK)
