from contextlib import contextmanager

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
def test_a_cluster_that_loses_a_worker_gives_the_local_result(
    cluster, paragraphs, shard_size, assert_same_model, preset, stage
):
    settings = {"preset": preset, "failures": 5}
    local = cooc_graph.fit(paragraphs[:300], **settings)
    shard_size(40_000 if preset == "default" else 2**25)
    with Client(cluster) as client:
        client.wait_for_workers(3)
    killer = Killer(stage, psutil.Process(next(iter(cluster.workers.values())).pid))
    with progress.watching(killer):
        spread = cooc_graph.fit(paragraphs[:300], scheduler=cluster.scheduler_address, **settings)
    assert killer.worker is None
    assert_same_model(spread, local)


def test_shards_are_worked_on_by_the_workers_alone(cluster, paragraphs, shard_size, monkeypatch):
    shard_size(40_000)
    # The workers are processes of their own, and still have these kernels.
    for kernel in (
        "terms.words._expand",
        "terms.repeats._look_up",
        "terms.phrases._visit_pairs",
        "terms.matching._match",
        "graph.cooccurrence._support",
        "topics.semicliques._fill_paths",
        "topics.tagging._score",
        "topics.profiles._learn",
        "themes.placing.place_held",
    ):
        monkeypatch.setattr(f"cooc_graph.{kernel}", None)
    model = cooc_graph.fit(paragraphs[:300], scheduler=cluster.scheduler_address, branching=2)
    assert len(model.tags.score) and (model.themes.placements.themes >= 0).any()


def test_workers_that_do_not_see_the_spool_leave_the_shards_here(
    cluster, paragraphs, shard_size, assert_same_model, monkeypatch
):
    local, notes, watcher = cooc_graph.fit(paragraphs[:300]), [], progress.Watcher()
    watcher.note = notes.append
    shard_size(40_000)
    monkeypatch.setattr(Client, "run", lambda *arguments, **keywords: {"near": True, "far": False})
    with progress.watching(watcher):
        assert_same_model(cooc_graph.fit(paragraphs[:300], scheduler=cluster.scheduler_address), local)
    assert sum("Some workers cannot open" in note for note in notes) == 1


def test_a_bad_address_is_named():
    with pytest.raises(InputError, match="No Dask scheduler answers at nonsense://"):
        cooc_graph.fit(["text"], scheduler="nonsense://127.0.0.1:1")
