"""The commands that build a corpus, change it, and tag new text with it."""

import sys
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import typer

from cooc_graph.cli import summaries
from cooc_graph.cli.console import say
from cooc_graph.cli.embedding import CommandWithEmbeddings, EmbeddingsFlag, asked_model
from cooc_graph.cli.inputs import Read, document_flags
from cooc_graph.cli.options import Format, Preset, Uri, Workspace, setting_flags
from cooc_graph.cli.saved_models import or_saved_model
from cooc_graph.errors import InputError
from cooc_graph.settings import LOAD_STAGES, MINE_STAGES, specs
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import CODE
from cooc_graph.themes.settings import ThemeSettings

app = typer.Typer()

Replace = Annotated[bool, typer.Option("--replace", help="Replace the corpus that is stored.")]
Append = Annotated[bool, typer.Option("--append", help="Add to the stored corpus. A known id replaces its document.")]
Force = Annotated[bool, typer.Option("--force", help="Go on even if something that you added in Cypher is lost.")]
Limit = Annotated[int, typer.Option(metavar="N", min=0, help="How many topics to print. 0 prints all.")]
Threads = Annotated[
    int | None, typer.Option(metavar="N", help="How many threads to use. Default: all cores.", rich_help_panel="Work")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Spread the work over a Dask cluster.", rich_help_panel="Work")
]
# `themes build` has the other settings of the hierarchy.
_THEME_SHAPE = [spec for spec in fields(ThemeSettings) if spec.name in ("branching", "depth")]


@app.command()
def demo(
    replace: Replace = False,
    force: Force = False,
    limit: Limit = summaries.BEST,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
) -> None:
    """Do the whole job on a sample corpus: the paragraphs of the State of the Union addresses."""
    with Store(workspace, uri) as store:
        from cooc_graph import jobs
        from cooc_graph.corpus.demo import demo_documents

        documents, stored = demo_documents(), store.find_corpus()
        if replace or stored is None:
            model = jobs.run(store, documents, replace=replace, force=force, threads=threads, scheduler=scheduler)
            summaries.ran(store, model, documents, limit, format)
        elif stored["name"] == documents.name:
            topics = jobs.read_topics(store) or jobs.mine(store, threads=threads, scheduler=scheduler).topics
            summaries.stored(store, topics, limit, format)
            say("The demo is already stored here. To build it again, add --replace.")
            summaries.suggest(store, topics)
        else:
            raise InputError(
                f"A corpus is already stored here: {stored['name']!r}. Try the demo beside it with "
                "`cooc-graph demo --workspace demo`, or give --replace to replace it."
            )


@app.command(cls=CommandWithEmbeddings)
@or_saved_model
@document_flags
@setting_flags([*specs(), *_THEME_SHAPE])
def run(
    read: Read,
    themes: Annotated[bool, typer.Option(help="Build the themes too.")] = True,
    embeddings: EmbeddingsFlag = None,
    replace: Replace = False,
    append: Append = False,
    force: Force = False,
    limit: Limit = summaries.BEST,
    format: Format = "table",
    preset: Preset = None,
    workspace: Workspace = None,
    uri: Uri = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    **settings: Any,
) -> None:
    """Load documents, find their themes and topics, and print the top. Try: cooc-graph run reviews.csv"""
    common: dict[str, Any] = {"force": force, "preset": preset, "threads": threads, "scheduler": scheduler}
    with Store(workspace, uri) as store:
        from cooc_graph import jobs
        from cooc_graph.model import all_settings

        read = cache(read)
        if _is_appending(store, read, append, replace):
            mining = {spec.name: settings.pop(spec.name) for spec in specs(MINE_STAGES) if spec.name in settings}
            shape = {spec.name: settings.pop(spec.name) for spec in _THEME_SHAPE if spec.name in settings}
            all_settings(None, themes, shape)  # A mistake in them shows before anything is stored.
            summaries.appended(jobs.append(store, read, embeddings=asked_model(embeddings), **common, **settings))
            summaries.mined(store, jobs.mine(store, themes=themes, **common, **mining, **shape), limit, format)
        else:
            model = jobs.run(
                store, read, themes=themes, embeddings=asked_model(embeddings), replace=replace, **common, **settings
            )
            summaries.ran(store, model, read(), limit, format)


@app.command(cls=CommandWithEmbeddings)
@or_saved_model
@document_flags
@setting_flags(specs(LOAD_STAGES))
def load(
    read: Read,
    embeddings: EmbeddingsFlag = None,
    replace: Replace = False,
    append: Append = False,
    force: Force = False,
    preset: Preset = None,
    workspace: Workspace = None,
    uri: Uri = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    **settings: Any,
) -> None:
    """Store documents and their graph of terms, or a saved model. Try: cooc-graph load notes/ --window 10"""
    settings |= {"force": force, "preset": preset, "threads": threads, "scheduler": scheduler}
    with Store(workspace, uri) as store:
        from cooc_graph import jobs

        read = cache(read)
        if _is_appending(store, read, append, replace):
            summaries.appended(jobs.append(store, read, embeddings=asked_model(embeddings), **settings))
        else:
            summaries.loaded(jobs.load(store, read, embeddings=asked_model(embeddings), replace=replace, **settings))
        summaries.suggest_mining(store)


@app.command(cls=CommandWithEmbeddings)
@setting_flags([*specs(MINE_STAGES), *_THEME_SHAPE])
def mine(
    themes: Annotated[
        bool | None,
        typer.Option(help="Build themes if there are none. Default: with the first topics.", show_default=False),
    ] = None,
    embeddings: EmbeddingsFlag = None,
    around: Annotated[
        str | None, typer.Option(metavar="TERM", help="Add topics that hold this term, and leave the others alone.")
    ] = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="Start over: do not keep the topics that still hold.")] = False,
    changes: Annotated[bool, typer.Option("--changes", help="Print all new and gone topics, not the best.")] = False,
    force: Force = False,
    limit: Limit = summaries.BEST,
    format: Format = "table",
    preset: Preset = None,
    workspace: Workspace = None,
    uri: Uri = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
    **settings: Any,
) -> None:
    """Bring the stored corpus's topics, tags and themes up to date. Settings that are not given stay as they are."""
    from cooc_graph import jobs

    settings |= {"force": force, "preset": preset, "threads": threads, "scheduler": scheduler}
    with Store(workspace, uri) as store:
        mined = jobs.mine(
            store, around=around, fresh=fresh, themes=themes, embeddings=asked_model(embeddings), **settings
        )
        summaries.mined(store, mined, limit, format, around, changes)


@app.command()
@document_flags
def tag(
    read: Read,
    limit: Annotated[int, typer.Option(metavar="N", min=0, help="The most topics for a document. 0 is all.")] = 0,
    format: Format = "table",
    workspace: Workspace = None,
    uri: Uri = None,
    threads: Threads = None,
    scheduler: Scheduler = None,
) -> None:
    """Print the topics and codes of new documents, without storing them. Try: cooc-graph tag letter.txt"""
    from cooc_graph import jobs

    with Store(workspace, uri) as store:
        documents, corpus = read(), store.corpus()
        coded = jobs.code(store, documents, threads=threads) if corpus.get(CODE.tally) else {}
        if coded and not corpus["topics"]:
            summaries.tagged({id: [] for id in coded}, coded, limit, format)
        else:
            summaries.tagged(jobs.tag(store, documents, threads=threads, scheduler=scheduler), coded, limit, format)


@app.command()
def remove(
    ids: Annotated[list[str] | None, typer.Argument(metavar="[ID]...", help="The ids of the documents.")] = None,
    ids_from: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A file with an id on each line, or - for standard input.")
    ] = None,
    force: Force = False,
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Take documents out of the stored corpus. Try: cooc-graph remove 17 42"""
    from cooc_graph import jobs
    from cooc_graph.corpus.encoding import decode

    wanted = list(ids or ())
    if ids_from is not None:
        data = sys.stdin.buffer.read() if ids_from == Path("-") else ids_from.read_bytes()
        wanted += filter(None, map(str.strip, decode(data, str(ids_from)).splitlines()))
    if not wanted:
        raise InputError("No ids were given. Give them as arguments, or in a file with --ids-from.")
    with Store(workspace, uri) as store:
        say(f"Removed {summaries.counted(jobs.remove(store, wanted, force=force), 'document')}.")
        summaries.after_removing(store)


def _is_appending(store: Store, read: Read, append: bool, replace: bool) -> bool:
    """Appending to nothing is loading, so that a script can give --append every time."""
    if append and replace:
        raise InputError("--append adds to the stored corpus and --replace discards it. Give only one of them.")
    if append:
        read()  # A mistake in the input shows before a server is started.
    return append and store.find_corpus() is not None
