"""The commands that build a corpus."""

from typing import Any

import typer

from cooc_graph.cli.console import say
from cooc_graph.cli.inputs import Read, document_flags
from cooc_graph.cli.options import Preset, Uri, Workspace, setting_flags
from cooc_graph.settings import LOAD_STAGES, specs
from cooc_graph.store.connection import Store

app = typer.Typer()


@app.command()
def demo(workspace: Workspace = None, uri: Uri = None, replace: bool = False) -> None:
    """Do the whole job on State of the Union addresses."""
    from cooc_graph.corpus.demo import demo_documents
    from cooc_graph.jobs import loading

    with Store(workspace, uri) as store:
        say(repr(loading.run(store, demo_documents(), replace=replace)))


@app.command()
@document_flags
@setting_flags(specs())
def run(
    read: Read,
    workspace: Workspace = None,
    uri: Uri = None,
    replace: bool = False,
    preset: Preset = None,
    **settings: Any,
) -> None:
    """Load documents and mine their topics."""
    from cooc_graph.jobs import loading

    with Store(workspace, uri) as store:
        say(repr(loading.run(store, read(), replace=replace, preset=preset, **settings)))


@app.command()
@document_flags
@setting_flags(specs(LOAD_STAGES))
def load(
    read: Read,
    workspace: Workspace = None,
    uri: Uri = None,
    replace: bool = False,
    preset: Preset = None,
    **settings: Any,
) -> None:
    """Load documents."""
    from cooc_graph.jobs import loading

    with Store(workspace, uri) as store:
        say(repr(loading.run(store, read(), mine=False, replace=replace, preset=preset, **settings)))
