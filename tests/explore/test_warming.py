from benchmarks.faults import snapshot
from cooc_graph.store.server.warming import warm_up


def test_warming_up_runs_through_and_commits_nothing(store):
    before = snapshot(store), store.server.workspace.revision()
    with store.session(write=True) as session:
        warm_up(session, fits_in_cache=True)
    assert (snapshot(store), store.server.workspace.revision()) == before
