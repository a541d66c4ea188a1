"""Add documents to a stored corpus, and take them out. The edges and topics stay as they are until the next `mine`."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.corpus.documents import OWN_COLUMNS, Documents
from cooc_graph.errors import InputError
from cooc_graph.jobs.mining import differences
from cooc_graph.jobs.sources import Source, reader
from cooc_graph.jobs.stored import tag_new
from cooc_graph.jobs.themes import themes_of_documents
from cooc_graph.settings import LOAD_STAGES, Settings
from cooc_graph.store import changes, reading, staging
from cooc_graph.store.connection import Store
from cooc_graph.store.nodes import element_ids, node_batches
from cooc_graph.store.schema import DOCUMENT, TERM
from cooc_graph.store.tables import Change, Nodes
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
    force: bool = False,
    preset: str | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    **keywords: Any,
) -> Appended:
    """Add the documents of `source`, tagged with the stored topics. One with a stored id replaces that document.

    The other keywords are the options for reading. Settings may be given, but only as they are stored.
    """
    read, flags = reader(source, keywords)
    store.corpus()
    with parallel.using(threads, scheduler), writing(store) as writer:
        stored = Settings.from_properties(writer.corpus)
        if changed := differences(stored.revised(LOAD_STAGES, preset, **flags), stored, LOAD_STAGES):
            raise InputError(
                f"Added documents are treated as the stored ones were, with {changed}. "
                "Leave out the settings, or load everything again with --replace."
            )
        given = read()
        unchanged, places = _compare(writer, changes.as_stored(given.frame))
        documents = Documents(given.name, given.frame.filter(~pl.col("id").is_in(unchanged)))
        tagged = _add(writer, documents, places, force) if len(documents) else 0
    return Appended(len(documents) - len(places), len(places), len(unchanged), tagged)


def remove(store: Store, ids: Iterable[str], *, force: bool = False) -> int:
    """Take out the documents with these `ids`, and return how many. If any id is unknown, none is taken out."""
    wanted = list(dict.fromkeys([ids] if isinstance(ids, str) else map(str, ids)))
    store.corpus()
    with writing(store) as writer:
        stored = element_ids(store, DOCUMENT, wanted)
        if unknown := [id for id in wanted if id not in stored]:
            raise InputError(
                f"No document has the id {unknown[0]!r}"
                + f", or {len(unknown) - 1:,} more of those given" * (len(unknown) > 1)
                + f'. Nothing was removed. `cooc-graph query "MATCH (d:Document) RETURN d.id, d.name"{store.hint}` '
                "lists the ids."
            )
        if wanted:
            staging.apply(writer, _retirement(store, wanted), force)
    return len(wanted)


def _compare(writer: Writer, frame: pl.DataFrame) -> tuple[list[str], dict[str, int]]:
    """The ids in `frame` that are stored just so, and the positions of those that are stored with other contents."""
    # The same document may come by another path, which its `file` would show.
    names = [
        name
        for name in dict.fromkeys([*OWN_COLUMNS, *writer.corpus.get("fields", ()), *frame.columns])
        if name != "file"
    ]
    row_of = {id: row for row, id in enumerate(frame["id"])}
    known = list(element_ids(writer.store, DOCUMENT, list(row_of)))
    unchanged, places = [], {}
    for batch in node_batches(writer.store, DOCUMENT, ["position", *names], known, reading.TEXTS_AT_ONCE):
        given = frame[[row_of[id] for id in batch[1]]].to_dicts()
        for row, (position, *values) in zip(given, zip(*batch, strict=True), strict=True):
            if values == [row.get(name) for name in names]:
                unchanged.append(row["id"])
            else:
                places[row["id"]] = position
    return unchanged, places


def _add(writer: Writer, documents: Documents, places: dict[str, int], force: bool) -> int:
    """Store `documents`, at the end or in the `places` of those that they replace, and return how many got a tag."""
    store, ids = writer.store, documents.frame["id"]
    positions = np.array([places.get(id, -1) for id in ids])
    positions[positions < 0] = writer.corpus["nextPosition"] + np.arange(len(ids) - len(places))
    terms, topics, tags = tag_new(store, writer.corpus, documents)
    mentioned = changes.term_nodes(terms.vocabulary)
    known = list(element_ids(store, TERM, terms.vocabulary.names))
    new_terms = Nodes(TERM, mentioned.properties.filter(~pl.col("name").is_in(known)))
    links = [
        changes.mention_links(terms.mentions, ids, mentioned.keys),
        changes.tag_links(tags, ids, pl.Series([topic.id for topic in topics], dtype=pl.String)),
    ]
    change = changes.add_documents(documents.frame, positions, writer.corpus) + Change([new_terms], links)
    change += themes_of_documents(writer, documents)
    staging.apply(writer, change + _retirement(store, list(places), spared=known), force)
    return len(np.unique(tags.document))


def _retirement(store: Store, ids: list[str], spared: Iterable[str] = ()) -> Change:
    """These documents go, and with them the terms that nothing else refers to, but for those `spared`."""
    orphans = sorted(set(reading.read_orphans(store, ids)).difference(spared))
    return Change(retired={DOCUMENT: ids, TERM: orphans}, corpus={"stale": True})
