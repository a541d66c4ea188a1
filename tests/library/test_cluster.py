from contextlib import contextmanager

import numpy as np
import psutil
import pytest
from distributed import Client, LocalCluster

import cooc_graph
from cooc_graph import InputError, progress


@pytest.fixture(scope="module")
def cluster():
    with LocalCluster(n_workers=3, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        yield cluster


class Killer(progress.Watcher):
    """Kills a worker once a stage is under way."""

    def __init__(self, stage, worker):
        self.name, self.worker = stage, worker

    @contextmanager
    def stage(self, name, total):
        def advance(steps):
            if name == self.name and self.worker:
                self.worker.kill()
                self.worker = None

        yield advance


@pytest.mark.parametrize(("preset", "stage"), [("default", "Building the graph"), ("paper", "Mining topics")])
def test_a_cluster_that_loses_a_worker_gives_the_local_result(cluster, paragraphs, preset, stage):
    with Client(cluster) as client:
        client.wait_for_workers(3)
    killer = Killer(stage, psutil.Process(next(iter(cluster.workers.values())).pid))
    settings = {"preset": preset, "failures": 5}
    with progress.watching(killer):
        spread = cooc_graph.fit(paragraphs[:300], scheduler=cluster.scheduler_address, **settings)
    local = cooc_graph.fit(paragraphs[:300], **settings)
    assert killer.worker is None
    assert spread.topics == local.topics != []
    assert all(map(np.array_equal, spread.graph.edges, local.graph.edges))


def test_a_bad_address_is_named():
    with pytest.raises(InputError, match="No Dask scheduler answers at nonsense://"):
        cooc_graph.fit(["text"], scheduler="nonsense://127.0.0.1:1")
