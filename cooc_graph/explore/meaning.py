"""Documents by what they mean, in a corpus that has embeddings."""

from collections.abc import Sequence
from contextlib import suppress

from cooc_graph.corpus.conditions import Where
from cooc_graph.errors import InputError, StoreError
from cooc_graph.explore.evidence import read_documents
from cooc_graph.explore.library import Row
from cooc_graph.explore.narrowing import Part, inside
from cooc_graph.explore.parts import select
from cooc_graph.explore.passages import QueryFinder
from cooc_graph.explore.search import Found, gathering
from cooc_graph.search.parsing import any_word
from cooc_graph.store.census import by_index
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.schema import VECTOR_INDEX, vector_source
from cooc_graph.store.statements import statement

NEAREST_COUNTED = 50
"""Every document is somewhat like a question, so themes and topics are counted among this many of the nearest."""
# The index misses a few of the nearest, and fewer when it is asked for more. For very many, comparing all is quicker.
_MORE_CANDIDATES, _MOST_BY_INDEX = 200, 2000


@one_version
def search_by_meaning(
    store: Store, question: str | Sequence[float], where: Where | Part = None, limit: int = 10, groups: int = 5
) -> Found:
    """As `search`, for the documents nearest in meaning to a text or a vector. A `score` is a cosine."""
    within = select(store, where)
    nearest = nearest_documents(store, question_vector(store, question), max(limit, NEAREST_COUNTED), within)
    text = question if isinstance(question, str) else ""
    words = any_word(text)
    finder, weights = QueryFinder(words), {str(phrase): len(str(phrase)) for phrase in words.sought}
    scores = {row["id"]: row["similarity"] for row in nearest[:limit]}
    documents = [
        document | {"score": scores[document["id"]], "passage": finder.best_passage(text, weights)}
        for document, text in read_documents(store, list(scores))
    ]
    ids = {row["position"]: row["id"] for row in nearest}
    return Found(text, len(nearest), documents, *gathering(store, ids, within, groups))


def question_vector(store: Store, question: str | Sequence[float]) -> list[float]:
    """The vector of a text by the corpus's own model, for Cypher. A vector that is given is only checked."""
    source = vector_source(store.corpus())
    if source is None:
        raise StoreError(
            f"This corpus has no embeddings, so it can only be searched for words. "
            f"Add them with `cooc-graph mine --embeddings{store.hint}`."
        )
    import numpy as np

    if isinstance(question, str):
        if not question.strip():
            raise InputError("The question is empty. Say in a few words what the documents should be about.")
        import polars as pl

        from cooc_graph.embeddings.vectors import embed

        return embed(source, pl.Series([question]))[0].tolist()
    with suppress(TypeError, ValueError):
        vector = np.asarray(question, float)
        if vector.shape == (source.dimensions,) and np.isfinite(vector).all() and vector.any():
            return vector.tolist()
    raise InputError(f"Give a text, or a vector like the corpus's: {source.dimensions:,} finite numbers, not all 0.")


def similar_in_meaning(store: Store, id: str, limit: int) -> list[Row]:
    """The `id`, `similarity` and `name` of the documents nearest to one. A blank one has none."""
    own = store.read(statement("search/vector"), id=id)
    nearest = nearest_documents(store, own[0]["vector"], limit + 1) if own else []
    return [{name: row[name] for name in ("id", "similarity", "name")} for row in nearest if row["id"] != id][:limit]


def nearest_documents(store: Store, vector: list[float], limit: int, within: Part | None = None) -> list[Row]:
    """Each has a `position`, `id`, `similarity` and `name`. The index knows of no parts, so is not used in one."""

    def read(name: str) -> list[Row]:
        cypher, narrowing = inside(store, within, statement(f"search/{name}"))
        return store.read(cypher, vector=vector, limit=limit, candidates=limit + _MORE_CANDIDATES, **narrowing)

    is_worth_it = within is None and limit <= _MOST_BY_INDEX
    return (is_worth_it and by_index(store, VECTOR_INDEX, lambda: read("nearest_indexed"))) or read("nearest")
