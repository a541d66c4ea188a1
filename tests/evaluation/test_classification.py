from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from cooc_graph import InputError, Model
from cooc_graph.progress import Watcher, watching
from cooc_graph.topics.evaluation import Comparison, classify, labels
from cooc_graph.topics.evaluation.classification import Split, best_f1, max_f1
from cooc_graph.topics.evaluation.labels import classes_of, label_lists


@pytest.fixture
def notes():
    watcher, heard = Watcher(), []
    watcher.note = heard.append
    with watching(watcher):
        yield heard


def test_best_f1_tries_every_threshold_but_never_splits_a_tie():
    member = np.array([True, False, True, False])
    assert best_f1(member, np.array([4, 3, 2, 1])) == pytest.approx(0.8)
    assert best_f1(member, np.array([4, 2, 2, 2])) == pytest.approx(2 / 3)


def test_a_class_missing_from_one_side_of_a_split_has_no_score():
    members = np.eye(4, dtype=bool)[[0, 1, 2, 0, 1, 3]]
    scores = max_f1(sparse.csr_matrix(members, dtype=float), members, [Split(np.arange(3), np.arange(3, 6))])
    np.testing.assert_equal(scores, [[1, 1, np.nan, np.nan]])


def test_a_tie_is_neither_won_nor_lost():
    compared = Comparison(np.array([[0.5, 0.5, np.nan]]), np.array([[0.6, 0.5, np.nan]]))
    assert (compared.wins, compared.losses, compared.gain) == pytest.approx((1, 0, 5))


def test_tags_carry_the_labels_when_terms_have_no_weight(model):
    vocabulary = replace(model.graph.vocabulary, df=np.full(len(model.graph.vocabulary), 150))
    compared = classify(Model(replace(model.graph, vocabulary=vocabulary), model.topics), ["a", "b", "c"] * 50)
    assert compared.terms.max() < 0.7
    assert compared.topics.min() == 1


def test_labels_of_any_kind_become_lists_of_strings():
    given = ["oil", ["gold", "oil", "gold"], np.array(["tin"]), 0, False, None, float("nan"), pd.NA, " ", []]
    assert label_lists(given) == [["oil"], ["gold", "oil"], ["tin"], ["0"], ["False"], [], [], [], [], []]


def test_missing_and_rare_labels_are_left_out_and_reported(notes):
    classes = classes_of([None, "tin", *["oil"] * 6, *["gold"] * 4, ["gold", "oil"]])
    assert classes.names == ["oil", "gold"]
    assert classes.documents.tolist() == list(range(1, 13))
    assert classes.members[[0, 1, -1]].tolist() == [[False, False], [True, False], [True, True]]
    assert "no label: 1 of 13" in notes[0]
    assert "2 of the 3 labels" in notes[1]


def test_many_documents_are_sampled(notes):
    classes = classes_of(["oil", "gold"] * labels.MOST_DOCUMENTS)
    assert len(set(classes.documents)) == labels.MOST_DOCUMENTS
    assert (classes.members[:, classes.names.index("gold")] == classes.documents % 2).all()
    assert notes == ["Classification uses a random 20,000 of the 40,000 labelled documents."]


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([None] * 150, "No document has a label"),
        (["oil"] * 150, "'oil', is on 150 of 150"),
        (range(150), "is on 1 of 150"),
        (["oil", "gold"], "2 labels for 150 documents"),
    ],
)
def test_labels_that_cannot_be_learnt_are_refused(model, given, message):
    with pytest.raises(InputError, match=message):
        classify(model, given)
