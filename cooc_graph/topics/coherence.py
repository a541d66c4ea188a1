"""How well the documents bear a set of terms out, and which of its terms tell the most."""

from typing import NamedTuple

import numpy as np

from cooc_graph import parallel
from cooc_graph.kernels import kernel, subkernel, with_room
from cooc_graph.ragged import Ragged
from cooc_graph.topics.bits import bit, count_ones, lowest_one

LEADING = 5
_MEASURED = 32


class Evidence(NamedTuple):
    """`sets` has each set's terms, the most telling first. The rest is about its leading terms: `coherence` is their
    mean association, and `documents` lists the documents that hold most of them."""

    sets: Ragged
    coherence: np.ndarray
    documents: Ragged


def weigh_sets(sets: Ragged, postings: Ragged, document_count: int, doubt: float, lean: float) -> Evidence:
    """`postings` has each term's documents. Only a set's first 32 terms are measured."""
    count = sets.height()
    sets, coherence, sizes = Ragged(sets.starts, sets.values.copy()), np.zeros(count), np.zeros(count, np.int64)
    threads = parallel.local()
    spans = parallel.spans(sets.starts, 8 * threads.count)
    documents = threads.map(_weigh, spans, sets, postings, document_count, coherence, sizes, doubt, lean)
    values = np.concatenate([np.zeros(0, np.int32), *documents])
    return Evidence(sets, coherence, Ragged.from_sizes(sizes, values))


@subkernel
def association(together: float, first: int, second: int, documents: int, doubt: float) -> float:
    """Normalised PMI, after taking off the part of the count `together` that may be luck. Never below 0."""
    together -= doubt * np.sqrt(together)
    if together <= 0:
        return 0.0
    return max(0.0, np.log(together * documents / (first * second)) / np.log(documents / together))


@kernel
def _weigh(
    span: tuple[int, int],
    sets: Ragged,
    postings: Ragged,
    document_count: int,
    coherence: np.ndarray,
    sizes: np.ndarray,
    doubt,
    lean,
) -> np.ndarray:
    held, shared = np.zeros(document_count, np.uint32), np.empty(document_count + 1, np.int32)
    pairs, df = np.empty((_MEASURED, _MEASURED)), np.empty(_MEASURED, np.int64)
    order, pull = np.empty(_MEASURED, np.int32), np.empty(_MEASURED)
    starts, terms = sets
    documents, used = np.empty(0, np.int32), 0
    for number in range(span[0], span[1]):
        first, size = starts[number], min(starts[number + 1] - starts[number], _MEASURED)
        # Note which of the terms each document holds, and list the documents that hold two or more.
        count = 0
        for i in range(size):
            df[i] = postings.starts[terms[first + i] + 1] - postings.starts[terms[first + i]]
            for at in range(postings.starts[terms[first + i]], postings.starts[terms[first + i] + 1]):
                document = shared[np.uint64(count)] = np.uint32(postings.values[np.uint64(at)])
                count += count_ones(np.uint64(held[document])) == 1
                held[document] |= bit(i)
            for j in range(i):
                pairs[j, i] = 0
        for k in range(count):
            rest = np.uint64(held[shared[k]])
            while rest:
                i = lowest_one(rest)
                others = rest = rest & (rest - np.uint64(1))
                while others:
                    pairs[i, lowest_one(others)] += 1
                    others &= others - np.uint64(1)
        for i in range(size):
            pairs[i, i] = 0
            for j in range(i):
                pairs[i, j] = pairs[j, i] = association(pairs[j, i], df[i], df[j], document_count, doubt)

        # The first term is the most central. Each next one is the closest to the set and to those before it.
        for i in range(size):
            pull[i] = 0
            for j in range(size):
                pull[i] += pairs[i, j] / (size - 1)
        leading, total = np.uint64(0), 0.0
        for place in range(size):
            best, best_worth = 0, -1.0
            for i in range(size):
                if pull[i] >= 0 and pull[i] * df[i] ** lean > best_worth:
                    best, best_worth = i, pull[i] * df[i] ** lean
            order[place], pull[best] = terms[first + best], -np.inf
            for i in range(size):
                pull[i] += pairs[best, i]
                if place < LEADING and leading & bit(i):
                    total += pairs[best, i]
            if place < LEADING:
                leading |= bit(best)
        lead = min(size, LEADING)
        coherence[number] = total / (lead * (lead - 1) / 2)
        documents = with_room(documents, used + count)
        for k in range(count):
            if 2 * count_ones(np.uint64(held[shared[k]]) & leading) > lead:
                documents[used] = shared[k]
                used += 1
                sizes[number] += 1
        for i in range(size):
            for at in range(postings.starts[terms[first + i]], postings.starts[terms[first + i] + 1]):
                held[np.uint32(postings.values[np.uint64(at)])] = 0
        for i in range(size):
            terms[first + i] = order[i]
    return documents[:used]
