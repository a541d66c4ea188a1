"""Choose and rank topics for a reader: the best borne out first, and each new against those above it.

A set's *merit* is its own: its confidence, its coherence, its size, and how well its terms read. Its *score* is its
merit, times the log of its documents that no topic above has covered, times how little of it those topics have said.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from cooc_graph.kernels import kernel, subkernel, with_room
from cooc_graph.parallel import spans_of_size
from cooc_graph.ragged import Ragged
from cooc_graph.spool.files import is_spooled, release
from cooc_graph.topics.collection import Collection, add, find_overlapping, mark, new_collection
from cooc_graph.topics.evidence import LEADING, Evidence
from cooc_graph.topics.semicliques import SMALLEST

_COHERENT = 0.25
_BEST_SIZE = 8
_LEVELS = 400
_AT_ONCE = 1 << 23  # Terms or documents. This bounds what is in memory of lists that may be in the spool.


class Said(NamedTuple):
    """What the topics so far leave to say. Each value starts at 1 and falls with each topic that has a part in it.

    `unled` is the chance that a term leads no sound topic, `unseen` is for any place in a topic, and `unread` for
    each document.
    """

    unled: np.ndarray
    unseen: np.ndarray
    unread: np.ndarray


class _Queue(NamedTuple):
    """Each level has a list of the sets that wait for it. It starts at `firsts`, and is linked through `following`.

    `top` is the score of level 0.
    """

    firsts: np.ndarray
    following: np.ndarray
    top: float


def confidences(evidence: Evidence) -> np.ndarray:
    """For each set, about how likely it is to be coherent, and to recur, in as many documents again."""
    margin = (evidence.coherence - _COHERENT) / (evidence.spread + 1e-9)
    recurs = -np.expm1(-np.maximum(evidence.documents.sizes() - 0.5, 0) / 2.5)
    return recurs * (1 + np.tanh(0.55 * margin)) / 2 * (evidence.leading >= SMALLEST)


def rank_sets(
    evidence: Evidence, readability: np.ndarray, document_count: int, min_confidence: float
) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the sets to keep, best first, and their scores. No two of them overlap."""
    sets, confidence = evidence.sets, confidences(evidence)
    parts = (sets.span(some.start, some.stop) for some in spans_of_size(sets.sizes(), _AT_ONCE))
    sums = [np.bincount(part.owners(), readability[part.values], part.height()) for part in parts]
    readable = np.concatenate([np.zeros(0), *sums]) / sets.sizes()
    del sums
    merit = confidence * evidence.coherence * np.minimum(sets.sizes(), _BEST_SIZE) ** 0.8 * readable
    bounds = merit * np.log1p(evidence.documents.sizes())
    order = np.argsort(-bounds, kind="stable")
    order = order[confidence[order] >= min_confidence / 2]
    scores = np.full(len(merit), -1.0)
    if len(order):
        said = Said(np.ones(len(readability)), np.ones(len(readability)), np.ones(document_count))
        kept = new_collection(len(readability))
        queue = _Queue(np.full(_LEVELS + 1, -1, np.int32), np.empty(len(merit), np.int32), bounds[order[0]] + 1e-300)
        _enqueue(order, bounds, queue)
        for level, numbers, documents, rows in _turns(queue, evidence.documents):
            at_hand = evidence._replace(documents=documents)
            kept = _choose(level, numbers, rows, at_hand, confidence, merit, min_confidence, said, queue, kept, scores)
    chosen = order[scores[order] >= 0]
    chosen = chosen[np.argsort(-scores[chosen], kind="stable")]
    return chosen, scores[chosen]


def _turns(queue: _Queue, documents: Ragged) -> Iterator[tuple[int, np.ndarray, Ragged, np.ndarray]]:
    """Each level in turn, with sets that wait for it, some lists of documents, and each set's row among those."""
    for level in range(_LEVELS + 1):
        if queue.firsts[level] < 0:
            continue
        waiting = _waiting(queue, level)
        if not is_spooled(documents.values):
            yield level, waiting, documents, waiting
            continue
        for some in spans_of_size(documents.sizes_of(waiting), _AT_ONCE):
            numbers, rows = np.unique(waiting[some], return_inverse=True)
            yield level, waiting[some], _read_rows(documents, numbers), rows


def _read_rows(spooled: Ragged, rows: np.ndarray) -> Ragged:
    """The rising `rows`, read in one sweep, of which only a stretch is in memory at a time."""
    parts = []
    for some in np.split(rows, np.flatnonzero(np.diff(spooled.starts[rows] // (4 * _AT_ONCE))) + 1):
        parts.append(spooled.take(some))
        release()
    return Ragged.stack(parts)


@kernel
def _enqueue(order: np.ndarray, bounds: np.ndarray, queue: _Queue) -> None:
    for place in range(len(order) - 1, -1, -1):
        number = order[place]
        start = _level(bounds[number] / queue.top)
        queue.following[number], queue.firsts[start] = queue.firsts[start], number


@kernel
def _waiting(queue: _Queue, level: int) -> np.ndarray:
    numbers, count, number = np.empty(0, np.int64), 0, queue.firsts[level]
    while number >= 0:
        numbers = with_room(numbers, count + 1)
        numbers[count], count, number = number, count + 1, queue.following[number]
    return numbers[:count]


@kernel
def _choose(
    level: int,
    numbers: np.ndarray,
    rows: np.ndarray,
    evidence: Evidence,
    confidence: np.ndarray,
    merit: np.ndarray,
    min_confidence: float,
    said: Said,
    queue: _Queue,
    kept: Collection,
    scores: np.ndarray,
) -> Collection:
    """Take the sets with these `numbers` greedily, and write their scores. Their documents are in these `rows`.

    A score only falls as sets are taken, so its last value is a bound. The `level` falls in small steps, and a set is
    looked at again only when the level comes down to its bound.
    """
    sets, documents = evidence.sets, evidence.documents
    marked, laid_out = np.zeros(len(said.unled), np.bool_), np.empty(len(said.unled) + 1, np.int32)
    chances = np.empty(LEADING + 1)
    for turn in range(len(numbers)):
        number, row = numbers[turn], rows[turn]
        first, size = sets.starts[number], sets.starts[number + 1] - sets.starts[number]
        novelty = _novelty(sets, first, evidence.leading[number], said.unled, chances)
        if confidence[number] < min_confidence * (1 - novelty / 2):
            continue
        score = merit[number] * (0.05 + 0.95 * novelty) * _news(number, row, evidence, said)
        later = _level(score / queue.top)
        if later > level:
            queue.following[number], queue.firsts[later] = queue.firsts[later], number
            continue
        laid_out[0] = size
        for i in range(size):
            laid_out[1 + i] = sets.values[first + i]
        signature = mark(laid_out, 0, marked, True)
        overlapping = find_overlapping(laid_out, 0, signature, marked, kept)
        mark(laid_out, 0, marked, False)
        if overlapping >= 0:
            continue
        kept = add(laid_out, 0, signature, kept)
        scores[number] = score
        for i in range(size):
            said.unseen[sets.values[first + i]] *= 0.3
            said.unled[sets.values[first + i]] *= 1 - confidence[number] * (i < evidence.leading[number])
        for i in range(documents.starts[row], documents.starts[row + 1]):
            said.unread[documents.values[i]] *= 0.5
    return kept


@subkernel
def _level(share: float) -> int:
    """Levels go down from the top score in steps of 4%."""
    return min(int(-25 * np.log(share + 1e-300)), _LEVELS)


@subkernel
def _novelty(sets: Ragged, first: int, leading: int, unled: np.ndarray, chances: np.ndarray) -> float:
    """The chance that more than half of the `leading` terms from `first` lead no sound topic so far."""
    chances[0] = 1
    for count in range(leading):
        chances[count + 1] = 0
        for new in range(count, -1, -1):
            chances[new + 1] += chances[new] * unled[sets.values[first + count]]
            chances[new] *= 1 - unled[sets.values[first + count]]
    novelty = 0.0
    for new in range(leading // 2 + 1, leading + 1):
        novelty += chances[new]
    return novelty


@subkernel
def _news(number: int, row: int, evidence: Evidence, said: Said) -> float:
    """The log of a set's unread documents, lowered as its terms have been seen and its documents read."""
    sets, documents = evidence.sets, evidence.documents
    unseen = unread = 0.0
    for i in range(sets.starts[number], sets.starts[number + 1]):
        unseen += said.unseen[sets.values[i]]
    for i in range(documents.starts[row], documents.starts[row + 1]):
        unread += said.unread[np.uint32(documents.values[np.uint64(i)])]
    # A large set may have one seen term for nothing: that is how a word's second sense gets in.
    size = sets.starts[number + 1] - sets.starts[number]
    terms_new = 0.1 + 0.9 * min(1, unseen / (size - (size > LEADING)))
    documents_new = 0.1 + 0.9 * unread / max(1, documents.starts[row + 1] - documents.starts[row])
    return np.log1p(unread) * terms_new * terms_new * documents_new
