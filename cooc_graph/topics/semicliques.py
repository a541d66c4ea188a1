"""Mine semicliques by constrained walks (Madani and Yu 2011, figure 5).

A set is r-connected when each member touches at least ceil(r (size - 1)) others. A walk starts from a seed term and
adds neighbours that keep it so.
"""

from fractions import Fraction

import numpy as np

from cooc_graph import parallel
from cooc_graph.kernels import kernel, subkernel, with_room
from cooc_graph.progress import Advance, stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.terms.numbering import number_codes
from cooc_graph.topics import walk
from cooc_graph.topics.collection import (
    Collection,
    find_overlapping,
    is_beaten,
    kept_sets,
    mark,
    new_collection,
    offer,
    shared_terms,
)
from cooc_graph.topics.walk import Scratch, Terrain

SMALLEST = 3
_STAGES = (SMALLEST, 5, np.inf)
_ROUNDS = 128
_LEAST_ROUND = 16
_ROW_WORDS = 1 << 18


def find_semicliques(neighbors: Ragged, strengths: np.ndarray, seeds: np.ndarray, settings: Settings) -> Ragged:
    """Distinct r-connected sets of 3 terms or more, walked from `seeds`, each with its terms in rising order.

    With no `max_size`, they are maximal and no two overlap.

    >>> square_with_tail = Ragged.from_rows([[1, 2, 3], [0, 2], [0, 1, 3], [0, 2, 4], [3]])
    >>> find_semicliques(square_with_tail, np.ones(12), np.arange(5), Settings.of("paper")).values.tolist()
    [0, 1, 2, 3]
    """
    share = Fraction(str(settings.connectivity))
    sizes = range(2 * neighbors.sizes().max(initial=0) + 3)
    needed = np.array([-(-size * share.numerator // share.denominator) for size in sizes])
    choice = walk.GREEDY if settings.greedy else walk.WEIGHTED if settings.weighted else walk.UNIFORM
    common = 0 if settings.max_size else 1 + (2 * share > 1)
    terrain = Terrain(neighbors, strengths.astype(np.float32), needed, common, choice, settings.max_size)
    random = np.random.default_rng(settings.seed)
    jobs = np.column_stack([random.permutation(seeds), random.integers(2**63, size=len(seeds))])
    failures = settings.failures or 1
    with stage("Mining topics", len(jobs)) as advance:
        if settings.max_size:
            return _walk_stages(jobs, terrain, 1 if settings.greedy else failures, advance)
        return _collect_maximal(jobs, terrain, failures, advance)


def _tasks(jobs: np.ndarray, terrain: Terrain, count: int) -> list[np.ndarray]:
    """Share out jobs, each a seed and its random state."""
    costs = np.append(0, np.cumsum(terrain.neighbors.sizes()[jobs[:, 0]] + 1))
    return [jobs[first:last] for first, last in parallel.spans(costs, count)]


def _walk_stages(jobs: np.ndarray, terrain: Terrain, walks: int, advance: Advance) -> Ragged:
    """Where each walk stands after 3 terms, after 5, and at its end. Which of these make topics is left to ranking."""
    pool = parallel.workers()
    paths = [np.zeros((0, terrain.max_size), np.int32)]
    for path in pool.map(_paths, _tasks(jobs, terrain, 8 * pool.count), pool.share(terrain), walks):
        paths.append(path)
        advance(len(path) // walks)
    path = np.concatenate(paths)
    stages = np.concatenate([np.where(np.arange(terrain.max_size) < size, path, -1) for size in _STAGES])
    stages = np.sort(stages[stages[:, SMALLEST - 1] >= 0], axis=1)
    mixers = np.random.default_rng(0).integers(2**64, size=terrain.max_size, dtype=np.uint64)
    stages = stages[number_codes(stages.astype(np.uint64) @ mixers)[1]]
    return Ragged.from_sizes((stages >= 0).sum(axis=1), stages[stages >= 0])


def _paths(jobs: np.ndarray, terrain: Terrain, walks: int) -> np.ndarray:
    paths = np.full((len(jobs) * walks, terrain.max_size), -1, np.int32)
    _fill_paths(jobs, terrain, walks, walk.new_scratch(terrain.neighbors.height()), paths)
    return paths


@kernel
def _fill_paths(jobs: np.ndarray, terrain: Terrain, walks: int, scratch: Scratch, paths: np.ndarray) -> None:
    row_words = np.empty(_ROW_WORDS, np.uint64)
    for job in range(len(jobs)):
        scratch.random[0] = jobs[job, 1]
        size = walk.enter(jobs[job, 0], terrain, scratch)
        for path in range(job * walks, job * walks + min(walks, size - 1)):
            count, row_words = walk.walk(size, terrain, scratch, row_words)
            for i in range(count):
                paths[path, i] = scratch.reach[scratch.members[i]]
        walk.leave(size, scratch)


def _collect_maximal(jobs: np.ndarray, terrain: Terrain, failures: int, advance: Advance) -> Ragged:
    """Walk from each seed until `failures` walks in a row add nothing to the collection.

    Seeds go in rounds. Within a round, each sees the collection as it was at the start, and its own finds; these are
    then offered to the collection in the order of the seeds. So it does not matter who walks from which seed.
    """
    pool = parallel.workers()
    shared_terrain, kept = pool.share(terrain), new_collection(terrain.neighbors.height())
    for batch in np.array_split(jobs, min(_ROUNDS, 1 + len(jobs) // _LEAST_ROUND)):
        found = pool.map(_find, _tasks(batch, terrain, 5 * pool.count), shared_terrain, pool.share(kept), failures)
        kept = offer(np.concatenate([np.zeros(0, np.int32), *found]), kept)
        advance(len(batch))
    return kept_sets(kept)


def _find(jobs: np.ndarray, terrain: Terrain, kept: Collection, failures: int) -> np.ndarray:
    return _walk_from_seeds(
        jobs, terrain, kept._replace(sets=kept.sets.copy()), failures, walk.new_scratch(len(kept.firsts))
    )


@kernel
def _walk_from_seeds(
    jobs: np.ndarray, terrain: Terrain, kept: Collection, failures: int, scratch: Scratch
) -> np.ndarray:
    """The sets that each seed would add, laid out as in a collection.

    The sets that a seed's finds would replace are marked as dropped until it is done, in `kept` and among its own.
    """
    found, used = np.empty(0, np.int32), 0
    marked, replaced = np.zeros(len(kept.firsts), np.bool_), np.empty(len(kept.sets), np.int32)
    row_words = np.empty(_ROW_WORDS, np.uint64)
    for job in range(len(jobs)):
        scratch.random[0] = jobs[job, 1]
        size = walk.enter(jobs[job, 0], terrain, scratch)
        own, failed, replaced_count = used, 0, 0
        while failed < failures and size >= SMALLEST:
            count, row_words = walk.walk(size, terrain, scratch, row_words)
            failed += 1
            found = with_room(found, used + 1 + count)
            found[used] = count
            for i in range(count):
                found[used + 1 + i] = scratch.reach[scratch.members[i]]
            signature = mark(found, used, marked, True)
            if count >= SMALLEST and _is_new(found, own, used, signature, marked, kept):
                replaced_count = _replace(found, own, used, signature, marked, kept, replaced, replaced_count)
                failed = 0
            mark(found, used, marked, False)
            used += (1 + count) * (failed == 0)
            if count == size or terrain.choice == walk.GREEDY:
                break
        walk.leave(size, scratch)
        for i in range(replaced_count):
            kept.sets[replaced[i]] *= -1
        while own < used:
            found[own] = abs(found[own])
            own += 1 + found[own]
    return found[:used]


@subkernel
def _is_new(found: np.ndarray, own: int, at: int, signature: np.uint64, marked: np.ndarray, kept: Collection) -> bool:
    """Whether the set at `at` beats the collection, and the seed's own finds from `own` on."""
    beaten = is_beaten(found, at, signature, marked, kept)
    while own < at and not beaten:
        beaten = found[own] >= found[at] and 2 * shared_terms(found, own, marked) > found[at]
        own += 1 + abs(found[own])
    return not beaten


@subkernel
def _replace(
    found: np.ndarray,
    own: int,
    at: int,
    signature: np.uint64,
    marked: np.ndarray,
    kept: Collection,
    replaced: np.ndarray,
    count: int,
) -> int:
    """Mark what the set at `at` overlaps as dropped. Those in `kept` are added to the `count` in `replaced`."""
    while own < at:
        if 2 * shared_terms(found, own, marked) > abs(found[own]):
            found[own] *= -1
        own += 1 + abs(found[own])
    while True:
        other = find_overlapping(found, at, signature, marked, kept)
        if other < 0:
            return count
        kept.sets[other] *= -1
        replaced[count] = other
        count += 1
