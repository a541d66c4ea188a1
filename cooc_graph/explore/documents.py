"""One document, whole."""

from cooc_graph.errors import InputError
from cooc_graph.explore.library import ALL, Row, ask
from cooc_graph.explore.meaning import similar_in_meaning
from cooc_graph.explore.passages import TermFinder
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.schema import vector_source
from cooc_graph.store.statements import statement


@one_version
def describe_document(store: Store, id: str, similar: int = 5, variations: bool = False) -> Row:
    """A document's `id`, `name`, `date`, `fields`, `themes`, `codes`, main `topics` and `similar` documents.

    Its `text` is whole, and `highlights` has the start and end of each of its topics' terms there. Documents are
    similar in meaning if the corpus has embeddings, and otherwise by the terms that they have `shared`.
    """
    corpus = store.corpus()
    found = ask(store, "document", document=str(id))
    if not found:
        near = [row["id"] for row in store.read(statement("explore/ids_like"), ending=str(id))]
        advice = f" Did you mean: {', '.join(near)}?" if near else ""
        raise InputError(
            f"There is no document with the id '{id}'.{advice} `cooc-graph search WORD{store.hint}` and "
            f"`cooc-graph export documents documents.csv{store.hint}` give the ids."
        )
    document, topics = found[0], ask(store, "document_topics", document=str(id), all=variations, limit=ALL)
    terms = sorted({term for topic in topics for term in topic["terms"]})
    forms = {row["term"]: row["forms"] for row in store.read(statement("explore/forms"), terms=terms)}
    text, fields = str(document.pop("text") or ""), dict(document["fields"])
    return document | {
        "fields": {name: fields.pop(name) for name in corpus.get("fields", ()) if name in fields} | fields,
        "topics": topics,
        "similar": _similar(store, corpus, str(id), similar),
        "text": text,
        "highlights": TermFinder(forms).marked(text).spans,
    }


def _similar(store: Store, corpus: Row, id: str, limit: int) -> list[Row]:
    if vector_source(corpus):
        return similar_in_meaning(store, id, limit)
    return ask(store, "similar_documents", document=id, limit=limit)
