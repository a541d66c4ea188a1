"""Commit a change over Bolt, so that readers see all of it or none.

New nodes are written in batches under staging labels, with their relationships. One transaction, the switch, then takes
our labels from the old nodes and gives them to the new. The old nodes are swept away afterwards.
"""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import polars as pl

from cooc_graph.errors import StoreError
from cooc_graph.progress import note, stage
from cooc_graph.store import locks, schema
from cooc_graph.store.backends import retrying
from cooc_graph.store.bulk import LANES, in_steps, stored_keys
from cooc_graph.store.census import make_indexes
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import DOCUMENT, Kind, Relation, bound
from cooc_graph.store.sparing import spare_topics
from cooc_graph.store.statements import statement
from cooc_graph.store.sweeping import sweep, unlink_documents
from cooc_graph.store.tables import Change, looked_up
from cooc_graph.store.transactions import Transactions
from cooc_graph.store.users_work import (
    Elements,
    carry_work,
    described,
    find_elements,
    find_work,
    refuse_loss,
    survey,
)

if TYPE_CHECKING:
    from neo4j import Transaction

_LINKS_IN_A_BATCH = 20_000
_BYTES_IN_A_BATCH = 3_000_000
_BYTES_INDEXED_AT_ONCE = 1_000_000
_LINKS_A_MINUTE = 4_000_000


def commit(
    transactions: Transactions, change: Change, before: Mapping[str, Any], properties: Mapping[str, Any], force: bool
) -> None:
    """Make `change` to the corpus that has the properties `before`, and set `properties` on its Corpus node."""
    store = transactions.store
    change = spare_topics(store, before, change)
    if not (force or change.starts_afresh):  # The switch would refuse too, but only after all the writing.
        refuse_loss(survey(store, _without_successors(store, change), before))
    make_indexes(store, schema.indexes() | schema.staging_indexes(nodes.kind for nodes in change.nodes))
    _stage(transactions, change)
    _drop_slow_indexes(store, change)
    with stage("Switching to the new data"):
        locks.wait_for(store.backend, locks.READER)
        switch = partial(_switch, change=change, before=before, properties=properties, force=force)
        transactions.run(switch, metadata={locks.COMMITTER: True})
    if DOCUMENT not in change.wholly_retired:
        unlink_documents(transactions, _largely_retired(change, before))
    sweep(transactions)
    make_indexes(store, schema.background_indexes({**before, **properties}))


def _largely_retired(change: Change, before: Mapping[str, Any]) -> list[Kind]:
    """The kinds of which so many nodes go that it pays to look at every document for links to them."""
    stored = {kind: before.get(kind.tally, 0) for kind in change.retired}
    leaving = {kind: stored[kind] if keys is None else len(keys) for kind, keys in change.retired.items()}
    return [kind for kind in stored if 4 * leaving[kind] > stored[kind]]


def _drop_slow_indexes(store: Store, change: Change) -> None:
    """The switch would wait while the new nodes were indexed. An index that is made afterwards fills by itself."""
    large = {nodes.kind for nodes in change.nodes if nodes.properties.estimated_size() > _BYTES_INDEXED_AT_ONCE}
    for name, kind in schema.BACKGROUND_INDEXES.items():
        if kind in large and kind in change.wholly_retired:
            retrying(partial(store.write, statement("write/drop_index"), name=name))


def _without_successors(store: Store, change: Change) -> dict[Kind, list[str]]:
    """The keys of the nodes that go for good."""
    retired = {kind: stored_keys(store, kind) if keys is None else keys for kind, keys in change.retired.items()}
    return {kind: list(set(keys) - change.successor_keys(kind).keys()) for kind, keys in retired.items()}


def _stage(transactions: Transactions, change: Change) -> None:
    """Write the new nodes and links out of sight."""
    tables = [nodes for nodes in change.nodes if nodes.properties.height]
    total = sum(nodes.properties.height for nodes in tables) + sum(links.height for links in change.links)
    if total > 2 * _LINKS_A_MINUTE:
        note(f"Writing {total:,} nodes and relationships over Bolt will take about {total // _LINKS_A_MINUTE} min.")
    staged = {kind: set(change.new_keys(kind)) for kind in schema.KINDS}
    with stage("Writing to Neo4j", total) as advance:
        for nodes in tables:
            batches = (nodes.properties[span] for span in nodes.spans(_BYTES_IN_A_BATCH))
            for written in LANES.map(_write_nodes, batches, transactions, nodes.kind):
                advance(written)
        for links in change.links:
            rows = links.batches(links.starts.keys, links.ends.keys, _LINKS_IN_A_BATCH)
            for written in LANES.map(_write_links, rows, transactions, links.relation, staged):
                advance(written)


def _write_nodes(batch: pl.DataFrame, transactions: Transactions, kind: Kind) -> int:
    transactions.write(bound("write/nodes", label=kind.staged), rows=batch.to_dicts())
    return batch.height


def _write_links(
    batch: pl.DataFrame, transactions: Transactions, relation: Relation, staged: Mapping[Kind, set[str]]
) -> int:
    """A key means the staged node that has it, or else the stored one. Each is sent, and looked up, only once."""
    parameters = batch.drop("start", "end").to_dict(as_series=False)
    names = {"type": relation.type, "properties": ", ".join(f"{name}: ${name}[i]" for name in parameters)}
    for end, kind in ("start", relation.start), ("end", relation.end):
        keys = set(batch[end].unique())
        new, old = list(keys & staged[kind]), list(keys - staged[kind])
        indexes = looked_up(batch[end], pl.Series(new + old), pl.int_range(len(keys), eager=True))
        parameters |= {f"staged_{end}s": new, f"stored_{end}s": old, f"{end}s": indexes.to_list()}
        names |= {f"staged_{end}": kind.staged, f"stored_{end}": kind.label, f"{end}_key": kind.key}

    def write(transaction: "Transaction") -> None:
        if transaction.run(bound("write/links", **names), parameters).single(strict=True)["links"] < batch.height:
            raise StoreError(f"A node at one end of {relation.type} was deleted while this command ran. Run it again.")

    transactions.run(write)
    return batch.height


def _switch(
    transaction: "Transaction", change: Change, before: Mapping[str, Any], properties: Mapping[str, Any], force: bool
) -> None:
    """Move users' work to the staged nodes, and put those in the place of the retired ones."""
    leaving = {kind: find_elements(transaction, kind, keys) for kind, keys in change.retired.items()}
    kinds = dict.fromkeys(nodes.kind for nodes in change.nodes)
    staged = {kind: find_elements(transaction, kind._replace(label=kind.staged)) for kind in kinds}
    work = find_work(transaction, leaving, before, change.wholly_retired)
    lost = carry_work(transaction, work, _successors(change, leaving, staged))
    if not force:
        refuse_loss(described(lost, leaving))
    if DOCUMENT not in change.wholly_retired:
        for sign, documents in (-1, leaving), (1, staged):
            for ids in in_steps(list(documents.get(DOCUMENT, ()))):
                transaction.run(statement("write/recount"), ids=ids, sign=sign).consume()
    for kind, elements in leaving.items():
        for ids in in_steps(list(elements)):
            transaction.run(bound("write/retire", label=":".join(kind.labels)), ids=ids).consume()
    for kind in staged:
        transaction.run(bound("write/publish", staged=kind.staged, label=":".join(kind.labels))).consume()
    for kind, rows in change.updated:
        cypher = bound("write/update", label=kind.label, key=kind.key, mark=kind.mark)
        transaction.run(cypher, rows=rows.to_dicts()).consume()
    transaction.run(statement("write/corpus"), properties=properties).consume()


def _successors(change: Change, leaving: Elements, staged: Elements) -> dict[str, str | None]:
    """By the element id of each node that goes, that of the node which takes over from it, if any does."""
    successors: dict[str, str | None] = {}
    for kind, elements in leaving.items():
        new_keys, ids = change.successor_keys(kind), {key: id for id, key in staged.get(kind, {}).items()}
        successors |= {id: ids[new_keys[key]] if key in new_keys else None for id, key in elements.items()}
    return successors
