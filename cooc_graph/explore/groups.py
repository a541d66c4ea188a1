"""Choosing among the stored themes, topics, terms or codes: by what a user typed, by level, or by size."""

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any

from cooc_graph.corpus.conditions import loosely
from cooc_graph.errors import InputError, StoreError
from cooc_graph.explore.counting import Group, all_groups, counts
from cooc_graph.explore.narrowing import Part
from cooc_graph.explore.terms import resolve_term
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement

_MAKERS = {"themes": "themes build", "topics": "mine", "terms": "run PATH", "codes": "codes draft codebook.xlsx"}
_LISTERS = {"themes": "themes show", "topics": "topics", "codes": "codes show"}


def find_topic(store: Store, typed: str) -> dict[str, Any] | None:
    """The topic with this id or this rank, or None."""
    key = typed.strip().lower()
    rank = int(key) if key.isdecimal() and len(key) < 10 else 0
    return next(iter(store.read(statement("explore/topic_named"), id=key, rank=rank)), None)


def resolve_topic(store: Store, typed: str) -> dict[str, Any]:
    """As `find_topic`, but a topic that is not stored is an InputError."""
    if topic := find_topic(store, typed):
        return topic
    raise InputError(
        f"There is no topic with the id or rank '{typed}'. `cooc-graph topics{store.hint}` lists the best, "
        "and `cooc-graph topics TERM` those that hold a term."
    )


def stored_groups(store: Store, of: str) -> list[Group]:
    """As `all_groups`, but having none is an error that says how to make them."""
    if groups := all_groups(store, of):
        return groups
    raise StoreError(f"This corpus has no {of}. Start with `cooc-graph {_MAKERS[of]}{store.hint}`.")


def at_level(groups: list[Group], of: str, level: int) -> list[Group]:
    """The themes of one level, or all if that is 0. Other groups have no levels."""
    if of != "themes" or not level:
        return groups
    if chosen := [group for group in groups if group.id.count(".") + 1 == level]:
        return chosen
    deepest = max(group.id.count(".") + 1 for group in groups)
    raise InputError(f"There are no themes at level {level}. The deepest are at level {deepest}.")


def largest(store: Store, of: str, groups: Sequence[Group], within: Part | None, limit: int) -> list[Group]:
    """The `limit` of `groups` that have most documents `within` a part, with those counts. Ties keep their order."""
    if within is not None:
        found = counts(store, of, within.positions)
        groups = [group._replace(documents=found[group.id]) for group in groups if found[group.id]]
    return sorted(groups, key=lambda group: -group.documents)[:limit]


def resolve_groups(store: Store, of: str, typed: Sequence[str]) -> list[Group]:
    """The groups that have these ids or names. A topic may be given by its rank, and a term in any of its forms."""
    if of == "terms":
        names = dict.fromkeys(resolve_term(store, word) for word in typed)
        return [Group(name, name, store.read(statement("explore/term"), term=name)[0]["df"]) for name in names]
    groups = stored_groups(store, of)
    return list(dict.fromkeys(_resolve(store, of, groups, word) for word in typed))


def _resolve(store: Store, of: str, groups: list[Group], typed: str) -> Group:
    id = topic["id"] if of == "topics" and (topic := find_topic(store, typed)) else typed.strip()
    wanted = loosely(typed)
    found = [group for group in groups if group.id == id] or [
        group for group in groups if loosely(group.name) == wanted
    ]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(f"Several {of} are named '{typed}'. Give one's id: {', '.join(group.id for group in found)}.")
    names = {group.name: group for group in groups if group.listed}
    near = [name for name in names if wanted in loosely(name)][:5] or get_close_matches(typed, names, 3)
    offers = "; ".join(name if of == "codes" else f"{names[name].id} ({name})" for name in near)
    advice = f" Did you mean: {offers}?" if near else ""
    raise InputError(f"There is no {of[:-1]} '{typed}'.{advice} `cooc-graph {_LISTERS[of]}{store.hint}` lists them.")
