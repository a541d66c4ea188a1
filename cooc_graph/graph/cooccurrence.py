"""Weigh each pair of terms by how often one is in the other's window (Madani and Yu 2011, figure 1).

For one occurrence of v, a term u in the window is worth 1, or with proximity 1 - (d - 1)/L at distance d.
support(v, u) sums, over the documents that hold v, the mean worth of u over v's occurrences there. weight(v, u) is
support / df(v). prior(u) is the mean, over documents, of the mean worth of u over all places.
pmi(v, u) is log2(weight / prior).
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cooc_graph import parallel
from cooc_graph.graph.association import association, significance
from cooc_graph.graph.graph import Edges
from cooc_graph.graph.occurrences import Occurrences, add_costs, excerpts
from cooc_graph.kernels import kernel, subkernel, with_room
from cooc_graph.progress import note, stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import SLACK, WHOLE_DOCUMENT, Settings
from cooc_graph.shards import Shards
from cooc_graph.terms.mentions import distinct_terms

_LONGEST_WINDOW = 2**31
_STEPS_A_SECOND = 5e8  # on one core
_STEPS_IN_MEMORY = 1 << 26  # A task copies up to about this many term numbers from the shards: 256 MB.


class Window(NamedTuple):
    """A term at distance d is worth (`top` - `slope` (d - 1)) / `top`, up to distance `length`."""

    length: int
    top: int
    slope: int


class Thresholds(NamedTuple):
    support: float
    weight: float
    ratio: float
    significance: float
    strength: float
    documents: int


class _Counting(NamedTuple):
    """What every task needs. Each array has a value for each term that is common enough to have an edge."""

    df: np.ndarray
    prior: np.ndarray
    costs: np.ndarray
    window: Window
    thresholds: Thresholds
    max_neighbors: int


def find_edges(sequences: Ragged, count: int, settings: Settings) -> Edges:
    """The edges among `count` terms that pass the thresholds of `settings`, none of which may be left to choose."""
    length = _LONGEST_WINDOW if settings.window == WHOLE_DOCUMENT else int(settings.window)
    window = Window(length, length if settings.proximity else 1, int(settings.proximity))
    support, weight, ratio = (
        (x or 0) * (1 - SLACK) for x in (settings.min_support, settings.min_weight, settings.min_ratio)
    )
    thresholds = Thresholds(
        support, weight, ratio, settings.min_significance or 0.0, settings.min_strength or 0.0, sequences.height()
    )
    texts = Shards.of_rows(sequences, sequences.span)
    df = texts.add_up(_count_documents, count, np.int64)
    # Most terms are too rare to have an edge. They only fill places, so they all get the number after the others'.
    terms = np.flatnonzero(df >= thresholds.support).astype(np.int32)
    numbers = np.full(count, len(terms), np.int32)
    numbers[terms] = np.arange(len(terms))
    shards = texts.map(_indexed, numbers, len(terms))
    prior = shards.add_up(_add_priors, len(terms), np.float64, window) / max(1, np.count_nonzero(sequences.sizes()))
    if not settings.proximity and length >= sequences.sizes().max(initial=0):
        # Every term of a document is in every window, so one occurrence of each stands for all.
        shards = shards.map(_once_each, len(terms))
    costs = shards.add_up(add_costs, (2, len(terms)), np.int64, length)
    edges = _count_edges(shards, _Counting(df[terms], prior, costs, window, thresholds, settings.max_neighbors))
    return edges._replace(source=terms[edges.source], target=terms[edges.target])


def _indexed(sequences: Ragged, numbers: np.ndarray, count: int) -> Occurrences:
    return Occurrences.of(sequences.renumbered(numbers), count)


def _once_each(shard: Occurrences, count: int) -> Occurrences:
    return Occurrences.of(distinct_terms(shard.sequences.where(shard.sequences.values < count), count), count)


def _count_edges(shards: Shards[Occurrences], counting: _Counting) -> Edges:
    # A shard that is in memory can be sent to a cluster that does not see the spool.
    pool, steps = shards.pool() if shards.folder else parallel.workers(), counting.costs[1]
    if (minutes := steps.sum() / _STEPS_A_SECOND / pool.count / 60) > 1:
        note(f"With this window, the graph will take about {minutes:.0f} min. A smaller window is faster.")
    tasks = parallel.spans(np.append(0, np.cumsum(steps)), 4 * pool.count + steps.sum() // _STEPS_IN_MEMORY)
    if len(shards) > 1:
        # The windows of a common term are too many to copy, so it gets a task of its own, which needs no copy.
        common = np.flatnonzero(steps > _STEPS_IN_MEMORY // 4)
        tasks = list(pairwise(np.unique([*np.ravel(tasks), *common, *common + 1]).tolist())) or tasks
    if shards.folder:
        results = shards.share_out(_edges_from, tasks, counting)
    else:
        results = pool.map(_edges_from, tasks, pool.share(shards), pool.share(counting))
    parts = []
    with stage("Building the graph", len(tasks)) as advance:
        for part in results:
            parts.append(part)
            advance(1)
    return Edges(*map(np.concatenate, zip(*parts, strict=True)))


def _edges_from(sources: tuple[int, int], shards: Shards[Occurrences], counting: _Counting) -> Edges:
    """Each source's support is summed in the order of the corpus, so shards do not change even its rounding."""
    df, prior, costs, window, thresholds, max_neighbors = counting
    sums, met, met_count, parts = np.zeros(len(df) + 1), np.empty(len(df) + 2, np.int32), 0, iter(shards)
    if len(shards) > 1 and sources[1] - sources[0] != 1:
        last = excerpts(shards, sources, window.length, costs)
    else:
        for _ in range(len(shards) - 1):
            met_count = _sum_shard(sources[0], next(parts), window, sums, met, met_count)
        last = next(parts)
    pairs, support, strength = _support(sources, last, df, prior, window, thresholds, sums, met, met_count)
    order = np.argsort(pairs)
    if max_neighbors:
        crowded = np.flatnonzero(np.bincount(pairs >> 32)[pairs[order] >> 32] > max_neighbors)
        source = pairs[order[crowded]] >> 32
        strongest_first = crowded[np.lexsort((-strength[order[crowded]], source))]
        order = np.delete(
            order, strongest_first[np.arange(len(source)) - np.searchsorted(source, source) >= max_neighbors]
        )
    source, target, support = (pairs[order] >> 32).astype(np.int32), pairs[order].astype(np.int32), support[order]
    weight = np.minimum(support / df[source], 1.0)
    return Edges(source, target, weight, np.log2(weight / prior[target]), support)


@kernel
def _support(
    sources: tuple[int, int],
    occurrences: Occurrences,
    df: np.ndarray,
    prior: np.ndarray,
    window: Window,
    thresholds: Thresholds,
    sums: np.ndarray,
    met: np.ndarray,
    met_before: int,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The edges from `sources` that pass, as source << 32 | target, with their support and strength.

    The first source may have `sums` from earlier shards, for the first `met_before` terms of `met`.
    """
    marks = np.zeros(len(sums), np.int64)
    pairs, supports, strengths, count = np.empty(0, np.int64), np.empty(0), np.empty(0), 0
    for source in range(sources[0], sources[1]):
        met_count = _sum_windows(source, occurrences, window, sums, marks, met, met_before * (source == sources[0]))
        room = count + met_count
        pairs, supports, strengths = with_room(pairs, room), with_room(supports, room), with_room(strengths, room)
        least = max(thresholds.support, thresholds.weight * df[source])
        for i in range(met_count):
            target = met[i]
            support, sums[target] = sums[target], 0.0
            if support < least or target == source or target == len(df):
                continue
            expected = prior[target] * df[source]
            if support >= thresholds.ratio * expected and significance(support, expected) >= thresholds.significance:
                pairs[count], supports[count] = source << 32 | target, support
                strengths[count] = association(support, df[source], df[target], thresholds.documents)
                count += strengths[count] >= thresholds.strength
    return pairs[:count], supports[:count], strengths[:count]


@kernel
def _sum_shard(
    source: int, occurrences: Occurrences, window: Window, sums: np.ndarray, met: np.ndarray, met_before: int
) -> int:
    return _sum_windows(source, occurrences, window, sums, np.zeros(len(sums), np.int64), met, met_before)


@subkernel
def _sum_windows(
    source: int,
    occurrences: Occurrences,
    window: Window,
    sums: np.ndarray,
    marks: np.ndarray,
    met: np.ndarray,
    met_before: int,
) -> int:
    """Add the support of each term near `source` to `sums`, add new ones to the list `met`, and return its length.

    A term's mark is its best worth in the current window, above a floor that rises with each window. Only a rise of
    the mark is added, so a repeated term counts once, at its nearest.
    """
    sequences, documents, places = occurrences
    count, at, last = np.uint64(met_before), documents.starts[source], documents.starts[source + 1]
    while at < last:
        document, end = documents.values[at], at + 1
        while end < last and documents.values[end] == document:
            end += 1
        share = 1 / ((end - at) * window.top)
        for occurrence in range(at, end):
            place, floor = places[occurrence], occurrence * window.top
            low = max(sequences.starts[document], place - window.length)
            high = min(sequences.starts[document + 1], place + window.length + 1)
            for near in range(low, high):
                term = np.uint32(sequences.values[np.uint64(near)])
                before = max(marks[term], floor)
                marks[term] = max(before, floor + window.top - window.slope * (abs(near - place) - 1))
                met[count] = term
                count += np.uint64(sums[term] == 0)
                sums[term] += (marks[term] - before) * share
        at = end
    return int(count)


@kernel
def _count_documents(sequences: Ragged, df: np.ndarray) -> None:
    last_seen = np.full(len(df), -1, np.int32)
    for document in range(len(sequences.starts) - 1):
        for at in range(sequences.starts[document], sequences.starts[document + 1]):
            term = np.uint32(sequences.values[np.uint64(at)])
            df[term] += last_seen[term] != document
            last_seen[term] = document


@kernel
def _add_priors(occurrences: Occurrences, prior: np.ndarray, window: Window) -> None:
    """Sum each term's mean worth over the documents. A place takes it from the nearest use."""
    sequences, documents, places = occurrences
    for term in range(len(prior)):
        first, last = documents.starts[term], documents.starts[term + 1]
        for at in range(first, last):
            document, place = documents.values[at], places[at]
            start, end = sequences.starts[document], sequences.starts[document + 1]
            before, after, nearest = place - start, end - 1 - place, window.length + 1
            if at > first and documents.values[at - 1] == document:
                nearest = place - places[at - 1]
                before = nearest // 2
            if at + 1 < last and documents.values[at + 1] == document:
                after = (places[at + 1] - place - 1) // 2
                nearest = min(nearest, places[at + 1] - place)
            own_place = _total_worth(nearest, window) - _total_worth(nearest - 1, window)
            worth = _total_worth(before, window) + _total_worth(after, window) + own_place
            prior[term] += worth / (window.top * (end - start))


@subkernel
def _total_worth(distance: int, window: Window) -> int:
    """The summed worth of distances 1 to `distance`, times `top`."""
    reach = min(distance, window.length)
    return reach * window.top - window.slope * (reach * (reach - 1) // 2)
