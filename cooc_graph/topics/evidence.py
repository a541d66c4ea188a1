"""How well the documents bear a set of terms out, and which of its terms tell the most."""

from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.graph.association import association
from cooc_graph.graph.index import holders_of
from cooc_graph.kernels import kernel, subkernel, with_room
from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards
from cooc_graph.spool.files import concatenated
from cooc_graph.terms.folding import stems
from cooc_graph.terms.numbering import number_strings
from cooc_graph.terms.vocabulary import Vocabulary
from cooc_graph.topics.bits import bit, count_ones, lowest_one

LEADING = 5
_MEASURED = 32
_FAMILIARITY = 0.1
_SETS_IN_A_TASK = 20_000


class Evidence(NamedTuple):
    """`sets` has each set's terms, the most telling first. The rest is about its leading terms: up to five, of which
    no two share a word's stem.

    `leading` is how many they are, `coherence` their mean association, and `spread` how far that may be off by chance.
    `documents` lists the documents that hold more than half of them.
    """

    sets: Ragged
    leading: np.ndarray
    coherence: np.ndarray
    spread: np.ndarray
    documents: Ragged


def weigh_sets(sets: Ragged, vocabulary: Vocabulary, passages: Shards[Ragged], language: str) -> Evidence:
    """The evidence for `sets`, given each document's terms. Of a set with more than 32 terms, the rest stay last."""
    used = sets.tally(len(vocabulary)) > 0
    postings = holders_of(passages, used)
    appeal = (postings.sizes() + 1) ** _FAMILIARITY * readability(vocabulary)
    count = sets.height()
    supporters = Ragged(np.zeros(count + 1, np.int64), np.zeros(0, np.int32))
    evidence = Evidence(
        Ragged(sets.starts, sets.values.copy()), np.zeros(count, np.int64), np.zeros(count), np.zeros(count), supporters
    )
    threads = parallel.local()
    spans = parallel.spans(sets.starts, 16 * threads.count + count // _SETS_IN_A_TASK)
    found = threads.map(
        _weigh, spans, postings, appeal, _stems_of(vocabulary, used, language), passages.height(), evidence
    )
    # There are many sets for each topic, so their lists can outgrow the corpus's mentions.
    documents = concatenated(found) if passages.folder else np.concatenate(list(found))
    return evidence._replace(documents=Ragged.from_sizes(supporters.starts[1:], documents))


def readability(vocabulary: Vocabulary) -> np.ndarray:
    """For each term, 1; or less, down to 0.3, as it is used mostly beside numbers."""
    return np.interp(vocabulary.numeric, [0.4, 0.9], [1, 0.3])


def _stems_of(vocabulary: Vocabulary, used: np.ndarray, language: str) -> Ragged:
    """The stems of the words of each used term, as numbers."""
    names = [vocabulary.names[term] for term in np.flatnonzero(used).tolist()]
    spelled = pl.Series([vocabulary.forms.get(name, (name,))[0] for name in names], dtype=pl.String)
    words = (
        spelled.str.replace_all("'s", "", literal=True).str.replace_all("[-.'&]+", " ").str.strip_chars().str.split(" ")
    )
    sizes = np.zeros(len(vocabulary), np.int64)
    sizes[used] = words.list.len().to_numpy()
    stemmed = pl.Series(stems(words.explode().drop_nulls().to_list(), language), dtype=pl.String)
    return Ragged.from_sizes(sizes, number_strings(stemmed)[1])


@kernel
def _weigh(
    span: tuple[int, int], postings: Ragged, appeal: np.ndarray, words: Ragged, document_count: int, evidence: Evidence
) -> np.ndarray:
    """Fill in the evidence for the sets of `span`, with the sizes of their lists of documents; and return the lists."""
    held, shared = np.zeros(document_count, np.uint64), np.empty(document_count + 1, np.int32)
    together, strength = np.empty((_MEASURED, _MEASURED)), np.empty((_MEASURED, _MEASURED))
    df, order, pull = np.empty(_MEASURED), np.empty(_MEASURED, np.int32), np.empty(_MEASURED)
    documents, used = np.empty(0, np.int32), 0
    for number in range(span[0], span[1]):
        terms = evidence.sets.values[evidence.sets.starts[number] : evidence.sets.starts[number + 1]][:_MEASURED]
        count = _count_pairs(terms, np.uint64(number + 1) << np.uint64(32), postings, held, shared, together)
        for i in range(len(terms)):
            df[i] = postings.starts[terms[i] + 1] - postings.starts[terms[i]]
            strength[i, i] = 0
            for j in range(i):
                together[i, j] = together[j, i]
                strength[i, j] = strength[j, i] = association(together[i, j], df[i], df[j], document_count)
        lead = evidence.leading[number] = _order_terms(terms, strength, appeal, words, pull, order)

        leaders, pairs = np.uint64(0), max(1, lead * (lead - 1) // 2)
        for i in range(lead):
            leaders |= bit(order[i])
            for j in range(i):
                evidence.coherence[number] += strength[order[i], order[j]] / pairs
                both = max(together[order[i], order[j]], 2)
                evidence.spread[number] += (strength[order[i], order[j]] * (both + 1) / (both - 1)) ** 2 / both / pairs
        evidence.spread[number] = np.sqrt(evidence.spread[number]) / lead
        documents = with_room(documents, used + count)
        for k in range(count):
            if 2 * count_ones(held[shared[k]] & leaders) > max(lead, 3):
                documents[used] = shared[k]
                used += 1
                evidence.documents.starts[number + 1] += 1
        for i in range(len(terms)):
            order[i] = terms[order[i]]
        for i in range(len(terms)):
            terms[i] = order[i]
    return documents[:used]


@subkernel
def _count_pairs(
    terms: np.ndarray, stamp: np.uint64, postings: Ragged, held: np.ndarray, shared: np.ndarray, together: np.ndarray
) -> int:
    """Count the documents of each pair i < j in `together`. List those with any pair in `shared`, and return how many.

    `held` gets a bit for each term that a document holds, under a stamp that rises with each set.
    """
    count = np.uint64(0)
    for i in range(len(terms)):
        for at in range(postings.starts[terms[i]], postings.starts[terms[i] + 1]):
            document = shared[count] = np.uint32(postings.values[np.uint64(at)])
            before = max(held[document], stamp)
            count += np.uint64(count_ones(before ^ stamp) == 1)
            held[document] = before | bit(i)
        for j in range(i):
            together[j, i] = 0
    for k in range(count):
        rest = held[shared[k]] ^ stamp
        while rest:
            i = lowest_one(rest)
            others = rest = rest & (rest - np.uint64(1))
            while others:
                together[i, lowest_one(others)] += 1
                others &= others - np.uint64(1)
    return int(count)


@subkernel
def _order_terms(
    terms: np.ndarray, strength: np.ndarray, appeal: np.ndarray, words: Ragged, pull: np.ndarray, order: np.ndarray
) -> int:
    """Fill `order` with places in `terms`, and return how many lead.

    The first is the most central. Each next is the closest to the set and to those before it, with a liking
    for terms of more `appeal`. One that shares a word with a leading term comes after the others.
    """
    size, lead = len(terms), 0
    placed = echoes = np.uint64(0)
    for i in range(size):
        pull[i] = 1e-9
        for j in range(size):
            pull[i] += strength[i, j] / (size - 1)
    for place in range(size):
        best, best_worth = 0, -1.0
        for i in range(size):
            worth = pull[i] * appeal[terms[i]] + (0 if echoes & bit(i) else 1000)
            if worth > best_worth and not placed & bit(i):
                best, best_worth = i, worth
        order[place] = best
        placed |= bit(best)
        leads = place < LEADING and not echoes & bit(best)
        lead += leads
        for i in range(size):
            pull[i] += strength[best, i]
            if leads and _share_word(terms[best], terms[i], words):
                echoes |= bit(i)
    return lead


@subkernel
def _share_word(first: int, second: int, words: Ragged) -> bool:
    for i in range(words.starts[first], words.starts[first + 1]):
        for j in range(words.starts[second], words.starts[second + 1]):
            if words.values[i] == words.values[j]:
                return True
    return False
