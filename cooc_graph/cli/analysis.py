"""The commands that set parts of the corpus side by side."""

from pathlib import Path
from typing import Annotated

import typer

from cooc_graph.cli import findings
from cooc_graph.cli.console import say
from cooc_graph.cli.options import Format, Uri, Where, Workspace
from cooc_graph.corpus.periods import Period
from cooc_graph.explore import comparing, crosstabs, trends
from cooc_graph.explore.counting import Of
from cooc_graph.explore.library import ALL
from cooc_graph.store.connection import Store

app = typer.Typer()

What = Annotated[Of, typer.Option("--of", metavar="themes|topics|terms|codes", help="What to count.")]
Names = Annotated[
    list[str] | None, typer.Argument(metavar="[NAME]...", help="Only these, by id or name.", show_default=False)
]
Level = Annotated[int, typer.Option(metavar="N", min=0, help="Only the themes at this level. 0 is every level.")]
EachWay = Annotated[int, typer.Option(metavar="N", min=0, max=ALL, help="The most rows in each direction. 0 is all.")]
Unsure = Annotated[bool, typer.Option("--all", help="Also list the differences that may be chance.")]
Step = Annotated[Period, typer.Option(help="The step by which dates are gathered.")]
Chart = Annotated[Path | None, typer.Option(metavar="FILE.svg", help="Also draw the result as a chart.")]

_ROWS_ON_SCREEN = 30


@app.command()
def compare(
    where: Where = None,
    against: Annotated[
        list[str] | None, typer.Option(metavar="CONDITION", help="The other group, as in --where. Default: the rest.")
    ] = None,
    of: What = "topics",
    level: Level = 0,
    limit: EachWay = 20,
    all: Unsure = False,
    chart: Chart = None,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Show what sets a group of documents apart. Try: cooc-graph compare --where party=Whig"""
    with Store(workspace, uri) as store:
        found = comparing.compare(store, where, against, of, level=level, limit=limit or ALL, all=all)
    _draw(found, chart)
    findings.print_comparison(found, format, store.hint)


@app.command()
def crosstab(
    field: Annotated[str, typer.Argument(metavar="FIELD", help="The field whose values are the columns.")],
    names: Names = None,
    of: What = "themes",
    where: Where = None,
    typical: Annotated[bool, typer.Option("--typical", help="Only rows that set the --where group apart.")] = False,
    shares: Annotated[
        bool, typer.Option("--shares", help="Give shares of each value's documents, not counts.")
    ] = False,
    period: Step = "auto",
    level: Level = 1,
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=ALL, help="Only the largest. Default: all, or 30 topics on screen."),
    ] = None,
    chart: Chart = None,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Count themes, topics or codes by the values of a field. Try: cooc-graph crosstab party --shares"""
    if limit is None and format == "table" and of in ("topics", "terms"):
        limit = _ROWS_ON_SCREEN
    with Store(workspace, uri) as store:
        found = crosstabs.crosstab(
            store, field, of, names or (), where=where, period=period, level=level, limit=limit or ALL, typical=typical
        )
    _draw(found, chart, where, shares)
    findings.print_crosstab(found, format, shares)


@app.command()
def trend(
    names: Names = None,
    of: What = "topics",
    search: Annotated[
        list[str] | None, typer.Option(metavar="QUERY", help="Follow the documents that match a search. Repeatable.")
    ] = None,
    where: Where = None,
    period: Step = "auto",
    since: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="Rising since when. Default: the latest quarter of the documents."),
    ] = None,
    level: Level = 0,
    limit: EachWay = 10,
    all: Unsure = False,
    chart: Chart = None,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Show what is rising and falling, or follow some over time. Try: cooc-graph trend --of terms tariff"""
    with Store(workspace, uri) as store:
        found = trends.trend(
            store,
            of,
            names or (),
            searches=search or (),
            where=where,
            period=period,
            since=since,
            level=level,
            limit=limit or ALL,
            all=all,
        )
    _draw(found, chart, where)
    findings.print_trend(found, format, store.hint)


def _draw(
    found: comparing.Comparison | crosstabs.Crosstab | trends.Trend,
    chart: Path | None,
    where: list[str] | None = None,
    shares: bool = False,
) -> None:
    if chart is not None:
        from cooc_graph.export.charts import write_chart

        write_chart(found, chart, shares=shares, within=" and ".join(where or ()))
        say(f"Wrote {chart}.")
