"""Make a change over Bolt, so that readers see all of it or none.

New nodes are written in batches under staging labels, with their relationships. One transaction then takes our labels
from the old nodes and gives them to the new. The old nodes are swept away afterwards.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from cooc_graph.errors import StoreError
from cooc_graph.progress import note, stage
from cooc_graph.store.lists import LANES
from cooc_graph.store.nodes import element_ids, in_steps
from cooc_graph.store.schema import CORPUS, DOCUMENT, Kind, bound
from cooc_graph.store.statements import statement
from cooc_graph.store.tables import Change, Ends
from cooc_graph.store.users_work import Elements, carry_work, find_work, refuse_loss, survey_work
from cooc_graph.store.writer import Writer

if TYPE_CHECKING:
    from neo4j import ManagedTransaction

_LINKS_IN_A_BATCH = 20_000
_BYTES_IN_A_BATCH = 3_000_000
_LINKS_A_MINUTE = 4_000_000


def apply(writer: Writer, change: Change, force: bool = False) -> None:
    """Make `change`. Unless `force` is given, it is refused if something that users added would be lost."""
    store, is_fresh_start = writer.store, CORPUS in change.retired
    leaving = {kind: element_ids(store, kind, keys) for kind, keys in change.retired.items()}
    lasting = {kind: {} if is_fresh_start else change.lasting(kind) for kind in leaving}
    if is_fresh_start:
        writer.make_indexes(writer.index_names())
    elif not force:
        ending = {kind: _without(elements, lasting[kind]) for kind, elements in leaving.items()}
        refuse_loss(survey_work(store, ending, writer.corpus), ending)

    staged = _stage(writer, change)
    heirs = {
        id: staged[kind][lasting[kind][key]] if key in lasting[kind] else None
        for kind, elements in leaving.items()
        for key, id in elements.items()
    }
    whole = [kind for kind, keys in change.retired.items() if keys is None]
    properties = change.corpus_properties({} if is_fresh_start else writer.corpus)

    def switch(transaction: "ManagedTransaction") -> None:
        lost = carry_work(transaction, find_work(transaction, leaving, writer.corpus, whole), heirs)
        if not force:
            refuse_loss(lost, leaving)
        if DOCUMENT not in whole:
            for sign, documents in (-1, leaving), (1, staged):
                for ids in in_steps(list(documents.get(DOCUMENT, {}).values())):
                    transaction.run(statement("write/recount"), ids=ids, sign=sign).consume()
        for kind, elements in leaving.items():
            for ids in in_steps(list(elements.values())):
                transaction.run(bound("write/retire", label=kind.label), ids=ids, label=kind.label).consume()
        for kind in staged:
            transaction.run(bound("write/publish", staged=kind.staged, label=kind.label)).consume()
        transaction.run(statement("write/corpus"), properties=properties).consume()

    with stage("Switching to the new data"):
        writer.transact(switch)
    writer.corpus = store.corpus()
    if heirs:
        if DOCUMENT not in whole:
            writer.unlink_documents([kind for kind in whole if leaving[kind]])
        writer.sweep()


def _without(elements: Mapping[str, str], lasting: Mapping[str, str]) -> dict[str, str]:
    return {key: id for key, id in elements.items() if key not in lasting}


def _stage(writer: Writer, change: Change) -> Elements:
    """Write the new nodes and links out of sight, and return the nodes' element ids."""
    tables = [nodes for nodes in change.nodes if nodes.properties.height]
    total = sum(nodes.properties.height for nodes in tables) + sum(links.height for links in change.links)
    if total > 2 * _LINKS_A_MINUTE:
        note(f"Writing {total:,} nodes and relationships over Bolt will take about {total // _LINKS_A_MINUTE} min.")
    with stage("Writing to Neo4j", total) as advance:
        for nodes in tables:
            batches = (nodes.properties[span] for span in nodes.spans(_BYTES_IN_A_BATCH))
            for written in LANES.map(_write_nodes, batches, writer, nodes.kind):
                advance(written)
        staged = {kind: element_ids(writer.store, kind._replace(label=kind.staged)) for kind, _ in tables}
        for links in change.links:
            start, name, end, _ = links.relation
            ids = _ids(writer, start, links.starts, staged), _ids(writer, end, links.ends, staged)
            for written in LANES.map(_write_links, links.batches(*ids, _LINKS_IN_A_BATCH), writer, name):
                advance(written)
    return staged


def _write_nodes(batch: pl.DataFrame, writer: Writer, kind: Kind) -> int:
    writer.write(bound("write/nodes", label=kind.staged), rows=batch.to_dicts())
    return batch.height


def _write_links(batch: pl.DataFrame, writer: Writer, name: str) -> int:
    """Each node's element id is sent, and looked up, only once."""
    both = pl.concat([batch["start"], batch["end"]])
    places = (both.rank("dense") - 1).to_list()
    writer.write(
        bound("write/links", type=name),
        ids=both.unique().sort().to_list(),
        starts=places[: batch.height],
        ends=places[batch.height :],
        rows=batch.drop("start", "end").to_dicts() or [{}] * batch.height,
    )
    return batch.height


def _ids(writer: Writer, kind: Kind, ends: Ends, staged: Elements) -> pl.Series:
    """Beside each key that `ends` uses, the element id of the new node that has it, or else of the stored one."""
    used = np.flatnonzero(np.bincount(ends.numbers))
    keys, new = ends.keys.gather(used).to_list(), staged.get(kind, {})
    wanted = list(set(keys) - new.keys())
    stored = element_ids(writer.store, kind, wanted)
    if missing := set(wanted) - stored.keys():
        raise StoreError(f"{kind.label} {min(missing)!r} was deleted while this command ran. Run it again.")
    ids = pl.Series([new.get(key) or stored[key] for key in keys], dtype=pl.String)
    return ends.keys.clear(len(ends.keys)).scatter(used, ids)
