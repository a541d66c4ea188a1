"""The way in to a corpus, on a workspace's private server or on the user's own."""

import os
import shlex
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any, Self

from cooc_graph.errors import InputError, StoreError
from cooc_graph.store.endpoint import Endpoint, needs_restart
from cooc_graph.store.server import PrivateServer
from cooc_graph.store.statements import statement

if TYPE_CHECKING:
    from neo4j import Driver, Session

FORMAT_VERSION = 1


class Store:
    """A Neo4j database that holds one corpus, or will.

    With neither argument, $COOC_GRAPH_URI or else $COOC_GRAPH_WORKSPACE decides, and failing both the workspace is
    ./cooc-graph-data. Nothing is started or connected until it is needed.

        with Store("my-workspace") as store:
            store.read("MATCH (t:Term) WHERE t.df > $df RETURN t.name AS term", df=100)
    """

    def __init__(self, workspace: str | os.PathLike[str] | None = None, uri: str | None = None) -> None:
        if workspace is not None and uri is not None:
            raise InputError("Both a workspace and a URI were given. A corpus is in one or the other: leave one out.")
        address = os.environ.get("COOC_GRAPH_URI") or None if workspace is None and uri is None else uri
        self.server: PrivateServer | None = None
        self._driver: Driver | None = None
        self._endpoint: Endpoint
        self._connecting = Lock()
        self.hint = ""
        """The flags that bring a suggested command back to this store."""
        if address is None:
            self.server = PrivateServer(workspace)
            if workspace is not None:
                self.hint = f" --workspace {shlex.quote(str(Path(workspace)))}"
        else:
            self._endpoint = Endpoint.of_user(address)
            if uri is not None:
                self.hint = f" --uri {shlex.quote(self._endpoint.uri)}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop the connection. A private server stays up for the next command."""
        if self._driver is not None:
            self._driver.close()
            self._driver = None

    @contextmanager
    def session(self, write: bool = False) -> Iterator["Session"]:
        """A session on the corpus's database. What the driver raises inside the block comes out as a StoreError."""
        with self._connecting:
            driver = self._connected(write)
        try:
            with self._endpoint.session(driver, write) as session:
                yield session
        except StoreError as error:
            if self.server is not None and needs_restart(error) and (broken := self.server.status()):
                broken.end()
            raise

    def _connected(self, write: bool) -> "Driver":
        if self.server is not None:
            if not (write or self.server.has_database):
                raise self._no_corpus()
            endpoint = self.server.start()
            if self._driver is not None and endpoint != self._endpoint:
                self.close()
            self._endpoint = endpoint
        if self._driver is None:
            self._driver = self._endpoint.connect()
        return self._driver

    def read(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """The rows of a statement, which is refused if it would change anything."""
        with self.session() as session:
            return session.run(cypher, parameters).data()

    def write(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """The rows of a statement that may change the database. It is run once, and never retried."""
        with self.session(write=True) as session:
            return session.run(cypher, parameters).data()

    def find_corpus(self) -> dict[str, Any] | None:
        """The properties of the Corpus node, or None if no corpus is stored here."""
        if self.server is not None and not self.server.has_database:
            self.server.tidy()
            return None
        rows = self.read(statement("connection/corpus"))
        if not rows:
            return None
        corpus = rows[0]["corpus"]
        version = corpus["formatVersion"]
        if not isinstance(version, int) or version > FORMAT_VERSION:
            raise StoreError(
                f"The corpus in {self._place} has format version {version}, and this release of cooc-graph reads up to "
                f"version {FORMAT_VERSION}. Upgrade to a newer cooc-graph to open it."
            )
        return corpus

    def corpus(self) -> dict[str, Any]:
        """The properties of the Corpus node."""
        corpus = self.find_corpus()
        if corpus is None:
            raise self._no_corpus()
        return corpus

    @property
    def _place(self) -> str:
        return str(self.server.workspace.path) if self.server else self._endpoint.uri

    def _no_corpus(self) -> StoreError:
        return StoreError(
            f"There is no corpus in {self._place}. Load yours with `cooc-graph run PATH{self.hint}`, "
            f"or try `cooc-graph demo{self.hint}`."
        )
