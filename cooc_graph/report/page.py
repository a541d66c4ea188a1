"""Put the page together from its assets and its data."""

import os
from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from cooc_graph.errors import InputError
from cooc_graph.files import atomic
from cooc_graph.report.contents import MOST_BYTES, gather
from cooc_graph.report.room import encoded
from cooc_graph.store.connection import Store

_ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = ("elements", "corpus", "matching", "charts", "lists", "views", "searchbox", "navigation")


class Written(NamedTuple):
    """`size` is in bytes. `left_out` has a sentence for each thing that there was no room for."""

    size: int
    topics: int
    passages: int
    left_out: list[str]


def write_report(
    store: Store, path: str | os.PathLike[str], passages: bool = True, most_bytes: int = MOST_BYTES
) -> Written:
    """Write the page, with about `most_bytes` of data at most. Without `passages` it has nothing of any document."""
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write the report to {path}. Give a name that ends in .html.")
    with atomic(path) as partial:
        data = gather(store, passages, most_bytes)
        left_out = _left_out(data)
        size = partial.write_bytes(_page(data | {"leftOut": left_out}).encode())
    return Written(size, len(data["topics"]), sum(map(len, data["passages"] or ())), left_out)


def _left_out(data: dict[str, Any]) -> list[str]:
    totals, topics = data["totals"], len(data["topics"])
    parts = [
        ("{} of the {} topics, the lowest in rank", topics, totals["topics"]),
        ("{} of the {} themes, the deepest", len(data["themes"]), totals["themes"]),
        ("{} of the {} terms, rare ones that are in no topic here", len(data["terms"]), totals["terms"]),
        ("the pyramids of {} of the {} terms here", len(data["pyramids"]), len(data["terms"])),
    ]
    if data["passages"] is not None:
        parts.append(("the passages of {} of the {} topics here, the lowest in rank", len(data["passages"]), topics))
    return [words.format(f"{whole - kept:,}", f"{whole:,}") for words, kept, whole in parts if kept < whole]


def _page(data: dict[str, Any]) -> str:
    style, script = _asset("style.css"), "\n".join(['"use strict";', *(_asset(f"{name}.js") for name in _SCRIPTS)])
    return Template(_asset("page.html")).substitute(
        style=style, style_hash=_hash(style), script=script, script_hash=_hash(script), data=encoded(data)
    )


def _asset(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    """The name by which the Content-Security-Policy lets this source, and no other, be used."""
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
