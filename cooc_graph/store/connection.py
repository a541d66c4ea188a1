"""The way in to a corpus, on a workspace's private server or on the user's own."""

import os
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

from cooc_graph.errors import InputError, StoreError
from cooc_graph.shell import quoted
from cooc_graph.store.backends import Backend, PrivateBackend, RemoteBackend
from cooc_graph.store.endpoint import Endpoint, needs_write
from cooc_graph.store.migration import FORMAT_VERSION, upgrades
from cooc_graph.store.server import PrivateServer
from cooc_graph.store.statements import statement
from cooc_graph.store.versions import read_one_version

if TYPE_CHECKING:
    from neo4j import Result, Session

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

_TEXT_OR_COMMENT = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|//[^\n]*|/\*.*?\*/""", re.DOTALL)
# Neo4j lets a read-only session run these, because they change the server's state and no data.
_ADMINISTRATION = re.compile(r"\bTERMINATE\s+TRANSACTIONS?\b|\bCALL\s+dbms\s*\.\s*(kill|set)", re.IGNORECASE)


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
        self.backend: Backend
        self.server: PrivateServer | None = None
        """The private server, for its addresses and password. None if the server is the user's own."""
        self.hint: str
        """The flags that bring a suggested command back to this store."""
        if address is None:
            self.server = PrivateServer(workspace)
            self.backend = PrivateBackend(self.server)
            self.hint = "" if workspace is None else f" --workspace {quoted(str(Path(workspace)))}"
        else:
            self.backend = RemoteBackend(Endpoint.of_user(address))
            self.hint = "" if uri is None else f" --uri {quoted(self.backend.location)}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Drop the connection. A private server stays up for the next command."""
        self.backend.close()

    def session(self, write: bool = False) -> AbstractContextManager["Session"]:
        """A session on the corpus's database. What the driver raises inside the block comes out as a StoreError."""
        if not (write or self.backend.has_database()):
            raise self._no_corpus()
        return self.backend.session(write)

    def read(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """The rows of a statement, which is refused if it would change anything."""
        return self.run(cypher, parameters, lambda result: result.data())

    def lists(self, cypher: str, /, **parameters: Any) -> list[Any]:
        """The values in the one row of a statement. `read` would look at each item of its lists, which is slow."""
        return self.run(cypher, parameters, lambda result: result.single(strict=True).values())

    def write(self, cypher: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """The rows of a statement that may change the database. It is run once, and never retried."""
        return self.run(cypher, parameters, lambda result: result.data(), write=True)

    def run(
        self, cypher: str, parameters: dict[str, Any], take: Callable[["Result"], Answer], write: bool = False
    ) -> Answer:
        """As `read` or `write`, but the answer is what `take` makes of the driver's result."""

        def work() -> Answer:
            with self.session(write) as session:
                try:
                    result = session.run(cypher, parameters)
                except UnicodeEncodeError as error:  # Python keeps an argument's stray bytes as lone surrogates.
                    raise InputError(f"{error.object!r:.100} is not valid text. Give it in UTF-8.") from None
                return take(result)

        if write:
            return work()
        if _ADMINISTRATION.search(_TEXT_OR_COMMENT.sub(" ", cypher).replace("`", "")):
            raise StoreError(needs_write())
        return read_one_version(self.backend, work)

    def stored_corpus(self) -> dict[str, Any] | None:
        """The properties of the Corpus node just as they are stored, or None if no corpus is stored here."""
        rows = self.read(statement("connection/corpus")) if self.backend.has_database() else []
        if not rows:
            return None
        version = rows[0]["corpus"]["formatVersion"]
        if not isinstance(version, int) or not 1 <= version <= FORMAT_VERSION:
            raise StoreError(
                f"The corpus in {self.backend.location} has format version {version}, and this release of cooc-graph "
                f"reads up to version {FORMAT_VERSION}. Upgrade to a newer cooc-graph to open it."
            )
        return rows[0]["corpus"]

    def find_corpus(self) -> dict[str, Any] | None:
        """The properties of the Corpus node in today's format, or None if no corpus is stored here."""
        stored = self.stored_corpus()
        return stored and stored | upgrades(stored)

    def corpus(self) -> dict[str, Any]:
        """The properties of the Corpus node in today's format."""
        corpus = self.find_corpus()
        if corpus is None:
            raise self._no_corpus()
        return corpus

    def _no_corpus(self) -> StoreError:
        return StoreError(
            f"There is no corpus in {self.backend.location}. Load yours with `cooc-graph run PATH{self.hint}`, "
            f"or try `cooc-graph demo{self.hint}`."
        )


def one_version(
    reader: Callable[Concatenate[Store, Arguments], Answer],
) -> Callable[Concatenate[Store, Arguments], Answer]:
    """Make all that a function reads from its store come from one version of the corpus.

    The function is called again if a writer commits meanwhile or the connection breaks, so it must print nothing, and
    return nothing that reads later, such as a generator.
    """

    @wraps(reader)
    def read(store: Store, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Answer:
        return read_one_version(store.backend, lambda: reader(store, *arguments, **keywords))

    return read
