"""A process beside each private server that warms it up, and stops it when it is idle or its workspace is gone."""

import math
import sys
import time
from contextlib import suppress
from threading import Thread

from cooc_graph.errors import StoreError
from cooc_graph.store.endpoint import keep_driver_light
from cooc_graph.store.server import PrivateServer, memory, processes
from cooc_graph.store.server.warming import warm_up
from cooc_graph.store.statements import statement

_QUIET_SECONDS = 1
_WORTH_WARMING_SECONDS = 10


def watch(server: PrivateServer, pid: int, starter: int, idle_seconds: float) -> None:
    """Watch the server `pid`, which the process `starter` has just launched."""
    mark, identity = processes.mark("server", server.workspace.path), server.workspace.identity
    idle_interval = min(idle_seconds / 4, 30) or math.inf
    busy_at = looked_at = time.monotonic()
    count = None
    warming = Thread(target=_warm, args=[server], daemon=True)
    while processes.has_mark(pid, mark):
        abandoned = not processes.is_alive(starter)
        last = server.last_instance()
        admitted = last is not None and last.pid == pid
        interval = idle_interval if warming.ident else min(idle_interval, _QUIET_SECONDS)
        if identity is None or server.workspace.identity != identity or (abandoned and not admitted):
            processes.end(pid, mark)
        elif admitted and time.monotonic() - looked_at >= interval:
            previous, count = count, _transactions_so_far(server)
            looked_at = time.monotonic()
            if count != (None if previous is None else previous + 1):
                busy_at = looked_at
            elif count is not None and not warming.ident and not 0 < idle_seconds < _WORTH_WARMING_SECONDS:
                warming.start()
            elif 0 < idle_seconds <= looked_at - busy_at:
                server.stop()
        time.sleep(min(interval, 1))


def _warm(server: PrivateServer) -> None:
    if (running := server.status()) is None:
        return
    with suppress(StoreError, OSError), server.session(running, write=True) as session:
        size = sum(file.stat().st_size for file in server.workspace.database.glob("*store.db*"))
        warm_up(session, fits_in_cache=size < memory.shares()[1] * 2**20)


def _transactions_so_far(server: PrivateServer) -> float | None:
    """The number of our own transaction, which is one more than last time if nobody else came.

    NaN, which equals nothing, while another transaction is open. None if the server does not answer.
    """
    if (running := server.status()) is None:
        return math.nan
    try:
        with server.session(running) as session:
            ids = session.run(statement("connection/transactions")).value()
    except (StoreError, OSError):
        return None
    return int(ids[0].rpartition("-")[2]) if len(ids) == 1 else math.nan


if __name__ == "__main__":
    keep_driver_light()
    watch(PrivateServer(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]))
