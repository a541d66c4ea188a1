"""`cooc-graph export`."""

from pathlib import Path
from typing import Annotated

import typer

from cooc_graph.cli.console import say
from cooc_graph.cli.explore import Ascending, OrderBy
from cooc_graph.cli.options import Uri, Where, Workspace
from cooc_graph.store.connection import Store

app = typer.Typer()

_WHAT = (
    "terms, edges, topics, tags, themes, documents or coded (.csv, .tsv, .jsonl, .parquet, .xlsx); graph (.graphml); "
    "map (.svg, .html); network (.graphml for Gephi, .json for VOSviewer); pyramid (.svg); or, for Neo4j Browser, "
    "style (.grass) or favorites (.zip)."
)


@app.command()
def export(
    what: Annotated[str, typer.Argument(metavar="WHAT", help=_WHAT)],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to write. Its extension gives the format.")],
    around: Annotated[
        str | None, typer.Option("--around", "--term", metavar="TERM", help="Only this term and its neighbours.")
    ] = None,
    topic: Annotated[
        str | None, typer.Option(metavar="ID", help="Only this topic's documents, or the edges among its terms.")
    ] = None,
    theme: Annotated[str | None, typer.Option(metavar="ID", help="Only this theme's documents.")] = None,
    search: Annotated[str | None, typer.Option(metavar="QUERY", help="Only the documents that match this.")] = None,
    where: Where = None,
    color: Annotated[
        str | None,
        typer.Option(metavar="theme|time|typical", help="What a map's colours show. Default: typical with --where."),
    ] = None,
    order_by: OrderBy = None,
    ascending: Ascending = False,
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=10**6, help="The most neighbours. Default: all, or 60 in a pyramid."),
    ] = None,
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Write a part of the corpus to a file. Try: cooc-graph export topics topics.xlsx"""
    from cooc_graph.export import exporting

    with Store(workspace, uri) as store:
        count = exporting.export(
            store,
            what,
            file,
            around,
            topic,
            limit,
            where=where,
            theme=theme,
            search=search,
            color=color,
            order_by=order_by,
            ascending=ascending,
        )
    unit = {"graph": "edge", "network": "link"}.get(what, "row")
    say(f"Wrote {file}." if count is None else f"Wrote {count:,} {unit}{'s' * (count != 1)} to {file}.")
