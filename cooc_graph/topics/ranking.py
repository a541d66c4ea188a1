"""Choose and rank topics for a reader: the best borne out first, and each new against those above it."""

import numpy as np

from cooc_graph.kernels import kernel, subkernel
from cooc_graph.topics.collection import Collection, add, find_overlapping, mark, new_collection
from cooc_graph.topics.evidence import LEADING, Evidence

_COHERENT = 0.25
TUNE = np.array([1.0, 1.0, 0.5, 0.5, 0.05, 1.0, 1.0])


def confidences(evidence: Evidence) -> np.ndarray:
    """For each set, about how likely it is to be coherent, and to recur, in as many documents again."""
    margin = (evidence.coherence - _COHERENT) / (evidence.spread + 1e-9)
    recurs = -np.expm1(-np.maximum(evidence.documents.sizes() - 0.5, 0) / 2.5)
    return recurs * (1 + np.tanh(0.55 * margin)) / 2 * (evidence.leading >= 3)


def rank_sets(
    evidence: Evidence, term_count: int, document_count: int, min_confidence: float
) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the sets to keep, best first, and their scores. No two of them overlap."""
    confidence = confidences(evidence)
    merit = confidence ** TUNE[6] * evidence.coherence ** TUNE[0] * evidence.sets.sizes().clip(max=8) ** TUNE[1]
    bounds = merit * np.log1p(evidence.documents.sizes())
    order = np.argsort(-bounds, kind="stable")
    order = order[confidence[order] >= min_confidence * TUNE[2]]
    scores = np.full(len(merit), -1.0)
    if len(order):
        unseen = np.ones(term_count), np.ones(document_count)
        _choose(
            order,
            evidence,
            confidence,
            merit,
            min_confidence,
            bounds,
            *unseen,
            new_collection(term_count),
            scores,
            TUNE,
        )
    kept = order[scores[order] >= 0]
    kept = kept[np.argsort(-scores[kept], kind="stable")]
    return kept, scores[kept]


@kernel
def _choose(
    order: np.ndarray,
    evidence: Evidence,
    confidence: np.ndarray,
    merit: np.ndarray,
    min_confidence: float,
    bounds: np.ndarray,
    unused: np.ndarray,
    unread: np.ndarray,
    kept: Collection,
    scores: np.ndarray,
    TUNE,
) -> None:
    """Take sets greedily. A score only falls as sets are taken, so its last value is a bound; a level falls in small
    steps, and a set is looked at again only when its bound reaches the level."""
    sets, documents = evidence.sets, evidence.documents
    marked, laid_out = np.zeros(len(unused), np.bool_), np.empty(len(unused) + 1, np.int32)
    chances = np.empty(LEADING + 1)
    level, waiting = bounds[order[0]], len(order)
    order = order.copy()
    while waiting:
        level = 0.96 * level if level > 1e-3 else 0.0
        still = 0
        for number in order[:waiting]:
            if bounds[number] >= level:
                first, size = sets.starts[number], sets.starts[number + 1] - sets.starts[number]
                novelty = _novelty(sets.values[first : first + evidence.leading[number]], unused, chances)
                if confidence[number] < min_confidence * (1 - (1 - TUNE[2]) * novelty):
                    continue
                readers = 0.0
                for i in range(documents.starts[number], documents.starts[number + 1]):
                    readers += unread[documents.values[i]]
                bounds[number] = merit[number] * np.log1p(readers) * (TUNE[4] + (1 - TUNE[4]) * novelty ** TUNE[5])
            if bounds[number] < level:
                order[still] = number
                still += 1
                continue
            laid_out[0] = size
            for i in range(size):
                laid_out[1 + i] = sets.values[first + i]
            signature = mark(laid_out, 0, marked, True)
            overlapping = find_overlapping(laid_out, 0, signature, marked, kept)
            mark(laid_out, 0, marked, False)
            if overlapping < 0:
                kept, scores[number] = add(laid_out, 0, signature, kept), bounds[number]
                for i in range(first, first + evidence.leading[number]):
                    unused[sets.values[i]] *= 1 - confidence[number]
                for i in range(documents.starts[number], documents.starts[number + 1]):
                    unread[documents.values[i]] *= TUNE[3]
        waiting = still


@subkernel
def _novelty(terms: np.ndarray, unused: np.ndarray, chances: np.ndarray) -> float:
    """The chance that more than half of `terms` lead no sound topic so far."""
    chances[0] = 1
    for count, term in enumerate(terms):
        chances[count + 1] = 0
        for new in range(count, -1, -1):
            chances[new + 1] += chances[new] * unused[term]
            chances[new] *= 1 - unused[term]
    novelty = 0.0
    for new in range(len(terms) // 2 + 1, len(terms) + 1):
        novelty += chances[new]
    return novelty
