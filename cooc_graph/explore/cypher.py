"""Any statement, with the shape of its answer."""

from typing import Any, NamedTuple

from cooc_graph.explore.library import Row
from cooc_graph.store.connection import Store


class Answer(NamedTuple):
    """`changes` has the counts of what was written, such as `nodes_created`, that are not zero."""

    columns: list[str]
    rows: list[Row]
    changes: dict[str, int]


def run(store: Store, cypher: str, parameters: dict[str, Any], write: bool = False) -> Answer:
    """Run one statement. Unless `write` is set, the server refuses one that would change anything."""
    with store.session(write) as session:
        result = session.run(cypher, parameters)
        columns, rows = list(result.keys()), result.data()
        counters = vars(result.consume().counters)
    return Answer(columns, rows, {name: count for name, count in counters.items() if count and name[0] != "_"})
