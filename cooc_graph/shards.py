"""A corpus as runs of documents, which stages take one at a time.

A small corpus is one shard, in memory. A large one has many, in the spool, and threads or a cluster's workers each load
the shard that they work on. A stage is written once for both, and its result does not depend on where the cuts fall.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from importlib import import_module
from itertools import chain, pairwise
from pathlib import Path
from typing import Any, Generic, TypeVar

import numpy as np

from cooc_graph import parallel
from cooc_graph.progress import Advance
from cooc_graph.ragged import Ragged
from cooc_graph.spool.files import Spooled, concatenated, is_spooled
from cooc_graph.spool.folder import own_folder

Shard = TypeVar("Shard")
Result = TypeVar("Result")
Summary = TypeVar("Summary")

SHARD_BYTES = 32 * 2**20  # Of text. Work on a shard takes up to about eight times this.
_SHARDS_IN_MEMORY = 2  # A corpus of no more is not cut.
_BYTES_FOR_A_TERM = 8  # About what a use of a term takes up in a text.
_SHARDS_AT_ONCE = 4  # On this machine. Further threads share the work on each.


class Shards(Generic[Shard]):
    """`starts` has the number of each shard's first row, and the total. `folder` is the spool, if they are there.

    The methods call a function with a shard, then with its item of `beside` if that is given, and then with the
    `shared` arguments. A worker must be able to import the function, which must not change the shard.
    """

    def __init__(self, items: Sequence[Any], starts: np.ndarray, folder: Path | None) -> None:
        self._items, self.starts, self.folder = items, starts, folder

    @classmethod
    def one(cls, shard: Shard, height: int) -> "Shards[Shard]":
        return cls([shard], np.array([0, height]), None)

    @staticmethod
    def of_batches(batches: Iterable[Shard], size_of: Callable[[Shard], int]) -> "Shards[list[Shard]]":
        """Batches of rows, a list of them to a shard. `size_of` gives a batch's bytes."""
        batches = iter(batches)
        first, is_all = first_in_memory(batches, size_of)
        if is_all and not (first and _is_cluster_at_hand()):
            return Shards.one(first, sum(map(len, first)))  # type: ignore[arg-type]
        items, heights, folder = [], [0], own_folder()
        for run in _runs(chain(first, batches), size_of, 0 if is_all else SHARD_BYTES):
            items.append(Spooled(run, folder))
            heights.append(sum(map(len, run)))  # type: ignore[arg-type]
        return Shards(items, np.cumsum(heights), folder)

    @staticmethod
    def of_rows(rows: Ragged, span: Callable[[int, int], Shard]) -> "Shards[Shard]":
        """What has these `rows` of terms, cut by `span`, which gives those from a first up to a last.

        What is in memory stays there, unless a cluster is to work on it.
        """
        if not (is_spooled(rows.values) or _is_cluster_at_hand()):
            return Shards.one(span(0, rows.height()), rows.height())
        spans, folder = (
            parallel.spans(rows.starts, 1 + len(rows.values) * _BYTES_FOR_A_TERM // SHARD_BYTES),
            own_folder(),
        )
        starts = np.array([0, *(last for _, last in spans)])
        return Shards([Spooled(span(*bounds), folder) for bounds in spans], starts, folder)

    def __len__(self) -> int:
        return len(self._items)

    def __iter__(self) -> Iterator[Shard]:
        return map(_loaded, self._items)

    def height(self) -> int:
        return int(self.starts[-1])

    def own_values(self, values: np.ndarray) -> list[np.ndarray]:
        """For each shard, its part of `values`, which has one for each row."""
        return np.split(values, self.starts[1:-1])

    def own_rows(self, rows: np.ndarray) -> list[np.ndarray]:
        """For each shard, those of the rising `rows` that it has, counted from its first."""
        parts = np.split(rows, np.searchsorted(rows, self.starts[1:-1]))
        return [part - first for part, first in zip(parts, self.starts.tolist(), strict=False)]

    def results(
        self, function: Callable[..., Result], *shared: Any, beside: Any = None, advance: Advance | None = None
    ) -> Iterator[Result]:
        """What `function` gives for each shard, in order. `advance` is told of the rows that are done."""
        columns = [self._items] if beside is None else [self._items, getattr(beside, "_items", beside)]
        results = self._call(function, zip(*columns, strict=True), shared)
        for result, height in zip(results, np.diff(self.starts).tolist(), strict=True):
            if advance:
                advance(height)
            yield result

    def map(self, function: Callable[..., Result], *shared: Any, **how: Any) -> "Shards[Result]":
        """As `results`, but they are kept as shards, and this process does not read them."""
        items = list(self.results(partial(_keeping, self.folder, function), *shared, **how))
        return Shards(items, self.starts, self.folder)

    def split(
        self, function: Callable[..., tuple[Result, Summary]], *shared: Any, **how: Any
    ) -> tuple["Shards[Result]", list[Summary]]:
        """`function` gives a pair. The first is kept, as by `map`, and the second comes back, as by `results`."""
        items, summaries = zip(
            *self.results(partial(_keeping_first, self.folder, function), *shared, **how), strict=True
        )
        return Shards(items, self.starts, self.folder), list(summaries)

    def add_up(
        self, function: Callable[..., Any], shape: int | tuple[int, int], dtype: type, *shared: Any
    ) -> np.ndarray:
        """An array of zeros, once `function(shard, array, *shared)` has added to it for every shard.

        A sum of floats depends on its order, so those are added by one task, shard after shard.
        """
        count = 1 if np.issubdtype(dtype, np.floating) else min(self.pool().count, len(self))
        cuts = np.linspace(0, len(self), count + 1).astype(int).tolist()
        runs = [(self._items[first:last],) for first, last in pairwise(cuts)]
        return reduce(operator.iadd, self._call(partial(_add_up, _named(function), shape, dtype), runs, shared))

    def share_out(self, function: Callable[..., Result], tasks: Sequence[Any], *shared: Any) -> Iterator[Result]:
        """`function(task, shards, *shared)` for each task, for work that needs a part of every shard."""
        return self._call(function, [(task,) for task in tasks], (self, *shared))

    def regroup(self, function: Callable[..., Result], tasks: Sequence[Any], *shared: Any) -> "Shards[Result]":
        """As `share_out`, but each result is kept as a shard of one row."""
        items = list(self.share_out(partial(_keeping, self.folder, function), tasks, *shared))
        return Shards(items, np.arange(len(items) + 1), self.folder)

    def joined(self) -> Shard:
        """All the shards as one, which is on disk if they are. They are arrays, `Ragged` or tuples of those."""
        return _joined(self.__iter__) if self.folder else self._items[0]

    def pool(self) -> parallel.Threads:
        """Who works on these shards."""
        if self.folder is None:
            return parallel.local()
        cluster = parallel.cluster()
        if cluster and cluster.sees(self.folder):
            return cluster
        return parallel.Threads(min(parallel.local().count, _SHARDS_AT_ONCE))

    def _call(self, function: Callable[..., Result], tasks: Iterable[tuple], shared: Any) -> Iterator[Result]:
        pool, tasks = self.pool(), list(tasks)
        if self.folder is None and len(tasks) == 1:
            yield function(*tasks[0], *shared)
            return
        threads = max(1, parallel.local().count // min(pool.count, max(len(tasks), 1)))
        if self.folder and isinstance(pool, parallel.Cluster):
            threads, shared = 1, Spooled(shared, self.folder)
        # `tasks` and `shared` last until the last result, and so do their files.
        yield from pool.map(operator.call, (partial(_work, function, task, shared, threads) for task in tasks))


def first_in_memory(batches: Iterator[Shard], size_of: Callable[[Shard], int]) -> tuple[list[Shard], bool]:
    """Batches, until they are too many bytes to keep in memory; and whether they all fit."""
    first, size = [], 0
    for batch in batches:
        first.append(batch)
        if (size := size + size_of(batch)) > _SHARDS_IN_MEMORY * SHARD_BYTES:
            return first, False
    return first, True


def _is_cluster_at_hand() -> bool:
    cluster = parallel.cluster()
    return cluster is not None and cluster.sees(own_folder())


def _runs(batches: Iterable[Shard], size_of: Callable[[Shard], int], least: int) -> Iterator[list[Shard]]:
    run, size = [], 0
    for batch in batches:
        run.append(batch)
        if (size := size + size_of(batch)) >= least:
            yield run
            run, size = [], 0
    if run:
        yield run


def _loaded(item: Any) -> Any:
    return item.load() if isinstance(item, Spooled) else item


def _named(function: Any) -> Any:
    """Numba would pickle a kernel as its code, which each worker would then compile. This one goes by its name."""
    return partial(_call_by_name, function.__module__, function.__name__) if hasattr(function, "py_func") else function


def _call_by_name(module: str, name: str, *arguments: Any) -> Any:
    return getattr(import_module(module), name)(*arguments)


def _work(function: Callable[..., Result], task: tuple, shared: Any, threads: int) -> Result:
    with parallel.only(threads):
        return function(*map(_loaded, task), *_loaded(shared))


def _keeping(folder: Path | None, function: Callable[..., Any], *arguments: Any) -> Any:
    return Spooled(function(*arguments), folder) if folder else function(*arguments)


def _keeping_first(folder: Path | None, function: Callable[..., Any], *arguments: Any) -> tuple[Any, Any]:
    kept, summary = function(*arguments)
    return Spooled(kept, folder) if folder else kept, summary


def _add_up(function: Callable[..., Any], shape: Any, dtype: type, items: Sequence[Any], *shared: Any) -> np.ndarray:
    sums: np.ndarray = np.zeros(shape, dtype)
    for item in items:
        function(_loaded(item), sums, *shared)
    return sums


def _joined(parts: Callable[[], Iterator[Any]]) -> Any:
    """Each call of `parts` goes through them again."""

    def field(number: int) -> Any:
        return _joined(lambda: (part[number] for part in parts()))

    first = next(parts())
    if isinstance(first, Ragged):
        return Ragged.from_sizes(np.concatenate([part.sizes() for part in parts()]), field(1))
    if isinstance(first, tuple):
        return getattr(first, "_make", tuple)(map(field, range(len(first))))
    return concatenated(parts())
