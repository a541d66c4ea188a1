"""Put a whole corpus in place of what is stored: by offline import where that is safe, and otherwise over Bolt."""

from collections.abc import Callable

from cooc_graph.progress import note, stage
from cooc_graph.store import offline, schema, staging
from cooc_graph.store.connection import FORMAT_VERSION
from cooc_graph.store.nodes import element_ids
from cooc_graph.store.schema import KINDS
from cooc_graph.store.tables import Change
from cooc_graph.store.users_work import find_work, refuse_loss
from cooc_graph.store.writer import Writer

_WRITER_NODES = 1


def prepare_replacement(writer: Writer, force: bool) -> Callable[[Change], None]:
    """Refuse now if users' work would be lost. Otherwise return the function that stores the new corpus."""
    store = writer.store
    if writer.corpus and not force:
        with stage("Looking for your own additions"), store.session() as session:
            leaving = {kind: element_ids(store, kind) for kind in KINDS}
            refuse_loss(find_work(session, leaving, writer.corpus, KINDS), leaving)
    if store.server is not None:
        store.server.prepare()
    checked = writer.census() if writer.is_connected else None

    def holds_only_ours() -> bool:
        if checked is None:
            return True
        is_ours = checked.nodes == sum(checked.counts.values()) + _WRITER_NODES
        return is_ours and writer.census() == checked and writer.index_names() <= schema.indexes().keys()

    def replace(change: Change) -> None:
        change += Change(retired=dict.fromkeys(KINDS), corpus={"formatVersion": FORMAT_VERSION})
        if store.server is not None:
            if not holds_only_ours():
                note("Loading over Bolt, which is slower than the importer but keeps your own nodes and indexes.")
            elif fields := offline.misread_fields(change):
                note(
                    f"Loading over Bolt, which is slower, because Neo4j's importer would alter the field {fields[0]!r}."
                )
            else:
                writer.disconnect()
                store.close()
                offline.import_corpus(store.server, change)
                writer.make_indexes(present=set())
                return
        if not writer.is_connected:
            writer.connect()
        staging.apply(writer, change, force)

    return replace
