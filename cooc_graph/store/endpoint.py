"""A Neo4j server as the driver sees it, and its failures in plain words."""

import logging
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Self
from urllib.parse import unquote

from cooc_graph.errors import InputError, StoreError, on_command_line, option

if TYPE_CHECKING:
    from neo4j import Driver, Session

OLDEST_SERVER = (5, 26)
_SECONDS_TO_CONNECT = 5
_URI = re.compile(r"(?P<scheme>[\w+]+://)?(?:(?P<username>[^:]*?)(?::(?P<password>.*))?@)?(?P<host>[^@]*)", re.DOTALL)
_BOLT_URI = re.compile(r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\w:.%]+\])(:\d{1,5})?/?(\?.*)?")
_FATAL = ("TransactionLogError", "TransactionStartFailed", "TransactionCommitFailed")

# Without a handler, Python prints the driver's log of each broken connection, which we retry or explain ourselves.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class TransientError(StoreError):
    """A failure that may pass: a broken connection, a deadlock, or a cluster that is choosing a new leader."""


def is_full(path: Path) -> bool:
    """Whether the disk under `path` has too little room left for Neo4j to start or carry on."""
    return shutil.disk_usage(path).free < 4 * 2**20


def needs_restart(error: StoreError) -> bool:
    """Whether the server failed in a way after which it refuses everything, even once the cause is gone."""
    return str(getattr(error.__cause__, "code", "")).endswith(_FATAL)


def is_out_of_service(error: Exception) -> bool:
    """Whether `error` shows that asking the server anything more now is useless: it is gone, or it cannot write."""
    from neo4j.exceptions import DriverError

    return isinstance(error, StoreError) and (isinstance(error.__cause__, DriverError) or needs_restart(error))


def needs_write() -> str:
    """What to say of a statement that was sent as a read, and would change something."""
    remedy = "add --write" if on_command_line() else "use Store.write"
    return f"That statement changes the database, and this is a read-only session. To allow it, {remedy}."


def _is_out_of_memory(code: str, message: str) -> bool:
    return "OutOfMemory" in code or "MemoryLimit" in code or "Java heap space" in message


@contextmanager
def _without_pandas() -> Iterator[None]:
    """The driver imports pandas if it is installed, which is a third of a short command. No command needs it to."""
    is_hidden = on_command_line() and not sys.modules.keys() & {"neo4j", "pandas"}
    if is_hidden:
        sys.modules["pandas"] = None  # type: ignore[assignment]
    try:
        yield
    finally:
        if is_hidden:
            sys.modules.pop("pandas", None)


@dataclass(frozen=True)
class Endpoint:
    """Where a database is and how to log in. `uri` never holds a password. Only a private server has `log`."""

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None
    log: Path | None = None

    @classmethod
    def of_user(cls, address: str) -> Self:
        """The user's own server. A login in the address beats $NEO4J_USERNAME and $NEO4J_PASSWORD."""
        parts = _URI.fullmatch(address.strip())
        assert parts is not None
        scheme = (parts["scheme"] or "bolt://").lower()
        uri = scheme + parts["host"]
        if not _BOLT_URI.fullmatch(uri):
            raise InputError(f"'{uri}' is not a Bolt address. Give one like bolt://localhost:7687 or neo4j+s://HOST.")
        return cls(
            uri,
            username=unquote(parts["username"] or "") or os.environ.get("NEO4J_USERNAME") or "neo4j",
            password=unquote(parts["password"] or "") or os.environ.get("NEO4J_PASSWORD", ""),
            database=os.environ.get("NEO4J_DATABASE") or None,
        )

    def connect(self) -> "Driver":
        """A driver for the caller to close. The user's own server is first checked to answer and be recent enough."""
        with _without_pandas():
            import neo4j

        try:
            driver = neo4j.GraphDatabase.driver(
                self.uri,
                auth=(self.username, self.password) if self.password else None,
                connection_timeout=_SECONDS_TO_CONNECT,
                connection_acquisition_timeout=60 if self.log else 2 * _SECONDS_TO_CONNECT,
                liveness_check_timeout=1,
                telemetry_disabled=True,
            )
        except (neo4j.exceptions.ConfigurationError, ValueError) as error:
            raise InputError(f"'{self.uri}' is not a Bolt address ({error}). Give one like bolt://HOST:7687.") from None
        try:
            if self.log is None:
                with self.session(driver, write=False, quiet=False) as session:
                    self._check_version(session.run("RETURN 1").consume().server.agent)
        except BaseException:
            driver.close()
            raise
        return driver

    @contextmanager
    def session(self, driver: "Driver", write: bool, quiet: bool = True) -> Iterator["Session"]:
        import neo4j

        try:
            with driver.session(
                database=self.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                # A private server has no replicas to wait for, and its database may have been replaced.
                bookmark_manager=None if self.log else driver.execute_query_bookmark_manager,
                notifications_min_severity="OFF" if quiet else None,
            ) as session:
                yield session
        except neo4j.exceptions.Neo4jError as error:
            code, message = error.code or "", error.message or ""
            # A reader can meet a relationship just as a writer's tidying deletes it.
            may_pass = error.is_retryable() or code.endswith("EntityNotFound")
            will_recur = _is_out_of_memory(code, message) or self._is_out_of_disk(code, message)
            raise (TransientError if may_pass and not will_recur else StoreError)(
                self._refusal(code, message)
            ) from error
        except neo4j.exceptions.DriverError as error:
            may_pass = error.is_retryable() or isinstance(error, neo4j.exceptions.IncompleteCommit)
            raise (TransientError if may_pass else StoreError)(self._silence(str(error))) from error

    def _is_out_of_disk(self, code: str, message: str) -> bool:
        is_servers_fault = not code.startswith("Neo.ClientError")
        return "No space left" in message or bool(self.log and is_servers_fault and is_full(self.log))

    def _check_version(self, agent: str) -> None:
        version = re.match(r"Neo4j/(\d+)\.(\d+)", agent)
        if version and (int(version[1]), int(version[2])) < OLDEST_SERVER:
            raise StoreError(
                f"The server at {self.uri} is too old: it is {agent}, and cooc-graph needs "
                f"{'.'.join(map(str, OLDEST_SERVER))} or later. Upgrade it, or leave out {option('uri')} to use "
                "a private server."
            )

    def _refusal(self, code: str, message: str) -> str:
        """Explain an error that the server sent."""
        kind = code.rpartition(".")[2]
        if kind in ("Unauthorized", "AuthenticationRateLimit"):
            if self.log:
                return (
                    "The private server refused the workspace's password. To get a new one, run `cooc-graph db stop` "
                    "and delete the file named password in the workspace. The corpus is kept."
                )
            return (
                f"Authentication failed at {self.uri}: the password for user '{self.username}' is "
                f"{'wrong' if self.password else 'missing'}. Set NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if kind == "DatabaseNotFound":
            return f"{self.uri} has no database '{self.database}'. Correct NEO4J_DATABASE, or unset it for the default."
        if kind == "AccessMode":
            return needs_write()
        if _is_out_of_memory(code, message):
            remedy = (
                "run `cooc-graph db stop` and set COOC_GRAPH_MEMORY higher, say to 8g"
                if self.log
                else "raise the server's server.memory.heap.max_size"
            )
            return f"Neo4j ran out of memory. Ask for less at once, or {remedy}. It said: {message}"
        if self._is_out_of_disk(code, message):
            return f"The disk of the server at {self.uri} is full. Free some space and run the command again."
        if self.log and kind in _FATAL:
            return f"The private server could not write. Run the command again to restart it. Its log is {self.log}."
        if code.startswith("Neo.ClientError.Statement"):
            return f"Neo4j cannot run that Cypher ({kind}): {message}"
        return f"Neo4j refused the request ({kind}): {message}" + (f"\nIts log is {self.log}." if self.log else "")

    def _silence(self, message: str) -> str:
        """Explain a connection that failed or broke."""
        if self.log:
            return f"The private server stopped answering. Run the command again to restart it. Its log is {self.log}."
        return (
            f"Cannot reach Neo4j at {self.uri}. Check that it is running, and that this is its Bolt address "
            f"(usually port 7687). The driver said: {message.splitlines()[0]}"
        )
