"""Write one part of a stored corpus to one file, in the format that its extension names."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path
from zipfile import ZipFile

from cooc_graph.corpus.conditions import Where
from cooc_graph.errors import InputError, option
from cooc_graph.explore.browser import favorites
from cooc_graph.explore.counting import members
from cooc_graph.explore.fields import resolve_order
from cooc_graph.explore.groups import resolve_groups, resolve_topic
from cooc_graph.explore.library import ALL, ask
from cooc_graph.explore.narrowing import among
from cooc_graph.explore.parts import Part, select
from cooc_graph.explore.pyramid import pyramid
from cooc_graph.explore.search import matching
from cooc_graph.explore.terms import resolve_term
from cooc_graph.export import tables
from cooc_graph.export.formats import WRITERS
from cooc_graph.export.graphml import write_graphml
from cooc_graph.export.svg import pyramid_svg
from cooc_graph.files import atomic
from cooc_graph.progress import stage
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.statements import STYLE_SHEET

EXTENSIONS = {
    **{name: list(WRITERS) for name in (*tables.COLUMNS, "documents", "coded")},
    "graph": [".graphml"],
    "map": [".svg", ".html"],
    "network": [".graphml", ".json"],
    "pyramid": [".svg"],
    "favorites": [".zip"],
    "style": [".grass"],
}
_CHARTED = {"trend": "trend", "crosstab": "crosstab FIELD", "compare": "compare --where CONDITION"}
_CHARTED |= {"trends": _CHARTED["trend"], "comparison": _CHARTED["compare"]}
_DRAWN_NEIGHBORS = 60
_TAKEN_BY = {
    "around": ("edges", "graph", "pyramid"),
    "topic": ("documents", "edges", "graph"),
    "theme": ("documents",),
    "search": ("documents",),
    "order_by": ("documents",),
    "where": ("documents", "coded", "tags", "terms", "topics", "themes", "map", "pyramid"),
    "color": ("map",),
}


@dataclass(frozen=True)
class Choice:
    """What an export is narrowed to, as the keywords of `export` have it."""

    around: str | None
    topic: str | None
    limit: int | None
    where: Where | Part
    theme: str | None
    search: str | None
    order_by: str | None
    ascending: bool
    color: str | None


def export(
    store: Store,
    what: str,
    path: str | os.PathLike[str],
    around: str | None = None,
    topic: str | None = None,
    limit: int | None = None,
    *,
    where: Where | Part = None,
    theme: str | None = None,
    search: str | None = None,
    order_by: str | None = None,
    ascending: bool = False,
    color: str | None = None,
) -> int | None:
    """Write `what`, a key of EXTENSIONS, to `path`. Returns the number of rows or edges, if it is made of those.

    `around` narrows it to a term and at most `limit` neighbours, `topic` to a topic's documents or terms, `theme` to a
    theme's documents, `search` to those that match it, and `where` to a part of the corpus. `order_by` is a field by
    which documents are ordered, and `color` is what a map's colours show.
    """
    extension, choice = (
        Path(path).suffix.lower(),
        Choice(around, topic, limit, where or None, theme, search, order_by, ascending, color),
    )
    _check(what, path, extension, choice)
    with atomic(path) as partial, stage(f"Writing {what}"):
        return _write(store, what, partial, extension, choice)


@one_version
def _write(store: Store, what: str, path: Path, extension: str, choice: Choice) -> int | None:
    store.corpus()
    around = None if choice.around is None else resolve_term(store, choice.around)
    topic = None if choice.topic is None else resolve_topic(store, choice.topic)["id"]
    part, order = select(store, choice.where), resolve_order(store, choice.order_by, choice.ascending)
    if what == "style":
        shutil.copyfile(STYLE_SHEET, path)
    elif what == "favorites":
        with ZipFile(path, "w") as archive:
            for name, script in favorites(store).items():
                archive.writestr(f"cooc-graph/{name}.cypher", script)
    elif what == "pyramid" and around:
        path.write_text(pyramid_svg(pyramid(store, around, choice.limit or _DRAWN_NEIGHBORS, part)), encoding="utf-8")
    elif what in ("map", "network"):
        from cooc_graph.export.maps import stored_map
        from cooc_graph.export.network import write_network

        drawn = stored_map(store, part, choice.color)
        if what == "network":
            return write_network(drawn, path, extension)
        path.write_bytes((drawn.svg() if extension == ".svg" else drawn.html()).encode())
    elif what in ("edges", "graph"):
        return _write_edges(store, path, extension, around, topic, choice.limit or ALL)
    elif what == "coded":
        WRITERS[extension](table := tables.coded(store, part), path)
        return table.count
    else:
        if choice.theme is not None:
            [theme] = resolve_groups(store, "themes", [choice.theme])
            part = among(part, members(store, "themes", [theme.id])[theme.id])
        if choice.search is not None:
            part = matching(store, choice.search, part)
        table = tables.documents(store, topic, part, order) if what == "documents" else tables.table(store, what, part)
        WRITERS[extension](table, path)
        return table.count
    return None


def _check(what: str, path: object, extension: str, choice: Choice) -> None:
    if what in _CHARTED:
        raise InputError(f"Its own command draws that chart: `cooc-graph {_CHARTED[what]} --chart FILE.svg`.")
    if what not in EXTENSIONS:
        raise InputError(f"'{what}' cannot be exported. Choose one of: {', '.join(EXTENSIONS)}.")
    if extension not in EXTENSIONS[what]:
        raise InputError(f"Cannot write {what} to {path}. Give a name that ends in {' or '.join(EXTENSIONS[what])}.")
    if choice.where and what in ("edges", "graph"):
        raise InputError(
            f"Edges are weighed on the whole corpus. For a part's own, give {option('where')} to `cooc-graph run`, "
            "with another workspace."
        )
    for name, takers in _TAKEN_BY.items():
        if getattr(choice, name) is not None and what not in takers:
            raise InputError(f"{option(name)} does not apply to {what}. It applies to: {', '.join(takers)}.")
    if choice.around is not None and choice.topic is not None:
        raise InputError(f"Both {option('around')} and {option('topic')} were given. Leave one out.")
    if choice.around is None and (what == "pyramid" or choice.limit is not None):
        subject = f"{option('limit')} counts" if choice.limit else "A pyramid shows"
        raise InputError(f"{subject} a term's neighbours. Add {option('around', 'TERM')}.")


def _write_edges(store: Store, path: Path, extension: str, around: str | None, topic: str | None, limit: int) -> int:
    terms = []
    if around or topic:
        rows = ask(store, "neighbors", term=around, limit=limit) if around else ask(store, "topic", topic=topic)
        terms = ([around] if around else []) + [row["term"] for row in rows]
        table = tables.edges_among(store, terms)
    else:
        table = tables.table(store, "edges")
    if extension == ".graphml":
        write_graphml(table, path, tables.table(store, "terms"), always=terms)
    else:
        WRITERS[extension](table, path)
    return table.count
