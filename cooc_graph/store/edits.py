"""The user's names and what they hid, in the store.

An edit lives on its topic or theme. One whose topic or theme is gone *waits* on a node of its own, until one like it is
found again.
"""

from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

import polars as pl

from cooc_graph.store.bulk import node_columns
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import WAITING_EDIT, Kind
from cooc_graph.store.tables import Change, Nodes

_WAITING_PROPERTIES: dict[str, Any] = {
    "id": pl.String,
    "kind": pl.String,
    "name": pl.String,
    "minedName": pl.String,
    "terms": pl.List(pl.String),
    "positions": pl.List(pl.Int64),
    "nextPosition": pl.Int64,
}


class Edit(NamedTuple):
    """A `name` that the user gave or, if that is None, their hiding of a topic or a theme, which is its `kind`.

    `id` is that topic's or theme's, or like "w1" for an edit that waits. What it was made for had this `mined_name`,
    these `terms` if it was a topic, and the documents at these `positions`, of all those before `next_position`.
    """

    id: str
    kind: str
    name: str | None
    mined_name: str
    terms: list[str]
    positions: list[int]
    next_position: int


def edit_columns(items: Sequence[Any]) -> list[pl.Series]:
    """The properties that say how these topics or themes were edited.

    Each has its mined name, renamed or not, by which a rename in Cypher shows.
    """
    hidden_with = [None if item.hidden_by == item.id else item.hidden_by for item in items]
    return [
        pl.Series("name", [item.name for item in items], pl.String),
        pl.Series("coocGraphMinedName", [item.mined_name or item.name for item in items], pl.String),
        pl.Series("coocGraphHidden", [item.hidden or None for item in items], pl.Boolean),
        pl.Series("coocGraphHiddenWith", hidden_with, pl.String),
    ]


def edit_fields(edits: Sequence[Any], parts: Sequence[str]) -> dict[str, Any]:
    """The fields of a topic or a theme, from its `edits` as the statements give them, and its terms or phrases.

    Format 1 did not record the mined name, but always made it of a few of those `parts`.
    """
    name, mined_name, hidden_by = edits
    if mined_name is None:
        mined_name = name if name and set(name.split(", ")) <= set(parts) else ", ".join(parts[:3])
    name = name or mined_name
    return {"name": name, "mined_name": None if name == mined_name else mined_name, "hidden_by": hidden_by}


def store_edits(kind: Kind, items: Sequence[Any]) -> Change:
    """Stored topics or themes get the names and the hiding of `items`."""
    ids = pl.Series("id", [item.id for item in items], pl.String)
    return Change(updated=[Nodes(kind, pl.DataFrame([ids, *edit_columns(items)]))] if items else [])


def read_waiting(store: Store, corpus: Mapping[str, Any]) -> list[Edit]:
    """The edits that wait, the oldest first."""
    if not corpus.get(WAITING_EDIT.tally):
        return []
    edits = map(Edit._make, zip(*node_columns(store, WAITING_EDIT, list(_WAITING_PROPERTIES)), strict=True))
    filled = (edit._replace(terms=edit.terms or [], positions=edit.positions or []) for edit in edits)
    return sorted(filled, key=_number)


def replace_waiting(stored: Sequence[Edit], waiting: Sequence[Edit]) -> Change:
    """`waiting` in place of the `stored` edits. Those that have only begun to wait get their ids."""
    if list(waiting) == list(stored):
        return Change()
    ids = (f"w{number}" for number in count(max(map(_number, stored), default=0) + 1))
    edits = [edit if edit in stored else edit._replace(id=next(ids)) for edit in waiting]
    table = pl.DataFrame(
        [[None if value == [] else value for value in edit] for edit in edits], _WAITING_PROPERTIES, orient="row"
    )
    return Change([Nodes(WAITING_EDIT, table)], retired={WAITING_EDIT: None})


def _number(edit: Edit) -> int:
    return int(edit.id[1:])
