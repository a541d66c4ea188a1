"""The commands that build and show the hierarchy of themes."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any

import typer

from cooc_graph.cli.build import Force, Threads
from cooc_graph.cli.console import printable, say
from cooc_graph.cli.options import Format, Uri, Where, Workspace, setting_flags
from cooc_graph.cli.output import print_lines, print_rows, print_wrapped
from cooc_graph.cli.summaries import counted
from cooc_graph.errors import InputError, StoreError
from cooc_graph.explore.counting import all_groups
from cooc_graph.explore.library import ALL, Row, ask
from cooc_graph.explore.parts import select
from cooc_graph.shell import where_flags
from cooc_graph.store.connection import Store
from cooc_graph.themes.settings import ThemeSettings

app = typer.Typer(help="Arrange the topics under a hierarchy of phrases.", no_args_is_help=True)

_LEVELS_SHOWN = 2


@app.command()
@setting_flags(fields(ThemeSettings))
def build(
    force: Force = False,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
    threads: Threads = None,
    **settings: Any,
) -> None:
    """Find the stored corpus's themes, and link its documents and topics to them. Try: cooc-graph themes build"""
    from cooc_graph.jobs.themes import build_themes

    with Store(workspace, uri) as store:
        hierarchy = build_themes(store, force=force, threads=threads, **settings)
        _print_tree(ask(store, "themes", topics=0), ask(store, "contents"), format, _LEVELS_SHOWN)
        top, documents = len(hierarchy.children()), counted(len(hierarchy.placements.themes), "document")
        say(f"Stored {len(hierarchy):,} themes, {top} of them at the top, over {documents}.")
        say(f"Next: cooc-graph {'themes show 1' if store.corpus()['topics'] else 'mine'}{store.hint}")


@app.command()
def show(
    id: Annotated[str, typer.Argument(metavar="[ID]", help="A theme, such as 2 or 2.3.", show_default=False)] = "",
    phrases: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=ALL, help="Phrases for a theme. Default: 8, or 16 with ID.")
    ] = None,
    topics: Annotated[
        int | None, typer.Option(metavar="N", min=0, max=ALL, help="Topics for a theme. Default: 3, or 8 with ID.")
    ] = None,
    levels: Annotated[
        int, typer.Option(metavar="N", min=0, help="Levels on screen, below ID or the top. 0 is all.")
    ] = _LEVELS_SHOWN,
    where: Where = None,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Print the tree, or one branch, with each theme's size, phrases and topics. Try: cooc-graph themes show 1"""
    limits = {"phrases": 16, "topics": 8} if id else {}
    limits |= {name: limit for name, limit in (("phrases", phrases), ("topics", topics)) if limit is not None}
    with Store(workspace, uri) as store:
        _require_themes(store)
        part = select(store, where)
        rows = ask(store, "themes", within=part, theme=id, **limits)
        if not rows and any(id in ("", theme.id) for theme in all_groups(store, "themes") if not theme.listed):
            hidden = f"The theme {id} is hidden" if id else "Every theme is hidden"
            raise InputError(
                f"{hidden}. `cooc-graph edits{store.hint}` lists what you hid, and `hide --undo` shows it."
            )
        if not rows:
            raise InputError(
                f"There is no theme with the id {id!r}. `cooc-graph themes show{store.hint}` gives the ids, and "
                "`cooc-graph themes search` finds themes by phrase."
            )
        contents = ask(store, "contents", within=part)
        _print_tree(rows, contents, format, levels and levels + (rows[0]["level"] if id else 0))
        if format == "table" and rows[0]["topics"]:
            hint = where_flags(where) + store.hint
            say(f"For documents: cooc-graph query theme_documents --param theme={rows[0]['id']}{hint}")


@app.command()
def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="The words of a phrase, in any order.")],
    where: Where = None,
    limit: Annotated[int, typer.Option(metavar="N", min=0, max=ALL, help="The most to print. 0 prints all.")] = 20,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Print the themes that have a phrase, best first. Try: cooc-graph themes search health care"""
    phrase = " ".join(words)
    with Store(workspace, uri) as store:
        _require_themes(store)
        rows = ask(store, "themes_with_phrase", within=select(store, where), phrase=phrase, limit=limit or ALL)
    print_rows(rows, format, ["id", "name", "documents", "rank", "phrases"])
    if not rows:
        say(f"No theme has a phrase with {phrase!r}. Try fewer words, or the start of one.")


def _require_themes(store: Store) -> None:
    if not store.corpus().get("themes"):
        raise StoreError(f"This corpus has no themes. Find them with `cooc-graph themes build{store.hint}`.")


def _print_tree(rows: Sequence[Row], contents: Sequence[Row], format: str, deepest: int) -> None:
    """On screen, down to the level `deepest` unless that is 0, with shares of all the documents in `contents`."""
    if format != "table":
        print_rows(rows, format)
        return
    shown, total = [row for row in rows if not 0 < deepest < row["level"]], sum(row["documents"] for row in contents)

    def size(documents: int, topics: int = 0) -> str:
        parts = [f"{counted(documents, 'document')}, {documents / total:.1%}"] if documents else ["no documents"]
        return ", ".join(parts + [counted(topics, "topic")] * bool(topics))

    for row in shown:
        indent = 4 * (row["level"] - rows[0]["level"])
        print_wrapped(
            printable(f"{row['id']}  {row['name']}  ({size(row['documents'], row['topics'])})"), indent=indent
        )
        indent += len(row["id"]) + 2
        if row["phrases"]:
            print_wrapped(printable(" · ".join(row["phrases"])), indent=indent)
        for id, name in zip(row["topic_ids"], row["topic_names"], strict=True):
            print_wrapped(printable(f"{id}  {name}"), indent=indent + 2)
        print_lines([""])
    if sum(row["level"] == 1 for row in rows) > 1:
        print_lines(f"Other  ({size(row['documents'])})" for row in contents if row["id"] is None)
    if len(shown) < len(rows):
        say(f"Below these are {counted(len(rows) - len(shown), 'more theme')}: show one by its id, or add --levels 0.")
