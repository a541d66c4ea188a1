"""The map as a web page that needs no other file and no network."""

import json
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from cooc_graph.map.scene import Scene

_ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = ("elements", "ramps", "labels", "camera", "map")


def map_script() -> str:
    """A script that defines `drawMap`, and no other global name. It needs no eval, and makes no request."""
    parts = "\n".join(_asset(f"{name}.js") for name in _SCRIPTS)
    return f"const drawMap = (() => {{\n{parts}\nreturn (...given) => new TopicMap(...given);\n}})();\n"


def map_style() -> str:
    return _asset("map.css")


def map_page(scene: Scene, color: str, group: dict[str, Any] | None) -> str:
    """`group` has a `name`, its `share` of the documents, and each topic's `documents` in it, by id."""
    data = json.dumps({"scene": scene, "color": color, "group": group}, ensure_ascii=False, separators=(",", ":"))
    return Template(_asset("page.html")).substitute(
        style=map_style(), script=map_script(), data=escape(data, quote=False)
    )


def framed(page: str) -> str:
    """`page` in a frame of its own, so that a notebook's styles, scripts and keys and the map's do not meet."""
    return (
        f'<iframe title="Map of topics" sandbox="allow-scripts" srcdoc="{escape(page)}" '
        'style="width: 100%; max-width: 900px; aspect-ratio: 10 / 8; border: 0"></iframe>'
    )


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")
