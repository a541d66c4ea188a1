"""The stored documents' fields, and which documents have each value."""

from datetime import date, datetime
from typing import Any, NamedTuple

from cooc_graph.corpus.conditions import field_named, unknown_field
from cooc_graph.errors import InputError, option
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement


class Values(NamedTuple):
    """A field's distinct values, None among them, and for each the positions of the documents that have it."""

    values: list[Any]
    positions: list[list[int]]


class Order(NamedTuple):
    """Documents by a field, the highest value first unless `ascending`. Those with none come last."""

    field: str
    ascending: bool


def field_names(corpus: dict[str, Any]) -> list[str]:
    return [*corpus.get("fields", []), "id", "name", "date"]


def find_field(store: Store, corpus: dict[str, Any], typed: str) -> str | None:
    """The name of a field that was loaded, in any case, or of one that the user has set in Cypher."""
    if name := field_named(typed, [*field_names(corpus), "text"]):
        return name
    name = typed.strip()
    return name if name and store.read(statement("explore/has_field"), field=name) else None


def resolve_field(store: Store, typed: str) -> str:
    """As `find_field`, but an unknown field is an InputError that shows the real ones."""
    corpus = store.corpus()
    if name := find_field(store, corpus, typed):
        return name
    raise unknown_field(typed, field_names(corpus))


def resolve_order(store: Store, typed: str | None, ascending: bool) -> Order | None:
    if typed is None and ascending:
        raise InputError(f"{option('ascending', True)} needs a field to order by. Add {option('order_by', 'FIELD')}.")
    return None if typed is None else Order(resolve_field(store, typed), ascending)


def field_values(store: Store, field: str) -> Values:
    values, positions = store.lists(statement("explore/field_values"), field=field)
    return Values([_native(value) for (value,) in values], positions)


def _native(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_native, value))
    if isinstance(value, dict):
        return date.fromisoformat(value["date"]) if "date" in value else datetime.fromisoformat(value["time"])
    return value.to_native() if hasattr(value, "to_native") else value
