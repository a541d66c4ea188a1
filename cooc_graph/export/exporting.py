"""Write one part of a stored corpus to one file, in the format that its extension names."""

import os
import shutil
from pathlib import Path
from zipfile import ZipFile

from cooc_graph.errors import InputError, option
from cooc_graph.explore.browser import STYLE_SHEET, favorites
from cooc_graph.explore.library import ALL, ask
from cooc_graph.explore.pyramid import pyramid
from cooc_graph.explore.terms import resolve_term
from cooc_graph.explore.topics import resolve_topic
from cooc_graph.export import tables
from cooc_graph.export.formats import WRITERS
from cooc_graph.export.graphml import write_graphml
from cooc_graph.export.svg import pyramid_svg
from cooc_graph.files import atomic
from cooc_graph.progress import stage
from cooc_graph.store.connection import Store, one_version

EXTENSIONS = {
    **{name: list(WRITERS) for name in (*tables.COLUMNS, "documents")},
    "graph": [".graphml"],
    "pyramid": [".svg"],
    "favorites": [".zip"],
    "style": [".grass"],
}
_DRAWN_NEIGHBORS = 60
_TAKEN_BY = {"around": ("edges", "graph", "pyramid"), "topic": ("documents", "edges", "graph")}


def export(
    store: Store,
    what: str,
    path: str | os.PathLike[str],
    around: str | None = None,
    topic: str | None = None,
    limit: int | None = None,
) -> int | None:
    """Write `what`, a key of EXTENSIONS, to `path`. Returns the number of rows or edges, if it is made of those.

    `around` narrows it to a term and at most `limit` neighbours, and `topic` to a topic's documents or terms.
    """
    extension = Path(path).suffix.lower()
    _check(what, path, extension, around, topic, limit)
    with atomic(path) as partial, stage(f"Writing {what}"):
        return _write(store, what, partial, extension, around, topic, limit)


@one_version
def _write(
    store: Store, what: str, path: Path, extension: str, around: str | None, topic: str | None, limit: int | None
) -> int | None:
    store.corpus()
    around = None if around is None else resolve_term(store, around)
    topic = None if topic is None else resolve_topic(store, topic)["id"]
    if what == "style":
        shutil.copyfile(STYLE_SHEET, path)
    elif what == "favorites":
        with ZipFile(path, "w") as archive:
            for name, script in favorites(store).items():
                archive.writestr(f"cooc-graph/{name}.cypher", script)
    elif what == "pyramid" and around:
        path.write_text(pyramid_svg(pyramid(store, around, limit or _DRAWN_NEIGHBORS)), encoding="utf-8")
    else:
        return _write_rows(store, what, path, extension, around, topic, limit or ALL)
    return None


def _check(what: str, path: object, extension: str, around: str | None, topic: str | None, limit: int | None) -> None:
    if what not in EXTENSIONS:
        raise InputError(f"'{what}' cannot be exported. Choose one of: {', '.join(EXTENSIONS)}.")
    if extension not in EXTENSIONS[what]:
        raise InputError(f"Cannot write {what} to {path}. Give a name that ends in {' or '.join(EXTENSIONS[what])}.")
    for name, value in (("around", around), ("topic", topic)):
        if value is not None and what not in _TAKEN_BY[name]:
            raise InputError(f"{option(name)} does not apply to {what}. It applies to: {', '.join(_TAKEN_BY[name])}.")
    if around is not None and topic is not None:
        raise InputError(f"Both {option('around')} and {option('topic')} were given. Leave one out.")
    if around is None and (what == "pyramid" or limit is not None):
        subject = f"{option('limit')} counts" if limit else "A pyramid shows"
        raise InputError(f"{subject} a term's neighbours. Add {option('around', 'TERM')}.")


def _write_rows(
    store: Store, what: str, path: Path, extension: str, around: str | None, topic: str | None, limit: int
) -> int:
    terms = []
    if what == "documents":
        table = tables.documents(store, topic)
    elif around or topic:
        rows = ask(store, "neighbors", term=around, limit=limit) if around else ask(store, "topic", topic=topic)
        terms = ([around] if around else []) + [row["term"] for row in rows]
        table = tables.edges_among(store, terms)
    else:
        table = tables.table(store, "edges" if what == "graph" else what)
    if what == "graph":
        write_graphml(table, path, tables.table(store, "terms"), always=terms)
    else:
        WRITERS[extension](table, path)
    return table.count
