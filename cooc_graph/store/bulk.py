"""Read many nodes or relationships. Bolt carries a row of long lists many times faster than as many short rows."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, TypeVar

import numpy as np
import polars as pl

from cooc_graph.parallel import Threads, spans_of_size
from cooc_graph.progress import stage
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import Kind, bound
from cooc_graph.store.statements import statement

Item = TypeVar("Item")
Columns = list[list[Any]]

LANES = Threads(2)
"""For statements that can run side by side: Neo4j gives each a single core."""
# Sizes of batches, which bound the memory that one takes on the server and here.
STEP = 20_000
TEXTS_AT_ONCE = 100
_ROWS_AT_ONCE = 100_000


def in_steps(items: Sequence[Item], step: int = STEP) -> Iterator[Sequence[Item]]:
    return (items[first : first + step] for first in range(0, len(items), step))


def spans_of_rows(rows: np.ndarray) -> list[slice]:
    """Runs of nodes whose links can be read at once. `rows` is about how many each node has."""
    return spans_of_size(rows + 1, _ROWS_AT_ONCE)


def read_lists(store: Store, name: str, /, **parameters: Any) -> Columns:
    return store.lists(statement(name), **parameters)


def read_batches(store: Store, cypher: str, convert: Callable[[Columns], Item], /, **parameters: Any) -> list[Item]:
    """For a statement that returns its `columns` a batch to a row, each batch as `convert` makes it on arrival."""
    return store.run(cypher, parameters, lambda result: [convert(record["columns"]) for record in result])


def concatenated(batches: Sequence[Columns], width: int) -> Columns:
    return [list(chain.from_iterable(batch[column] for batch in batches)) for column in range(width)]


def node_batches(
    store: Store,
    kind: Kind,
    properties: Sequence[str],
    convert: Callable[[Columns], Item],
    keys: Sequence[str] | None = None,
    step: int = STEP,
) -> list[Item]:
    """As `read_batches`, with a column for each of `properties` of our nodes in no set order: all, or with `keys`."""
    names = {"label": kind.label, "key": kind.key, "mark": kind.mark}
    if keys is None:
        return read_batches(store, bound("read/nodes", **names), convert, properties=properties, step=step)
    cypher = bound("read/nodes_by_key", **names)
    return [read_batches(store, cypher, convert, properties=properties, keys=some)[0] for some in in_steps(keys, step)]


def node_columns(store: Store, kind: Kind, properties: Sequence[str], keys: Sequence[str] | None = None) -> Columns:
    """The columns of `node_batches`, whole."""
    return concatenated(node_batches(store, kind, properties, lambda columns: columns, keys), len(properties))


def stored_keys(store: Store, kind: Kind, among: Sequence[str] | None = None) -> list[str]:
    return node_columns(store, kind, [kind.key], among)[0]


def read_by_key(
    store: Store,
    name: str,
    keys: Sequence[str],
    rows: np.ndarray | int,
    schema: Mapping[str, Any],
    ends: Sequence[str] | None = None,
) -> pl.DataFrame:
    """The lists that a statement gives for the nodes `keys`, as a table in the order of its first two columns.

    The first is the node's index in `keys`. With `ends`, the second is an index there, and rows with none are left out.
    `rows` is about how many rows each node has.
    """
    indexes = {} if ends is None else {end: index for index, end in enumerate(ends)}
    spans = spans_of_rows(np.broadcast_to(rows, len(keys)))
    frames = [pl.DataFrame(schema=schema)]

    def read(span: slice) -> pl.DataFrame:
        lists = read_lists(store, name, keys=keys[span])
        if ends is not None:
            lists[1] = list(map(indexes.get, lists[1]))
        frame = pl.DataFrame(lists, schema, orient="col").drop_nulls()
        return frame.sort(pl.nth(0), pl.nth(1)).with_columns(pl.nth(0) + span.start)

    with stage(f"Reading {name.rpartition('/')[2].replace('_', ' ')}", len(spans)) as advance:
        for frame in LANES.map(read, spans):
            frames.append(frame)
            advance(1)
    return pl.concat(frames)
