"""Starting, finding, stopping and refilling the Neo4j server of one workspace."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from cooc_graph.errors import StoreError
from cooc_graph.progress import stage
from cooc_graph.store.endpoint import Endpoint
from cooc_graph.store.server import config, importer, java, processes
from cooc_graph.store.server.workspace import (
    DATABASE,
    USERNAME,
    Workspace,
    read_record,
    remove,
    sync_folder,
    write_record,
)

_SECONDS_TO_START = 900  # Recovery after a crash may have a long log to replay.
_SECONDS_TO_STOP = 60


@dataclass(frozen=True)
class Running:
    """A server that has answered. The folder's path and inode tell its workspace from a copy or a moved one."""

    pid: int
    bolt_port: int
    http_port: int
    path: str
    inode: int

    @property
    def bolt_address(self) -> str:
        return f"bolt://{config.HOST}:{self.bolt_port}"

    @property
    def http_address(self) -> str:
        return f"http://{config.HOST}:{self.http_port}"


class PrivateServer:
    """A Neo4j Community server that lives in a workspace, starts on demand and stops when idle."""

    username = USERNAME

    def __init__(self, workspace: str | os.PathLike[str] | None = None) -> None:
        self.workspace = Workspace(workspace)
        self._record = self.workspace.run / "server.json"
        self._mark = processes.mark("server", self.workspace.path)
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
        self._wait_for("Remote interface available", running.pid)
        return running.http_address

    def status(self) -> Running | None:
        """The server, if it is running."""
        last = self._last()
        if last and last.inode == self.workspace.path.stat().st_ino and processes.has_mark(last.pid, self._mark):
            return last
        return None

    def start(self) -> Endpoint:
        """Start the server unless it is running, making the workspace if there is none, and say how to reach it."""
        return self.endpoint(self._running())

    def endpoint(self, running: Running) -> Endpoint:
        return Endpoint(running.bolt_address, USERNAME, self.password, DATABASE, self.workspace.log)

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.workspace.exists:
            return False
        with self.workspace.lock("server"):
            was_running = self.status() is not None
            self._halt()
        self._tidy()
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
                remove(self.workspace.scratch)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """A folder for files to import. It goes with the writer's lock or, after a crash, with the next command."""
        with self.writer_lock():
            self.workspace.scratch.mkdir(exist_ok=True)
            yield self.workspace.scratch

    def import_database(self, nodes: dict[str, Path], relationships: dict[str, Path], largest_field: int = 0) -> None:
        """Replace the database with one built from CSV files, by label and by type, and start the server on it.

        Node ids are one rising sequence from 0 over the files. `largest_field` is the longest value, in bytes.
        One rename commits the change: before it the old database is whole, and after it any start finishes the switch.
        """
        with self.scratch():
            with stage("Importing into Neo4j"):
                built = importer.import_files(self.workspace, nodes, relationships, largest_field)
            with self.workspace.lock("server"):
                self._halt()
                built.rename(self.workspace.imported)
                sync_folder(self.workspace.imported.parent)
                self._launch()

    def _last(self) -> Running | None:
        try:
            return Running(**read_record(self._record))
        except TypeError:
            return None

    def _running(self) -> Running:
        self._tidy()
        if running := self.status():
            return running
        self.workspace.create()
        with self.workspace.lock("server"):
            return self.status() or self._launch()

    def _tidy(self) -> None:
        if self.workspace.exists and self.workspace.scratch.exists() and not self._writing:
            with suppress(TimeoutError), self.workspace.lock("scratch", timeout=0):
                self._clear_scratch()

    def _clear_scratch(self) -> None:
        if self.workspace.scratch.exists():
            processes.end_all(processes.mark("importer", self.workspace.path))
            remove(self.workspace.scratch)

    def _halt(self) -> None:
        """Leave no server on the workspace's files, and the files ready for one."""
        last = self._last()
        if last and last.inode == self.workspace.path.stat().st_ino:
            # Asked to stop, the server of a moved workspace would write to the old place.
            patience = _SECONDS_TO_STOP if self.status() else 0
            with suppress(OSError):  # A full disk must not keep the server from stopping.
                write_record(self._record, asdict(last) | {"inode": 0})
            processes.end(last.pid, processes.mark("server", Path(last.path)), patience)
        processes.end_all(self._mark)
        self.workspace.settle()

    def _launch(self) -> Running:
        from cooc_graph.store.server import jars

        with stage("Starting Neo4j"):
            try:
                return self._launch_once()
            except StoreError:
                lost_port = self.workspace.log.exists() and b"already in use" in self.workspace.log.read_bytes()
                if not (lost_port or jars.fetch(jars.listed(), recheck=True)):
                    raise
            return self._launch_once()

    def _launch_once(self) -> Running:
        self._halt()
        workspace, last, idle = self.workspace, self._last(), config.idle_seconds()
        bolt = config.choose_port("COOC_GRAPH_BOLT_PORT", last.bolt_port if last else 0)
        http = config.choose_port("COOC_GRAPH_HTTP_PORT", last.http_port if last else 0)
        command = java.command("server", workspace, config.configure(workspace, bolt, http))
        with workspace.starting(), workspace.log.open("wb") as log:
            pid = processes.detach(command, cwd=workspace.path, env=java.environment(), stdout=log).pid
            processes.detach_module("cooc_graph.store.server.watchdog", workspace.path, pid, idle)
            self._wait_for("Bolt enabled on", pid)
        running = Running(pid, bolt, http, str(workspace.path), workspace.path.stat().st_ino)
        write_record(self._record, asdict(running))
        return running

    def _wait_for(self, line: str, pid: int) -> None:
        deadline = time.monotonic() + _SECONDS_TO_START
        while line.encode() not in self.workspace.log.read_bytes():
            time.sleep(0.02)
            if not processes.has_mark(pid, self._mark) or time.monotonic() > deadline:
                processes.end(pid, self._mark)
                raise java.failure("Neo4j did not start", self.workspace.log)
