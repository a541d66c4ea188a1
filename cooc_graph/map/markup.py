"""The pieces that every SVG picture here is made of. Text is always escaped."""

import re
from collections.abc import Iterable
from html import escape

from cooc_graph.map.colors import INK

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"


def element(name: str, content: str | Iterable[str] = "", /, **attributes: object) -> str:
    """`content` is markup. An attribute that is None is left out, and a `_` in a name is written as `-`.

    >>> element("circle", r=1.234, fill_opacity=1, stroke=None)
    '<circle r="1.23" fill-opacity="1"/>'
    """
    pairs = "".join(f' {key.replace("_", "-")}="{_value(v)}"' for key, v in attributes.items() if v is not None)
    inner = content if isinstance(content, str) else "\n".join(["", *content, ""])
    return f"<{name}{pairs}>{inner}</{name}>" if inner else f"<{name}{pairs}/>"


def text(words: str, x: float, y: float, **attributes: object) -> str:
    return element("text", escaped(words), x=x, y=y, **attributes)


def tooltip(words: str) -> str:
    return element("title", escaped(words))


def xml_text(text: str) -> str:
    """`text` with the characters that XML cannot hold written out as escapes."""
    return _NOT_IN_XML.sub(lambda control: ascii(control[0])[1:-1], text)


def escaped(words: str) -> str:
    return escape(xml_text(words))


def picture(title: str, width: float, height: float, parts: Iterable[str]) -> str:
    """A whole file, on white, that needs no other."""
    width, height = round(width), round(height)
    whole = [tooltip(title), element("rect", width=width, height=height, fill="white"), *parts]
    size = {"viewBox": f"0 0 {width} {height}", "width": width, "height": height}
    return (
        element("svg", whole, xmlns="http://www.w3.org/2000/svg", **size, font_family=_FONTS, fill=INK, role="img")
        + "\n"
    )


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escaped(str(value))
