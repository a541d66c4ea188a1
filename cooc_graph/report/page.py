"""Put the page together from its assets and its data."""

import os
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from cooc_graph.corpus.conditions import Where
from cooc_graph.errors import InputError, option
from cooc_graph.explore.parts import Part
from cooc_graph.files import atomic
from cooc_graph.map.page import map_script, map_style
from cooc_graph.report.contents import MOST_BYTES, Choices, gather
from cooc_graph.report.room import encoded
from cooc_graph.store.connection import Store

_ASSETS = Path(__file__).parent / "assets"
_SCRIPTS = (
    *("elements", "query", "corpus", "differences", "group", "evidence", "matching"),
    *("charts", "lists", "overview", "views", "searching", "about", "searchbox", "groupbar", "navigation"),
)
_LONGEST_TITLE = 300


class Written(NamedTuple):
    """`size` is in bytes. `left_out` has a sentence for each thing that there was no room for.

    The `passages` are from `quoted` documents, and `whole` documents are there in full. `fields` are those in the page.
    """

    size: int
    topics: int
    passages: int
    left_out: list[str]
    quoted: int
    whole: int
    fields: list[str]


def write_report(
    store: Store,
    path: str | os.PathLike[str],
    passages: bool = True,
    most_bytes: int = MOST_BYTES,
    *,
    fields: str | Sequence[str] = (),
    documents: bool = False,
    title: str | None = None,
    where: Where | Part = None,
) -> Written:
    """Write the page, with about `most_bytes` of data at most. Without `passages` it has nothing of any document.

    The reader can narrow the page by the values of `fields`, and with `documents` can read and search whole texts.
    `where` keeps the page to the documents that meet its conditions.
    """
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write the report to {path}. Give a name that ends in .html.")
    if documents and not passages:
        raise InputError(
            f"{option('documents', True)} puts whole texts in the page, and {option('passages', False)} keeps all text "
            "out of it. Give one or the other."
        )
    if len(title := (title or "").strip()) > _LONGEST_TITLE:
        raise InputError(f"The title has {len(title):,} characters. Give one of at most {_LONGEST_TITLE}.")
    names = [fields] if isinstance(fields, str) else fields
    with atomic(path) as partial:
        data = gather(store, Choices(passages, most_bytes, names, documents, title, where))
        size = partial.write_bytes(_page(data).encode(errors="replace"))
    quotations = sum(len(row["passages"]) for part in ("codes", "themes", "topics") for row in data[part])
    return Written(
        size,
        len(data["topics"]),
        quotations + len(data["examples"]),
        data["leftOut"],
        len(data["sources"] or ()),
        data["whole"],
        [field["name"] for field in data["fields"]],
    )


def _page(data: dict[str, Any]) -> str:
    style = _joined(["style.css"]) + map_style()
    script = '"use strict";\n' + map_script() + _joined([f"{name}.js" for name in _SCRIPTS])
    return Template(_joined(["page.html"])).substitute(
        style=style, style_hash=_hash(style), script=script, script_hash=_hash(script), data=encoded(data)
    )


def _joined(assets: Sequence[str]) -> str:
    return "\n".join((_ASSETS / asset).read_text(encoding="utf-8") for asset in assets)


def _hash(source: str) -> str:
    """The name by which the Content-Security-Policy lets this source, and no other, be used."""
    return f"sha256-{b64encode(sha256(source.encode()).digest()).decode()}"
