"""Who does the work: threads here, or the workers of a Dask cluster. The result never depends on which."""

import os
import pickle
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from cooc_graph.errors import InputError, option
from cooc_graph.extras import require
from cooc_graph.forks import refuse_if_forked
from cooc_graph.progress import note
from cooc_graph.spool.folder import VARIABLE

Result = TypeVar("Result")

_TASKS_AHEAD_PER_THREAD = 4  # Enough that one slow task idles no thread, and few enough that results do not pile up.
_SECONDS_TO_CONNECT = 10


class Threads:
    """A pool of threads in this process."""

    def __init__(self, count: int) -> None:
        self.count = count

    def share(self, value: Any) -> Any:
        """A stand-in for `value` that can be given to many calls of `map` at the cost of one."""
        return value

    def map(self, function: Callable[..., Result], tasks: Iterable[Any], *shared: Any) -> Iterator[Result]:
        """`function(task, *shared)` for each task, in order. Only a few tasks are drawn ahead of their results."""
        refuse_if_forked()
        if self.count == 1:
            yield from (function(task, *shared) for task in tasks)
            return
        with ThreadPoolExecutor(self.count) as pool:
            yield from self._in_order(pool.submit(copy_context().run, function, task, *shared) for task in tasks)

    def _in_order(self, futures: Iterable[Any]) -> Iterator[Any]:
        running: deque[Any] = deque()
        try:
            for future in futures:
                running.append(future)
                if len(running) > _TASKS_AHEAD_PER_THREAD * self.count:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            for future in running:
                future.cancel()


class Cluster(Threads):
    """The workers of a Dask scheduler. The scheduler keeps what is shared, so no worker's death loses any of it."""

    def __init__(self, client: Any) -> None:
        super().__init__(max(1, sum(client.nthreads().values())))
        self.client = client
        self._seen: dict[Path, bool] = {}

    def sees(self, folder: Path) -> bool:
        """Whether every worker can read and write this folder of ours, under the same path."""
        if folder not in self._seen:
            self.client.wait_for_workers(1)
            self._seen[folder] = all(self.client.run(os.access, folder, os.R_OK | os.W_OK, on_error="ignore").values())
            if not self._seen[folder]:
                note(
                    f"Some workers cannot open {folder}, so most of the work stays on this machine. Set {VARIABLE} to "
                    "a folder that all machines have under one path, and run the workers as the same user."
                )
        return self._seen[folder]

    def share(self, value: Any) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return self.client.submit(pickle.loads, pickle.dumps(value, pickle.HIGHEST_PROTOCOL), pure=False)

    def map(self, function: Callable[..., Result], tasks: Iterable[Any], *shared: Any) -> Iterator[Result]:
        return self._in_order(self.client.submit(function, task, *shared, pure=False) for task in tasks)


_threads: ContextVar[Threads | None] = ContextVar("threads", default=None)
_cluster: ContextVar[Cluster | None] = ContextVar("cluster", default=None)


def local() -> Threads:
    """The pool for work that shares this process's memory."""
    import numba

    return _threads.get() or Threads(numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]


def cluster() -> Cluster | None:
    return _cluster.get()


def workers() -> Threads:
    """The pool for work that can go to other machines."""
    return _cluster.get() or local()


@contextmanager
def using(threads: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """Run the block's work on `threads` threads, and on the Dask cluster at `scheduler`. None changes nothing."""
    refuse_if_forked()
    if threads is not None and threads < 1:
        raise InputError(f"{option('threads')} must be at least 1, not {threads!r}.")
    client = _connect(scheduler) if scheduler else None
    threads_token = _threads.set(Threads(threads) if threads else local())
    cluster_token = _cluster.set(Cluster(client) if client else _cluster.get())
    try:
        yield
    finally:
        _threads.reset(threads_token)
        _cluster.reset(cluster_token)
        if client:
            client.close()


@contextmanager
def only(threads: int) -> Iterator[None]:
    """Run the block's work on `threads` threads and on no cluster, as a task that has been shared out already must."""
    threads_token, cluster_token = _threads.set(Threads(threads)), _cluster.set(None)
    try:
        yield
    finally:
        _threads.reset(threads_token)
        _cluster.reset(cluster_token)


@contextmanager
def beside(work: Callable[[], Result]) -> Iterator[Callable[[], Result]]:
    """Do `work` while the block runs, if there is a thread to spare. Call what this yields for the result."""
    if local().count == 1:
        yield work
        return
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(copy_context().run, work)
        del work  # So that what only it needs is freed as soon as it is done.
        yield future.result


def _connect(scheduler: str) -> Any:
    try:
        return require("distributed", "dask").Client(scheduler, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {scheduler} ({error}). Start one with `dask scheduler`."
        ) from error


def spans(starts: np.ndarray, count: int) -> list[tuple[int, int]]:
    """Cut rows into at most `count` runs of about equal cost. `starts` has the cost before each row, and the total."""
    cuts = np.searchsorted(starts, np.linspace(0, starts[-1], count + 1)[1:-1])
    return list(pairwise(sorted({0, *cuts.tolist(), len(starts) - 1}))) or [(0, 0)]


def spans_of_size(costs: np.ndarray, size: int) -> list[slice]:
    """Cut rows into runs that each cost about `size`. `costs` has the cost of each row."""
    firsts = np.unique(np.cumsum(costs) // size, return_index=True)[1].tolist()
    return [slice(*span) for span in pairwise([*firsts, len(costs)])]
