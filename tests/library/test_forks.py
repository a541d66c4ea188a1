import multiprocessing

import polars as pl
import pytest

import cooc_graph
from cooc_graph import CoocGraphError, InputError, jobs

pytestmark = [
    pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork"),
    pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork"),
]
SUBJECTS = ["battery, charger, cable, socket", "pasta, tomato, basil, garlic", "violin, cello, flute, oboe"]
TEXTS = SUBJECTS * 20
RECORDS = [{"id": n, "text": text, "date": "2024-01-02", "labels": ["a", "b"]} for n, text in enumerate(TEXTS)]
inherited = {}


def results():
    model, frame = inherited["model"], inherited["frame"]
    tags = model.tag(text for text in SUBJECTS)
    return (
        cooc_graph.fit(TEXTS).topics,
        cooc_graph.fit(frame, text_field="text").topics,
        cooc_graph.fit(RECORDS).documents.frame.rows(),
        tags,
        model.tags.by_document(model.topics, len(TEXTS)),
    )


def run_job(workspace):
    jobs.run(cooc_graph.Store(workspace), TEXTS)


@pytest.fixture(scope="module")
def worker():
    """Calls a function in a process that was forked after a fit."""
    halves = [pl.DataFrame({"text": half, "other": 1}) for half in (TEXTS[:30], TEXTS[30:])]
    inherited.update(model=cooc_graph.fit(TEXTS), frame=pl.concat(halves, rechunk=False))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        yield lambda function, *args: pool.apply_async(function, args).get(timeout=60)


def test_a_forked_worker_gets_the_same_results(worker):
    forked = worker(results)
    assert len(forked[0]) == len(SUBJECTS)
    assert forked == results()


def test_errors_come_back_as_they_are(worker):
    with pytest.raises(InputError, match="string"):
        worker(cooc_graph.fit, "one string")


def test_what_cannot_be_handed_on_is_refused_at_once(worker, workspace):
    with pytest.raises(CoocGraphError, match=r"forked.*spawn"):
        worker(run_job, workspace)
