"""Grow a semiclique from a seed term, one neighbour at a time.

All walks from one seed stay within its *reach*: its neighbours, and the terms that share enough of them. The reach is
numbered from 0, and each term's neighbours in it become a row of bits when first needed. A step is then a few passes
over rows, whatever the terms' degrees.
"""

from typing import NamedTuple

import numpy as np

from cooc_graph.kernels import allocating_subkernel, subkernel, with_room
from cooc_graph.ragged import Ragged
from cooc_graph.topics.bits import bit, count_ones, lowest_one, random_share

UNIFORM, GREEDY, WEIGHTED = range(3)
_PLANES = 32
_CHANCE = 0.1


class Terrain(NamedTuple):
    """The undirected graph, and the rules for walking on it.

    `needed[n]` is how many others each of n + 1 members must touch. A term outside the seed's neighbours can join only
    if it shares at least `common` of them; if that is 0, none can. `strengths` lies beside `neighbors.values`.
    """

    neighbors: Ragged
    strengths: np.ndarray
    needed: np.ndarray
    common: int
    choice: int
    max_size: int


class Scratch(NamedTuple):
    """One thread's working memory. Members are places in the reach; `place` is -1 for a term out of reach."""

    reach: np.ndarray
    place: np.ndarray
    row_of: np.ndarray
    members: np.ndarray
    links: np.ndarray
    pull: np.ndarray
    explored: np.ndarray
    random: np.ndarray
    rows_used: np.ndarray


def new_scratch(terms: int) -> Scratch:
    reach, row_of, members, links = np.empty((4, terms + 1), np.int32)
    place = np.full(terms + 1, -1, np.int32)
    pull, explored = np.zeros((2, terms + 1))
    return Scratch(reach, place, row_of, members, links, pull, explored, np.zeros(1, np.uint64), np.zeros(1, np.int64))


@subkernel
def enter(seed: int, terrain: Terrain, scratch: Scratch) -> int:
    """Number the seed's reach, the seed first, and return its size."""
    starts, values = terrain.neighbors
    reach, place = scratch.reach, scratch.place
    reach[0], place[seed], size = seed, 0, 1
    for i in range(starts[seed], starts[seed + 1]):
        reach[size], place[values[i]] = values[i], size
        size += 1
    near = starts[seed + 1] if terrain.common else starts[seed]
    # Out of reach, `place` counts down from -1 the neighbours shared with the seed.
    for i in range(starts[seed], near):
        for j in range(starts[values[i]], starts[values[i] + 1]):
            far = np.uint32(values[np.uint64(j)])
            joins = place[far] == -terrain.common
            place[far] = size if joins else place[far] - (place[far] < 0)
            reach[np.uint64(size)] = far
            size += joins
    for i in range(starts[seed], near):
        for j in range(starts[values[i]], starts[values[i] + 1]):
            far = np.uint32(values[np.uint64(j)])
            place[far] = max(place[far], -1)
    _forget_rows(size, scratch)
    return size


@subkernel
def leave(size: int, scratch: Scratch) -> None:
    for i in range(size):
        scratch.place[scratch.reach[i]], scratch.explored[i] = -1, 0


@subkernel
def _forget_rows(size: int, scratch: Scratch) -> None:
    """The first rows are not terms': they hold the members, the candidates, a carry, and the counters' bit planes."""
    scratch.rows_used[0] = 3 + _PLANES
    for i in range(size):
        scratch.row_of[i] = -1


@allocating_subkernel
def walk(size: int, terrain: Terrain, scratch: Scratch, row_words: np.ndarray) -> tuple[int, np.ndarray]:
    """Grow a set into `scratch.members`. Returns its size, and `row_words` or the longer array that replaces it."""
    words, random = (size + 511) // 512 * 8, scratch.random[0]
    while True:
        height, used = len(row_words) // words, scratch.rows_used[0]
        if height > used:
            count = _grow(size, terrain, scratch, row_words[: height * words].reshape((height, words)))
            if count:
                return count, row_words
        # Make room, and take the same walk again.
        scratch.random[0] = random
        if 2 * used > height > 256:
            _forget_rows(size, scratch)
        else:
            row_words = with_room(row_words, len(row_words) + 1)


@subkernel
def _grow(size: int, terrain: Terrain, scratch: Scratch, rows: np.ndarray) -> int:
    """One walk. Returns the size of the set, or 0 if `rows` has too few rows."""
    inside, candidates, carry, counters = 0, 1, 2, 3
    members, links, row_of, words = scratch.members, scratch.links, scratch.row_of, rows.shape[1]
    for w in range(words):
        rows[inside, w] = 0
    if terrain.choice == WEIGHTED:
        for i in range(size):
            scratch.pull[i] = 0
    count = planes = newest = 0
    while newest >= 0:
        if row_of[newest] < 0 and not _make_row(newest, terrain, scratch, rows):
            return 0
        row = row_of[newest]
        rows[inside, newest >> 6] |= bit(newest)
        members[count], links[count] = newest, 0
        for i in range(count):
            linked = rows[row, members[i] >> 6] & bit(members[i]) != 0
            links[i] += linked
            links[count] += linked
        count += 1
        if count == terrain.max_size:
            break

        # Count how many members each term touches, in binary, with a row for each digit.
        if count >> planes:
            for w in range(words):
                rows[counters + planes, w] = 0
            planes += 1
        for w in range(words):
            rows[carry, w] = rows[row, w]
            rows[candidates, w] = ~np.uint64(0)
        needed = terrain.needed[count]
        for plane in range(planes):
            one = np.uint64(0) - np.uint64(needed >> plane & 1)
            for w in range(words):
                digit = rows[counters + plane, w] ^ rows[carry, w]
                rows[carry, w] &= ~digit
                rows[counters + plane, w] = digit
                # Whether the count is at least `needed`, judging by the digits so far.
                rows[candidates, w] = (digit & rows[candidates, w]) | (~one & (digit | rows[candidates, w]))

        # A candidate must also touch each member that has no link to spare.
        for i in range(count):
            if links[i] < needed:
                tight = row_of[members[i]]
                for w in range(words):
                    rows[candidates, w] &= rows[tight, w]
        choices = 0
        for w in range(words):
            rows[candidates, w] &= ~rows[inside, w]
            choices += count_ones(rows[candidates, w])
        if choices == 0:
            newest = -1
        elif terrain.choice == UNIFORM:
            newest = _nth_one(rows, candidates, int(random_share(scratch.random) * choices))
        else:
            newest = _best(count, terrain, scratch, rows, candidates)
    if terrain.choice == WEIGHTED and count > 1:
        scratch.explored[members[1]] = np.inf
        for i in range(size):
            scratch.explored[i] += rows[row_of[members[1]], i >> 6] & bit(i) != 0
    return count


@subkernel
def _make_row(member: int, terrain: Terrain, scratch: Scratch, rows: np.ndarray) -> bool:
    row = scratch.rows_used[0]
    if row >= len(rows):
        return False
    scratch.row_of[member], scratch.rows_used[0] = row, row + 1
    for w in range(rows.shape[1]):
        rows[row, w] = 0
    term = scratch.reach[member]
    for i in range(terrain.neighbors.starts[term], terrain.neighbors.starts[term + 1]):
        place = scratch.place[np.uint32(terrain.neighbors.values[np.uint64(i)])]
        rows[np.uint64(row), np.uint64(max(place, 0) >> 6)] |= np.uint64(place >= 0) << np.uint64(place & 63)
    return True


@subkernel
def _nth_one(rows: np.ndarray, row: int, n: int) -> int:
    w = 0
    while n >= count_ones(rows[row, w]):
        n -= count_ones(rows[row, w])
        w += 1
    word = rows[row, w]
    for _ in range(n):
        word &= word - np.uint64(1)
    return 64 * w + lowest_one(word)


@subkernel
def _best(count: int, terrain: Terrain, scratch: Scratch, rows: np.ndarray, candidates: int) -> int:
    """The candidate of highest degree; or of the strongest edges to the members, give or take a little chance.

    A weighted walk's first step is none that an earlier walk from the seed took, and is less likely to be one of
    their neighbours: so the walks reach each of a word's senses.
    """
    starts, values = terrain.neighbors
    if terrain.choice == WEIGHTED:
        newest = scratch.reach[scratch.members[count - 1]]
        for i in range(starts[newest], starts[newest + 1]):
            scratch.pull[scratch.place[np.uint32(values[np.uint64(i)])]] += terrain.strengths[np.uint64(i)]
    best, best_worth = -1, -1.0
    for w in range(rows.shape[1]):
        word = rows[candidates, w]
        while word:
            candidate = 64 * w + lowest_one(word)
            word &= word - np.uint64(1)
            term = scratch.reach[candidate]
            if terrain.choice == GREEDY:
                worth = starts[term + 1] - starts[term] - term / len(starts)
            else:
                worth = scratch.pull[candidate] * (1 + _CHANCE * random_share(scratch.random))
                worth /= 1 + (scratch.explored[candidate] if count == 1 else 0)
            if worth > best_worth:
                best, best_worth = candidate, worth
    return best
