from collections import Counter
from math import log, sqrt

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cooc_graph import Settings, Topic
from cooc_graph.ragged import Ragged
from cooc_graph.terms.extraction import learn_terms
from cooc_graph.topics.tagging import tag_documents, term_weights

WORDS = list("abcdefgh")
WORTH = {
    "inverse-log": lambda df, documents: 1 / log(max(df, 2)),
    "boolean": lambda df, documents: 1,
    "idf": lambda df, documents: log(documents / df),
    "inverse": lambda df, documents: 1 / df,
}


@given(
    st.lists(st.lists(st.sampled_from(WORDS), max_size=12), max_size=10),
    st.lists(st.lists(st.sampled_from(WORDS), min_size=3, unique=True), min_size=1, max_size=5),
    st.sampled_from(list(WORTH)),
    st.sampled_from([0, 0.1, 0.3, 0.5, 1]),
    st.booleans(),
    st.integers(1, 3),
)
def test_tags_agree_with_the_formula(documents, sets, weighting, threshold, damping, shared):
    documents = [*documents, WORDS, []]
    tagging = {"tag_weighting": weighting, "tag_threshold": threshold, "tag_damping": damping, "min_shared": shared}
    settings = Settings.of("paper", phrase_length=1, **tagging)
    _, vocabulary, mentions, _ = learn_terms([pl.Series([" ".join(words) for words in documents])], settings)
    topics = []
    for terms in sets:
        numbers = Ragged.from_rows([[vocabulary.names.index(term) for term in terms]])
        weights = term_weights(numbers, vocabulary.df, len(documents), settings)
        topics.append(Topic("", "", 0, 0, 0, tuple(terms), tuple(weights)))

    df, count = Counter(word for words in documents for word in set(words)), len(documents)
    worth = {word: WORTH[weighting](df[word], count) for word in WORDS}
    unmatched = damping * 2 * WORTH[weighting](count**0.25, count)
    expected = {}
    for row, words in enumerate(documents):
        presence = {word: uses / (uses + damping * sqrt(len(words) / 400)) for word, uses in Counter(words).items()}
        for number, terms in enumerate(sets):
            score = sum(worth[t] * presence.get(t, 0) for t in terms) / (sum(worth[t] for t in terms) + unmatched)
            if len(presence.keys() & terms) >= shared and score >= threshold - 1e-9:
                expected[row, number] = pytest.approx(score)

    tags = tag_documents(vocabulary, mentions, topics, settings)
    assert {(row, number): score for row, number, score in zip(*tags, strict=True)} == expected
    assert np.array_equal(np.lexsort((-tags.score, tags.document)), np.arange(len(tags.score)))
