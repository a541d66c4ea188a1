"""One writer at a time, from any machine.

A writer keeps a transaction open with its name in the metadata. The server ends that when the connection drops, so a
dead writer's lock clears by itself.
"""

import os
import random
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from cooc_graph.errors import StoreError
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement

_ATTEMPTS = 5


@contextmanager
def announced(store: Store, token: str) -> Iterator[None]:
    """Hold the lock of the store's database, or be refused with who does."""
    for _ in range(_ATTEMPTS):
        held = ExitStack()
        try:
            rival = _announce(store, token, held)
            if rival is None:
                yield
                return
        finally:
            with suppress(StoreError):
                held.close()
        # Two that start together see each other and both step back. The pause lets one through.
        time.sleep(random.uniform(0, 0.3))
    assert rival is not None
    raise StoreError(
        f"The database is locked by another writer: {rival['holder']}. Wait for it to finish. If its machine is gone, "
        f"free the lock with the Cypher TERMINATE TRANSACTION '{rival['transactionId']}'."
    )


def _announce(store: Store, token: str, held: ExitStack) -> dict[str, Any] | None:
    """Open our transaction, and only then look for another's, so that of two writers at least one sees the other."""
    holder = f"cooc-graph (pid {os.getpid()}) on {socket.gethostname()}, since {time.strftime('%Y-%m-%d %X')}"
    with ExitStack() as opening:
        session = opening.enter_context(store.session(write=True))
        transaction = session.begin_transaction(metadata={"coocGraphWriter": token, "holder": holder}, timeout=0)
        writers = transaction.run(statement("read/writers")).data()
        held.enter_context(opening.pop_all())
    databases = {writer["database"] for writer in writers if writer["token"] == token}
    return next((writer for writer in writers if writer["token"] != token and writer["database"] in databases), None)
