"""`cooc-graph report`."""

from pathlib import Path
from typing import Annotated

import typer

from cooc_graph.cli.console import say
from cooc_graph.cli.options import Uri, Workspace
from cooc_graph.store.connection import Store

app = typer.Typer()


@app.command()
def report(
    file: Annotated[Path, typer.Argument(metavar="FILE.html", help="Where to write the page.")],
    passages: Annotated[bool, typer.Option(help="Quote the documents, with their ids, titles and dates.")] = True,
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Write one web page that works offline, to send to a colleague. Try: cooc-graph report report.html"""
    from cooc_graph.report import write_report

    with Store(workspace, uri) as store:
        written = write_report(store, file, passages)
    say(f"Wrote {file}: {written.size / 1e6:.1f} MB, {written.topics:,} topic{'s' * (written.topics != 1)}.")
    if not written.topics:
        say(f"To have topics in it, run `cooc-graph mine{store.hint}` and write it again.")
    if written.left_out:
        say(f"To keep it small, it leaves out {'; '.join(written.left_out)}.")
    if written.passages:
        say(
            f"It carries passages from your documents ({written.passages:,}), with ids, titles and dates, which "
            "whoever gets the file can read. For a version without them, add --no-passages."
        )
    else:
        say("It has no passages, titles or ids of documents. Its terms and phrases do come from their text.")
