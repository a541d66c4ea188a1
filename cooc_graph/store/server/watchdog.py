"""A process beside each private server that stops it when no client queries it, or when its workspace is gone."""

import math
import sys
import time
from contextlib import suppress

from cooc_graph.errors import StoreError
from cooc_graph.store.server import PrivateServer, processes
from cooc_graph.store.statements import statement


def watch(server: PrivateServer, pid: int, idle_seconds: float) -> None:
    workspace = server.workspace
    mark, inode = processes.mark("server", workspace.path), workspace.path.stat().st_ino
    interval = min(idle_seconds / 4, 30) or math.inf
    busy_at = looked_at = time.monotonic()
    count = None
    while processes.has_mark(pid, mark):
        time.sleep(min(interval, 1))
        if not _is_in_place(server, inode):
            processes.end(pid, mark)
        elif time.monotonic() - looked_at >= interval:
            previous, count = count, _transactions_so_far(server)
            looked_at = time.monotonic()
            if count is not None and (previous is None or count != previous + 1):
                busy_at = looked_at
            elif looked_at - busy_at >= idle_seconds:
                server.stop()


def _is_in_place(server: PrivateServer, inode: int) -> bool:
    with suppress(OSError):
        return server.workspace.exists and server.workspace.path.stat().st_ino == inode
    return False


def _transactions_so_far(server: PrivateServer) -> float | None:
    """The number of our own transaction, which is one more than last time if nobody else came. NaN if one is open."""
    running = server.status()
    if running is None:
        return math.nan
    try:
        endpoint = server.endpoint(running)
        with endpoint.connect() as driver, endpoint.session(driver, write=False) as session:
            ids = session.run(statement("connection/transactions")).value()
    except (StoreError, OSError):
        return None
    return int(ids[0].rpartition("-")[2]) if len(ids) == 1 else math.nan


if __name__ == "__main__":
    watch(PrivateServer(sys.argv[1]), int(sys.argv[2]), float(sys.argv[3]))
