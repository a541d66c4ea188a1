"""The commands that find and show documents: `search`, `concordance` and `document`."""

from typing import Annotated, Literal

import typer

from cooc_graph.cli import reading_views
from cooc_graph.cli.console import say
from cooc_graph.cli.explore import Limit
from cooc_graph.cli.options import Format, Uri, Where, Workspace
from cooc_graph.explore.library import ALL
from cooc_graph.shell import quoted, where_flags
from cooc_graph.store.connection import Store

app = typer.Typer()

_FORMS = 'Words, "a phrase", prefix*, OR and NOT. Case and accents do not matter.'
_GROUPS_SHOWN = 5
_MISTAKEN = ("and", "or")  # Between two words, these were likely meant as operators.


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(metavar="QUERY", help=_FORMS)],
    meaning: Annotated[
        bool, typer.Option("--meaning", help="Take the query as a question, and find what is nearest in meaning.")
    ] = False,
    where: Where = None,
    of: Annotated[
        Literal["documents", "themes", "topics"] | None,
        typer.Option(metavar="documents|themes|topics", help="List only these. Default in a file: documents."),
    ] = None,
    limit: Limit = 10,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Find documents, and the themes and topics that they gather in. Try: cooc-graph search 'cuba OR "porto rico"'"""
    from cooc_graph.explore.meaning import search_by_meaning
    from cooc_graph.explore.search import search as search_for_words

    query, of = " ".join(words) if meaning else _as_one_query(words), of or (None if format == "table" else "documents")
    most = limit or ALL
    documents, groups = {None: (most, _GROUPS_SHOWN), "documents": (most, 0)}.get(of, (0, most))
    with Store(workspace, uri) as store:
        found = (search_by_meaning if meaning else search_for_words)(store, query, where, documents, groups)
    reading_views.print_found(found, of, format, where or (), meaning)
    if not meaning and (mistaken := [word for word in query.split('"')[0].split()[1:-1] if word in _MISTAKEN]):
        say(f"\n'{mistaken[0]}' was sought as a word. The operator is written {mistaken[0].upper()}.")
    if found.documents and format == "table":
        say(f"\nTo read one: cooc-graph document {quoted(found.documents[0]['id'])}{store.hint}")
        if not meaning:
            chosen = f"--search {quoted(query)}{where_flags(where)}{store.hint}"
            say(f"For them all: cooc-graph export documents found.csv {chosen}")


@app.command()
def concordance(
    words: Annotated[list[str], typer.Argument(metavar="QUERY", help=f"A term, in any of its forms. Or: {_FORMS}")],
    where: Where = None,
    limit: Limit = 20,
    per_document: Annotated[int, typer.Option(metavar="N", min=0, help="The most from one document. 0 is all.")] = 3,
    context: Annotated[int, typer.Option(metavar="N", min=1, help="How many characters to show on each side.")] = 50,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Print a term or a search in context, one occurrence to a line. Try: cooc-graph concordance 'immigra*'"""
    from cooc_graph.explore.concordance import concordance

    with Store(workspace, uri) as store:
        store.corpus()
        rows = concordance(store, _as_one_query(words), limit or ALL, per_document or ALL, context, where)
    reading_views.print_concordance(rows, format)
    if not rows:
        say("No document matches.")


@app.command()
def document(
    id: Annotated[str, typer.Argument(metavar="ID", help="A document's id.")],
    all: Annotated[bool, typer.Option("--all", help="Show variations too, not just main topics.")] = False,
    limit: Annotated[int, typer.Option(metavar="N", min=0, max=1000, help="How many similar documents to show.")] = 5,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Show a whole document, its topics and others like it. Try: cooc-graph document '1790-Washington-1#2'"""
    from cooc_graph.explore.documents import describe_document

    with Store(workspace, uri) as store:
        described = describe_document(store, id, limit, variations=all)
    reading_views.print_document(described, format)


def _as_one_query(words: list[str]) -> str:
    """Among several arguments, one that has a space in it was in quotes that the shell took away."""
    if len(words) == 1:
        return words[0]
    return " ".join(f'"{word}"' if " " in word and '"' not in word else word for word in words)
