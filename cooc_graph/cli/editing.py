"""The commands that rename and hide topics and themes, and list what was done so."""

from typing import TYPE_CHECKING, Annotated

import typer

from cooc_graph.cli.console import say
from cooc_graph.cli.options import Format, Uri, Workspace
from cooc_graph.cli.output import print_rows
from cooc_graph.cli.summaries import counted
from cooc_graph.explore.library import ask
from cooc_graph.store.connection import Store

if TYPE_CHECKING:
    from cooc_graph.jobs.editing import Changed

app = typer.Typer()

_ID_HELP = "A theme's id, such as 2 or 2.3, or a topic's, such as t0123456789ab. Not a topic's rank."


@app.command()
def rename(
    id: Annotated[str, typer.Argument(metavar="ID", help=_ID_HELP)],
    words: Annotated[list[str] | None, typer.Argument(metavar="NAME", help="The new name.", show_default=False)] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Bring back the mined name.")] = False,
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Give a theme or a topic your own name, which outlasts mining. Try: cooc-graph rename 2 'Sound quality'"""
    from cooc_graph.editing import kind_of
    from cooc_graph.jobs import editing

    with Store(workspace, uri) as store:
        changed = editing.rename(store, id, " ".join(words) if words else None, undo=undo)
    for item in changed.items:
        in_place = f", in place of {item.mined_name!r}" if item.mined_name else " again"
        say(f"The {kind_of(item)} {item.id} is named {item.name!r}{in_place}.")
    _say_the_rest(changed, undo)


@app.command()
def hide(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help=_ID_HELP)],
    undo: Annotated[bool, typer.Option("--undo", help="Show them again.")] = False,
    workspace: Workspace = None,
    uri: Uri = None,
) -> None:
    """Leave themes or topics out of every list, export and drawing. Try: cooc-graph hide 2.3"""
    from cooc_graph.editing import id_of, kind_of
    from cooc_graph.jobs import editing

    with Store(workspace, uri) as store:
        changed = editing.hide(store, *ids, undo=undo)
        asked = [item for item in changed.items if item.id in map(id_of, ids)]
        for item in asked:
            say(f"The {kind_of(item)} {item.id}, {item.name!r}, is {'shown again' if undo else 'hidden'}.")
        others = [kind_of(item) for item in changed.items if item not in asked and item.hidden != undo]
        for kind, noun in ("topic", "variation"), ("theme", "subtheme"):
            if count := others.count(kind):
                say(f"So {'is' if count == 1 else 'are'} {counted(count, noun)}.")
        if not undo and any(kind_of(item) == "theme" for item in asked):
            say("A hidden theme's documents count as in no theme at its level. Its topics are still listed.")
        if asked and not undo:
            say(f"To undo: cooc-graph hide {' '.join(item.id for item in asked)} --undo{store.hint}")
    _say_the_rest(changed, undo)


@app.command()
def edits(format: Format = "table", workspace: Workspace = None, uri: Uri = None) -> None:
    """List the themes and topics that you renamed or hid."""
    with Store(workspace, uri) as store:
        store.corpus()
        rows = ask(store, "edits")
    print_rows(rows, format, ["id", "kind", "edit", "name", "mined_name", "waiting"])
    if not rows:
        say("Nothing is renamed or hidden.")
    if any(row["waiting"] for row in rows):
        say(
            "An edit waits until mining finds a topic or a theme like the one it was for. To forget one, --undo its id."
        )


def _say_the_rest(changed: "Changed", undo: bool) -> None:
    for edit in changed.forgotten:
        say(f"Forgot the edit {edit.id}, which waited for a {edit.kind} like {edit.mined_name!r}.")
    if not (changed.items or changed.forgotten):
        say("There was nothing to undo." if undo else "That is so already.")
