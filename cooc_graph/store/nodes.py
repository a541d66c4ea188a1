"""Read the properties of many nodes, as lists of a bounded length."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from cooc_graph.store.connection import Store
from cooc_graph.store.schema import Kind, bound

Item = TypeVar("Item")

ELEMENT_ID = None
"""Stands among the names of properties for the node's element id."""
STEP = 20_000


def in_steps(items: Sequence[Item], step: int = STEP) -> Iterator[Sequence[Item]]:
    return (items[first : first + step] for first in range(0, len(items), step))


def node_batches(
    store: Store, kind: Kind, properties: Sequence[str | None], keys: Sequence[str] | None = None, step: int = STEP
) -> Iterator[list[list[Any]]]:
    """A list for each of `properties`, `step` nodes at a time and in no set order: those with `keys`, or all."""
    with store.session() as session:
        if keys is None:
            for record in session.run(bound("read/nodes", label=kind.label), properties=properties, step=step):
                yield record["columns"]
        else:
            cypher = bound("read/nodes_by_key", label=kind.label, key=kind.key)
            for some in in_steps(keys, step):
                yield session.run(cypher, properties=properties, keys=some).single(strict=True)["columns"]


def node_columns(
    store: Store, kind: Kind, properties: Sequence[str | None], keys: Sequence[str] | None = None
) -> list[list[Any]]:
    """The lists of `node_batches`, joined."""
    batches = list(node_batches(store, kind, properties, keys))
    return [[value for batch in batches for value in batch[place]] for place in range(len(properties))]


def element_ids(store: Store, kind: Kind, keys: Sequence[str] | None = None) -> dict[str, str]:
    """The element id for each key that is stored."""
    return dict(zip(*node_columns(store, kind, [kind.key, ELEMENT_ID], keys), strict=True))
