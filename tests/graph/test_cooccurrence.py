from collections import Counter, defaultdict
from fractions import Fraction
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cooc_graph

corpora = st.lists(st.lists(st.sampled_from("abcdefgh"), max_size=25), min_size=1, max_size=12)


def slow_edges(documents, window, proximity, min_support, min_weight, min_ratio):
    def worths(words, place):
        best = {}
        for other, word in enumerate(words):
            distance = abs(other - place)
            if 0 < distance <= window:
                best[word] = max(best.get(word, 0), 1 - Fraction(distance - 1, window) * proximity)
        return best.items()

    documents = [words for words in documents if words]
    df = Counter(word for words in documents for word in set(words))
    support, prior = defaultdict(Fraction), defaultdict(Fraction)
    for words in documents:
        for place, source in enumerate(words):
            for target, worth in worths(words, place):
                support[source, target] += worth / words.count(source)
                prior[target] += worth / len(words) / len(documents)
    edges = {}
    for (source, target), evidence in support.items():
        weight = evidence / df[source]
        if (
            source != target
            and evidence >= min_support
            and weight >= min_weight
            and weight >= min_ratio * prior[target]
        ):
            edges[source, target] = pytest.approx((float(weight), log2(weight / prior[target]), float(evidence)))
    return edges


def edges_of(graph):
    names = graph.vocabulary.names
    return {(names[source], names[target]): tuple(rest) for source, target, *rest in zip(*graph.edges, strict=True)}


@given(
    corpora,
    st.sampled_from([(w, p) for w in (1, 2, 3, 7, 40) for p in (False, True)] + [("document", False)]),
    st.sampled_from([(0, 0, 0), (1, 0.25, 1), (2, 0.5, 0), (3, 0, 1.25)]),
)
def test_edges_agree_with_exact_arithmetic(documents, shape, thresholds):
    window, proximity = shape
    least = dict(zip(("min_support", "min_weight", "min_ratio"), thresholds, strict=True))
    texts = [" ".join(words) for words in documents]
    graph = cooc_graph.build_graph(texts, preset="paper", phrase_length=1, window=window, proximity=proximity, **least)
    length = 1000 if window == "document" else window
    assert edges_of(graph) == slow_edges(documents, length, proximity, *map(Fraction, thresholds))


def test_an_edge_exactly_on_a_threshold_is_kept():
    # Ten tenths, three times over, fall short of 3 in floating point.
    graph = cooc_graph.build_graph(["a b " * 10] * 3, preset="paper", phrase_length=1, window=1, min_ratio=0)
    assert edges_of(graph)["a", "b"][2] == pytest.approx(3)


def test_only_the_strongest_neighbours_are_kept():
    texts = ["hub first1"] * 9 + ["hub second2"] * 5 + ["hub third3"] * 2 + [f"other{i}" for i in range(200)]
    edges = edges_of(cooc_graph.build_graph(texts, phrase_length=1, max_neighbors=2))
    assert {target for source, target in edges if source == "hub"} == {"first1", "second2"}
    assert ("third3", "hub") in edges


def test_igraph_gets_names_and_weights():
    graph = cooc_graph.build_graph(["salt pepper"] * 3 + ["salt"], preset="paper", phrase_length=1, min_ratio=0)
    exported = graph.to_igraph()
    assert exported.vs["name"] == ["salt", "pepper"]
    assert exported.vs["df"] == [4, 3]
    assert dict(zip(exported.get_edgelist(), exported.es["weight"], strict=True)) == {(0, 1): 0.75, (1, 0): 1.0}
