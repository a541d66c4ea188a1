"""Rename and hide topics and themes, and undo either. A model and a store share these rules."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from cooc_graph.errors import InputError, option
from cooc_graph.themes.tree import Theme
from cooc_graph.topics.topic import Topic

Item = TypeVar("Item", Topic, Theme)
Id = str | int | Topic | Theme
"""The id of a topic or a theme, or the thing itself. A number is a theme's id, and never a topic's rank."""

_LONGEST_NAME = 200


def id_of(given: Id) -> str:
    if isinstance(given, Topic | Theme):
        return given.id
    if isinstance(given, float):
        raise InputError(f"The id {given} is a number, in which 2.10 would be 2.1. Give it as text: '{given}'.")
    return str(given).strip().lower()


def id_above(item: Topic | Theme) -> str | None:
    """The id of a variation's main topic, or of a theme's parent."""
    return item.variant_of if isinstance(item, Topic) else item.parent


def kind_of(item: Topic | Theme) -> str:
    return "topic" if isinstance(item, Topic) else "theme"


def unknown_id(id: str, ranked: str | None, advice: str) -> InputError:
    """`ranked` is the id of the topic whose rank was given, if it could be one."""
    if ranked:
        return InputError(f"There is no theme {id}. For the topic of that rank, give its id: {ranked}")
    return InputError(f"There is no topic or theme with the id {id!r}. {advice}")


def new_name(name: str | None, undo: bool) -> str | None:
    """The `name` as one line, or None if the user's name is to be taken back."""
    if undo and name is not None:
        raise InputError(f"{option('undo', True)} brings back the mined name. Leave it out, or leave out {name!r}.")
    if undo:
        return None
    if not isinstance(name, str) or not (line := " ".join(name.split())):
        raise InputError(f"Give the new name as text or, to bring back the mined one, {option('undo', True)}.")
    if len(line) > _LONGEST_NAME:
        raise InputError(f"The name has {len(line):,} characters. Give one of at most {_LONGEST_NAME}.")
    if unfit := [character for character in line if unicodedata.category(character) in ("Cc", "Cs")]:
        raise InputError(f"The name holds {unfit[0]!a}, which is not text. Give it without.")
    return line


def renamed(item: Item, name: str | None) -> Item:
    """`item` with the user's `name` or, given None, with its mined name again."""
    mined = item.mined_name or item.name
    return replace(item, name=name or mined, mined_name=None if name in (None, mined) else mined)


def after_renaming(items: Sequence[Item], id: str, name: str | None) -> list[Item]:
    return [renamed(item, name) if item.id == id else item for item in items]


def edits_on(items: Sequence[Item]) -> list[tuple[Item, str | None]]:
    """Each renamed item with its name, and each that the user hid with None."""
    named: list[tuple[Item, str | None]] = [(item, item.name) for item in items if item.mined_name]
    return named + [(item, None) for item in items if item.hidden_by == item.id]


def hidden_ids(items: Iterable[Item]) -> set[str]:
    """The ids that the user hid, without those that are hidden only with another."""
    return {item.id for item in items if item.hidden_by == item.id}


def after_hiding(items: Sequence[Item], ids: Collection[str], undo: bool) -> list[Item]:
    """`items`, with those of the `ids` hidden or, with `undo`, shown again."""
    edited = with_hidden(items, hidden_ids(items).difference(ids) if undo else hidden_ids(items).union(ids))
    for item in edited:
        if undo and item.id in ids and item.hidden:
            above = "the main topic" if isinstance(item, Topic) else "the theme above it,"
            raise InputError(f"The {kind_of(item)} {item.id} is hidden with {above} {item.hidden_by}. Undo that one.")
    return edited


def with_hidden(items: Sequence[Item], ids: Collection[str]) -> list[Item]:
    """`items`, with just the `ids` hidden, and with them their variations and the themes below them."""
    above = {item.id: id_above(item) for item in items}

    def hider(id: str | None) -> str | None:
        return id if id is None or id in ids else hider(above.get(id))

    return [item if item.hidden_by == hider(item.id) else replace(item, hidden_by=hider(item.id)) for item in items]
