"""A crosstab as a chart: a table whose cells are darker the larger the share."""

from collections.abc import Iterator
from math import sqrt

from cooc_graph.explore.crosstabs import Crosstab
from cooc_graph.export.charts.frame import MOST_ROWS, chart, fitted, left_out, only, widest
from cooc_graph.map.colors import FAINT, INK, mixed
from cooc_graph.map.markup import element, text, tooltip

_MOST_COLUMNS, _MOST_WITH_NUMBERS = 120, 24
_ROW, _WIDEST_CELL, _NARROW_CELLS_WIDTH, _NARROWEST_CELL = 24, 96, 900, 18
_DARKEST = "#17508c"


def crosstab_svg(found: Crosstab, shares: bool, within: str) -> str:
    groups, totals = found.groups[:MOST_ROWS], found.totals[:_MOST_COLUMNS]
    names, values = [fitted(group["name"]) for group in groups], [fitted(v, 14) for v in found.values[:_MOST_COLUMNS]]
    left, numbered = widest([*names, "All documents"]) + 14, len(values) <= _MOST_WITH_NUMBERS
    cell = max(widest(["100.0%", f"{max(totals):,}"]) + 8, 48) if numbered else _NARROW_CELLS_WIDTH / len(values)
    cell = max(cell, _NARROWEST_CELL)
    upright = numbered and widest(values) + 10 <= _WIDEST_CELL
    cell = max(cell, widest(values) + 10) if upright else cell
    slant = 0 if upright else widest(values) * sqrt(0.5)
    top = 20 + slant
    body = list(_headers(values, left, top - 7, cell, upright))
    highest = max((share or 0 for group in groups for share in found.shares(group)[:_MOST_COLUMNS]), default=0) or 1
    for row, (group, name) in enumerate(zip(groups, names, strict=True)):
        y = top + row * _ROW
        body.append(text(name, 0, y + 16))
        for column, (value, count, share) in enumerate(zip(values, group["counts"], found.shares(group), strict=False)):
            if share is None:
                continue
            x, depth = left + column * cell, (share / highest) ** 0.75
            words, fill = f"{group['name']}, {value}: {count:,} ({share:.1%})", mixed("#f6f8fb", _DARKEST, depth)
            body.append(element("rect", tooltip(words), x=x, y=y, width=cell - 1, height=_ROW - 1, fill=fill))
            if numbered:
                number, ink = f"{share:.1%}" if shares else f"{count:,}", "white" if depth > 0.7 else INK
                body.append(text(number, x + cell / 2, y + 16, text_anchor="middle", fill=ink))
    bottom = top + len(groups) * _ROW
    if numbered:
        bottom += _ROW
        body.append(text("All documents", 0, bottom - 8, fill=FAINT))
        for column, total in enumerate(totals):
            body.append(text(f"{total:,}", left + (column + 0.5) * cell, bottom - 8, text_anchor="middle", fill=FAINT))
    notes = [
        f"A cell is darker the larger its share of the column's documents, up to {highest:.1%}." * bool(groups),
        left_out(len(found.groups), len(groups), "rows"),
        left_out(len(found.values), len(values), "values"),
    ]
    what = "Share of each column's documents" if shares or not numbered else "Documents"
    width = max(left + cell * len(values) + slant, 480)
    return chart(f"{found.of.capitalize()} by {found.field}", what + only(within), width, bottom, body, notes)


def _headers(values: list[str], left: float, y: float, cell: float, upright: bool) -> Iterator[str]:
    for column, value in enumerate(values):
        x = left + (column + 0.5) * cell
        style = {"text_anchor": "middle"} if upright else {"transform": f"rotate(-45 {x:.1f} {y:.1f})"}
        yield text(value, x, y, **style)
