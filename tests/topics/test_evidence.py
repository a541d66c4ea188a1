from itertools import combinations
from math import log
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards
from cooc_graph.terms.vocabulary import Vocabulary
from cooc_graph.topics.evidence import weigh_sets


def vocabulary_of(names, numeric=0.0):
    return Vocabulary(names, np.ones(len(names), int), {}, np.zeros(len(names)) + numeric)


def association(documents, first, second):
    counts = [sum(terms <= document for document in documents) for terms in ({first}, {second}, {first, second})]
    both, total = counts[2], len(documents)
    if not 1 < both < total:
        return 0
    return max(0, log(both * total / counts[0] / counts[1]) / log(total / both)) * (both - 1) / (both + 1)


terms = st.integers(0, 7)


@given(
    st.lists(st.sets(terms), min_size=1, max_size=30), st.lists(st.lists(terms, min_size=3, unique=True), max_size=6)
)
def test_evidence_agrees_with_counting_documents(documents, sets):
    passages = Ragged.from_rows([list(document) for document in documents])
    evidence = weigh_sets(
        Ragged.from_rows(sets),
        vocabulary_of([f"w{i}" for i in range(8)]),
        Shards.one(passages, passages.height()),
        "en",
    )
    for i, members in enumerate(sets):
        leading = evidence.sets.row(i)[:5].tolist()
        assert sorted(evidence.sets.row(i)) == sorted(members)
        assert evidence.coherence[i] == pytest.approx(
            mean(association(documents, *p) for p in combinations(leading, 2))
        )
        supporters = [row for row, held in enumerate(documents) if 2 * len(held.intersection(leading)) > len(leading)]
        assert sorted(evidence.documents.row(i)) == supporters


def order_of(names, numeric=0.0):
    passages = Ragged.from_rows([list(range(len(names)))] * 5 + [[]] * 50)
    evidence = weigh_sets(
        Ragged.from_rows([range(len(names))]),
        vocabulary_of(names, numeric),
        Shards.one(passages, passages.height()),
        "en",
    )
    return [names[term] for term in evidence.sets.values], evidence.leading[0]


def test_variations_of_a_leading_term_come_last():
    order, leading = order_of(["printer", "laser printers", "toner", "ink"])
    assert (order, leading) == (["printer", "toner", "ink", "laser printers"], 3)


def test_units_come_last():
    assert order_of(["bpd", "oil", "opec"], np.array([1, 0, 0]))[0] == ["oil", "opec", "bpd"]
