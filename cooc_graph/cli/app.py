"""The `cooc-graph` command."""

import atexit
import gc
import sys
from typing import Annotated

import typer

from cooc_graph.cli import analysis, build, codes, db, editing, evaluate, explore, export, report, searching, themes
from cooc_graph.cli.console import TerminalWatcher, say, write_utf8
from cooc_graph.errors import CoocGraphError, naming_flags
from cooc_graph.progress import watching

_ALLOCATIONS_BETWEEN_COLLECTIONS = 200_000  # More than a short command makes.

app = typer.Typer(
    name="cooc-graph",
    help="Turn a pile of text into a Neo4j graph of terms, topics and themes. Try: cooc-graph demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in (build, explore, searching, analysis, editing, export, evaluate, report):
    app.add_typer(commands.app)
app.add_typer(themes.app, name="themes")
app.add_typer(codes.app, name="codes")
app.add_typer(db.app, name="db")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"cooc-graph {version('cooc-graph')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    context.with_resource(naming_flags())


def main() -> None:
    write_utf8()
    # Searching freshly imported modules for garbage, as they load and at the exit, is a sixth of a short command.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        with watching(TerminalWatcher()):
            app(prog_name="cooc-graph")
    except (CoocGraphError, OSError) as error:
        say(f"Error: {error}")
        sys.exit(1)
    except MemoryError:
        say("Error: this machine ran out of memory. Try fewer documents, or a smaller --window.")
        sys.exit(1)
