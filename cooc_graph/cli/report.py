"""`cooc-graph report`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cooc_graph.cli.console import say
from cooc_graph.cli.options import Uri, Where, Workspace
from cooc_graph.errors import option
from cooc_graph.store.connection import Store

if TYPE_CHECKING:
    from cooc_graph.report import Written

app = typer.Typer()

_FIELDS_OFFERED = 6


@app.command()
def report(
    file: Annotated[Path, typer.Argument(metavar="FILE.html", help="Where to write the page.")],
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The page's heading.", show_default="the corpus's name")
    ] = None,
    field: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A field by which the reader can narrow the page. Its values go into the file. Repeatable.",
            show_default=False,
        ),
    ] = None,
    documents: Annotated[
        bool, typer.Option("--documents", help="Put the whole texts into the file, to be read and searched.")
    ] = False,
    passages: Annotated[bool, typer.Option(help="Quote the documents, with their ids, titles and dates.")] = True,
    where: Where = None,
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Write one web page that works offline, to send to a colleague. Try: cooc-graph report report.html"""
    from cooc_graph.report import write_report
    from cooc_graph.report.fields import serving_fields

    with Store(workspace, uri) as store:
        written = write_report(store, file, passages, fields=field or (), documents=documents, title=title, where=where)
        serving = [] if field else serving_fields(store)[:_FIELDS_OFFERED]
    say(f"Wrote {file}: {written.size / 1e6:.1f} MB, {written.topics:,} topic{'s' * (written.topics != 1)}.")
    if not (written.topics or where):
        say(f"To have topics in it, run `cooc-graph mine{store.hint}` and write it again.")
    if written.left_out:
        say(f"To keep it small, it leaves out {'; '.join(written.left_out)}.")
    for sentence in _what_it_shares(written):
        say(sentence)
    if serving:
        flags = " ".join(option("field", name) for name in serving)
        say(f"To let the reader narrow it to a group, and see what is typical of each, add any of: {flags}")
    if passages and not documents:
        say("To let the reader open and search whole documents, add --documents.")


def _what_it_shares(written: "Written") -> Iterator[str]:
    if written.whole:
        yield (
            f"It carries the whole text of your documents ({written.whole:,}), with ids, titles and dates, which "
            "whoever gets the file can read."
        )
    elif written.passages:
        yield (
            f"It carries passages from your documents ({written.quoted:,} of them, and a short one is quoted whole), "
            "with ids, titles and dates, which whoever gets the file can read. For a version without them, add "
            "--no-passages."
        )
    else:
        yield "It has no passages, titles or ids of documents. Its terms and phrases do come from their text."
    if written.fields:
        yield f"It also has the values of {', '.join(written.fields)}."
