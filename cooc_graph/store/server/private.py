"""What the rest of the package may do with a workspace's server: use it, stop it, and replace its database."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from cooc_graph.errors import StoreError
from cooc_graph.progress import note, stage
from cooc_graph.store.endpoint import Endpoint
from cooc_graph.store.server import compaction, config, importer, leases, processes
from cooc_graph.store.server.instance import Instance
from cooc_graph.store.server.records import remove
from cooc_graph.store.server.supervisor import Supervisor
from cooc_graph.store.server.workspace import USERNAME, Statement, Workspace

_SECONDS_BEFORE_A_NOTE = 1  # Another command's tidying holds the lock for less, and is not worth a message.
_in_use: ContextVar[frozenset[Path]] = ContextVar("workspaces in use", default=frozenset())


class PrivateServer:
    """A Neo4j Community server that lives in a workspace, starts on demand and stops when idle."""

    username = USERNAME

    def __init__(self, workspace: str | os.PathLike[str] | None = None) -> None:
        self.workspace = Workspace(workspace)
        self._supervisor = Supervisor(self.workspace)
        self._writing = False

    @property
    def has_database(self) -> bool:
        return self.workspace.has_database

    @property
    def password(self) -> str:
        return self.workspace.password

    @property
    def bolt_address(self) -> str:
        """Where drivers connect. Starts the server if need be."""
        return self._running().bolt_address

    @property
    def http_address(self) -> str:
        """Where Neo4j Browser is. Starts the server if need be, and waits for HTTP, which opens after Bolt."""
        running = self._running()
        running.wait_for_http()
        return running.http_address

    def revision(self) -> object:
        """A value that every commit changes, and that reading or stopping does not."""
        return self.workspace.revision()

    def status(self) -> Instance | None:
        """The server, if it is running. One that is starting or stopping is waited for."""
        if (ready := self._supervisor.ready()) or not self._supervisor.alive():
            return ready
        with stage("Waiting for Neo4j"), self.workspace.lock("server"):
            return self._supervisor.finish_start()

    def start(self) -> Endpoint:
        """Start the server unless it is running, making the workspace if there is none, and say how to reach it."""
        return self._supervisor.endpoint(self._running())

    @contextmanager
    def using(self) -> Iterator[Endpoint]:
        """As `start`, and until the block ends the server does not stop for being idle or to switch databases."""
        path = self.workspace.path
        is_nested = path in _in_use.get()
        while True:
            # A switch that is waiting for the outer block must not make the inner one wait in turn.
            running = (is_nested and self._supervisor.ready(even_if_stopping=True)) or self._running()
            with leases.held(self.workspace):
                if is_nested or self._supervisor.ready() == running:
                    _in_use.set(_in_use.get() | {path})
                    try:
                        yield self._supervisor.endpoint(running)
                    finally:
                        if not is_nested:
                            _in_use.set(_in_use.get() - {path})
                    return

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.workspace.exists:
            return False
        with self.workspace.lock("server"):
            was_running = self._supervisor.alive() is not None
            self._supervisor.halt()
        self.tidy()
        return was_running

    def kill(self) -> None:
        """End a server that refuses everything after a failure. What was committed is kept."""
        if broken := self._supervisor.alive():
            broken.end()

    @contextmanager
    def writer_lock(self) -> Iterator[None]:
        """Be the workspace's one writer, making it if need be. The holder may enter again."""
        if self._writing:
            yield
            return
        with self.workspace.writer_lock(), self.workspace.lock("scratch"):
            self._clear_scratch()
            self._writing = True
            try:
                yield
            finally:
                self._writing = False
                self._clear_scratch()

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for files to import. It goes with the writer's lock or, after a crash, with the next command."""
        with self.writer_lock():
            self.workspace.scratch.mkdir(exist_ok=True)
            yield self.workspace.scratch

    def build_database(self, nodes: dict[Path, str], relationships: dict[Path, str]) -> Path:
        """In `scratch`, build a database from CSV files or folders of them, each given with its label or type.

        Node ids are one rising sequence from 0 over the files.
        """
        if not self._supervisor.alive():
            config.check()  # The server will start in the background, where nobody would hear of a bad setting.
        with stage("Importing into Neo4j"):
            return importer.import_files(self.workspace, nodes, relationships)

    def replace_database(self, built: Path, revision: object, finishing: Sequence[Statement] = ()) -> None:
        """Make `built` the database, unless the current one has been written to since its `revision`.

        One rename commits the change: before it the old database is whole, and after it any start finishes the switch.
        The server then starts in the background, and runs the `finishing` statements before it takes a query from this
        package. They must be safe to repeat, since a start that is cut short runs them all again.
        """
        with self.workspace.lock("server"), stage("Switching to the new database"):
            self._supervisor.drain()
            self._supervisor.halt()
            if self.revision() != revision:
                raise StoreError(
                    "Something else wrote to the database while this command ran. That is kept, and nothing else "
                    "was changed. Run the command again."
                )
            self.workspace.commit(built, finishing)
            try:
                self._supervisor.launch(self._supervisor.last())
            except (StoreError, OSError) as error:
                note(f"The change is stored, but the server has not started. {error}")

    def compact(self) -> None:
        """Replace the database with a copy of all that it holds, so that nothing deleted is left in any file."""
        with self.scratch():
            with self.using() as original:
                revision = self.revision()
                copy = compaction.copy_database(original, Workspace(self.workspace.copy))
            for log in self.workspace.log.parent.glob("import.*"):
                log.unlink()  # A failed import quotes the row that it failed on.
            self.replace_database(copy, revision)

    def tidy(self) -> None:
        """Clear away the files and the processes of a writer that died."""
        if self.workspace.exists and self.workspace.scratch.exists() and not self._writing:
            with suppress(TimeoutError), self.workspace.lock("scratch", timeout=0):
                self._clear_scratch()

    def _clear_scratch(self) -> None:
        if self.workspace.scratch.exists():
            processes.end_all("importer", self.workspace.path)
            if self.workspace.copy.exists():
                processes.end_all("server", self.workspace.copy)
            remove(self.workspace.scratch)

    def _running(self) -> Instance:
        self.tidy()
        if ready := self._supervisor.ready():
            return ready
        self.workspace.create()
        with stage("Starting Neo4j"), self._after_first_load(), self.workspace.lock("server"):
            return self._supervisor.start()

    @contextmanager
    def _after_first_load(self) -> Iterator[None]:
        """Wait for a writer that is building the first database: a start would make an empty one in its way."""
        with ExitStack() as held:
            if not (self.has_database or self._writing):
                try:
                    held.enter_context(self.workspace.lock("scratch", timeout=_SECONDS_BEFORE_A_NOTE))
                except TimeoutError:
                    note("Waiting for another command, which is making this workspace's database.")
                    held.enter_context(self.workspace.lock("scratch"))
            yield
