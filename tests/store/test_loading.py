import numpy as np
import polars as pl
import pytest

import cooc_graph
from cooc_graph import StoreError, jobs
from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.reading import read_documents
from cooc_graph.store import reading, schema
from cooc_graph.store.connection import Store
from tests.store.planted import AWKWARD, records
from tests.store.states import leftovers, snapshot


def unread():
    raise AssertionError("The documents were read.")


def test_the_importer_and_bolt_store_the_same(empty_store, workspace, documents):
    plain = read_documents(documents).frame
    corpus = Documents("odd", plain.hstack(pl.concat([pl.DataFrame(AWKWARD)] * 32)))
    jobs.run(empty_store, corpus)
    with Store(workspace) as private:
        jobs.run(private, corpus)
        assert (workspace / "logs" / "import.log").exists()
        assert snapshot(private) == snapshot(empty_store)
        for store in private, empty_store:
            assert {row["name"] for row in store.read("SHOW INDEXES YIELD name")} >= schema.indexes().keys()
            for number in range(5):
                stored = store.read("MATCH (d:Document {id: $id}) RETURN d", id=f"d{number}")[0]["d"]
                given = {name: values[number] for name, values in AWKWARD.items() if values[number] not in (None, [])}
                assert {name: stored[name] for name in AWKWARD if name in stored} == given

        jobs.mine(private)
        jobs.load(private, records(40, range(4)), replace=True)
        assert private.corpus()["documents"] == 40

        private.write("CREATE (:Person {name: 'mine'})")
        jobs.load(private, records(30, range(3)), replace=True)
        assert private.corpus()["documents"] == 30
        assert private.read("MATCH (p:Person) RETURN p.name AS name") == [{"name": "mine"}]


def test_the_importer_keeps_texts_that_look_like_rows(workspace):
    rng = np.random.default_rng(0)
    pieces = ['"', '""', '","', ",", "\n", "\r\n", "\r", "\\", '\\"', '\n7,"', "\ufeff", "é", "🙂", "word "]
    texts = ["".join(rng.choice(pieces, size)) for size in [*rng.integers(1, 2000, 3000), 1_000_000, 5]]
    texts += [text.replace("\r", "\x85").replace("\n", "\u2028") for text in texts]  # These go in one large file.
    frame = read_documents(["alpha beta"] * len(texts)).frame.with_columns(note=pl.Series(texts))
    with Store(workspace) as private:
        jobs.load(private, Documents("rows", frame))
        assert (workspace / "logs" / "import.log").exists()
        assert reading.read_documents(private, "note")["note"].to_list() == texts


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_run_equals_load_then_mine(store, preset):
    documents = [*records(300, range(25)), {"id": "blank", "text": ""}]
    model = jobs.run(store, documents, preset=preset, window=8)
    after_run = snapshot(store)
    jobs.load(store, documents, preset=preset, window=8, replace=True)
    assert store.corpus()["topics"] == 0
    assert jobs.mine(store).topics == model.topics != []
    assert snapshot(store) == after_run
    assert not leftovers(store)


def test_the_model_read_back_is_the_one_fitted(mined, documents):
    fitted, stored = cooc_graph.fit(documents), jobs.read_model(mined)
    assert (stored.settings, stored.topics) == (fitted.settings, fitted.topics)
    assert stored.graph.vocabulary.names == fitted.graph.vocabulary.names
    for ours, theirs in zip((*stored.graph.edges, *stored.tags), (*fitted.graph.edges, *fitted.tags), strict=True):
        np.testing.assert_array_equal(ours, theirs)


def test_the_corpus_node_counts_what_is_stored(mined):
    corpus = mined.corpus()
    patterns = {"documents": "(:Document)", "terms": "(:Term)", "topics": "(:Topic)", "edges": "()-[:CO_OCCURS]->()"}
    for name, pattern in patterns.items():
        assert corpus[name] == mined.read(f"MATCH {pattern} RETURN count(*) AS n")[0]["n"] > 0
    assert (corpus["formatVersion"], corpus["fields"]) == (2, ["year"])


def test_a_corpus_with_no_topics_is_stored(store):
    assert jobs.run(store, ["alpha beta", "gamma"]).topics == []
    assert store.corpus()["documents"] == 2
    assert jobs.mine(store).topics == []
    with pytest.raises(StoreError, match="no topics"):
        jobs.tag(store, ["alpha"])


def test_loading_over_a_corpus_is_refused_before_reading(mined):
    before = snapshot(mined)
    with pytest.raises(StoreError, match=r"replace=True.*jobs\.append"):
        jobs.load(mined, unread)
    assert snapshot(mined) == before
    assert not leftovers(mined)


@pytest.mark.parametrize("label", [kind.label for kind in schema.KINDS])
def test_foreign_nodes_with_our_labels_are_refused(store, label):
    store.write("CREATE (n:$($label) {name: 'mine'})", label=label)
    with pytest.raises(StoreError, match=f"labelled {label} that cooc-graph did not create"):
        jobs.load(store, ["some text"], replace=True, force=True)
    assert store.read("MATCH (n) RETURN n") == [{"n": {"name": "mine"}}]


def test_a_foreign_node_in_the_place_of_one_of_ours_is_not_deleted(mined):
    mined.write("MATCH (t:Topic {rank: 1}) DETACH DELETE t CREATE (:Topic {id: 'mine'})")
    before = snapshot(mined)
    with pytest.raises(StoreError, match="labelled Topic"):
        jobs.mine(mined, force=True)
    assert snapshot(mined) == before


def test_a_newer_format_is_refused(mined):
    mined.write("MATCH (c:Corpus) SET c.formatVersion = 99")
    before = snapshot(mined)
    for job in (lambda: jobs.mine(mined), lambda: jobs.load(mined, ["some text"], replace=True, force=True)):
        with pytest.raises(StoreError, match="format version 99"):
            job()
    assert snapshot(mined) == before
