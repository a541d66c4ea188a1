"""A trend as a chart: a few series on one scale, or a small panel for each of many."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from operator import itemgetter

from cooc_graph.corpus.periods import period_name, start_of
from cooc_graph.explore.library import Row
from cooc_graph.explore.trends import Trend
from cooc_graph.export.charts.frame import FONT, MOST_ROWS, chart, fitted, left_out, line, only, share_ticks, widest
from cooc_graph.map.colors import FAINT, PALETTE
from cooc_graph.map.markup import element, text, tooltip

Series = Sequence[Row]

_WIDTH, _HEIGHT, _AXIS = 840, 320, 44
_MOST_TOGETHER = 6
_PANELS_IN_A_ROW, _PANEL_HEIGHT = 4, 122
_MOST_MARKED = 40  # Periods. With more, a line has no dots.


def trend_svg(found: Trend, within: str) -> str:
    series: dict[str, Series] = {id: list(rows) for id, rows in groupby(found.series, itemgetter("id"))}
    title, subtitle = f"Trends by {found.period}", f"Share of each {found.period}'s documents{only(within)}"
    notes = [f"Documents with no date are left out: {found.undated:,}." * bool(found.undated)]
    if any(row["share"] is None for row in found.series):
        notes.append(f"A gap is a {found.period} with no documents.")
    if not found.since and len(series) <= _MOST_TOGETHER:
        body, height = _together(list(series.values()))
        return chart(title, subtitle, _WIDTH, height, body, notes)
    sections, turning = {"": list(series.values())[:MOST_ROWS]}, None
    if found.since:
        title, turning = (
            f"Rising and falling {found.of}",
            period_name(start_of(found.since, found.period), found.period),
        )
        sections = {
            f"{direction.capitalize()} since {found.since}": [series[row["id"]] for row in rows][: MOST_ROWS // 2]
            for direction, rows in groupby(found.changes, itemgetter("direction"))
        }
    notes += [
        "Each panel has its own scale."
        if series
        else f"None rises or falls since {found.since} by more than chance would.",
        left_out(len(series), sum(map(len, sections.values())), found.of),
    ]
    body, height = _panels(sections, turning)
    return chart(title, subtitle, _WIDTH, height, body, notes)


def _together(series: list[Series]) -> tuple[list[str], float]:
    """One plot under a legend, and their height."""
    body, x, y = [], 0.0, 0.0
    for rows, color in zip(series, PALETTE, strict=False):
        name = fitted(rows[0]["name"])
        if x + (width := widest([name]) + 44) > _WIDTH:
            x, y = 0, y + 20
        body += [line(x, y + 6, x + 18, y + 6, color, stroke_width=2.5), text(name, x + 24, y + 10)]
        x += width
    plot = _Plot(series, _WIDTH - _AXIS - 30, _HEIGHT, 5)
    curves = (mark for rows, color in zip(series, PALETTE, strict=False) for mark in plot.curve(rows, color))
    return [*body, element("g", [*plot.axes(), *curves], transform=f"translate({_AXIS} {y + 32})")], y + _HEIGHT + 52


def _panels(sections: dict[str, list[Series]], turning: str | None) -> tuple[list[str], float]:
    """A panel for each series, with a dashed line at the period `turning`, and the height of them all."""
    body, top, width = [], 0, _WIDTH / _PANELS_IN_A_ROW
    for heading, series in sections.items():
        if heading:
            body.append(text(heading, 0, top + 12, font_size=13, font_weight="bold"))
            top += 24
        for number, rows in enumerate(series):
            plot = _Plot([rows], width - _AXIS - 26, _PANEL_HEIGHT - 58, 2)
            marks = [tooltip(rows[0]["name"]), text(fitted(rows[0]["name"], (width - 10) / FONT), -_AXIS, -13)]
            marks += [*plot.axes(), *plot.curve(rows, PALETTE[1 if heading.startswith("Rising") else 0])]
            if turning in plot.periods:
                x = plot.x(plot.periods.index(turning))
                marks.append(line(x, 0, x, plot.height, FAINT, stroke_dasharray="2 3"))
            down, across = divmod(number, _PANELS_IN_A_ROW)
            body.append(
                element("g", marks, transform=f"translate({across * width + _AXIS} {top + down * _PANEL_HEIGHT + 24})")
            )
        top += ceil(len(series) / _PANELS_IN_A_ROW) * _PANEL_HEIGHT
    return body, top


class _Plot:
    """Periods across, and shares upwards in at most `steps`."""

    def __init__(self, series: Sequence[Series], width: float, height: float, steps: int) -> None:
        self.width, self.height, self.periods = width, height, [row["period"] for row in series[0]]
        self.ticks = share_ticks(max(row["share"] or 0 for rows in series for row in rows), steps)

    def x(self, place: int) -> float:
        return self.width * (place + 0.5) / len(self.periods)

    def y(self, share: float) -> float:
        return self.height * (1 - share / max(self.ticks))

    def axes(self) -> Iterator[str]:
        style = {"fill": FAINT, "font_size": 10.5}
        for share, label in self.ticks.items():
            yield line(0, self.y(share), self.width, self.y(share))
            yield text(label, -5, self.y(share) + 3.5, text_anchor="end", **style)
        # As many periods are named as fit, at even steps. With room for only two, those are the first and the last.
        count, room = len(self.periods), int(self.width // (widest(self.periods) + 14))
        for place in sorted({0, count - 1}) if room < min(count, 4) else range(0, count, ceil(count / room)):
            yield line(self.x(place), self.height, self.x(place), self.height + 3, FAINT)
            yield text(self.periods[place], self.x(place), self.height + 18, text_anchor="middle", **style)

    def curve(self, rows: Series, color: str) -> Iterator[str]:
        """A line that breaks at each period with no documents. A period between two such gaps is a dot."""
        large = self.height == _HEIGHT
        for is_gap, places in groupby(range(len(rows)), lambda place: rows[place]["share"] is None):
            run = [] if is_gap else [(self.x(place), self.y(rows[place]["share"]), rows[place]) for place in places]
            if len(run) > 1:
                points = " ".join(f"{x:.1f},{y:.1f}" for x, y, _ in run)
                yield element(
                    "polyline", points=points, fill="none", stroke=color, stroke_width=1.8, stroke_linejoin="round"
                )
            for x, y, row in run if len(run) == 1 or (large and len(rows) <= _MOST_MARKED) else ():
                words = f"{row['period']}: {row['documents']:,} of {row['total']:,}"
                yield element("circle", tooltip(words), cx=x, cy=y, r=2.8 if large else 1.5, fill=color)
