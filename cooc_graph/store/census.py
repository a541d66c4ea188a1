"""What a database holds, by its own counters and its schema."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from cooc_graph.errors import StoreError
from cooc_graph.progress import stage
from cooc_graph.store.backends import retrying
from cooc_graph.store.connection import Store
from cooc_graph.store.endpoint import TransientError
from cooc_graph.store.statements import statement

Answer = TypeVar("Answer")


class Census(NamedTuple):
    """`labels` are those in use, and `counts` has the number of nodes with each of ours."""

    nodes: int
    labels: list[str]
    counts: dict[str, int]

    @property
    def others(self) -> int:
        """How many nodes are not the corpus's: a writer's lanes, and the user's own."""
        return self.nodes - sum(self.counts.values())


def take_census(store: Store) -> Census:
    return Census(**store.read(statement("read/census"))[0])


def index_names(store: Store) -> set[str]:
    return {row["name"] for row in store.read(statement("read/indexes"))}


def is_ready(store: Store, index: str) -> bool:
    """Whether an index is there and filled. Neo4j would make a query wait for one that is still being filled."""
    return bool(store.read(statement("read/index_ready"), name=index))


def by_index(store: Store, index: str, read: Callable[[], Answer]) -> Answer | None:
    """What `read` gets through an index; or None if that is missing or still filling, or this login may not use it.

    Any other fault shows again when the caller does without the index.
    """
    try:
        return read() if is_ready(store, index) else None
    except TransientError:
        raise
    except StoreError:
        return None


def make_indexes(store: Store, wanted: Mapping[str, str]) -> None:
    """Run the statements of `wanted`, which are keyed by the name of their index, that have not been run yet."""
    missing = sorted(wanted.keys() - index_names(store))

    def make() -> None:
        with store.session(write=True) as session, session.begin_transaction() as transaction:
            for name in missing:
                transaction.run(wanted[name]).consume()

    if missing:
        with stage("Indexing"):
            retrying(make)


def foreign_nodes(label: str, count: int) -> StoreError:
    return StoreError(
        f"The database has nodes labelled {label} that cooc-graph did not create ({count:,} of them), and they would "
        "mix with its own. Nothing was changed. Give them another label, or use another database or workspace."
    )
