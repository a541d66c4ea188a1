"""Which documents match a search. The full-text index only saves time: without it, every text is read."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

from cooc_graph.explore.narrowing import Part, inside
from cooc_graph.parallel import Threads
from cooc_graph.search import Query
from cooc_graph.search.lucene import questions
from cooc_graph.store.census import by_index
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import TEXT_INDEX
from cooc_graph.store.statements import statement


class Hits(NamedTuple):
    """Documents' ids by their positions, the best first: those that the index vouches for, and those that were read."""

    indexed: dict[int, str]
    read: dict[int, str]

    @property
    def all(self) -> dict[int, str]:
        return self.indexed | self.read


def find_hits(store: Store, query: Query, within: Part | None = None) -> Hits:
    hits = by_index(store, TEXT_INDEX, lambda: _by_index(store, query, within))
    return hits or Hits({}, _read(store, query, within, "scan")[1])


def _by_index(store: Store, query: Query, within: Part | None) -> Hits:
    asked = questions(query)
    cypher, narrowing = inside(store, within, statement("search/likely"))
    tasks = [
        lambda: store.lists(cypher, lucene=asked.likely, **narrowing),
        lambda: _read(store, query, within, "doubtful", lucene=asked.doubtful),
    ]
    (positions, ids), (doubtful, read) = Threads(len(tasks)).map(lambda task: task(), tasks)
    return Hits({position: id for position, id in zip(positions, ids, strict=True) if position not in doubtful}, read)


def _read(store: Store, query: Query, within: Part | None, name: str, **values: str) -> tuple[set[int], dict[int, str]]:
    """The positions of all the documents whose texts a statement gives, and the hits among them."""

    def test(records: Iterable[Any]) -> tuple[set[int], dict[int, str]]:
        seen, hits = set(), []
        for position, id, text in chain.from_iterable(rows for (rows,) in records):
            seen.add(position)
            if query.matches(text):
                hits.append((-query.score(text), position, id))
        return seen, {position: id for _, position, id in sorted(hits)}

    cypher, narrowing = inside(store, within, statement(f"search/{name}"))
    return store.run(cypher, values | narrowing, test)
