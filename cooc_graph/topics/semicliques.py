"""Mine semicliques by constrained walks (Madani and Yu 2011, figure 5).

A set is r-connected when each member touches at least ceil(r (size - 1)) others. A walk starts from a seed term and
adds neighbours that keep it so.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import numpy as np

from cooc_graph import parallel
from cooc_graph.kernels import kernel, subkernel, with_room
from cooc_graph.progress import Advance, note, paced_stage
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
_WALKS_IN_A_TASK = 200_000
_ROW_WORDS = 1 << 18
_DAUNTING = 2e11  # Walks times squared degrees. Above this, one seed alone may take too long to show the pace.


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
    advice = "A smaller window or fewer failures is faster."
    if not settings.max_size and failures * np.sum(neighbors.sizes()[seeds] ** 2.0) > _DAUNTING:
        note(f"This graph is so dense that mining may take hours. {advice}")
    with paced_stage("Mining topics", int(_costs(jobs, terrain).sum()), advice) as advance:
        if settings.max_size:
            return _walk_stages(jobs, terrain, 1 if settings.greedy else failures, advance)
        return _collect_maximal(jobs, terrain, failures, advance)


def _costs(jobs: np.ndarray, terrain: Terrain) -> np.ndarray:
    starts, seeds = terrain.neighbors.starts, jobs[:, 0]
    return starts[seeds + 1] - starts[seeds] + 1


def _shared_out(
    function: Callable[..., Any], jobs: np.ndarray, terrain: Terrain, count: int, advance: Advance, *shared: Any
) -> Iterator[Any]:
    """`function(task, *shared)` for up to `count` tasks to a worker. A job is a seed and its random state."""
    pool, costs = parallel.workers(), np.append(0, np.cumsum(_costs(jobs, terrain)))
    spans = parallel.spans(costs, count * pool.count)
    for (first, last), result in zip(
        spans, pool.map(function, (jobs[slice(*span)] for span in spans), *shared), strict=True
    ):
        advance(int(costs[last] - costs[first]))
        yield result


def _walk_stages(jobs: np.ndarray, terrain: Terrain, walks: int, advance: Advance) -> Ragged:
    """Where each walk stands after 3 terms, after 5, and at its end. Which of these make topics is left to ranking."""
    count = 8 + len(jobs) * walks // (_WALKS_IN_A_TASK * parallel.workers().count)
    parts = list(_shared_out(_stages_of, jobs, terrain, count, advance, parallel.workers().share(terrain), walks))
    sets = _distinct(np.concatenate([stages[stage] for stage in range(len(_STAGES)) for stages in parts]))
    return Ragged.from_sizes((sets >= 0).sum(axis=1), sets[sets >= 0])


def _stages_of(jobs: np.ndarray, terrain: Terrain, walks: int) -> list[np.ndarray]:
    """For each stage, the distinct sets that the walks reach: a row of rising terms for each, padded with -1."""
    paths = _paths(jobs, terrain, walks)
    paths = paths[paths[:, SMALLEST - 1] >= 0]
    return [_distinct(np.sort(np.where(np.arange(terrain.max_size) < size, paths, -1), axis=1)) for size in _STAGES]


def _distinct(rows: np.ndarray) -> np.ndarray:
    mixers = np.random.default_rng(0).integers(2**64, size=rows.shape[1], dtype=np.uint64)
    return rows[number_codes(np.einsum("ij,j->i", rows, mixers, dtype=np.uint64, casting="unsafe"))[1]]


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
    for number, batch in enumerate(np.array_split(jobs, min(_ROUNDS, 1 + len(jobs) // _LEAST_ROUND))):
        tasks = 5 if number else len(batch)  # At first a seed to a task, so that the pace is soon known.
        found = _shared_out(_find, batch, terrain, tasks, advance, shared_terrain, pool.share(kept), failures)
        kept = offer(np.concatenate(list(found)), kept)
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
