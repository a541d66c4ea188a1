"""Topics: finding them, and the evidence for one."""

from collections.abc import Sequence
from functools import partial

from cooc_graph.corpus.conditions import Where
from cooc_graph.explore.counting import members
from cooc_graph.explore.evidence import best_documents
from cooc_graph.explore.fields import resolve_order
from cooc_graph.explore.groups import find_topic as find_topic
from cooc_graph.explore.groups import resolve_topic
from cooc_graph.explore.library import ALL, Row, ask
from cooc_graph.explore.narrowing import among
from cooc_graph.explore.parts import Part, select
from cooc_graph.explore.terms import find_term, resolve_term
from cooc_graph.explore.trends import read_dates
from cooc_graph.store.connection import Store, one_version
from cooc_graph.terms.typed import normalized


@one_version
def find_topics(
    store: Store,
    typed: Sequence[str] = (),
    limit: int = 20,
    phrases: bool = True,
    variations: bool = False,
    where: Where | Part = None,
) -> list[Row]:
    """The best main topics; or a term's, its different senses first; or those that hold several terms.

    Variations are among them if `variations` is given, or if no main topic holds the terms. With `where`, documents
    are counted in that part, and the best topics are those that have most there.
    """
    part = select(store, where)
    terms = list(dict.fromkeys(find_term(store, word) or normalized(word) for word in typed))
    if not terms:
        return ask(store, "topics", within=part, all=variations, limit=limit)
    name, given = ("senses", {"term": terms[0]}) if len(terms) == 1 else ("shared_topics", {"terms": terms})
    listed = partial(ask, store, name, within=part, **given, phrases=phrases, limit=limit)
    rows = listed(all=variations) or listed(all=True)
    # A word that is not a term may still be in phrases, so only now is it a mistake.
    for word in () if rows else typed:
        resolve_term(store, word)
    return rows


@one_version
def describe_topic(
    store: Store,
    typed: str,
    documents: int = 5,
    period: str = "auto",
    where: Where | Part = None,
    order_by: str | None = None,
    ascending: bool = False,
) -> Row:
    """A topic with its `terms`, `best_documents`, `trend`, `variations` and `related` topics.

    `undated` counts its documents that the trend leaves out. With `where`, all is counted in that part. With
    `order_by`, the documents are those with the highest `value` of that field, or if `ascending` the lowest.
    """
    topic, part = resolve_topic(store, typed), select(store, where)
    id, order = topic["id"], resolve_order(store, order_by, ascending)
    terms, dates = ask(store, "topic", topic=id), read_dates(store, part, period)
    tagged = among(part, members(store, "topics", [id])[id]).positions
    return topic | {
        "documents": len(tagged),
        "terms": [row["term"] for row in terms],
        "best_documents": best_documents(store, id, terms, documents, part, order),
        "trend": dates.series(tagged),
        "undated": len(set(tagged) - dates.days.keys()),
        "variations": ask(store, "variations", within=part, topic=id, limit=ALL),
        "related": ask(store, "related_topics", within=part, topic=id, limit=5),
    }
