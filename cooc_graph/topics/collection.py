"""The sets kept so far, no two of which overlap.

Two sets overlap when they share more than half of the smaller. A new set is kept if it is larger than every kept set
that it overlaps, and those are then dropped.
"""

from typing import NamedTuple

import numpy as np

from cooc_graph.kernels import allocating_subkernel, kernel, subkernel, with_room
from cooc_graph.ragged import Ragged
from cooc_graph.topics.bits import bit, count_ones


class Collection(NamedTuple):
    """Each set is in `sets` as its size and then its terms, and is known by where. A dropped set's size is negated.

    Term t has `lengths[t]` entries from `firsts[t]`, with space for `spaces[t]`. An entry is a set that holds t, in
    `holders`, and that set's signature: a bit for each of its terms, modulo 64. Sets can share no more terms than their
    signatures allow, so few need a closer look. `used` has the used lengths of `sets` and of `holders`.
    """

    sets: np.ndarray
    holders: np.ndarray
    signatures: np.ndarray
    firsts: np.ndarray
    lengths: np.ndarray
    spaces: np.ndarray
    used: np.ndarray


def new_collection(terms: int) -> Collection:
    firsts, lengths, spaces = np.zeros((3, terms), np.int32)
    empty = np.zeros(0, np.int32)
    return Collection(empty, empty, np.zeros(0, np.uint64), firsts, lengths, spaces, np.zeros(2, np.int64))


@subkernel
def shared_terms(sets: np.ndarray, at: int, marked: np.ndarray) -> int:
    shared = 0
    for i in range(at + 1, at + 1 + sets[at]):
        shared += marked[np.uint32(sets[np.uint64(i)])]
    return shared


@subkernel
def mark(sets: np.ndarray, at: int, marked: np.ndarray, value: bool) -> np.uint64:
    """Set the marks of a set's terms, and return its signature."""
    signature = np.uint64(0)
    for i in range(at + 1, at + 1 + sets[at]):
        marked[sets[i]] = value
        signature |= bit(sets[i])
    return signature


@subkernel
def is_beaten(sets: np.ndarray, at: int, signature: np.uint64, marked: np.ndarray, kept: Collection) -> bool:
    """Whether the set, which is marked, overlaps a kept set that is no smaller. It reorders the set's terms.

    Such a set holds more than half of the terms, and so one of the half that are in the fewest sets.
    """
    size = sets[at]
    least_bits = size // 2 + 1 - (size - count_ones(signature))
    for i in range(at + 1, at + 1 + size - size // 2):
        for j in range(i + 1, at + 1 + size):
            if kept.lengths[sets[j]] < kept.lengths[sets[i]]:
                sets[i], sets[j] = sets[j], sets[i]
        first = kept.firsts[sets[i]]
        for entry in range(first, first + kept.lengths[sets[i]]):
            if count_ones(kept.signatures[np.uint64(entry)] & signature) >= least_bits:
                other = kept.holders[entry]
                if kept.sets[other] >= size and 2 * shared_terms(kept.sets, other, marked) > size:
                    return True
    return False


@kernel
def offer(offered: np.ndarray, kept: Collection) -> Collection:
    """The collection after each of the sets in `offered`, laid out as in `sets`, is offered to it in turn."""
    marked = np.zeros(len(kept.firsts), np.bool_)
    at = 0
    while at < len(offered):
        signature = mark(offered, at, marked, True)
        if not is_beaten(offered, at, signature, marked, kept):
            _drop_overlapping(offered, at, signature, marked, kept)
            kept = add(offered, at, signature, kept)
        mark(offered, at, marked, False)
        at += 1 + offered[at]
    return kept


@subkernel
def find_overlapping(sets: np.ndarray, at: int, signature: np.uint64, marked: np.ndarray, kept: Collection) -> int:
    """A kept set that overlaps the set, which is marked; or -1."""
    hidden = sets[at] - count_ones(signature)  # Terms whose bit another term has too.
    for i in range(at + 1, at + 1 + sets[at]):
        first = kept.firsts[sets[i]]
        for entry in range(first, first + kept.lengths[sets[i]]):
            theirs = kept.signatures[np.uint64(entry)]
            if 2 * (count_ones(theirs & signature) + hidden) > min(sets[at], count_ones(theirs)):
                other = kept.holders[entry]
                if 2 * shared_terms(kept.sets, other, marked) > min(sets[at], abs(kept.sets[other])):
                    return other
    return -1


@subkernel
def _drop_overlapping(sets: np.ndarray, at: int, signature: np.uint64, marked: np.ndarray, kept: Collection) -> None:
    while True:
        other = find_overlapping(sets, at, signature, marked, kept)
        if other < 0:
            return
        _drop(other, kept)


@subkernel
def _drop(at: int, kept: Collection) -> None:
    for i in range(at + 1, at + 1 + kept.sets[at]):
        term = kept.sets[i]
        kept.lengths[term] -= 1
        entry, last = kept.firsts[term], kept.firsts[term] + kept.lengths[term]
        while kept.holders[entry] != at:
            entry += 1
        kept.holders[entry], kept.signatures[entry] = kept.holders[last], kept.signatures[last]
    kept.sets[at] = -kept.sets[at]


@allocating_subkernel
def add(sets: np.ndarray, at: int, signature: np.uint64, kept: Collection) -> Collection:
    store, holders, signatures, firsts, lengths, spaces, used = kept
    size, home = sets[at], used[0]
    used[0] += 1 + size
    store = with_room(store, used[0])
    store[home] = size
    for i in range(1, 1 + size):
        term = store[home + i] = sets[at + i]
        if lengths[term] == spaces[term]:
            spaces[term] = 2 * spaces[term] + 4
            moved_from, firsts[term] = firsts[term], used[1]
            used[1] += spaces[term]
            holders, signatures = with_room(holders, used[1]), with_room(signatures, used[1])
            for j in range(lengths[term]):
                holders[firsts[term] + j], signatures[firsts[term] + j] = (
                    holders[moved_from + j],
                    signatures[moved_from + j],
                )
        holders[firsts[term] + lengths[term]], signatures[firsts[term] + lengths[term]] = home, signature
        lengths[term] += 1
    return Collection(store, holders, signatures, firsts, lengths, spaces, used)


def kept_sets(kept: Collection) -> Ragged:
    """The sets in the order in which they were kept, each with its terms in rising order."""
    lists = Ragged(np.append(0, np.cumsum(kept.lengths)), kept.holders)
    terms = lists.owners()
    holders = kept.holders[kept.firsts[terms] + np.arange(len(terms)) - lists.starts[terms]]
    return Ragged.from_sizes(np.unique(holders, return_counts=True)[1], terms[np.argsort(holders, kind="stable")])
