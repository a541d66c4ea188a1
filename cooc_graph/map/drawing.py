"""The map as an SVG figure. It uses only plain shapes and text, which drawing programs and word processors all read."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from cooc_graph.map.colors import FAINT, GREY, INK, mixed, on_ramp
from cooc_graph.map.lettering import LINE_HEIGHT, cut, ems, extent
from cooc_graph.map.markup import element, picture, text, tooltip
from cooc_graph.map.scene import Scene
from cooc_graph.map.shading import Shading

_MARGIN, _LEGEND_HEIGHT, _RAMP_WIDTH = 12, 62, 220
_WHITE = "#ffffff"
_DOT_OPACITY = 0.56
_LABEL_SPACE = np.array([2.0, 2.5])  # Kept clear on each side of a topic's label.
_MOST_LABELS = 130
_NUDGES = (0, -0.55, 0.55)  # Where a label may be, in radii below the middle of its dot.


class Sizes(NamedTuple):
    """What the dots stand for: each one's `documents`, at `scale` times their root. `order` is that of their labels."""

    title: str
    documents: np.ndarray
    scale: float
    order: np.ndarray


class _Label(NamedTuple):
    form: str
    x: float
    y: float
    size: float
    color: str
    bold: bool


def map_svg(scene: Scene, sizes: Sizes, shading: Shading | None) -> str:
    """With no `shading`, the dots have their themes' colours."""
    colors = {region["id"]: GREY if shading else region["color"] for region in scene["regions"]}
    radii = sizes.scale * np.sqrt(sizes.documents)
    dots = [
        _dot(scene["dots"][n], int(sizes.documents[n]), radii[n], *_paint(scene, colors, shading, n))
        for n in np.argsort(-radii, kind="stable")
        if sizes.documents[n]
    ]
    labels = list(_placed(scene, _wishes(scene, colors, radii, sizes.order, shading is None)))
    parts = [
        element("g", _regions(scene, colors), id="regions", stroke_width=1.6),
        element("g", dots, id="topics", stroke=_WHITE, stroke_width=0.4),
        # The halos are copies, since some programs draw a text's stroke over its fill.
        element(
            "g",
            (_lettered(label, _WHITE) for label in labels if not label.bold),
            id="halos",
            text_anchor="middle",
            stroke=_WHITE,
            stroke_width=2.6,
            stroke_linejoin="round",
            opacity=0.7,
            aria_hidden="true",
        ),
        element("g", (_lettered(label, label.color) for label in labels), id="labels", text_anchor="middle"),
        element("g", _legend(scene, sizes, shading), id="legend", font_size=12, fill=FAINT),
    ]
    shifted = element("g", parts, transform=f"translate({_MARGIN} {_MARGIN})")
    return picture("Map of topics", scene["width"] + 2 * _MARGIN, scene["height"] + _LEGEND_HEIGHT + _MARGIN, [shifted])


def _regions(scene: Scene, colors: dict[str, str]) -> Iterator[str]:
    for region in scene["regions"]:
        color, top = colors[region["id"]], region["level"] == 1
        yield element(
            "path",
            tooltip(region["name"]),
            d=region["path"],
            fill=mixed(color, _WHITE, 0.9) if top else "none",
            stroke=None if top else _WHITE,
        )


def _paint(scene: Scene, colors: dict[str, str], shading: Shading | None, number: int) -> tuple[str, float]:
    if shading is None:
        return colors.get(scene["dots"][number]["theme"]) or scene["plain"], _DOT_OPACITY
    return (GREY, 0.25) if np.isnan(value := shading.values[number]) else on_ramp(shading.ramp, value)


def _dot(dot: dict[str, Any], documents: int, radius: float, color: str, opacity: float) -> str:
    words = f"{dot['name']}: {documents:,} document{'s' * (documents != 1)}"
    return element("circle", tooltip(words), cx=dot["x"], cy=dot["y"], r=radius, fill=color, fill_opacity=opacity)


def _wishes(
    scene: Scene, colors: dict[str, str], radii: np.ndarray, order: np.ndarray, tinted: bool
) -> Iterator[list[_Label]]:
    """For each top theme, and then each topic in `order`, the labels that would do for it, the best first."""
    for region in scene["regions"]:
        if region["level"] == 1:
            color = mixed(colors[region["id"]], INK, 0.5) if tinted else INK
            yield [_Label(form, region["x"], region["y"], region["size"], color, True) for form in region["forms"]]
    few = len(order) < _MOST_LABELS / 2
    for number in order:
        dot, radius = scene["dots"][number], float(radii[number])
        size, most_lines = (
            min((11 if few else 9.3) + radius / 9, 14),
            3 if few or radius > 24 else 2 if radius > 15 else 1,
        )
        forms = [form for form in dot["forms"] if form.count("\n") < most_lines] or dot["forms"][-1:]
        yield [_Label(form, dot["x"], dot["y"] + n * radius, size, INK, False) for n in _NUDGES for form in forms]


def _placed(scene: Scene, wishes: Iterable[list[_Label]]) -> Iterator[_Label]:
    """Of each wish, the first label that is on the page and clear of those before it."""
    frame = np.array([scene["width"], scene["height"]]) / 2
    middles, halves = np.zeros((0, 2)), np.zeros((0, 2))
    for labels in wishes:
        if len(middles) >= _MOST_LABELS and not labels[0].bold:
            return
        for label in labels:
            middle = np.array([label.x, label.y])
            half = extent(label.form, label.size, label.bold) / 2 + (1 if label.bold else _LABEL_SPACE)
            inside = (np.abs(middle - frame) + half <= frame + _MARGIN / 2).all()
            if inside and not (np.abs(middles - middle) < halves + half).all(axis=1).any():
                middles, halves = np.vstack([middles, middle]), np.vstack([halves, half])
                yield label
                break


def _lettered(label: _Label, color: str) -> str:
    lines = label.form.split("\n")
    top = label.y + label.size * (0.35 - LINE_HEIGHT * (len(lines) - 1) / 2)
    texts = "".join(text(line, label.x, top + n * LINE_HEIGHT * label.size) for n, line in enumerate(lines))
    return element("g", texts, font_size=label.size, font_weight="bold" if label.bold else None, fill=color)


def _legend(scene: Scene, sizes: Sizes, shading: Shading | None) -> Iterator[str]:
    y, right = scene["height"] + 34, scene["width"]
    title = cut(sizes.title, 19)
    yield text(title, 0, y + 4)
    x = 12 * ems(title) + 14
    for documents in _round_numbers(min(sizes.documents.max(initial=0), (20 / sizes.scale) ** 2)):
        radius, number = sizes.scale * documents**0.5, f"{documents:,}"
        yield element("circle", cx=x + radius, cy=y, r=radius, fill="none", stroke=FAINT, stroke_width=0.8)
        yield text(number, x + 2 * radius + 5, y + 4)
        x += 2 * radius + 12 * ems(number) + 19
    if shading is None:
        regions = "Regions are themes. " if scene["regions"] else ""
        yield text(f"{regions}Dots are topics, near those that share their documents.", right, y + 4, text_anchor="end")
        return
    left = right - _RAMP_WIDTH
    yield text(cut(shading.title, 40), right, y - 11, text_anchor="end")
    stops = []
    for offset in np.linspace(0, 1, len(shading.ramp)):
        color, opacity = on_ramp(shading.ramp, offset)
        stops.append(element("stop", offset=offset, stop_color=mixed(_WHITE, color, opacity)))
    # Figures on one page share their ids, so each ramp has its own.
    name = f"ramp-{on_ramp(shading.ramp, 0)[0][1:]}"
    yield element("linearGradient", stops, id=name)
    yield element("rect", x=left, y=y - 4, width=_RAMP_WIDTH, height=9, rx=2, fill=f"url(#{name})")
    for place, (tick, anchor) in enumerate(zip(shading.ticks, ("start", "middle", "end"), strict=True)):
        yield text(tick, left + place * _RAMP_WIDTH / 2, y + 19, text_anchor=anchor, font_size=11)


def _round_numbers(most: float) -> list[int]:
    """Up to three counts for the legend of sizes.

    >>> _round_numbers(740), _round_numbers(3), _round_numbers(0)
    ([20, 100, 500], [2], [])
    """
    steps = [step * 10**power for power in range(10) for step in (1, 2, 5) if step * 10**power <= most]
    return steps[::-2][:3][::-1]
