"""A laid-out map as plain data, which the SVG and the script both draw."""

from typing import Any

import numpy as np

from cooc_graph.map import shading
from cooc_graph.map.colors import GREY, PALETTE, TYPICAL, theme_colors
from cooc_graph.map.contents import Contents
from cooc_graph.map.layout import HEIGHT, NO_THEME, WIDTH, Layout, Region, ancestor
from cooc_graph.map.lettering import forms

Scene = dict[str, Any]


def scene_of(contents: Contents, layout: Layout, time: shading.Shading | None) -> Scene:
    tops = [region for region in layout.regions if region.heading and region.theme.id != NO_THEME]
    colors = dict(
        zip((top.theme.id for top in tops), theme_colors(np.array([top.middle for top in tops])), strict=True)
    )
    times = time.values if time else np.full(len(contents.topics), np.nan)
    claims = prominence(len(contents.topics))
    dots = [
        {
            "id": topic.id,
            "name": topic.name,
            "documents": documents,
            "theme": ancestor(topic.theme, 1) or None,
            "x": round(x, 1),
            "y": round(y, 1),
            "r": round(radius, 2),
            "forms": forms(topic.name),
            "prominence": round(claim, 3),
            "time": None if np.isnan(when) else round(when, 2),
        }
        for topic, documents, (x, y), radius, when, claim in zip(
            contents.topics,
            *(values.tolist() for values in (contents.documents, layout.places, layout.radii, times, claims)),
            strict=True,
        )
    ]
    return {
        "width": WIDTH,
        "height": HEIGHT,
        "scale": layout.scale,
        "plain": GREY if tops else PALETTE[0],
        "dots": dots,
        "regions": [_region(region, colors.get(ancestor(region.theme.id, 1), GREY)) for region in layout.regions],
        "time": time and {"title": time.title, "ramp": time.ramp, "ticks": time.ticks},
        "typical": {
            "ramp": TYPICAL,
            "ticks": shading.typicality_ticks(),
            "most": shading.MOST_RATIO,
            "even": shading.EVEN_DOCUMENTS,
            "ink": shading.GROUP_INK,
            "emphasis": shading.EMPHASIS,
        },
    }


def prominence(count: int) -> np.ndarray:
    """For topics by rank, what a document adds to the claim to a label. A vague topic is large but ranks low."""
    return (1 + np.arange(count) / max(count / 25, 1)) ** -0.55


def _region(region: Region, color: str) -> dict[str, Any]:
    corners = region.outline.round(1)
    # Rounding leaves many corners a hair apart.
    corners = corners[np.diff(np.cumsum(np.hypot(*(corners - np.roll(corners, 1, axis=0)).T)) // 1.5, prepend=-1) > 0]
    return region.theme._asdict() | {
        "level": 1 if region.heading else 2,
        "color": color,
        "path": "M" + " ".join(f"{x:g},{y:g}" for x, y in corners.tolist()) + "Z",
        "box": [*corners.min(axis=0).tolist(), *corners.max(axis=0).tolist()],
        "x": round(float(region.middle[0]), 1),
        "y": round(float(region.middle[1]), 1),
        "forms": region.heading.forms if region.heading else forms(region.theme.name, most_lines=2),
        "size": region.heading and region.heading.size,
    }
