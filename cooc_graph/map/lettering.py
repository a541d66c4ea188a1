"""The width of text, and names cut and wrapped to fit."""

import unicodedata
from functools import cache
from typing import NamedTuple

import numpy as np
from rich.cells import cell_len

LINE_HEIGHT = 1.15
BOLD = 1.15  # How much wider bold text is.
# In ems. The viewer chooses the font, so these allow for a wide one, such as DejaVu Sans or Verdana.
_WIDTHS = {
    **dict.fromkeys("ijlI' ,.", 0.3),
    **dict.fromkeys(":;!ftr-()", 0.4),
    **dict.fromkeys("mwMW@%…—<=>жмшщыю", 0.95),
}
_MOST_TERMS, _MOST_LINES = 3, 3
_LABEL_WIDTH = 9.5


class Heading(NamedTuple):
    """A theme's name as it is set on the map: its `forms`, of which the first is meant to fit, and its font's size."""

    forms: list[str]
    size: float

    @property
    def half_size(self) -> np.ndarray:
        return extent(self.forms[0], self.size, bold=True) / 2 + 2


def extent(form: str, size: float, bold: bool = False) -> np.ndarray:
    """The width and height of the lines of `form`."""
    lines = form.split("\n")
    return np.array([max(map(ems, lines)) * (BOLD if bold else 1), LINE_HEIGHT * len(lines)]) * size


def ems(text: str) -> float:
    """About how wide `text` is, as a multiple of its font's size.

    >>> ems("高考"), ems("ill") < ems("ham") < ems("HAM")
    (2.0, True)
    """
    return sum(map(_ems, text))


@cache
def _ems(letter: str) -> float:
    if (cells := cell_len(letter)) != 1:
        return cells / 2 * (1.3 if unicodedata.category(letter) == "So" else 1)  # An emoji is wider than an ideograph.
    return _WIDTHS.get(letter) or (0.75 if letter.isupper() else 0.62 if letter.isascii() else 0.66)


def cut(text: str, most: float) -> str:
    """`text`, with an ellipsis for its end if it is wider than `most` ems."""
    if ems(text) <= most:
        return text
    fitting = np.searchsorted(np.cumsum([_ems(letter) for letter in text]), most - _ems("…"), side="right")
    return text[:fitting].rstrip(" ,") + "…"


def wrapped(text: str, most: float) -> list[str]:
    """`text` in lines of about `most` ems. They break after a comma if they can, then at a space, then anywhere.

    >>> wrapped("health care, insurance, aid", 7.5), wrapped("高考志愿填报指南", 5)
    (['health care,', 'insurance, aid'], ['高考志愿填', '报指南'])
    """
    lines: list[str] = []
    for term in " ".join(text.split()).replace(", ", ",\n").split("\n"):
        for word in [term] if ems(term) <= 1.2 * most else term.split():
            for place, piece in enumerate([word] if ems(word) <= 1.5 * most else word):
                space = "" if place else " "
                if lines and ems(lines[-1] + space + piece) <= most:
                    lines[-1] += space + piece
                else:
                    lines.append(piece)
    return lines or [""]


def forms(name: str, most: float = _LABEL_WIDTH, most_lines: int = _MOST_LINES) -> list[str]:
    """The ways to set `name` in lines of `most` ems, the fullest first. Each drops a term from the one before.

    >>> forms("expenditures, receipts, revenue, deficit")
    ['expenditures,\\nreceipts, revenue', 'expenditures,\\nreceipts', 'expenditures']
    """
    terms = name.split(", ")
    # Mined names are in lower case, and their first terms say enough. One with a capital is the user's own wording.
    counts = range(min(len(terms), _MOST_TERMS), 0, -1) if name == name.lower() else [len(terms)]
    options = [wrapped(", ".join(terms[:count]), most) for count in counts]
    fitting = [lines for lines in options[:-1] if len(lines) <= most_lines]
    last = options[-1]
    if len(last) > _MOST_LINES:
        last = [*last[: _MOST_LINES - 1], cut(" ".join(last[_MOST_LINES - 1 :]), most)]
    return ["\n".join(lines) for lines in (*fitting, last)]


def heading(name: str, width: float, area: float) -> Heading:
    """As much of `name` as suits a region of this `width` and `area`, and larger in a larger one."""
    breadth = np.sqrt(area)
    size = float(np.clip(8 + breadth / 24, 11, 19))
    most = np.clip(0.9 * width / size / BOLD, 6.5, 13)
    fitting = forms(name, most, 2 if breadth < 150 else _MOST_LINES)
    # On a small screen the letters are larger beside the map, and need shorter lines.
    narrow = [*forms(name, 0.6 * most, 2), cut(" ".join(name.split(", ")[0].split()), 5)]
    shorter = sorted({*fitting[1:], *narrow} - {fitting[0]}, key=lambda form: (-len(form), form.count("\n"), form))
    return Heading([fitting[0], *shorter], round(size, 1))
