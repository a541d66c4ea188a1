"""Being a store's one writer: transactions that happen once, and tidying what an interrupted writer left."""

import secrets
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from cooc_graph.errors import StoreError
from cooc_graph.progress import stage
from cooc_graph.store import lock, schema
from cooc_graph.store.connection import Store
from cooc_graph.store.lists import LANES
from cooc_graph.store.nodes import element_ids, in_steps
from cooc_graph.store.schema import CORPUS, DOCUMENT, KINDS, RELATIONS, RETIRED, Kind, bound
from cooc_graph.store.statements import statement

if TYPE_CHECKING:
    from neo4j import ManagedTransaction, Session

_SWEEP = {"nodes": 2000, "links": 40_000}
_UNLINKED_DOCUMENTS, _UNLINKED_AT_MOST = 1000, 100_000
_MOST_DEADLOCKS = 50


class Census(NamedTuple):
    """What a database holds. `counts` has the number of nodes with each of our labels."""

    nodes: int
    labels: list[str]
    counts: dict[str, int]


class Writer:
    """`corpus` has the properties of the Corpus node, and is empty if there is none."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.corpus: dict[str, Any] = {}
        self.is_connected = False
        self._token = secrets.token_hex(8)
        self._steps = count(1)
        self._free_lanes: SimpleQueue[int] = SimpleQueue()
        for lane in range(LANES.count):
            self._free_lanes.put(lane)
        self._lock = ExitStack()

    def connect(self) -> None:
        """Take the database's lock, tidy up after earlier writers, and refuse nodes that would mix with ours."""
        self.store.find_corpus()  # A newer format is refused before anything is written.
        self._lock.enter_context(lock.announced(self.store, self._token))
        self.store.write(statement("write/take_over"), token=self._token, lanes=LANES.count)
        self.is_connected = True
        self.sweep(self._check_labels())

    def disconnect(self, tidily: bool = True) -> None:
        with self._lock:
            if self.is_connected and tidily:
                self.store.write(statement("write/leave"), token=self._token)
            self.is_connected = False

    def census(self) -> Census:
        return Census(**self.store.read(statement("read/census"))[0])

    def index_names(self) -> set[str]:
        return {row["name"] for row in self.store.read(statement("read/indexes"))}

    def make_indexes(self, present: set[str]) -> None:
        if missing := [cypher for name, cypher in schema.indexes().items() if name not in present]:
            with stage("Indexing"), self.store.session(write=True) as session:
                session.execute_write(lambda transaction: [transaction.run(cypher).consume() for cypher in missing])

    def transact(self, work: Callable[["ManagedTransaction"], object]) -> None:
        """Do `work` in one transaction, exactly once, however often that has to be sent. Threads may each call this."""
        lane = self._free_lanes.get()
        place = {"token": self._token, "lane": lane, "step": next(self._steps)}

        def once(transaction: "ManagedTransaction") -> None:
            step = transaction.run(statement("write/step"), place).single()
            if step is None:
                self.is_connected = False
                raise StoreError("Another writer took over the database. Wait for it, and run the command again.")
            if not step["done"]:
                work(transaction)

        try:
            with self.store.session(write=True) as session:
                _commit(session, once)
        finally:
            self._free_lanes.put(lane)

    def write(self, cypher: str, /, **parameters: Any) -> None:
        """Run one statement, as by `transact`."""
        self.transact(lambda transaction: transaction.run(cypher, parameters).consume())

    def sweep(self, census: Census | None = None) -> None:
        """Delete the nodes that were retired, and those that were staged and never published."""
        labels = (census or self.census()).labels
        for label in (RETIRED, *(kind.staged for kind in KINDS)):
            if label in labels and (left := self._count(label)):
                with stage("Tidying up", left) as advance:
                    while left:
                        self.write(bound("write/sweep", label=label), **_SWEEP)
                        before, left = left, self._count(label)
                        advance(before - left)

    def unlink_documents(self, kinds: Collection[Kind]) -> None:
        """Before `sweep`, delete most links from documents to retired nodes of `kinds`. In this order it is faster."""
        names = [relation.type for relation in RELATIONS if relation.start == DOCUMENT and relation.end in kinds]
        if not names:
            return
        batches = list(in_steps(list(element_ids(self.store, DOCUMENT).values()), _UNLINKED_DOCUMENTS))
        cypher = bound("write/unlink", types="|".join(names))
        with stage("Tidying up", len(batches)) as advance:
            for _ in LANES.map(lambda ids: self.write(cypher, ids=ids, links=_UNLINKED_AT_MOST), batches):
                advance(1)

    def _count(self, label: str) -> int:
        return self.store.read(bound("read/count", label=label))[0]["nodes"]

    def _check_labels(self) -> Census:
        corpus, census = self.store.find_corpus() or {}, self.census()
        for kind in KINDS:
            found = census.counts[kind.label]
            ours = bool(corpus) if kind == CORPUS else corpus.get(kind.tally, 0)
            if found > ours:
                raise foreign_nodes(kind.label, found - ours)
            if kind.tally in corpus:
                corpus[kind.tally] = found
        self.corpus = corpus
        return census


def _commit(session: "Session", work: Callable[["ManagedTransaction"], None]) -> None:
    """As the driver's `execute_write`, which gives up after a lost commit, and logs and sleeps after a deadlock.

    Our lanes may deadlock on the same nodes. One of them then goes through, and the other can try again at once.
    """
    from neo4j.exceptions import DriverError, IncompleteCommit, Neo4jError

    for _ in range(_MOST_DEADLOCKS):
        try:
            with session.begin_transaction() as transaction:
                return work(cast("ManagedTransaction", transaction))
        except (DriverError, Neo4jError) as error:
            if not (error.is_retryable() or isinstance(error, IncompleteCommit)):
                raise
            if not str(getattr(error, "code", "")).endswith("DeadlockDetected"):
                break
    return session.execute_write(work)


def foreign_nodes(label: str, count: int) -> StoreError:
    return StoreError(
        f"The database has nodes labelled {label} that cooc-graph did not create ({count:,} of them), and they would "
        "mix with its own. Nothing was changed. Give them another label, or use another database or workspace."
    )


@contextmanager
def writing(store: Store) -> Iterator[Writer]:
    """Be the store's one writer for the block. A private server that has no database yet is not started."""
    writer = Writer(store)
    with ExitStack() as held:
        if store.server is not None:
            held.enter_context(store.server.writer_lock())
        held.callback(writer.disconnect, tidily=False)
        try:
            if store.server is None or store.server.has_database:
                writer.connect()
            if writer.corpus:
                writer.make_indexes(writer.index_names())
            yield writer
        except Exception as error:
            # After a failure of the server itself, tidying is left to the next writer.
            if writer.is_connected and not (isinstance(error, StoreError) and error.__cause__):
                with suppress(StoreError):
                    writer.sweep()
                    writer.disconnect()
            raise
        writer.disconnect()
