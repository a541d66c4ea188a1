"""Add documents to a stored corpus, and take them out. The edges and topics stay as they are until the next `mine`."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.corpus.documents import OWN_COLUMNS, Documents
from cooc_graph.embeddings.vectors import Asked
from cooc_graph.errors import InputError, option
from cooc_graph.jobs.codes import codes_of_documents
from cooc_graph.jobs.continuity import differences
from cooc_graph.jobs.sources import Source, reader
from cooc_graph.jobs.tagging import tag_new
from cooc_graph.jobs.themes import themes_of_documents
from cooc_graph.jobs.vectors import given_vectors, later_vectors, with_other_vectors
from cooc_graph.settings import LOAD_STAGES, Settings
from cooc_graph.store import changes, reading
from cooc_graph.store.bulk import TEXTS_AT_ONCE, Columns, node_batches, stored_keys
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import DOCUMENT, LOADED, TERM
from cooc_graph.store.tables import Change, Nodes
from cooc_graph.store.vectors import add_vectors, remove_vectors
from cooc_graph.store.writer import Writer, writing


class Appended(NamedTuple):
    """Counts of documents. `tagged` is how many of those added or replaced got a topic."""

    added: int
    replaced: int
    unchanged: int
    tagged: int


def append(
    store: Store,
    source: Source,
    *,
    embeddings: Asked = None,
    force: bool = False,
    preset: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **keywords: Any,
) -> Appended:
    """Add the documents of `source`, tagged and coded as the stored ones are. One with a stored id replaces that.

    The other keywords are the options for reading. Settings may be given, but only as they are stored. If the corpus
    has vectors, its model embeds the new texts, unless `embeddings` is an array or there is an `embedding_field`.
    """
    read, flags = reader(source, keywords)
    given = read()
    store.corpus()
    with parallel.using(threads, scheduler), writing(store) as writer:
        stored = Settings.from_properties(writer.corpus)
        if changed := differences(stored.revised(LOAD_STAGES, preset, **flags), stored, LOAD_STAGES):
            raise InputError(
                f"Added documents are treated as the stored ones were, with {changed}. "
                f"Leave out the settings, or load everything again with {option('replace', True)}."
            )
        unchanged, replaced = _compare(writer, changes.as_stored(given.frame))
        if (vectors := given_vectors(store, writer.corpus, given, embeddings)) is not None:
            for id in with_other_vectors(store, given.frame["id"], vectors) & unchanged.keys():
                replaced[id] = unchanged.pop(id)
        is_added = ~given.frame["id"].is_in(list(unchanged)).to_numpy()
        documents, tagged = given.among(is_added), 0
        if len(documents):
            vectors = later_vectors(store, writer.corpus, documents, replaced) if vectors is None else vectors[is_added]
            tagged = _add(writer, documents, vectors, replaced, force)
    return Appended(len(documents) - len(replaced), len(replaced), len(unchanged), tagged)


def remove(store: Store, ids: Iterable[str], *, force: bool = False) -> int:
    """Take out the documents with these `ids`, and return how many. If any id is unknown, none is taken out."""
    wanted = list(dict.fromkeys([ids] if isinstance(ids, str) else map(str, ids)))
    store.corpus()
    with writing(store) as writer:
        stored = set(stored_keys(store, DOCUMENT, wanted))
        if unknown := [id for id in wanted if id not in stored]:
            raise InputError(
                f"No document has the id {unknown[0]!r}"
                + f", or {len(unknown) - 1:,} more of those given" * (len(unknown) > 1)
                + f'. Nothing was removed. `cooc-graph query "MATCH (d:Document) RETURN d.id, d.name"{store.hint}` '
                "lists the ids."
            )
        if wanted:
            writer.commit(_retirement(store, wanted), force)
    return len(wanted)


def _compare(writer: Writer, frame: pl.DataFrame) -> tuple[dict[str, int], dict[str, int]]:
    """The positions, by id, of the documents in `frame` that are stored just so, and of those with other contents."""
    names = list(dict.fromkeys([*OWN_COLUMNS, *writer.corpus.get("fields", ()), *frame.columns]))
    row_of = {id: row for row, id in enumerate(frame["id"])}

    def compare(columns: Columns) -> list[tuple[str, int, bool]]:
        positions, loaded, *values = columns
        stored = [dict(zip(names, row, strict=True)) for row in zip(*values, strict=True)]
        given = frame[[row_of[document["id"]] for document in stored]].to_dicts()
        return list(zip(values[0], positions, map(_is_unchanged, given, stored, loaded), strict=True))

    known = stored_keys(writer.store, DOCUMENT, list(row_of))
    batches = node_batches(writer.store, DOCUMENT, ["position", LOADED, *names], compare, known, TEXTS_AT_ONCE)
    found = [document for batch in batches for document in batch]
    unchanged = {id: position for id, position, same in found if same}
    return unchanged, {id: position for id, position, same in found if not same}


def _is_unchanged(given: dict[str, Any], stored: dict[str, Any], loaded: list[str] | None) -> bool:
    """Whether all that is `given` is stored, and all that was `loaded` is given. What a user added does not count."""
    names = {name for name, value in given.items() if value is not None}.union(loaded or ())
    # The same document may come by another path, which its `file` would show.
    return all(given.get(name) == stored.get(name) for name in names - {"file"})


def _add(
    writer: Writer, documents: Documents, vectors: np.ndarray | None, replaced: dict[str, int], force: bool
) -> int:
    """Store `documents`, at the end or at the positions of those `replaced`, and return how many got a tag."""
    store, ids = writer.store, documents.frame["id"]
    positions = np.array([replaced.get(id, -1) for id in ids])
    positions[positions < 0] = writer.corpus["nextPosition"] + np.arange(len(ids) - len(replaced))
    terms, topics, tags = tag_new(store, writer.corpus, documents, vectors)
    mentioned = changes.term_nodes(terms.vocabulary)
    known = stored_keys(store, TERM, terms.vocabulary.names)
    new_terms = Nodes(TERM, mentioned.properties.filter(~pl.col("name").is_in(known)))
    links = [
        changes.mention_links(terms.mentions, ids, mentioned.keys),
        changes.tag_links(tags, ids, pl.Series([topic.id for topic in topics], dtype=pl.String)),
    ]
    change = changes.add_documents(documents.frame, positions, writer.corpus) + Change([new_terms], links)
    change += add_vectors(vectors, ids) + themes_of_documents(writer, documents, vectors)
    change += codes_of_documents(writer, documents, vectors)
    writer.commit(change + _retirement(store, list(replaced), spared=known), force)
    return len(np.unique(tags.document))


def _retirement(store: Store, ids: list[str], spared: Iterable[str] = ()) -> Change:
    """These documents go, with their vectors and the terms that nothing else refers to, but for those `spared`."""
    orphans = sorted(set(reading.read_orphans(store, ids)).difference(spared))
    return Change(retired={DOCUMENT: ids, TERM: orphans}) + remove_vectors(store, ids) + changes.outdate()
