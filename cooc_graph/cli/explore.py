"""The commands that read a stored corpus."""

import os
import sys
from typing import Annotated

import typer

from cooc_graph.cli import querying, views
from cooc_graph.cli.console import say
from cooc_graph.cli.options import Format, Uri, Where, Workspace
from cooc_graph.cli.output import print_lines
from cooc_graph.corpus.periods import Period
from cooc_graph.errors import InputError
from cooc_graph.explore import browser
from cooc_graph.explore.library import ALL
from cooc_graph.explore.pyramid import pyramid
from cooc_graph.explore.topics import describe_topic, find_topics
from cooc_graph.shell import where_flags
from cooc_graph.store.connection import Store

app = typer.Typer()

Term = Annotated[str, typer.Argument(metavar="TERM", help="A word, or a phrase in quotes.")]
Limit = Annotated[int, typer.Option(metavar="N", min=0, max=ALL, help="The most to print. 0 prints all.")]
OrderBy = Annotated[
    str | None, typer.Option(metavar="FIELD", help="Order the documents by this field, the highest value first.")
]
Ascending = Annotated[bool, typer.Option("--ascending", help="With --order-by, put the lowest value first.")]


@app.command()
def topics(
    terms: Annotated[list[str] | None, typer.Argument(metavar="[TERM]...", help="Words, or phrases in quotes.")] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Leave out topics that have a term only in a phrase.")] = False,
    all: Annotated[bool, typer.Option("--all", help="List variations too, not just main topics.")] = False,
    where: Where = None,
    limit: Limit = 20,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Print the best main topics, or those that hold the terms, each sense first. Try: cooc-graph topics bank"""
    with Store(workspace, uri) as store:
        store.corpus()
        rows = find_topics(store, terms or [], limit or ALL, phrases=not exact, variations=all, where=where)
        views.print_topics(rows, format)
        if not rows:
            say(views.why_no_topics(store, terms or [], bool(where)))
        elif format == "table":
            say(f"\nFor a topic's passages and trend: cooc-graph topic {rows[0]['id']}{where_flags(where)}{store.hint}")


@app.command()
def topic(
    id: Annotated[str, typer.Argument(metavar="ID", help="A topic's id, or its rank.")],
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="How many documents to show.")] = 5,
    period: Annotated[Period, typer.Option(help="The step of the trend.")] = "auto",
    where: Where = None,
    order_by: OrderBy = None,
    ascending: Ascending = False,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Show a topic's terms, best passages, trend, variations and related topics. Try: cooc-graph topic 1"""
    with Store(workspace, uri) as store:
        store.corpus()
        described = describe_topic(store, id, limit, period, where, order_by, ascending)
        views.print_topic(described, format, where or (), order_by)
        if format == "table":
            chosen = f"--topic {described['id']}{where_flags(where)}{store.hint}"
            say(f"\nFor all its documents: cooc-graph export documents topic.csv {chosen}")


@app.command()
def neighbors(
    term: Term,
    where: Where = None,
    limit: Limit = 40,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Print the pyramid: the terms near a term, in tiers of frequency. Try: cooc-graph neighbors tariff"""
    with Store(workspace, uri) as store:
        store.corpus()
        found = pyramid(store, term, limit or ALL, where)
    views.print_pyramid(found, format)
    if not found.neighbors:
        say(f"No term is near '{found.term}' often enough for an edge. `cooc-graph concordance` shows it in context.")


app.command()(querying.query)


@app.command()
def browse(
    term: Annotated[str | None, typer.Argument(metavar="[TERM]", help="A term, or a topic's id.")] = None,
    topic: Annotated[str | None, typer.Option(metavar="ID", help="A topic's id, or its rank.")] = None,
    open: Annotated[bool, typer.Option(help="Open the address, as well as printing it.")] = True,
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Open Neo4j Browser on the themes, a term's neighbourhood or a topic. Try: cooc-graph browse tariff"""
    if term is not None and topic is not None:
        raise InputError("Both a term and --topic were given. Leave one out.")
    with Store(workspace, uri) as store:
        store.corpus()
        cypher = browser.drawing(store, term, topic)
        if store.server is None:
            say("Open your server's Neo4j Browser, and run this (for colours, see `export style`):")
            print_lines([cypher])
            return
        address = browser.link(store.server, cypher)
        print_lines([address])
        say(
            f"\nLog in at that address as {store.server.username}, then press ▶ to run the query.\n"
            f"For the password: cooc-graph db password{store.hint}\n"
            "For the query library, drop this file on Browser's window:\n"
            f"  cooc-graph export favorites favorites.zip{store.hint}"
        )
    # With no display, Python would start a text browser, which cannot run the page.
    if open and (sys.platform != "linux" or os.environ.keys() & {"BROWSER", "DISPLAY", "WAYLAND_DISPLAY"}):
        import webbrowser

        webbrowser.open(address)
