"""The one way to change a corpus: be its only writer, and commit a `Change`.

with writing(store) as writer:
    writer.commit(changes.set_settings(settings))
"""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from cooc_graph import parallel
from cooc_graph.errors import StoreError
from cooc_graph.progress import note, stage
from cooc_graph.store import locks, offline, schema, staging
from cooc_graph.store.backends import PrivateBackend
from cooc_graph.store.bulk import LANES, stored_keys
from cooc_graph.store.census import foreign_nodes, index_names, make_indexes, take_census
from cooc_graph.store.changes import outdate
from cooc_graph.store.connection import Store
from cooc_graph.store.copying import copy_kept
from cooc_graph.store.endpoint import is_out_of_service
from cooc_graph.store.migration import upgrades
from cooc_graph.store.offline import CannotImport
from cooc_graph.store.schema import CORPUS, DOCUMENT, KINDS, REVISION, TERM, own_properties
from cooc_graph.store.sweeping import sweep
from cooc_graph.store.tables import Change
from cooc_graph.store.transactions import Transactions
from cooc_graph.store.users_work import Addition, has_only_our_links, refuse_loss, survey
from cooc_graph.store.versions import guarded

WORTH_AN_IMPORT = 500_000
"""Fewer relationships than this are written over Bolt sooner than the server is stopped and started."""


@contextmanager
def writing(store: Store) -> Iterator["Writer"]:
    """Be the store's one writer for the block. A private server that has no database yet is not started."""
    with store.backend.file_lock(), guarded(store.backend):
        writer = Writer(store)
        try:
            if store.backend.has_database():
                writer.connect()
            yield writer
            writer.transactions.close()
        except Exception as error:
            if writer.transactions.is_open and not is_out_of_service(error):
                with suppress(StoreError):  # What cannot be tidied now is left to the next writer.
                    sweep(writer.transactions)
                    writer.transactions.close()
            raise
        finally:
            writer.transactions.abandon()


class Writer:
    """`corpus` has the properties of the Corpus node in today's format, and is empty if there is none."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.transactions = Transactions(store)
        self._stored: dict[str, Any] = {}
        self._corrections: dict[str, Any] = {}
        """Properties of the Corpus node that are out of date, and go in with the next commit."""
        self._files_revision: object = None
        self._additions: list[Addition] | None = None

    @property
    def corpus(self) -> dict[str, Any]:
        return {name: value for name, value in (self._stored | self._corrections).items() if value is not None}

    def connect(self) -> None:
        """Take the database's lock, refuse nodes that would mix with ours, and tidy up after earlier writers."""
        self.store.stored_corpus()  # A newer format is refused before anything is written.
        self.transactions.open()
        self._stored = self.store.stored_corpus() or {}
        self._corrections = (upgrades(self._stored) if self._stored else {}) | self._deletions()
        sweep(self.transactions)
        if self._stored:
            make_indexes(self.store, schema.indexes())
        self._files_revision, self._additions = self.store.backend.files_revision(), None

    def check_replaceable(self) -> None:
        """Refuse if a new corpus would lose users' work. A job can ask before it computes one."""
        refuse_loss(self._users_additions())

    def commit(self, change: Change, force: bool = False) -> None:
        """Make `change` whole, or not at all. Without `force`, it is refused if what users added would be lost."""
        before = {} if change.starts_afresh else self.corpus
        change = Change(corpus={REVISION: secrets.token_hex(8)} | (self._corrections if before else {})) + change
        properties = change.corpus_properties(before)
        if not force:
            refuse_loss(self._users_additions() if change.starts_afresh else self._overwritten(properties))
        if not self._commit_by_import(change, before | properties):
            if not self.transactions.is_open:
                self.connect()
            staging.commit(self.transactions, change, self.corpus, properties, force)
        self._stored, self._corrections, self._additions = before | properties, {}, None

    def _commit_by_import(self, change: Change, corpus: Mapping[str, Any]) -> bool:
        """Replace the whole database with a new one, if that is possible, faster and loses nothing. Say whether."""
        backend, links = self.store.backend, sum(links.height for links in change.links)
        is_large = TERM in change.wholly_retired and links >= WORTH_AN_IMPORT
        if not (isinstance(backend, PrivateBackend) and (change.starts_afresh or is_large)):
            return False
        with backend.server.scratch() as folder:
            try:
                with parallel.beside(partial(copy_kept, self.store, self.corpus, change)) as kept:
                    if backend.has_database():
                        self._check_import_loses_nothing(change)
                    contents = kept() + change
                built = offline.build_database(backend.server, folder, corpus, contents)
            except CannotImport as reason:
                note(f"Writing over Bolt, which is slower, because Neo4j's importer {reason}.")
                return False
            if self.transactions.is_open:
                locks.wait_for(backend, locks.READER)
            self.transactions.abandon()
            backend.close()
            backend.server.replace_database(built.folder, self._files_revision, built.finishing)
        return True

    def _check_import_loses_nothing(self, change: Change) -> None:
        ours = {*schema.indexes(), *schema.staging_indexes(KINDS), *schema.BACKGROUND_INDEXES}
        if take_census(self.store).others != LANES.count or index_names(self.store) - ours:
            raise CannotImport("would lose your own nodes or indexes")
        if not change.starts_afresh and self._users_additions():
            raise CannotImport("would lose what you added in Cypher")
        if self.store.backend.files_revision() != self._files_revision:
            raise CannotImport("would lose what was written while this command ran")

    def _deletions(self) -> dict[str, Any]:
        """What the Corpus node must say of the nodes that were deleted in Cypher. Too many nodes are an error."""
        counts = take_census(self.store).counts
        corrections: dict[str, Any] = {}
        for kind in KINDS:
            found = counts[kind.label]
            expected = bool(self._stored) if kind == CORPUS else self._stored.get(kind.tally, 0)
            if found > expected:
                raise foreign_nodes(kind.label, found - expected)
            if found < expected:
                corrections |= {kind.tally: found, **(outdate().corpus if kind in (DOCUMENT, TERM) else {})}
        return corrections

    def _users_additions(self) -> list[Addition]:
        """All that users added to any of our nodes."""
        if self._additions is None and self._stored:
            with stage("Looking for your own additions"):
                keys = {kind: list(filter(None, stored_keys(self.store, kind))) for kind in KINDS}
                for kind in KINDS:
                    if (unknown := self.corpus.get(kind.tally, 0) - len(keys[kind])) > 0:
                        raise foreign_nodes(kind.label, unknown)
                links = not has_only_our_links(self.store, self.corpus)
                self._additions = survey(self.store, keys, self.corpus, KINDS, links)
        return self._additions or []

    def _overwritten(self, properties: Mapping[str, Any]) -> list[Addition]:
        """Users' properties of the Corpus node whose names we now want."""
        theirs = self._stored.keys() - set(own_properties(self._stored)[CORPUS.label])
        return [Addition(CORPUS.label, f"property {name}") for name in sorted(theirs & properties.keys())]
