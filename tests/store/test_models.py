"""From a model to a store, and back."""

import pytest

import cooc_graph
from cooc_graph import InputError, StoreError, jobs
from tests.store.planted import AWKWARD, records
from tests.store.states import snapshot

MORE = records(40, range(7, 9), seed=1, first=1000)


def tables(model):
    return [table.rows() for table in (model.topic_table(), model.theme_table(), model.document_table())]


def test_a_saved_model_is_stored_as_run_stores_it(store, documents, tmp_path):
    def as_it_grows():
        yield snapshot(store)
        jobs.append(store, MORE)
        jobs.mine(store)
        yield snapshot(store)

    jobs.run(store, documents)
    expected = list(as_it_grows())
    cooc_graph.fit(documents).save(tmp_path / "model")
    model = cooc_graph.load(tmp_path / "model")
    with pytest.raises(StoreError, match="already stored"):
        jobs.write_model(store, model)
    with pytest.raises(InputError, match="no documents"):
        jobs.write_model(store, model.revised(documents=None), replace=True)
    jobs.write_model(store, model, replace=True)
    assert list(as_it_grows()) == expected


def test_a_model_read_from_a_store_is_whole(store, documents, tmp_path):
    awkward = {name: values for name, values in AWKWARD.items() if [] not in values}  # No store has empty lists.
    rows = [
        record | {name: values[row % 5] for name, values in awkward.items()} for row, record in enumerate(documents)
    ]
    model = jobs.run(store, rows)
    read = jobs.read_model(store)
    assert read.documents.frame.schema == model.documents.frame.schema
    assert tables(read) == tables(model)

    jobs.append(store, MORE)
    before = snapshot(store)
    jobs.read_model(store).save(tmp_path / "model")
    jobs.write_model(store, cooc_graph.load(tmp_path / "model"), replace=True)
    assert snapshot(store) == before
