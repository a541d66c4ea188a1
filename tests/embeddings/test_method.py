"""What vectors do for themes, tags and variations."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import cut_tree, linkage
from sklearn.metrics import adjusted_rand_score

import cooc_graph
from cooc_graph import build_themes, fit, jobs
from cooc_graph.linear import pair_products, unit_rows
from cooc_graph.themes.meaning import Meaning
from cooc_graph.themes.merging import ward
from cooc_graph.themes.neighbors import NEIGHBORS
from tests.embeddings.planted import requests

TEXTS, SUBJECTS = requests()


@pytest.fixture(scope="module")
def model():
    return fit([*TEXTS, ""], embeddings=True, branching=(4, 2), threads=2)


def top_themes(paths):
    return [path[0][0].id if path else None for path in paths]


def test_themes_join_what_shares_no_word(model):
    *found, blank = top_themes(model.themes.document_themes())
    assert blank is None
    assert adjusted_rand_score(SUBJECTS, found) == 1
    assert adjusted_rand_score(SUBJECTS, top_themes(build_themes(TEXTS, branching=4).document_themes())) < 0.8
    assert all(theme.phrases for theme in model.themes)


def test_a_text_of_unknown_words_is_placed_only_if_it_is_near(model):
    delivery = top_themes(model.themes.document_themes())[SUBJECTS.index("delivery")]
    near = "The deliveries are tardy, and my postage is unshipped."
    assert top_themes(model.themes.place([near, "Nothing", "Jupiter has moons"])) == [delivery, None, None]


def test_later_texts_are_treated_as_the_first_were(model, tmp_path):
    model.save(tmp_path / "model.cooc")
    tags, paths = model.tags.by_document(model.topics, len(TEXTS) + 1), model.themes.document_themes()
    assert any(tags) and all(topic.meaning for topic in model.topics)
    for each in model, cooc_graph.load(tmp_path / "model.cooc"):
        assert each.tag(TEXTS[::9]) == tags[:-1:9]
        assert each.themes.place(TEXTS[::9]) == paths[:-1:9]


def test_one_result_at_any_thread_count_and_by_any_route(model):
    again = fit([*TEXTS, ""], embeddings=model.vectors, branching=(4, 2), threads=1)
    assert again.topics == model.topics
    assert all(map(np.array_equal, again.tags, model.tags))
    assert again.themes.document_themes() == model.themes.document_themes()
    assert cooc_graph.mine(cooc_graph.build_graph([*TEXTS, ""], embeddings=model.vectors)) == model.topics
    assert build_themes([*TEXTS, ""], embeddings=model.vectors, branching=(4, 2)).themes == model.themes.themes


def test_a_tag_needs_the_meaning_as_well_as_a_term(model):
    texts = ["The charge is costly.", "The cavalry charge at Waterloo routed the French."]
    [(topic, _), *_], other_sense = model.tag(texts)
    assert "charge" in topic.terms
    assert not other_sense
    assert all(fit(TEXTS).tag(texts))
    assert model.tag(["It is too dear for my budget."]) == [[]]  # There would be no passage to show.


def test_topics_that_mean_the_same_are_variations():
    noise = np.random.default_rng(0).normal(0, 0.05, (len(TEXTS), 16))
    vectors = np.eye(16)[np.unique(SUBJECTS, return_inverse=True)[1]] + noise
    model = fit(TEXTS, embeddings=vectors, themes=False)
    assert (len(fit(TEXTS, themes=False).main_topics), len(model.main_topics)) == (8, 4)
    assert {topic.variant_of for topic in model.topics} == {None, *(topic.id for topic in model.main_topics)}
    assert len(set(model.tags.document)) == len(TEXTS)


@pytest.mark.parametrize("vectors", [np.ones((len(TEXTS), 4)), np.random.default_rng(0).normal(size=(len(TEXTS), 64))])
def test_vectors_that_tell_nothing_do_no_harm(vectors):
    model, plain = fit(TEXTS, embeddings=vectors), fit(TEXTS)
    assert len(model.main_topics) == len(plain.main_topics)
    assert len(set(model.tags.document)) == len(set(plain.tags.document))
    found, expected = (top_themes(each.themes.document_themes()) for each in (model, plain))
    assert adjusted_rand_score(found, expected) > 0.95


def test_the_store_tags_and_places_as_the_model_does(store):
    documents = [{"id": f"d{number}", "text": text} for number, text in enumerate(TEXTS)]
    model = jobs.run(store, documents[:-20], embeddings=True)
    jobs.append(store, documents[-20:])
    stored = jobs.read_model(store)
    found, expected = stored.tags.by_document(stored.topics, len(TEXTS)), model.tag(TEXTS)
    assert found == expected
    found, expected = stored.themes.document_themes(), model.themes.place(TEXTS)
    assert [[(t.id, s) for t, s in path] for path in found] == [[(t.id, s) for t, s in path] for path in expected]
    jobs.load(store, documents, embeddings=True, replace=True)
    [topic, *_] = jobs.mine(store, around="parcel").new
    assert topic.meaning
    assert sum(topic in dict(tags) for tags in jobs.tag(store, documents).values()) == topic.documents


def test_short_texts_mention_the_flag_once(cli, store, neo4j_server, tmp_path):
    (tmp_path / "texts.txt").write_text("\n".join(TEXTS))
    run = "run", tmp_path / "texts.txt", "--split", "line", "--uri", neo4j_server.uri, "--replace"
    without = cli(*run, env={"HF_HUB_CACHE": tmp_path / "cache"})
    assert (without.stdout + without.stderr).count("--embeddings") == 1
    assert not (tmp_path / "cache").exists()
    assert "--embeddings" not in cli(*run, "--embeddings").stderr


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.integers(0, 1000), st.integers(2, 40))
def test_kernels_and_ward_agree_with_their_plain_twins(seed, count):
    random = np.random.default_rng(seed)
    points = unit_rows(random.normal(size=(count, 6)).astype(np.float32))
    pairs = random.integers(count, size=(2, 30))
    assert pair_products(points, points, *pairs) == pytest.approx((points @ points.T)[*pairs], abs=1e-6)

    meaning = Meaning.of(points, np.arange(count))
    cosines = unit_rows(meaning.coordinates) @ unit_rows(meaning.coordinates).T - 2 * np.eye(count)
    nearest = np.where((-cosines).argsort(axis=1).argsort(axis=1) < NEIGHBORS, cosines.clip(0), 0)
    assert meaning.neighbor_graph(np.arange(count)).toarray() == pytest.approx(nearest + nearest.T, abs=1e-5)

    sizes = random.integers(1, 4, count)
    expected = cut_tree(linkage(points.repeat(sizes, axis=0), "ward"), 2).ravel()
    assert adjusted_rand_score(ward(points, sizes, 2).repeat(sizes), expected) == 1
