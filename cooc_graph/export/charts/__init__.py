"""Comparisons, crosstabs and trends as SVG charts."""

import os
from pathlib import Path

from cooc_graph.errors import InputError
from cooc_graph.explore.comparing import Comparison
from cooc_graph.explore.crosstabs import Crosstab
from cooc_graph.explore.trends import Trend
from cooc_graph.export.charts.comparison import comparison_svg
from cooc_graph.export.charts.crosstab import crosstab_svg
from cooc_graph.export.charts.trend import trend_svg
from cooc_graph.files import atomic

__all__ = ["write_chart"]


def write_chart(
    found: Comparison | Crosstab | Trend, path: str | os.PathLike[str], *, shares: bool = False, within: str = ""
) -> None:
    """Draw what `compare`, `crosstab` or `trend` found. With `shares`, a crosstab's cells have those, and not counts.

    `within` names the part of the corpus that a crosstab or a trend was narrowed to, for the line under the title.
    """
    if Path(path).suffix.lower() != ".svg":
        raise InputError(f"Cannot write the chart to {path}. Give a name that ends in .svg.")
    if isinstance(found, Comparison):
        chart = comparison_svg(found)
    else:
        chart = crosstab_svg(found, shares, within) if isinstance(found, Crosstab) else trend_svg(found, within)
    with atomic(path) as partial:
        partial.write_bytes(chart.encode())
