from benchmarks.faults import records, snapshot
from cooc_graph import jobs
from cooc_graph.store.connection import Store
from cooc_graph.store.server.warming import warm_up


def test_warming_up_runs_through_and_commits_nothing(workspace):
    with Store(workspace) as store:
        jobs.run(store, records(60, range(4)))
        before = snapshot(store), store.server.workspace.revision()
        with store.session(write=True) as session:
            warm_up(session, fits_in_cache=True)
        assert (snapshot(store), store.server.workspace.revision()) == before
