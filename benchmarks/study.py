"""One labelled corpus under the paper's settings. Graphs, topics and scores are kept for the length of a run."""

import gzip
import json
from dataclasses import replace
from functools import wraps
from itertools import pairwise

import numpy as np
from scipy import sparse

import cooc_graph
from cooc_graph.topics.evaluation.classification import TAG_SCALE, Comparison, joined, max_f1, random_split, tfidf
from cooc_graph.topics.evaluation.labels import classes_of
from cooc_graph.topics.matrices import tag_matrix
from cooc_graph.topics.tagging import term_weights
from cooc_graph.topics.topic import topic_sets

LDA_COMMONEST = 100
LDA_LEAST_SHARE = 0.01


def read_corpus(path, sample=None):
    """The texts and labels of a corpus, or of a random sample. A document with no text is read by its title."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    if sample:
        rows = [rows[number] for number in np.random.default_rng(0).permutation(len(rows))[:sample]]
    return [row["text"] or row.get("title") or "" for row in rows], [row["labels"] for row in rows]


def kept(method):
    @wraps(method)
    def once(self, *values, **keywords):
        key = method.__name__, values, frozenset(keywords.items())
        if key not in self.results:
            self.results[key] = method(self, *values, **keywords)
        return self.results[key]

    return once


class Study:
    def __init__(self, path, splits, sample=None):
        self.texts, labels = read_corpus(path, sample)
        self.classes, self.splits, self.results = classes_of(labels), splits, {}

    @kept
    def graph(self, window, **settings):
        return cooc_graph.build_graph(self.texts, preset="paper", window=window, **settings)

    @kept
    def model(self, window, proximity=False, **settings):
        graph = self.graph(window, proximity=True) if proximity else self.graph(window)
        return cooc_graph.Model(graph, cooc_graph.mine(graph, **settings))

    def retagged(self, window, threshold, weighting="inverse-log", sizes=(3, np.inf), **settings):
        """The model with its topics of these `sizes`, and another rule for tags."""
        model = self.model(window, **settings)
        graph = replace(model.graph, settings=replace(model.settings, tag_threshold=threshold, tag_weighting=weighting))
        topics = [topic for topic in model.topics if sizes[0] <= topic.size <= sizes[1]]
        sets = topic_sets(topics, graph.vocabulary.names)
        weights = term_weights(sets, graph.vocabulary.df, graph.document_count, graph.settings).tolist()
        spans = zip(topics, pairwise(sets.starts), strict=True)
        return cooc_graph.Model(graph, [replace(topic, weights=tuple(weights[a:b])) for topic, (a, b) in spans])

    @kept
    def with_tags(self, window, threshold, training, scale=TAG_SCALE, C=10, **settings):
        model = self.retagged(window, threshold, **settings)
        return self._compare(scale * tag_matrix(model.tags, len(self.texts), len(model.topics)), training, C)

    def with_lda(self, topics, sweeps, training):
        return self._compare(TAG_SCALE * self._lda(topics, sweeps), training, 10)

    def _compare(self, features, training, C):
        return Comparison(self._baseline(training, C), self._scores([features], training, C))

    @kept
    def _baseline(self, training, C):
        return self._scores([], training, C)

    def _scores(self, blocks, training, C):
        documents, _, members = self.classes
        splits = [random_split(len(documents), training, seed) for seed in range(self.splits)]
        return max_f1(joined(tfidf(self.graph(40)), *blocks)[documents], members, splits, C)

    @kept
    def _lda(self, topics, sweeps):
        """Each document's shares of LDA topics, learnt on the graph's terms. One worker keeps it repeatable."""
        import tomotopy

        graph = self.graph(40)
        lda = tomotopy.LDAModel(k=topics, alpha=min(0.1, 10 / topics), seed=0)
        names, mentions = np.array(graph.vocabulary.names, object), graph.mentions
        usable = (graph.vocabulary.df >= 3) & (np.arange(len(names)) >= LDA_COMMONEST)
        counts, rows = mentions.counts * usable[mentions.terms.values], []
        for row, (first, last) in enumerate(pairwise(mentions.terms.starts)):
            if words := np.repeat(names[mentions.terms.values[first:last]], counts[first:last]).tolist():
                lda.add_doc(words)
                rows.append(row)
        lda.train(sweeps, workers=1)
        shares = np.zeros((len(self.texts), topics))
        shares[rows] = [document.get_topic_dist() for document in lda.docs]
        return sparse.csr_matrix(shares * (shares >= LDA_LEAST_SHARE))
