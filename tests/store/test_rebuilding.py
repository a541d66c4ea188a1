"""A `mine` that replaces the graph, on the private server."""

from contextlib import contextmanager

import polars as pl
import pytest
from neo4j.time import Date, DateTime

from cooc_graph import StoreError, jobs
from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.reading import read_documents
from cooc_graph.explore.library import ask
from cooc_graph.progress import Watcher, watching
from cooc_graph.store import copying, writer
from cooc_graph.store.connection import Store
from cooc_graph.store.offline import CannotImport
from tests.store.planted import AWKWARD, records, subject
from tests.store.states import leftovers, snapshot

IMPORTING = "Importing into Neo4j"


class Listener(Watcher):
    """Keeps the stages and notes, and calls `acts` at the end of the stages that they are named for."""

    def __init__(self, acts=None):
        self.heard, self.acts = [], acts or {}

    @contextmanager
    def stage(self, name, total):
        self.heard.append(name)
        yield lambda steps: None
        self.acts.pop(name, lambda: None)()

    def note(self, message):
        self.heard.append(message)


def mine(store, acts=None):
    with watching(listener := Listener(acts)):
        jobs.mine(store)
    return "\n".join(listener.heard)


def fill(store):
    frame = read_documents(records(160, range(8))).frame.hstack(pl.concat([pl.DataFrame(AWKWARD)] * 32))
    jobs.run(store, Documents("odd", frame))
    jobs.build_themes(store, branching=(2, 2))


def grow(store):
    first = store.corpus()["nextPosition"]
    jobs.append(store, records(30, range(6, 9), seed=first, first=first))


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("rebuilding") / "workspace") as store:
        jobs.run(store, records(160, range(8)))
        yield store
        store.server.stop()


@pytest.fixture
def grown(private, monkeypatch):
    """The private store, with a `mine` due. Tests leave it with nothing that would keep the importer away."""
    monkeypatch.setattr(writer, "WORTH_AN_IMPORT", 0)
    grow(private)
    return private


def test_the_importer_leaves_what_bolt_would(workspace, store, monkeypatch):
    monkeypatch.setattr(writer, "WORTH_AN_IMPORT", 0)
    with Store(workspace) as private:
        for each in private, store:
            fill(each)
            grow(each)
            jobs.remove(each, ["d7", *(f"d{number}" for number in range(0, 160, 8))])
            jobs.build_themes(each, branching=(2, 2))  # So that they are among what the importer must copy.
            each.write("MATCH (d:Document {id: 'd1'}) SET d.name = 'Renamed' REMOVE d.year")
            # Edits keep no importer away: neither those that stay, nor one that must wait for its topic.
            lasting, going = (jobs.read_topics(each, subject(number))[0] for number in (1, 0))
            jobs.rename(each, lasting, "Stays")
            jobs.rename(each, going, "Waits")
            jobs.hide(each, "2")
            assert (IMPORTING in mine(each)) == (each is private)
        assert snapshot(private) == snapshot(store)
        assert private.read("MATCH (:Document)-[:IN_THEME]->(:Theme)<-[:IN_THEME]-(t:Topic) RETURN t.id LIMIT 1")
        assert not leftovers(private)
        assert {(row["name"], row["waiting"]) for row in ask(private, "edits")} > {("Stays", False), ("Waits", True)}


def test_a_write_during_the_import_is_kept(grown):
    def edit(year):
        with Store(grown.server.workspace.path) as other:
            other.write("MATCH (d:Document {id: 'd2'}) SET d.year = $year", year=year)

    with pytest.raises(StoreError, match="Something else wrote"):
        mine(grown, {IMPORTING: lambda: edit(1998)})
    assert grown.read("MATCH (d:Document {year: 1998}) RETURN d.id AS id") == [{"id": "d2"}]
    assert grown.corpus()["stale"]
    assert "was written while this command ran" in mine(grown, {"Reading documents": lambda: edit(1999)})
    assert grown.read("MATCH (d:Document {year: 1999}) RETURN d.id AS id") == [{"id": "d2"}]


@pytest.mark.parametrize(
    ("addition", "undoing", "reason"),
    [
        ("SET n.checked = true", "REMOVE n.checked", "what you added"),
        ("SET n.year = 'unknown'", "REMOVE n.year", "the field 'year'"),
        ("CREATE (:Person)", "MATCH (p:Person) DELETE p", "your own nodes"),
    ],
)
def test_what_an_import_would_lose_goes_over_bolt(grown, addition, undoing, reason):
    document = "MATCH (n:Document {id: 'd4'}) "
    grown.write(document + addition)
    before = grown.read(document + "RETURN n, COUNT { (:Person) } AS people")
    heard = mine(grown)
    assert reason in heard
    assert IMPORTING not in heard
    assert grown.read(document + "RETURN n, COUNT { (:Person) } AS people") == before
    grown.write(document + undoing)


@pytest.mark.parametrize(
    "batches",
    [
        [[1, 2.0]],
        [[1], [None], [2.5]],
        [[1, True]],
        [[[1], [1.5]]],
        [[["a"], "a"]],
        [[["a"], []]],
        [[float("inf")]],
        [[Date(2024, 1, 1), DateTime(2024, 1, 1)]],
        [[DateTime(2024, 1, 1, 0, 0, 0, 1)]],
        [[DateTime.from_iso_format("2024-01-01T00:00:00+01:00")]],
        [[b"bytes"]],
    ],
)
def test_values_that_no_column_holds_exactly_are_refused(batches):
    with pytest.raises(CannotImport, match="'field'"):
        copying.joined(["field"], [copying.typed_columns(["field"], [values]) for values in batches])
