"""The `cooc-graph` command."""

import atexit
import gc
import sys

import typer

from cooc_graph.cli import build, db, evaluate, explore, export, report, themes
from cooc_graph.cli.console import TerminalWatcher, say
from cooc_graph.errors import CoocGraphError
from cooc_graph.progress import watching
from cooc_graph.store.endpoint import keep_driver_light

app = typer.Typer(
    name="cooc-graph",
    help="Turn a pile of text into a Neo4j graph of terms, topics and themes. Try: cooc-graph demo",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for commands in (build, explore, export, evaluate, report):
    app.add_typer(commands.app)
app.add_typer(themes.app, name="themes")
app.add_typer(db.app, name="db")


def main() -> None:
    keep_driver_light()
    # Searching freshly imported modules for garbage, as they load and at the exit, is a sixth of a short command.
    gc.set_threshold(200_000)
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
