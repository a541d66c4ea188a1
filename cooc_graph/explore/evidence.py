"""What the documents say: a topic's best passages, and a term in context."""

from collections.abc import Iterator, Sequence
from itertools import islice

from cooc_graph.explore.library import Row, ask
from cooc_graph.explore.passages import TermFinder, one_line
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement

_TEXTS_AT_ONCE = 200


def best_documents(store: Store, topic: str, terms: Sequence[Row], limit: int = 5) -> list[Row]:
    """The documents most plainly about a topic, each with its best `passage`, and no two with the same one.

    `terms` are the rows of the query `topic`.
    """
    finder = TermFinder({row["term"]: row["forms"] for row in terms})
    weights = {row["term"]: row["weight"] for row in terms}
    candidates = ask(store, "topic_documents", topic=topic, limit=4 * limit)
    chosen: list[Row] = []
    shown: set[tuple[str, ...]] = set()
    for document, text in _with_texts(store, candidates, limit):
        passage = finder.best_passage(text, weights)
        runs = passage.runs()
        if len(runs & shown) <= len(runs) / 2:
            shown |= runs
            chosen.append(document | {"passage": passage})
        if len(chosen) == limit:
            break
    return chosen


def concordance(store: Store, term: str, limit: int = 20, per_document: int = 3, context: int = 60) -> list[Row]:
    """A stored term where it occurs, with up to `context` characters to the `left` and `right` of each `match`."""
    finder = TermFinder({term: store.read(statement("explore/term"), term=term)[0]["forms"]})
    documents = ask(store, "term_documents", term=term, limit=limit)
    lines = (
        {
            "document": document["id"],
            "date": document["date"],
            "left": one_line(text[max(start - 2 * context, 0) : start])[-context:],
            "match": one_line(text[start:end]),
            "right": one_line(text[end : end + 2 * context])[:context],
        }
        for document, text in _with_texts(store, documents, limit)
        for start, end, _ in islice(finder.find(text), per_document)
    )
    return list(islice(lines, limit))


def _with_texts(store: Store, documents: list[Row], likely: int) -> Iterator[tuple[Row, str]]:
    """Each document beside its text. Texts may be large, so no more are fetched at once than will `likely` be used."""
    step = max(1, min(likely, _TEXTS_AT_ONCE))
    for start in range(0, len(documents), step):
        by_id = {document["id"]: document for document in documents[start : start + step]}
        for row in store.read(statement("explore/texts"), ids=list(by_id)):
            yield by_id[row["id"]], row["text"]
