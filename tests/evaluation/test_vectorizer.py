import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy import sparse
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_checks

import cooc_graph
from cooc_graph import InputError
from cooc_graph.vectorizer import TopicVectorizer


@pytest.fixture(scope="module")
def fitted(texts):
    return TopicVectorizer().fit(texts)


def assert_same(first, second):
    np.testing.assert_allclose(first.toarray(), second.toarray())


@pytest.mark.parametrize(
    "check",
    [
        "check_estimator_cloneable",
        "check_estimator_repr",
        "check_estimator_tags_renamed",
        "check_valid_tag_types",
        "check_mixin_order",
        "check_no_attributes_set_in_init",
        "check_do_not_raise_errors_in_init_or_set_params",
        "check_parameters_default_constructible",
        "check_get_params_invariance",
        "check_set_params",
        "check_transformers_unfitted",
    ],
)
def test_the_estimator_checks_that_need_no_numeric_input(check):
    getattr(estimator_checks, check)("TopicVectorizer", TopicVectorizer())


def test_it_works_in_a_union_under_a_grid_search(texts, labels):
    pipeline = make_pipeline(make_union(TfidfVectorizer(), TopicVectorizer()), LinearSVC())
    search = GridSearchCV(pipeline, {"featureunion__topicvectorizer__window": [2, 10]}, cv=2, error_score="raise")
    assert search.fit(texts, labels).predict(["The goalie lost the puck."]).tolist() == ["hockey"]


def test_it_takes_a_column_of_a_frame(fitted, texts, records):
    columns = make_column_transformer((TopicVectorizer(), "text"), sparse_threshold=1)
    assert_same(columns.fit_transform(pd.DataFrame(records)), fitted.transform(texts))


@pytest.mark.parametrize("container", [list, iter, np.array, pd.Series, pl.Series])
def test_fit_transform_is_fit_and_then_transform(fitted, texts, container):
    assert_same(TopicVectorizer().fit_transform(container(texts)), fitted.transform(texts))


def test_clones_and_pickles_give_the_same_features_and_hold_no_graph(fitted, texts):
    saved = pickle.dumps(fitted)
    assert b"cooc_graph.graph" not in saved
    assert_same(pickle.loads(saved).transform(texts), fitted.transform(texts))
    assert_same(clone(fitted).fit(texts).transform(texts), fitted.transform(texts))


def test_a_row_does_not_depend_on_the_other_texts(fitted, texts):
    assert_same(sparse.vstack([fitted.transform([text]) for text in texts[:4]]), fitted.transform(texts)[:4])


def test_texts_on_one_subject_are_alike_with_no_word_in_common(fitted):
    rocket, orbit, oven = fitted.transform(["rocket", "orbit", "oven"]).toarray() / fitted.row_norm
    assert rocket @ rocket == pytest.approx(1)
    assert rocket @ orbit > 0.9
    assert rocket @ oven == 0
    assert "oven" in fitted.get_feature_names_out()[oven.argmax()]


def test_texts_with_nothing_known_give_empty_rows(fitted):
    features = fitted.transform(["", None, "zebra"])
    assert (features.format, features.shape, features.nnz) == ("csr", (3, len(fitted.topics_)), 0)
    assert fitted.transform([]).shape == (0, len(fitted.topics_))


def test_without_smoothing_the_features_are_the_tags(texts):
    vectorizer = TopicVectorizer(smooth=False, row_norm=None, preset="paper", settings={"min_ratio": 1})
    features = vectorizer.fit_transform(texts)
    tags = cooc_graph.fit(texts, preset="paper", min_ratio=1).tag(texts)
    assert features.nnz > 0
    for row, tagged in zip(features, tags, strict=True):
        assert {vectorizer.topics_[i]: score for i, score in zip(row.indices, row.data, strict=True)} == dict(tagged)


def test_parameters_reach_the_model(texts):
    vectorizer = TopicVectorizer(max_features=2, window=3, stop_words=["puck"], settings={"connectivity": 1}).fit(texts)
    settings = vectorizer.settings_
    assert (settings.window, settings.stop_words, settings.connectivity) == (3, ("puck",), 1)
    assert vectorizer.transform(texts).shape == (150, len(set(vectorizer.get_feature_names_out()))) == (150, 2)


def test_mistakes_are_named(texts):
    with pytest.raises(NotFittedError):
        TopicVectorizer().get_feature_names_out()
    with pytest.raises(InputError, match="one string"):
        TopicVectorizer().fit_transform("rocket orbit")
    with pytest.raises(InputError, match="no topics"):
        TopicVectorizer().fit(["rocket", "oven"])
    with pytest.raises(InputError, match="Did you mean connectivity"):
        TopicVectorizer(settings={"conectivity": 1}).fit(texts)
    with pytest.raises(ValueError, match="max_features"):
        TopicVectorizer(max_features=0).fit(texts)
