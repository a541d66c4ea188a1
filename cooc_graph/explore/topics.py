"""Topics: finding them, and the evidence for one."""

from collections.abc import Sequence
from functools import partial

from cooc_graph.explore.evidence import best_documents
from cooc_graph.explore.groups import find_topic as find_topic
from cooc_graph.explore.groups import resolve_topic
from cooc_graph.explore.library import ALL, Row, ask
from cooc_graph.explore.terms import find_term, resolve_term
from cooc_graph.store.connection import Store, one_version
from cooc_graph.terms.typed import normalized


@one_version
def find_topics(
    store: Store, typed: Sequence[str] = (), limit: int = 20, phrases: bool = True, variations: bool = False
) -> list[Row]:
    """The best main topics; or a term's, its different senses first; or those that hold several terms.

    Variations are among them if `variations` is given, or if no main topic holds the terms.
    """
    terms = list(dict.fromkeys(find_term(store, word) or normalized(word) for word in typed))
    if not terms:
        return ask(store, "topics", all=variations, limit=limit)
    name, given = ("senses", {"term": terms[0]}) if len(terms) == 1 else ("shared_topics", {"terms": terms})
    listed = partial(ask, store, name, **given, phrases=phrases, limit=limit)
    rows = listed(all=variations) or listed(all=True)
    # A word that is not a term may still be in phrases, so only now is it a mistake.
    for word in () if rows else typed:
        resolve_term(store, word)
    return rows


@one_version
def describe_topic(store: Store, typed: str, documents: int = 5, period: str = "auto") -> Row:
    """A topic with its `terms`, `best_documents`, `trend` (if it is dated), `variations` and `related` topics."""
    topic = resolve_topic(store, typed)
    terms = ask(store, "topic", topic=topic["id"])
    return topic | {
        "terms": [row["term"] for row in terms],
        "best_documents": best_documents(store, topic["id"], terms, documents),
        "trend": ask(store, "topic_trend", topic=topic["id"], period=period),
        "variations": ask(store, "variations", topic=topic["id"], limit=ALL),
        "related": ask(store, "related_topics", topic=topic["id"], limit=5),
    }
