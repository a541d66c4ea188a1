"""Peak memory on generated corpora that are larger than it: `run`, `fit`, and `fit` on a cluster that loses a worker.

Memory is the most that was resident at once, mapped files included, as the kernel counts it. A process that is seen
above its cap is ended, and the benchmark fails. Each part also gives a digest of its topics, tags and themes.
"""

import hashlib
import json
import os
import resource
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import psutil
from bench import Bench, main, python, row
from scale import generated, written

import cooc_graph
from cooc_graph import progress
from cooc_graph.spool.folder import own_folder

GB = 1e9
WORDS = 237
WORKERS = 4
KILL_IN = "Building the graph"


def own_peak() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / GB


class Meter(progress.Watcher):
    """Keeps this process under `cap` GB, and notes each stage's CPU seconds and peak, and the spool's largest size.

    Themes are built beside the other stages, so those overlap. `victim` is killed once the graph is under way.
    """

    def __init__(self, cap: float, victim: psutil.Process | None = None) -> None:
        self.cap, self.victim, self.spool = cap, victim, 0.0
        self.seconds, self.peaks, self.open = Counter(), Counter(), []
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        process = psutil.Process()
        for tick in range(sys.maxsize):
            resident = process.memory_info().rss / GB
            if resident > self.cap:
                print(f"{resident:.2f} GB is over the cap, in {self.open}", file=sys.stderr, flush=True)
                os._exit(1)
            for name in self.open or ["Between stages"]:
                self.peaks[name] = max(self.peaks[name], round(resident, 2))
            if tick % 40 == 0:
                with suppress(OSError):
                    self.spool = max(self.spool, sum(file.stat().st_size for file in own_folder().iterdir()) / GB)
            time.sleep(0.05)

    @contextmanager
    def stage(self, name, total):
        def advance(steps):
            if name == KILL_IN and self.victim:
                self.victim.kill()
                self.victim = None

        start = time.process_time()
        self.open.append(name)
        yield advance
        self.open.remove(name)
        self.seconds[name] += round(time.process_time() - start)

    def report(self, model: cooc_graph.Model) -> dict:
        digest = hashlib.sha256(repr([(topic.id, topic.name, topic.score) for topic in model.topics]).encode())
        for array in (*model.tags, *(model.themes.placements if model.themes else ())):
            digest.update(array.tobytes())
        return {
            "peak": round(own_peak(), 2),
            "cpu": round(time.process_time()),
            "spool": round(self.spool, 1),
            "model": repr(model),
            "tags": len(model.tags.score),
            "digest": digest.hexdigest()[:12],
            "stages": {name: (self.seconds[name], peak) for name, peak in self.peaks.items()},
        }


def measure_run(path: str, cap: str, workspace: str) -> dict:
    from cooc_graph import jobs

    with cooc_graph.Store(workspace=workspace) as store, progress.watching(meter := Meter(float(cap))):
        return meter.report(jobs.run(store, Path(path)))


def measure_fit(path: str, cap: str) -> dict:
    with progress.watching(meter := Meter(float(cap))):
        return meter.report(cooc_graph.fit(Path(path)))


def measure_client(path: str, cap: str, scheduler: str, victim: str) -> dict:
    with progress.watching(meter := Meter(float(cap), psutil.Process(int(victim)))):
        return meter.report(cooc_graph.fit(Path(path), scheduler=scheduler))


@contextmanager
def workers(cap: float) -> Iterator[tuple[str, int]]:
    """A cluster's address, and one worker's process. Dask restarts a worker that nears its `cap`."""
    from distributed import Client, LocalCluster

    options = {"threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=WORKERS, memory_limit=cap * GB, **options) as cluster, Client(cluster) as client:
        before = [nanny.pid for nanny in cluster.workers.values()]
        yield cluster.scheduler_address, before[0]
        row("workers restarted", sum(nanny.pid not in before for nanny in cluster.workers.values()))
        row("their peaks, GB", *sorted(client.run(own_peak).values()))
        row("their CPU seconds", *sorted(client.run(time.process_time).values()))
        row("the scheduler's peak and CPU seconds", own_peak(), time.process_time())


@cache
def corpus(bench: Bench, documents: int) -> Path:
    return written(bench.scratch / f"{documents}.jsonl", generated(documents, WORDS))


def measured(bench: Bench, work: str, documents: int, cap: float, *more: object) -> None:
    finished = python(__file__, "--measure", work, corpus(bench, documents), cap, *more)
    row(f"{documents:,} documents", finished.seconds, finished.json())


def run(bench: Bench) -> None:
    """`run` on 80,000 and on 800,000 documents, under 4 GB, Neo4j apart: seconds, and what was measured"""
    for documents in (80_000, 800_000):
        measured(bench, "run", documents, 4, bench.workspace())


def fit(bench: Bench) -> None:
    """`fit` from a file of 300,000 and of 3 million documents, under 8 GB"""
    for documents in (300_000, 3_000_000):
        measured(bench, "fit", documents, 8)


def cluster(bench: Bench) -> None:
    """`fit` on 800,000 documents, with four workers and a client of 2 GB each. One worker is killed"""
    with workers(2) as (scheduler, victim):
        measured(bench, "client", 800_000, 2, scheduler, victim)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        work = {"run": measure_run, "fit": measure_fit, "client": measure_client}[sys.argv[2]]
        print(json.dumps(work(*sys.argv[3:])))
    else:
        main(__doc__, [run, fit, cluster])
