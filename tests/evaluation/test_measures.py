import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from math import comb, log, log10
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cooc_graph
from cooc_graph import Model, Topic
from cooc_graph.graph.graph import Edges
from cooc_graph.topics import evaluation


def topic(terms, density=1.0):
    return Topic("t", "", 1, 1.0, density, tuple(terms), (1 / len(terms),) * len(terms))


def with_edges(graph, pairs):
    ones = np.ones(len(pairs))
    return replace(graph, edges=Edges(*np.array(pairs, np.int32).T, ones, ones, ones))


def test_coherence_is_the_mean_npmi_of_pairs(model, texts):
    documents = [set(text.split(", ")) for text in texts]

    def npmi(first, second):
        shares = [mean(words <= document for document in documents) for words in ({first}, {second}, {first, second})]
        return log(shares[2] / shares[0] / shares[1]) / -log(shares[2]) if shares[2] else -1

    topics = [*model.topics, topic(["rocket", "orbit", "puck"]), topic(["rocket", "oven", "puck"])]
    expected = [mean(npmi(*pair) for pair in combinations(one.terms, 2)) for one in topics]
    assert evaluation.coherence(Model(model.graph, topics)) == pytest.approx(expected)
    assert expected[0] > 0.4
    assert expected[-1] == -1


def test_terms_in_every_document_are_fully_coherent():
    graph = cooc_graph.build_graph(["rocket, orbit, launch"] * 4)
    assert evaluation.coherence(Model(graph, [topic(["rocket", "orbit", "launch"])])).tolist() == [1]


def test_diversity_is_the_share_of_different_terms():
    assert evaluation.diversity([topic("abc"), topic("cde")]) == 5 / 6


def test_coverage_ignores_empty_documents(texts):
    model = cooc_graph.fit([*texts, "", "", "unrelated"])
    assert evaluation.coverage(model).tagged == 150 / 151
    assert evaluation.coverage(model).tags_per_document == sum(map(len, model.tag(texts))) / 151


runs = st.lists(st.sets(st.sampled_from("abcdefghij"), min_size=3), max_size=6)


@given(runs, runs)
def test_agreement_matches_a_search_of_all_pairs(ours, theirs):
    expected = [max((len(terms & other) / len(terms) for other in theirs), default=0) for terms in ours]
    assert evaluation.agreement(list(map(topic, ours)), list(map(topic, theirs))).tolist() == expected


def test_stability_compares_with_a_new_run(model):
    shares = evaluation.stability(Model(model.graph, [*model.topics, topic(["rocket", "oven", "puck"])]))
    assert shares[:-1].min() > 0.5
    assert shares[-1] <= 1 / 3


def test_structure_of_a_triangle_with_a_tail_and_a_lone_edge(model):
    shape = evaluation.structure(with_edges(model.graph, [(0, 1), (1, 0), (1, 2), (2, 0), (2, 3), (4, 5)]))
    assert shape.degrees[:7].tolist() == [2, 2, 3, 1, 1, 1, 0]
    assert (shape.components.tolist(), shape.linked, shape.edges) == ([4, 2], 6, 5)
    assert (shape.clustering, shape.density) == pytest.approx((3 / 5, 5 / 15))


def test_expected_by_chance_follows_the_papers_bound(model):
    shape = evaluation.structure(with_edges(model.graph, [(term, term + 1) for term in range(19)]))
    expected = [log10(comb(20, 3) * 0.1**3), log10(comb(20, 5) * comb(10, 8) * 0.1**8)]
    assert evaluation.expected_by_chance([topic("abc"), topic("abcde", 0.8)], shape) == pytest.approx(expected)


def test_evaluate_gives_plain_numbers_with_meanings(model, labels):
    measures = evaluation.evaluate(model, labels)
    values = {measure: value for measure, value, _ in measures}
    assert all(type(value) in (int, float) and np.isfinite(value) and meaning for _, value, meaning in measures)
    assert (values["documents"], values["components"], values["classes"]) == (150, 3, 3)
    assert values["coverage"] == values["max_f1_with_topics"] == 1


def test_a_corpus_without_edges_is_only_counted():
    measures = evaluation.evaluate(cooc_graph.fit(["rocket", "oven"]))
    assert {m.measure: m.value for m in measures} == {
        "documents": 2,
        "terms": 2,
        "topics": 0,
        "linked_terms": 0,
        "edges": 0,
    }


def test_only_classification_needs_scikit_learn(texts):
    script = f"""
import sys
sys.modules["sklearn"] = None
import cooc_graph.jobs.evaluating
from cooc_graph.topics.evaluation import evaluate
model = cooc_graph.fit({texts!r})
print(evaluate(model)[0].value)
evaluate(model, "ab" * 75)
"""
    finished = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert finished.stdout == "150\n"
    assert "[sklearn]" in finished.stderr
