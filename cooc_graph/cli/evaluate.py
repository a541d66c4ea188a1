"""`cooc-graph evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from cooc_graph.cli.build import Threads
from cooc_graph.cli.console import say
from cooc_graph.cli.options import Format, Uri, Workspace
from cooc_graph.cli.output import print_rows
from cooc_graph.cli.summaries import counted
from cooc_graph.store.connection import Store

app = typer.Typer()

_LABELS = "Also test whether topics help to predict this field, and how well themes agree with it."
_SHEETS = "Also write topic-intrusion and phrase-intrusion questions on the themes, and their key, in this folder."


@app.command()
def evaluate(
    label_field: Annotated[str | None, typer.Option(metavar="FIELD", help=_LABELS)] = None,
    intrusion_sheets: Annotated[Path | None, typer.Option(metavar="DIR", help=_SHEETS)] = None,
    format: Format = "table",
    threads: Threads = None,
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Measure coherence, diversity, coverage, stability and significance. Try: cooc-graph evaluate"""
    from cooc_graph.jobs import evaluating

    with Store(workspace, uri) as store:
        if intrusion_sheets:
            count = evaluating.write_intrusion_sheets(store, intrusion_sheets)
            say(f"Wrote {counted(count, 'question')} in {intrusion_sheets}. Hand out questions.csv, and keep key.csv.")
        measures = evaluating.evaluate(store, label_field=label_field, threads=threads)
    print_rows((measure._asdict() for measure in measures), format)
