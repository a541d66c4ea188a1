"""What all the charts share: a title, notes, names that fit, and scales."""

from collections.abc import Iterable, Sequence
from math import ceil, floor, log10

from cooc_graph.map.colors import FAINT, RULE
from cooc_graph.map.lettering import BOLD, cut, ems, wrapped
from cooc_graph.map.markup import element, picture, text

FONT = 12
MOST_ROWS = 80
_MARGIN, _LINE, _TITLE_FONT = 20, 17, 17
_LONGEST_NAME = 24  # In ems.


def chart(title: str, subtitle: str, width: float, height: float, body: Iterable[str], notes: Sequence[str]) -> str:
    """`body` is drawn from the origin, in `width` by `height`. Notes that are empty are left out."""
    above, below = (
        wrapped(words, width / FONT) if words else [] for words in (subtitle, " ".join(filter(None, notes)))
    )
    top = _TITLE_FONT + _LINE * len(above) + 18
    bottom = top + height + 8
    heading = cut(" ".join(title.split()), width / _TITLE_FONT / BOLD)
    parts = [
        text(heading, 0, _TITLE_FONT - 3, font_size=_TITLE_FONT, font_weight="bold"),
        *(text(words, 0, _TITLE_FONT + _LINE * n, fill=FAINT) for n, words in enumerate(above, 1)),
        element("g", body, transform=f"translate(0 {top})"),
        *(text(words, 0, bottom + _LINE * n, fill=FAINT) for n, words in enumerate(below, 1)),
    ]
    whole = element("g", parts, transform=f"translate({_MARGIN} {_MARGIN})", font_size=FONT)
    return picture(title, width + 2 * _MARGIN, bottom + _LINE * len(below) + 2 * _MARGIN, [whole])


def fitted(name: str, most: float = _LONGEST_NAME) -> str:
    """`name` on one line of `most` ems. A list of terms is cut between two of them, if that leaves most of the line.

    >>> fitted("tariff, duties, internationalisation", 9), fitted("a, internationalisation", 5)
    ('tariff, duties, …', 'a, inter…')
    """
    name = " ".join(name.split())
    short = cut(name, most)
    terms = short.rpartition(", ")[0]
    return f"{terms}, …" if short != name and len(terms) > 0.6 * len(short) else short


def widest(names: Iterable[str]) -> float:
    return FONT * max(map(ems, names), default=0)


def line(x1: float, y1: float, x2: float, y2: float, stroke: str = RULE, **attributes: object) -> str:
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=stroke, **attributes)


def left_out(count: int, shown: int, what: str) -> str:
    return f"Only {shown:,} of the {count:,} {what} are drawn." if shown < count else ""


def only(within: str) -> str:
    return f", among those with {within}" if within else ""


def share_ticks(highest: float, most: int = 5) -> dict[float, str]:
    """Round shares from 0 to `highest` or just above, at most `most` steps apart, each with its label.

    >>> list(share_ticks(0.13).values()), list(share_ticks(0.004, 2).values())
    (['0%', '5%', '10%', '15%'], ['0%', '0.2%', '0.4%'])
    """
    percent = round(100 * highest, 9) or 1
    power = 10 ** floor(log10(percent / most))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple * most >= percent)
    return {n * step / 100: f"{n * step:g}%" for n in range(ceil(round(percent / step, 9)) + 1)}
