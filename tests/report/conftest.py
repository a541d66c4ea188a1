import pytest

from cooc_graph import jobs
from cooc_graph.report import write_report
from cooc_graph.store.connection import Store
from tests.explore import planted
from tests.explore.conftest import STAGED, THEMES


@pytest.fixture(scope="module")
def store(neo4j_server):
    """The planted corpus with themes, and with what a writer leaves half done."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NEO4J_USERNAME", neo4j_server.username)
        patch.setenv("NEO4J_PASSWORD", neo4j_server.password)
        with Store(uri=neo4j_server.uri) as store:
            store.write("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS")
            jobs.run(store, planted.documents())
            store.write(THEMES)
            store.write(STAGED)
            yield store


@pytest.fixture(scope="module")
def write(store, tmp_path_factory):
    """Writes a report of the store as it now is, and returns its path."""

    def write(**options):
        path = tmp_path_factory.mktemp("report") / "report.html"
        write_report(store, path, **options)
        return path

    return write


@pytest.fixture(scope="module")
def report(write):
    return write()
