"""Rename and hide a stored corpus's topics and themes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cooc_graph import editing
from cooc_graph.errors import InputError, StoreError, option
from cooc_graph.explore.groups import find_topic
from cooc_graph.explore.library import ask
from cooc_graph.store import reading
from cooc_graph.store.connection import Store
from cooc_graph.store.edits import Edit, read_waiting, replace_waiting, store_edits
from cooc_graph.store.schema import THEME, TOPIC
from cooc_graph.store.themes import read_themes
from cooc_graph.store.writer import Writer, writing
from cooc_graph.themes.tree import Theme
from cooc_graph.topics.topic import Topic

_EDITS_SHOWN = 5


class Changed(NamedTuple):
    """The topics and themes that changed, as they now are, and the waiting edits that were `forgotten`."""

    items: list[Topic | Theme]
    forgotten: list[Edit]


def rename(store: Store, id: editing.Id, name: str | None = None, *, undo: bool = False) -> Changed:
    """Give a topic or a theme this `name` or, with `undo`, its mined name again. The name outlasts `mine`."""
    key, name = editing.id_of(id), editing.new_name(name, undo)
    return _edit(store, [key], undo, lambda items: editing.after_renaming(items, key, name), name)


def hide(store: Store, *ids: editing.Id, undo: bool = False) -> Changed:
    """Leave topics and their variations, or themes and those below, out of all lists. `undo` shows them again."""
    keys = [editing.id_of(id) for id in ids]
    return _edit(store, keys, undo, lambda items: editing.after_hiding(items, keys, undo))


def _edit(
    store: Store, ids: Sequence[str], undo: bool, edit: Callable[[list[Any]], list[Any]], name: str | None = None
) -> Changed:
    """To `undo` an edit that waits is to forget it. So is one whose `name` has now been given by hand."""
    store.corpus()
    with writing(store) as writer:
        topics, themes = reading.read_families(store, ids), read_themes(store)
        waiting = read_waiting(store, writer.corpus)
        known = {topic.id: "topic" for topic in topics} | {theme.id: "theme" for theme in themes}
        forgotten = [one for one in waiting if undo and one.id in ids]
        for id in ids:
            if id not in known and not any(one.id == id for one in forgotten):
                raise _unknown(store, id)
        forgotten += [one for one in waiting if name is not None and (one.name, one.kind) == (name, known[ids[0]])]

        topics, themes = (
            [new for old, new in zip(some, edit(some), strict=True) if new != old] for some in (topics, themes)
        )
        if topics or themes or forgotten:
            change = replace_waiting(waiting, [one for one in waiting if one not in forgotten])
            writer.commit(change + store_edits(TOPIC, topics) + store_edits(THEME, themes))
    return Changed([*topics, *themes], forgotten)


def _unknown(store: Store, id: str) -> InputError:
    ranked = find_topic(store, id)
    advice = f"`cooc-graph topics{store.hint}` and `cooc-graph themes show{store.hint}` give the ids."
    return editing.unknown_id(id, ranked["id"] if ranked else None, advice)


def refuse_to_lose_edits(writer: Writer) -> None:
    """A new corpus has none of the stored one's names, and hides nothing."""
    edits = ask(writer.store, "edits") if writer.corpus else []
    lines = [f"  {edit['edit']}: the {edit['kind']} {edit['name']!r}" for edit in edits]
    if len(lines) > _EDITS_SHOWN:
        lines[_EDITS_SHOWN:] = [f"  and {len(lines) - _EDITS_SHOWN:,} more"]
    if lines:
        advice = f"Nothing was changed. Appending and `mine` keep them. To go on, add {option('force', True)}."
        raise StoreError("\n".join(["What you renamed or hid would be lost:", *lines, advice]))
