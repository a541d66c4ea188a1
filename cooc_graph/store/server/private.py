"""Starting, finding, stopping and refilling the Neo4j server of one workspace."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from cooc_graph.errors import StoreError
from cooc_graph.progress import note, stage
from cooc_graph.store.endpoint import Endpoint, is_full
from cooc_graph.store.server import gate, importer, processes
from cooc_graph.store.server.instance import Instance
from cooc_graph.store.server.workspace import DATABASE, USERNAME, Workspace, read_record, remove, write_record
from cooc_graph.store.statements import statement

if TYPE_CHECKING:
    from neo4j import Session

_SECONDS_TO_DRAIN = 60
_QUIET_LOOKS = 4


class PrivateServer:
    """A Neo4j Community server that lives in a workspace, starts on demand and stops when idle."""

    username = USERNAME

    def __init__(self, workspace: str | os.PathLike[str] | None = None) -> None:
        self.workspace = Workspace(workspace)
        self._record = self.workspace.run / "server.json"
        self._stopping = self.workspace.run / "stopping"
        self._writing = False
        self._held: Instance | None = None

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

    def last_instance(self) -> Instance | None:
        """The server that last answered here, or in the workspace that this is a copy of."""
        try:
            return Instance(**read_record(self._record))
        except TypeError:
            return None

    def status(self) -> Instance | None:
        """The server, if it is running."""
        last = self.last_instance()
        return last if last and last.serves(self.workspace) and not self._stopping.exists() else None

    def start(self) -> Endpoint:
        """Start the server unless it is running, making the workspace if there is none, and say how to reach it."""
        return self.endpoint(self._running())

    def endpoint(self, running: Instance) -> Endpoint:
        return Endpoint(running.bolt_address, USERNAME, self.password, DATABASE, self.workspace.log)

    @contextmanager
    def session(self, running: Instance, write: bool = False) -> Iterator["Session"]:
        """Unlike a Store's, it has a connection of its own, and never starts the server."""
        endpoint = self.endpoint(running)
        with endpoint.connect() as driver, endpoint.session(driver, write) as session:
            yield session

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.workspace.exists:
            return False
        with self.workspace.lock("server"):
            was_running = self.status() is not None
            self._halt()
        self.tidy()
        return was_running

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
                if self._held:
                    self._held.end()
                    self._held = None
                    gate.clear(self.workspace)
                remove(self.workspace.scratch)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for files to import. It goes with the writer's lock or, after a crash, with the next command."""
        with self.writer_lock():
            self.workspace.scratch.mkdir(exist_ok=True)
            yield self.workspace.scratch

    def prepare(self) -> None:
        """For a writer that will import: have a new workspace's server start, up to the opening of its database."""
        if not self._writing or self._held or self.has_database:
            return
        with self.workspace.lock("server"):
            self._halt()
            if not self.has_database and gate.close(self.workspace):
                self._held = Instance.spawn(self.workspace, self.last_instance())

    def build_database(self, nodes: dict[Path, str], relationships: dict[Path, str]) -> Path:
        """In `scratch`, build a database from folders of CSV files, each given with its label or type.

        Node ids are one rising sequence from 0 over the files.
        """
        self.prepare()
        with stage("Importing into Neo4j"):
            return importer.import_files(self.workspace, nodes, relationships)

    def replace_database(self, built: Path, revision: object) -> None:
        """Start the server on the database `built`, unless the current one has been written to since its `revision`.

        One rename commits the change: before it the old database is whole, and after it any start finishes the switch.
        """
        with self.workspace.lock("server"), stage("Starting Neo4j"):
            held, self._held = self._held, None
            if held and held.serves(self.workspace) and not self.has_database:
                self.workspace.commit(built)
                self.workspace.switch()
                with suppress(StoreError), gate.opened(self.workspace):
                    self._admit(held)
            else:
                self._drain()
                self._halt()
                if self.workspace.revision() != revision:
                    raise StoreError(
                        "Something else wrote to the database while this command ran. That is kept, and nothing else "
                        "was changed. Run the command again."
                    )
                self.workspace.commit(built)
            if not self.status():
                self._launch()

    def _running(self) -> Instance:
        self.tidy()
        if running := self.status():
            return running
        self.workspace.create()
        with stage("Starting Neo4j"), self._after_first_load(), self.workspace.lock("server"):
            return self.status() or self._launch()

    @contextmanager
    def _after_first_load(self) -> Iterator[None]:
        """A start would make an empty database, in the way of one that a writer is building."""
        with ExitStack() as held:
            if not (self.has_database or self._writing):
                try:
                    held.enter_context(self.workspace.lock("scratch", timeout=1))
                except TimeoutError:
                    note("Waiting for another command, which is making this workspace's database.")
                    held.enter_context(self.workspace.lock("scratch"))
            yield

    def tidy(self) -> None:
        """Clear away the files and the importer of a writer that died."""
        if self.workspace.exists and self.workspace.scratch.exists() and not self._writing:
            with suppress(TimeoutError), self.workspace.lock("scratch", timeout=0):
                self._clear_scratch()

    def _clear_scratch(self) -> None:
        if self.workspace.scratch.exists():
            processes.end_all(processes.mark("importer", self.workspace.path))
            remove(self.workspace.scratch)

    def _drain(self) -> None:
        """Before a halt, make our commands wait with their next statement, and give open transactions time to end."""
        if (running := self.status()) is None:
            return
        deadline, quiet = time.monotonic() + _SECONDS_TO_DRAIN, 0
        self._stopping.touch()
        try:
            with suppress(StoreError), self.session(running) as session:
                while quiet < _QUIET_LOOKS and time.monotonic() < deadline:
                    quiet = quiet + 1 if len(session.run(statement("connection/transactions")).value()) == 1 else 0
                    time.sleep(0.05)
        except BaseException:
            self._stopping.unlink()
            raise

    def _halt(self) -> None:
        """Leave no server on the workspace's files, and the files ready for one."""
        last = self.last_instance()
        if last and last.identity == self.workspace.identity:
            with suppress(OSError):  # A full disk must not keep the server from stopping.
                self._stopping.touch()
            # Asked to stop, the server of a moved workspace would write to the old place.
            last.end(gently=last.serves(self.workspace) and not is_full(self.workspace.path))
        processes.end_all(processes.mark("server", self.workspace.path))
        gate.clear(self.workspace)
        self.workspace.settle()

    def _launch(self) -> Instance:
        """Start a server. If it lost a port to another program, or a jar was damaged, try once more."""
        from cooc_graph.store.server import jars

        self._halt()
        instance = Instance.spawn(self.workspace, self.last_instance())
        try:
            return self._admit(instance)
        except StoreError:
            lost_port = b"already in use" in self.workspace.log.read_bytes()
            if not (lost_port or jars.fetch(jars.listed(), recheck=True)):
                raise
        self._halt()
        return self._admit(Instance.spawn(self.workspace, None))

    def _admit(self, instance: Instance) -> Instance:
        """Wait for a new server to answer, and let other commands find it."""
        from cooc_graph.store.server import archive

        try:
            instance.wait_for_bolt()
            self.workspace.finish_start()
            write_record(self._record, asdict(instance))
            self._stopping.unlink(missing_ok=True)
        except BaseException:
            instance.end()
            raise
        archive.build_in_background()
        return instance
