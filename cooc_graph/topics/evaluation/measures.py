"""All the checks as one list, each with a word on how to read it."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np

from cooc_graph import parallel
from cooc_graph.progress import stage
from cooc_graph.topics.evaluation.classification import SPLITS, Comparison, classify
from cooc_graph.topics.evaluation.quality import coherence, coverage, diversity
from cooc_graph.topics.evaluation.stability import stability
from cooc_graph.topics.evaluation.structure import Structure, expected_by_chance, structure
from cooc_graph.topics.model import TopicModel

_TOP = 100
_SIGNIFICANT = 0.05


class Measure(NamedTuple):
    measure: str
    value: float
    meaning: str


def evaluate(model: TopicModel, labels: Iterable[Any] | None = None) -> list[Measure]:
    """Measure a model's graph and, if it has any, its topics. With `labels`, also run `classify`."""
    # Classification comes first, so that labels that cannot be used are refused before the long work.
    classified = list(_classification(classify(model, labels))) if labels is not None and model.topics else []
    measures = [
        Measure("documents", model.graph.document_count, "Documents in the corpus."),
        Measure("terms", len(model.graph.vocabulary), "Different words and phrases."),
        Measure("topics", len(model.topics), "Sets of terms that occur together."),
    ]
    with parallel.beside(lambda: list(_quality(model)) if model.topics else []) as quality:
        with stage("Measuring the graph"):
            shape = structure(model.graph)
        if model.topics:
            with stage("Measuring topics"):
                steadiness = list(_stability(stability(model)))
                measures += [*quality(), *steadiness, *_significance(model, shape)]
    return [*measures, *_graph(shape), *classified]


def _quality(model: TopicModel) -> Iterator[Measure]:
    topics, scores, covered = model.topics, coherence(model), coverage(model)
    yield Measure("topic_size", sum(topic.size for topic in topics) / len(topics), "Terms in the mean topic.")
    yield Measure(
        "coherence",
        float(scores.mean()),
        "How often a topic's terms share a document (mean NPMI): 0 is chance, 1 is always, and over 0.25 is good. "
        "Measured on the corpus itself, so new documents would give less.",
    )
    yield Measure(f"coherence_top_{_TOP}", float(scores[:_TOP].mean()), f"The same, for the first {_TOP} topics.")
    yield Measure(
        f"diversity_top_{_TOP}",
        diversity(topics[:_TOP]),
        f"The share of different terms in the first {_TOP} topics. Near 1, they do not repeat one another.",
    )
    yield Measure("diversity", diversity(topics), "The same, for all topics. It falls as topics grow in number.")
    yield Measure("coverage", covered.tagged, "The share of non-empty documents with a tag. Over 0.9 is good.")
    yield Measure("tags_per_document", covered.tags_per_document, "Topics on the mean non-empty document.")


def _stability(shares: np.ndarray) -> Iterator[Measure]:
    for percent, remark in ((60, "Near 1, the subjects do not depend on the seed."), (80, "Higher is better.")):
        meaning = f"The share of topics with {percent}% of their terms in one topic from another seed. {remark}"
        yield Measure(f"stability_{percent}", float(np.mean(shares >= percent / 100)), meaning)
    yield Measure("stability_100", float(np.mean(shares == 1)), "The same, for all their terms. Often far lower.")


def _significance(model: TopicModel, shape: Structure) -> Iterator[Measure]:
    expected = expected_by_chance(model.topics, shape)
    yield Measure(
        "significance",
        float(np.mean(expected < np.log10(_SIGNIFICANT))),
        f"The share of topics so large and dense that a random graph of this size has under a {_SIGNIFICANT:.0%} "
        "chance of holding one. Higher is better; topics of 3 or 4 terms seldom pass.",
    )
    yield Measure(
        "expected_by_chance_log10",
        float(np.median(expected)),
        "That graph would hold at most 10 to this power of sets like the median topic. Below 0 is good.",
    )


def _graph(shape: Structure) -> Iterator[Measure]:
    yield Measure("linked_terms", shape.linked, "Terms with an edge. The rest are too rare or too general.")
    yield Measure("edges", shape.edges, "Pairs of terms with an edge in either direction.")
    if not shape.edges:
        return
    degrees = shape.degrees[shape.degrees > 0]
    yield Measure("degree_mean", float(degrees.mean()), "Neighbours of the mean linked term.")
    yield Measure(
        "degree_median", float(np.median(degrees)), "Of the median one. Below 2, few terms can be in a topic."
    )
    yield Measure("degree_max", int(degrees.max()), "Of the term that has the most.")
    yield Measure("components", len(shape.components), "Parts of the graph with no edge between them.")
    yield Measure(
        "largest_component",
        int(shape.components[0]) / shape.linked,
        "The share of linked terms in the largest part. Near 1 is usual; far less suggests too little text.",
    )
    yield Measure(
        "clustering_ratio",
        shape.clustering / shape.density,
        "How many times likelier a term's neighbours are to touch than in a random graph. Far above 1 is good.",
    )


def _classification(compared: Comparison) -> Iterator[Measure]:
    yield Measure("classes", compared.terms.shape[1], "Labels learnt, each by its own linear SVM.")
    yield Measure(
        "max_f1_terms",
        float(np.nanmean(compared.terms)),
        f"Max F1 from tf-idf alone, on the 20% of documents held out in each of {SPLITS} splits. 1 is perfect.",
    )
    yield Measure(
        "max_f1_with_topics",
        float(np.nanmean(compared.topics)),
        "The same with tags added. The topics were mined from all the documents, without their labels.",
    )
    yield Measure("max_f1_gain", compared.gain, "The difference, in points of 100. Above 0, topics help.")
    yield Measure("classes_won", compared.wins, "Classes that did better with topics, in the mean split.")
    yield Measure("classes_lost", compared.losses, "Classes that did worse. The rest were tied.")
