"""Read many relationships. Bolt carries a row of long lists many times faster than as many short rows."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.parallel import Threads, spans_of_size
from cooc_graph.progress import stage
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement

LANES = Threads(2)
"""For statements that can run side by side: Neo4j gives each a single core."""

_ROWS_AT_ONCE = 100_000


def read_lists(store: Store, name: str, /, **parameters: Any) -> list[list[Any]]:
    """The one row of a statement. `Store.read` would look at each item of its lists."""
    with store.session() as session:
        return session.run(statement(name), parameters).single(strict=True).values()


def read_by_key(
    store: Store,
    name: str,
    keys: Sequence[str],
    rows: np.ndarray | int,
    schema: Mapping[str, Any],
    ends: Sequence[str] | None = None,
) -> pl.DataFrame:
    """The lists that a statement gives for the nodes `keys`, as a table in the order of its first two columns.

    The first is the node's place in `keys`. With `ends`, the second is a place there, and rows with none are left out.
    `rows` is about how many rows each node has.
    """
    places = {} if ends is None else {end: place for place, end in enumerate(ends)}
    spans = spans_of_size(np.broadcast_to(rows, len(keys)) + 1, _ROWS_AT_ONCE)
    frames = [pl.DataFrame(schema=schema)]

    def read(span: slice) -> pl.DataFrame:
        lists = read_lists(store, name, keys=keys[span])
        if ends is not None:
            lists[1] = list(map(places.get, lists[1]))
        frame = pl.DataFrame(lists, schema, orient="col").drop_nulls()
        return frame.sort(pl.nth(0), pl.nth(1)).with_columns(pl.nth(0) + span.start)

    with stage(f"Reading {name.rpartition('/')[2].replace('_', ' ')}", len(spans)) as advance:
        for frame in LANES.map(read, spans):
            frames.append(frame)
            advance(1)
    return pl.concat(frames)
