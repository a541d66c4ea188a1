"""The tables of a stored corpus, read as a stream."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, starmap
from typing import Any

from cooc_graph.codes.columns import code_columns
from cooc_graph.explore.counting import all_groups, members
from cooc_graph.explore.fields import Order
from cooc_graph.explore.groups import stored_groups
from cooc_graph.explore.narrowing import Part, among, inside
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement
from cooc_graph.table_columns import THEME_COLUMNS, TOPIC_COLUMNS, placement_columns

COLUMNS = {
    "terms": ["name", "df", "forms"],
    "edges": ["source", "target", "weight", "pmi", "support"],
    "topics": TOPIC_COLUMNS,
    "tags": ["document", "topic", "score"],
    "themes": THEME_COLUMNS,
}
_ROWS_IN_A_BATCH = 100_000
_RECORDS_IN_A_BATCH = 2_000  # A record may be a document, with all its text.


class Table:
    """Rows that can be read once, in batches. Each row is a list of values. `count` is how many have been read.

    The store is read as the rows are, so use them up inside a `one_version` function.
    """

    def __init__(self, columns: Sequence[str], batches: Iterable[list[list[Any]]]) -> None:
        self.columns, self._batches, self.count = columns, batches, 0

    def batches(self) -> Iterator[list[list[Any]]]:
        for batch in self._batches:
            self.count += len(batch)
            yield batch

    def rows(self) -> Iterator[list[Any]]:
        return chain.from_iterable(self.batches())


def table(store: Store, name: str, within: Part | None = None) -> Table:
    """All terms, edges, topics, tags or themes; or those of a part, with its counts."""
    return Table(COLUMNS[name], _batches(store, name, within, whole=within is None))


def edges_among(store: Store, terms: Sequence[str]) -> Table:
    return Table(COLUMNS["edges"], _batches(store, "edges_among", terms=list(terms)))


def documents(store: Store, topic: str | None = None, within: Part | None = None, order: Order | None = None) -> Table:
    """Documents with the user's ids and fields, their theme at each level, and their main topics.

    With a `topic` they are its documents, best first unless there is an `order`, with the score of each one's tag.
    """
    properties = _own_columns(store)
    score = "score"
    while score in properties:
        score = f"tag_{score}"
    own = properties if topic is None else [*properties, score]
    all_themes = all_groups(store, "themes")
    levels = max((theme.id.count(".") + 1 for theme in all_themes), default=0)
    themes, topics = (
        {group.id: group.name for group in groups if group.listed}
        for groups in (all_themes, all_groups(store, "topics"))
    )

    def row(values: list[Any], score: float | None, theme_ids: list[str], topic_ids: list[str]) -> list[Any]:
        by_level = {id.count("."): id for id in theme_ids if id in themes}
        placed = [cell for id in map(by_level.get, range(levels)) for cell in (id, id and themes[id])]
        main = [id for id in topic_ids if id in topics]
        return [*values, *[score] * bool(topic), *placed, [topics[id] for id in main], main]

    within = within if topic is None else among(within, members(store, "topics", [topic])[topic])
    ordering = order._asdict() if order else {"field": None, "ascending": False}
    batches = _batches(store, "documents", within, properties=properties, topic=topic, **ordering)
    return Table([*own, *placement_columns(levels, own)], (list(starmap(row, batch)) for batch in batches))


def coded(store: Store, within: Part | None = None) -> Table:
    """Documents with the user's ids and fields, and a column of 1 or 0 for each code. A blank one has no 0."""
    properties, names = _own_columns(store), [code.name for code in stored_groups(store, "codes")]

    def row(values: list[Any], codes: list[str]) -> list[Any]:
        otherwise = 0 if str(values[-1] or "").strip() else None
        return [*values, *(1 if name in codes else otherwise for name in names)]

    batches = _batches(store, "coded", within, properties=properties)
    return Table([*properties, *code_columns(names, properties)], (list(starmap(row, batch)) for batch in batches))


def _own_columns(store: Store) -> list[str]:
    return ["id", "name", "date", *store.corpus().get("fields", []), "text"]


def _batches(store: Store, name: str, within: Part | None = None, **parameters: Any) -> Iterator[list[list[Any]]]:
    """Each record of these statements is a list of rows, which Bolt carries many times faster than as many records."""
    batch: list[list[Any]] = []
    cypher, narrowing = inside(store, within, statement(f"export/{name}"))
    with store.session() as session:
        for count, (rows,) in enumerate(session.run(cypher, parameters | narrowing), 1):
            batch += rows
            if batch and (len(batch) >= _ROWS_IN_A_BATCH or count % _RECORDS_IN_A_BATCH == 0):
                yield batch
                batch = []
    if batch:
        yield batch
