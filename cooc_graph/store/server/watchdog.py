"""A process beside each private server that stops it when no client queries it, or when its workspace is gone."""

import math
import sys
import time

from cooc_graph.errors import StoreError
from cooc_graph.store.endpoint import keep_driver_light
from cooc_graph.store.server import PrivateServer, processes
from cooc_graph.store.statements import statement


def watch(server: PrivateServer, pid: int, starter: int, idle_seconds: float) -> None:
    """Watch the server `pid`, which the process `starter` has just launched."""
    mark, identity = processes.mark("server", server.workspace.path), server.workspace.identity
    interval = min(idle_seconds / 4, 30) or math.inf
    busy_at = looked_at = time.monotonic()
    count = None
    while processes.has_mark(pid, mark):
        abandoned = not processes.is_alive(starter)
        last = server.last_instance()
        admitted = last is not None and last.pid == pid
        if identity is None or server.workspace.identity != identity or (abandoned and not admitted):
            processes.end(pid, mark)
        elif admitted and time.monotonic() - looked_at >= interval:
            previous, count = count, _transactions_so_far(server)
            looked_at = time.monotonic()
            if count != (None if previous is None else previous + 1):
                busy_at = looked_at
            elif looked_at - busy_at >= idle_seconds:
                server.stop()
        time.sleep(min(interval, 1))


def _transactions_so_far(server: PrivateServer) -> float | None:
    """The number of our own transaction, which is one more than last time if nobody else came.

    NaN, which equals nothing, while another transaction is open. None if the server does not answer.
    """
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
    keep_driver_light()
    watch(PrivateServer(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]))
