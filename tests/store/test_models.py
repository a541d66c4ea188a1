"""From a model to a store, and back."""

import pytest

import cooc_graph
from cooc_graph import InputError, StoreError, jobs
from cooc_graph.export.maps import stored_map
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


def test_a_model_and_its_store_have_the_same_map(store, documents):
    rows = [record | {"date": f"{1800 + row}-06-01"} for row, record in enumerate([*documents, {"text": ""}])]
    fitted = cooc_graph.fit(rows, branching=3)
    model = fitted.hide("2", fitted.main_topics[0].id).rename("1", "Mine")
    jobs.write_model(store, model)
    for asked in {}, {"color": "time"}, {"where": ["year<2", "date>1820"]}:
        assert stored_map(store, **asked).svg() == model.map(**asked).svg()
    scene = model.map().data()
    assert [(dot["id"], dot["documents"]) for dot in scene["dots"]] == [(t.id, t.documents) for t in model.main_topics]
    assert [region["id"] for region in scene["regions"]] == ["1", "3", ""] and ">Mine</text>" in model.map().svg()
    with pytest.raises(InputError, match="does not hold its documents"):
        model.revised(documents=None).map(where="year<2")
