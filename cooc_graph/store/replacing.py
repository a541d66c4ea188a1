"""Replace a corpus or its graph: by offline import where that is safe, and otherwise over Bolt."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cooc_graph.progress import note, stage
from cooc_graph.store import offline, schema, staging
from cooc_graph.store.connection import FORMAT_VERSION
from cooc_graph.store.copying import copy_kept
from cooc_graph.store.lists import LANES
from cooc_graph.store.nodes import element_ids
from cooc_graph.store.offline import Unfit
from cooc_graph.store.schema import KINDS
from cooc_graph.store.tables import Change
from cooc_graph.store.users_work import Elements, Work, refuse_loss, survey_work
from cooc_graph.store.writer import Writer

WORTH_AN_IMPORT = 500_000
"""Fewer relationships than this are written over Bolt sooner than the server is stopped and started."""


def prepare_replacement(writer: Writer, force: bool) -> Callable[[Change], None]:
    """Refuse now if users' work would be lost. Otherwise return the function that stores the new corpus."""
    server, revision = writer.store.server, _revision(writer)
    if writer.corpus and not force:
        refuse_loss(*_all_work(writer))
    if server is not None:
        server.prepare()

    def replace(change: Change) -> None:
        change += Change(retired=dict.fromkeys(KINDS), corpus={"formatVersion": FORMAT_VERSION})
        if server is not None:
            with _unless_unfit():
                _check_only_ours(writer, revision)
                return offline.import_corpus(writer, revision, change.corpus_properties({}), change)
        if not writer.is_connected:
            writer.connect()
        return staging.apply(writer, change, force)

    return replace


def prepare_rebuilding(writer: Writer, force: bool) -> Callable[[Change], None]:
    """The function that makes a change which retires whole kinds, such as all terms. Call this before reading."""
    store, revision = writer.store, _revision(writer)

    def rebuild(change: Change) -> None:
        if store.server is not None and sum(links.height for links in change.links) >= WORTH_AN_IMPORT:
            with _unless_unfit():
                _check_only_ours(writer, revision)
                if any(_all_work(writer)[0]):
                    raise Unfit("would lose what you added in Cypher")
                corpus = writer.corpus | change.corpus_properties(writer.corpus)
                return offline.import_corpus(writer, revision, corpus, copy_kept(store, writer.corpus, change) + change)
        return staging.apply(writer, change, force)

    return rebuild


def _revision(writer: Writer) -> object:
    return writer.store.server and writer.store.server.workspace.revision()


def _all_work(writer: Writer) -> tuple[Work, Elements]:
    with stage("Looking for your own additions"):
        elements = {kind: element_ids(writer.store, kind) for kind in KINDS}
        return survey_work(writer.store, elements, writer.corpus, KINDS), elements


def _check_only_ours(writer: Writer, revision: object) -> None:
    if writer.is_connected:
        census = writer.census()
        if census.nodes != sum(census.counts.values()) + LANES.count or writer.index_names() - schema.indexes().keys():
            raise Unfit("would lose your own nodes or indexes")
        if _revision(writer) != revision:
            raise Unfit("would lose what was written while this command ran")


@contextmanager
def _unless_unfit() -> Iterator[None]:
    try:
        yield
    except Unfit as reason:
        note(f"Writing over Bolt, which is slower, because Neo4j's importer {reason}.")
