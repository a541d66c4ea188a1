"""The width of text, and names cut and wrapped to fit."""

import unicodedata
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

from cooc_graph.map.polygons import area

LINE_HEIGHT = 1.15
BOLD = 1.1  # How much wider bold text is.
# In ems, and a little over Arial's, since the viewer chooses the font.
_WIDTHS = {**dict.fromkeys("ijl'|", 0.26), **dict.fromkeys(" ,.:;!ftIr-()", 0.33), **dict.fromkeys("mwMW@%…—", 0.92)}
_MOST_TERMS, _MOST_LINES = 3, 3
_LABEL_WIDTH = 9


class Heading(NamedTuple):
    """A theme's name as it is set on the map, with its font's size in the map's units."""

    lines: list[str]
    size: float

    @property
    def half_size(self) -> np.ndarray:
        return np.array([BOLD * max(map(ems, self.lines)), LINE_HEIGHT * len(self.lines)]) * self.size / 2


def ems(text: str) -> float:
    """About how wide `text` is, as a multiple of its font's size.

    >>> ems("高考"), ems("ill") < ems("ham") < ems("HAM")
    (2.0, True)
    """
    return sum(map(_ems, text))


def _ems(letter: str) -> float:
    if (cells := cell_len(letter)) != 1:
        return cells / 2 * (1.3 if unicodedata.category(letter) == "So" else 1)  # An emoji is wider than an ideograph.
    return _WIDTHS.get(letter) or (0.74 if letter.isupper() else 0.57 if letter.isascii() else 0.64)


def cut(text: str, most: float) -> str:
    """`text`, with an ellipsis for its end if it is wider than `most` ems."""
    if ems(text) <= most:
        return text
    fitting = np.searchsorted(np.cumsum([_ems(letter) for letter in text]), most - _ems("…"), side="right")
    return text[:fitting].rstrip(" ,") + "…"


def wrapped(text: str, most: float) -> list[str]:
    """`text` in lines of `most` ems. They break after a comma if they can, then at a space, then anywhere.

    >>> wrapped("health care, insurance, aid", 7)
    ['health care,', 'insurance, aid']
    """
    lines: list[str] = []
    for term in " ".join(text.split()).replace(", ", ",\n").split("\n"):
        for word in [term] if ems(term) <= most else term.split():
            for place, piece in enumerate([word] if ems(word) <= 1.4 * most else word):
                space = "" if place else " "
                if lines and ems(lines[-1] + space + piece) <= most:
                    lines[-1] += space + piece
                else:
                    lines.append(piece)
    return lines or [""]


def heading(name: str, outline: np.ndarray) -> Heading:
    """The first terms of `name`, as many as suit a region with this `outline`, and larger in a larger one."""
    breadth = np.sqrt(area(outline))
    size = float(np.clip(7.5 + breadth / 22, 11, 20))
    most = np.clip(0.72 * np.ptp(outline[:, 0]) / size / BOLD, 5, 11)
    terms = name.split(", ")[:_MOST_TERMS]
    allowed = 2 if breadth < 170 else _MOST_LINES
    while len(lines := wrapped(", ".join(terms), most)) > allowed and len(terms) > 1:
        terms.pop()
    return Heading(first_lines(lines, _MOST_LINES), round(size, 1))


def label_lines(name: str) -> list[str]:
    """A topic's or a subtheme's name in short lines, of which the first can stand alone."""
    return first_lines(wrapped(", ".join(name.split(", ")[:_MOST_TERMS]), _LABEL_WIDTH), _MOST_LINES)


def first_lines(lines: list[str], count: int) -> list[str]:
    """The first `count` of `lines`, which end in an ellipsis if they stop in the middle of a term.

    >>> first_lines(["tariff,", "duties"], 1), first_lines(["What customers", "dislike"], 1)
    (['tariff'], ['What customers…'])
    """
    *whole, last = lines[:count]
    return [*whole, last if count >= len(lines) else last[:-1] if last.endswith(",") else f"{last}…"]
