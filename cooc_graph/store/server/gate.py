"""Lets a new server do most of its start while its database is still being computed and imported.

Neo4j Community opens its database once, late in its start, and logs a line just before. The log configuration sends
that one line to a named pipe. Opening a pipe waits for its other end, so the server waits there until it is released.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cooc_graph.store.server.workspace import Workspace


def close(workspace: Workspace) -> bool:
    """Hold the next server that starts, and say whether that can be done: not every disk has named pipes."""
    with suppress(AttributeError, OSError):
        os.mkfifo(workspace.run / "gate")
        return True
    return False


def clear(workspace: Workspace) -> None:
    """Hold no server. The line then goes to an ordinary file."""
    (workspace.run / "gate").unlink(missing_ok=True)


@contextmanager
def opened(workspace: Workspace) -> Iterator[None]:
    """Release the held server."""
    descriptor = os.open(workspace.run / "gate", os.O_RDONLY | os.O_NONBLOCK)
    try:
        yield
    finally:
        os.close(descriptor)
        clear(workspace)
