"""Mine semicliques by constrained walks (Madani and Yu 2011, figure 5).

A set is r-connected when each member touches at least ceil(r (size - 1)) others. A walk adds neighbours that keep it
so, until there are none. Seeds are taken in random order, each until `failures` walks in a row add nothing.

Seeds go in rounds. Within a round, each sees the collection as it was at the start, and its own finds; these are then
offered to the collection in the order of the seeds. So the result does not depend on who walks from which seed.
"""

from fractions import Fraction

import numpy as np

from cooc_graph import parallel
from cooc_graph.kernels import kernel, subkernel, with_room
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.topics import walk
from cooc_graph.topics.collection import Collection, is_beaten, kept_sets, mark, new_collection, offer, shared_terms
from cooc_graph.topics.walk import Scratch, Terrain

SMALLEST = 3
_ROUNDS = 128
_LEAST_ROUND = 16
_ROW_WORDS = 1 << 18


def find_semicliques(
    neighbors: Ragged, strengths: np.ndarray, settings: Settings, seeds: np.ndarray | None = None
) -> Ragged:
    """Maximal r-connected sets, no two overlapping, walked from `seeds` (by default every term with a neighbour).

    >>> square_with_tail = Ragged.from_rows([[1, 2, 3], [0, 2], [0, 1, 3], [0, 2, 4], [3]])
    >>> find_semicliques(square_with_tail, np.ones(12), Settings.of("paper")).values.tolist()
    [0, 1, 2, 3]
    """
    degrees = neighbors.sizes()
    share = Fraction(str(settings.connectivity))
    sizes = range(2 * degrees.max(initial=0) + 3)
    needed = np.array([-(-size * share.numerator // share.denominator) for size in sizes])
    choice = walk.GREEDY if settings.greedy else walk.WEIGHTED if settings.weighted else walk.UNIFORM
    terrain = Terrain(neighbors, strengths.astype(np.float32), needed, 1 + (2 * share > 1), choice)

    random = np.random.default_rng(settings.seed)
    seeds = random.permutation(np.flatnonzero(degrees) if seeds is None else seeds)
    jobs = np.column_stack([seeds, random.integers(2**63, size=len(seeds))])
    pool = parallel.workers()
    shared_terrain, kept = pool.share(terrain), new_collection(len(degrees))
    with stage("Mining topics", len(jobs)) as advance:
        for batch in np.array_split(jobs, min(_ROUNDS, 1 + len(jobs) // _LEAST_ROUND)):
            costs = np.append(0, np.cumsum(degrees[batch[:, 0]] + 1))
            tasks = [batch[first:last] for first, last in parallel.spans(costs, 3 * pool.count)]
            found = list(pool.map(_find, tasks, shared_terrain, pool.share(kept), settings.failures))
            kept = offer(np.concatenate([np.zeros(0, np.int32), *found]), kept)
            advance(len(batch))
    return kept_sets(kept)


def _find(jobs: np.ndarray, terrain: Terrain, kept: Collection, failures: int) -> np.ndarray:
    return _walk_from_seeds(jobs, terrain, kept, failures, walk.new_scratch(len(kept.firsts)))


@kernel
def _walk_from_seeds(
    jobs: np.ndarray, terrain: Terrain, kept: Collection, failures: int, scratch: Scratch
) -> np.ndarray:
    """The sets that each seed would add, laid out as in a collection. A job is a seed and its random state."""
    found, used = np.empty(0, np.int32), 0
    marked = np.zeros(len(kept.firsts), np.bool_)
    row_words = np.empty(_ROW_WORDS, np.uint64)
    for job in range(len(jobs)):
        scratch.random[0] = jobs[job, 1]
        size = walk.enter(jobs[job, 0], terrain, scratch)
        words = (size + 511) // 512 * 8
        rows = row_words[: len(row_words) // words * words].reshape((-1, words))
        own, failed = used, 0
        while failed < failures and size >= SMALLEST:
            rows_before, random_before = scratch.rows_used[0], scratch.random[0]
            count = walk.walk(size, terrain, scratch, rows) if len(rows) > rows_before else -1
            if count < 0:  # Make room, and take the same walk again.
                scratch.random[0] = random_before
                if 2 * rows_before > len(rows) > 256:
                    walk.forget_rows(size, scratch)
                else:
                    row_words = with_room(row_words, len(row_words) + 1)
                    rows = row_words[: len(row_words) // words * words].reshape((-1, words))
                continue
            failed += 1
            found = with_room(found, used + 1 + count)
            if count >= SMALLEST and _is_new(count, scratch, found, own, used, marked, kept):
                used += 1 + count
                failed = 0
            if count == size or terrain.choice == walk.GREEDY:
                break
        walk.leave(size, scratch)
    return found[:used]


@subkernel
def _is_new(
    count: int, scratch: Scratch, found: np.ndarray, own: int, at: int, marked: np.ndarray, kept: Collection
) -> bool:
    """Write the walk's set at `at`, and say if it beats the collection and this seed's own finds, from `own` on."""
    found[at] = count
    for i in range(count):
        found[at + 1 + i] = scratch.reach[scratch.members[i]]
    beaten = is_beaten(found, at, mark(found, at, marked, True), marked, kept)
    while own < at and not beaten:
        beaten = found[own] >= count and 2 * shared_terms(found, own, marked) > count
        own += 1 + found[own]
    mark(found, at, marked, False)
    return not beaten
