"""What the documents say: their texts, and a topic's best passages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TypeVar

from cooc_graph.explore.fields import Order
from cooc_graph.explore.library import Row, ask
from cooc_graph.explore.narrowing import Part
from cooc_graph.explore.passages import Passage, TermFinder
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.statements import statement

Document = TypeVar("Document")

CANDIDATES_FOR_A_PASSAGE = 4
"""How many documents are looked at for each passage that is wanted, since many may repeat one another."""
_TEXTS_AT_ONCE = 200


@one_version
def best_documents(
    store: Store,
    topic: str,
    terms: Sequence[Row],
    limit: int = 5,
    within: Part | None = None,
    order: Order | None = None,
) -> list[Row]:
    """The documents most plainly about a topic, each with its best `passage`, and no two with the same one.

    `terms` are the rows of the query `topic`. With an `order`, they are its first documents, whatever their passages.
    """
    forms, weights = ({row["term"]: row[column] for row in terms} for column in ("forms", "weight"))
    if order:
        first = ask(store, "topic_documents_by", within=within, topic=topic, limit=limit, **order._asdict())
        finder = TermFinder(forms)
        return [row | {"passage": finder.best_passage(text, weights)} for row, text in _with_texts(store, first, limit)]
    candidates = ask(store, "topic_documents", within=within, topic=topic, limit=CANDIDATES_FOR_A_PASSAGE * limit)
    found = distinct_passages(_with_texts(store, candidates, limit), forms, weights)
    return [document | {"passage": passage} for document, passage in islice(found, limit)]


def distinct_passages(
    texts: Iterable[tuple[Document, str]], forms: Mapping[str, list[str]], weights: Mapping[str, float]
) -> Iterator[tuple[Document, Passage]]:
    """Each document's best passage for a topic's terms, leaving out one that mostly repeats those before it."""
    finder = TermFinder(forms)
    shown: set[tuple[str, ...]] = set()
    for document, text in texts:
        passage = finder.best_passage(text, weights)
        runs = passage.runs()
        if len(runs & shown) <= len(runs) / 2:
            shown |= runs
            yield document, passage


def read_documents(store: Store, ids: Sequence[str], likely: int = _TEXTS_AT_ONCE) -> Iterator[tuple[Row, str]]:
    """The `id`, `date` and `name` of each document, beside its text.

    Texts may be large, so no more are fetched at once than will `likely` be used.
    """
    step = max(1, min(likely, _TEXTS_AT_ONCE))
    for start in range(0, len(ids), step):
        for row in store.read(statement("explore/texts"), ids=ids[start : start + step]):
            yield row, row.pop("text")


def _with_texts(store: Store, documents: list[Row], likely: int) -> Iterator[tuple[Row, str]]:
    by_id = {document["id"]: document for document in documents}
    return ((by_id[row["id"]], text) for row, text in read_documents(store, list(by_id), likely))
