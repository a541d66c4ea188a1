"""The folder that holds a private server's data: its layout, its password and its locks."""

import hashlib
import json
import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any

from cooc_graph.errors import StoreError

USERNAME = "neo4j"
DATABASE = "neo4j"
PADDED_LOG = 2**16
"""The size of an imported database's transaction log, which commits fill before it grows."""
_LAYOUT_VERSION = 1
_CLUTTER = {".DS_Store", "lost+found"}


class Workspace:
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        chosen = path or os.environ.get("COOC_GRAPH_WORKSPACE") or "cooc-graph-data"
        self.path = Path(chosen).expanduser().resolve()
        self.marker = self.path / "cooc-graph-workspace.json"
        self.password_file = self.path / "password"
        self.databases = self.path / "data" / "databases"
        self.database = self.databases / DATABASE
        self.imported = self.path / "data" / "imported"
        """A whole new database, waiting to take the current one's place."""
        self.scratch = self.path / "scratch"
        self.run = self.path / "run"
        self.log = self.path / "logs" / "server.log"
        self._unfinished = self.path / "data" / "unfinished.json"

    @property
    def exists(self) -> bool:
        return self.marker.is_file()

    @property
    def has_database(self) -> bool:
        return self.exists and (self.imported.is_dir() or self.database.is_dir())

    @property
    def identity(self) -> str | None:
        """What a workspace keeps when it is renamed, and a copy of it does not have. None if it is not there."""
        with suppress(OSError):
            if self.exists:
                folder = self.path.stat()
                return f"{folder.st_dev}:{folder.st_ino}"
        return None

    def revision(self) -> object:
        """A value that every commit changes, and that reading or stopping does not: from the last transaction log."""
        logs = {int(log.suffix[1:]): log for log in self.database.glob("neostore.transaction.db.[0-9]*")}
        if not logs:
            return None
        with logs[max(logs)].open("rb") as log:
            return max(logs), log.read(PADDED_LOG), log.seek(0, os.SEEK_END)

    def create(self) -> None:
        """Make the workspace, or mend what copying one may have lost. A folder with other files in it is refused."""
        if self.path.is_file() or (self._names() - _CLUTTER and not self.exists):
            raise StoreError(
                f"{self.path} is not a cooc-graph workspace, and is not an empty folder. "
                "Give --workspace a new or empty folder."
            )
        self.path.mkdir(parents=True, exist_ok=True)
        version = read_record(self.marker).get("formatVersion")
        if version is None:
            self.marker.write_text(json.dumps({"formatVersion": _LAYOUT_VERSION}))
        elif version > _LAYOUT_VERSION:
            raise StoreError(f"The workspace {self.path} has format version {version}. Upgrade cooc-graph to open it.")
        self.path.chmod(0o700)
        for folder in (self.databases, self.run, self.log.parent):
            folder.mkdir(parents=True, exist_ok=True)
        if not (self.path / ".gitignore").exists():
            (self.path / ".gitignore").write_text("*\n")

    def _names(self) -> set[str]:
        return {entry.name for entry in self.path.iterdir()} if self.path.is_dir() else set()

    def lock(self, name: str, timeout: float = -1) -> AbstractContextManager[Any]:
        """A lock that the system frees when its holder dies. Not getting it in time raises TimeoutError."""
        from filelock import FileLock

        return FileLock(self.run / f"{name}.lock", timeout=timeout)

    @contextmanager
    def writer_lock(self) -> Iterator[None]:
        """Be the one writer, or be refused with who is."""
        self.create()
        record = self.run / "writer.json"
        try:
            lock = self.lock("writer", timeout=0.2)
            lock.__enter__()
        except TimeoutError:
            holder = read_record(record)
            raise StoreError(
                f"The workspace {self.path} is locked by another writer: `{holder.get('command', 'cooc-graph')}` "
                f"(pid {holder.get('pid', 'unknown')}), since {holder.get('since', 'just now')}. "
                "Wait for it to finish, or use another --workspace."
            ) from None
        try:
            write_record(record, {"pid": os.getpid(), "command": _command(), "since": time.strftime("%Y-%m-%d %X")})
            yield
        finally:
            record.unlink(missing_ok=True)
            lock.__exit__(None, None, None)

    @property
    def password(self) -> str:
        return self.password_file.read_text(encoding="utf-8").strip()

    def settle(self) -> None:
        """With no server running, drop what a first start left half made and put an imported database in place.

        Every step can be cut short and done again.
        """
        for name in read_record(self._unfinished).get("databases", []):
            remove(self.databases / Path(name).name)
        self._unfinished.unlink(missing_ok=True)
        if self.imported.is_dir():
            self.switch()

    def switch(self) -> None:
        """Put the imported database in place, while no server has the current one open."""
        if self._unfinished.exists():
            write_record(self._unfinished, {"databases": ["system"]})
        remove(self.database)
        self.imported.rename(self.database)
        sync_folder(self.databases)

    def begin_start(self) -> None:
        """Give the server that is about to start a password, and note the databases that it will create."""
        system = self.databases / "system"
        if not self.password_file.exists():
            remove(system)  # It holds the login and nothing else.
            write_private(self.password_file, os.urandom(16).hex() + "\n")
        self.password_file.chmod(0o600)
        if not system.exists():
            write_private(self.path / "data" / "dbms" / "auth.ini", _initial_login(self.password))
        if new := [folder.name for folder in (system, self.database) if not folder.exists()]:
            write_record(self._unfinished, {"databases": new})

    def finish_start(self) -> None:
        self._unfinished.unlink(missing_ok=True)
        sync_folder(self._unfinished.parent)

    def commit(self, database: Path) -> None:
        """Make `database` the workspace's, by one rename. From here on, `settle` finishes the switch."""
        database.rename(self.imported)
        sync_folder(self.imported.parent)


def _initial_login(password: str) -> str:
    """What `neo4j-admin dbms set-initial-password` writes, without the cost of starting Java."""
    salt, rounds = os.urandom(32), 1024
    digest = salt + password.encode()
    for _ in range(rounds):
        digest = hashlib.sha256(digest).digest()
    return f"{USERNAME}:SHA-256,{digest.hex()},{salt.hex()},{rounds}:\n"


def _command() -> str:
    """The program and its subcommand. Later arguments could hold a secret."""
    return " ".join([Path(sys.argv[0]).name, *filter(str.isalpha, sys.argv[1:2])])


def read_record(path: Path) -> dict[str, Any]:
    """A small JSON file. One that is missing or damaged says nothing."""
    try:
        record = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError, ValueError):
        return {}
    return record if isinstance(record, dict) else {}


def write_record(path: Path, record: dict[str, Any]) -> None:
    write_private(path, json.dumps(record))


def write_private(path: Path, text: str) -> None:
    """Replace a file at once with one that only the user can read."""
    path.parent.mkdir(exist_ok=True)
    draft = path.with_suffix(".draft")
    with open(draft, "w", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Make a change of names outlast a power cut, where the system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def remove(folder: Path) -> None:
    if folder.exists():
        shutil.rmtree(folder)
