"""The colours of themes, and the ramps for time and for what is typical. All suit both light and dark paper."""

from collections.abc import Sequence

import numpy as np

INK, FAINT, RULE, GREY = "#1c2530", "#5c6672", "#d9dde2", "#8d96a0"
PALETTE = (
    *("#3f7fc4", "#e8873a", "#45a165", "#d4525b", "#8f6bc8", "#27a6b0"),
    *("#cfa51f", "#d96cae", "#8aa832", "#a9744f", "#6672dc", "#5e93a3"),
)
Ramp = tuple[tuple[int, int, int, float], ...]
"""Evenly spaced stops, each of red, green, blue and opacity."""
TIME: Ramp = (
    (104, 72, 178, 0.85),
    (62, 125, 196, 0.85),
    (38, 168, 160, 0.85),
    (135, 194, 76, 0.85),
    (244, 196, 42, 0.9),
)
TYPICAL: Ramp = (
    (44, 112, 190, 0.9),
    (104, 156, 208, 0.65),
    (150, 155, 162, 0.35),
    (236, 140, 92, 0.7),
    (214, 64, 42, 0.9),
)


def theme_colors(middles: np.ndarray) -> list[str]:
    """A colour for each region, given their middles. Past the palette's end, each takes the one furthest off."""
    chosen = list(range(min(len(middles), len(PALETTE))))
    for middle in middles[len(chosen) :]:
        nearest = np.full(len(PALETTE), np.inf)
        np.minimum.at(nearest, chosen, np.hypot(*(middles[: len(chosen)] - middle).T))
        chosen.append(int(nearest.argmax()))
    return [PALETTE[number] for number in chosen]


def on_ramp(ramp: Ramp, value: float) -> tuple[str, float]:
    """The colour and opacity at `value`, from 0 to 1.

    >>> on_ramp(((0, 0, 0, 0.0), (200, 100, 0, 1.0)), 0.5)
    ('#643200', 0.5)
    """
    stops = np.linspace(0, 1, len(ramp))
    *channels, opacity = (float(np.interp(value, stops, channel)) for channel in zip(*ramp, strict=True))
    return _hex(channels), round(opacity, 2)


def mixed(color: str, other: str, part: float) -> str:
    """`color` with a `part` of `other` in it."""
    ours, theirs = (np.array(list(bytes.fromhex(name[1:]))) for name in (color, other))
    return _hex(ours + part * (theirs - ours))


def _hex(channels: Sequence[float]) -> str:
    return "#" + bytes(round(channel) for channel in channels).hex()
