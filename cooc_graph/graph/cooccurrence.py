"""Weigh each pair of terms by how often one is in the other's window (Madani and Yu 2011, figure 1).

For one occurrence of v, a term u in the window is worth 1, or with proximity 1 - (d - 1)/L at distance d.
support(v, u) sums, over the documents that hold v, the mean worth of u over v's occurrences there. weight(v, u) is
support / df(v). prior(u) is the mean, over documents, of the mean worth of u over all places.
pmi(v, u) is log2(weight / prior).
"""

from typing import NamedTuple

import numpy as np

from cooc_graph import parallel
from cooc_graph.graph.association import association, significance
from cooc_graph.graph.graph import Edges
from cooc_graph.graph.index import invert
from cooc_graph.kernels import kernel, subkernel, with_room
from cooc_graph.progress import note, stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import SLACK, WHOLE_DOCUMENT, Settings
from cooc_graph.terms.mentions import distinct_terms

_LONGEST_WINDOW = 2**31
_STEPS_A_SECOND = 5e8  # on one core


class Window(NamedTuple):
    """A term at distance d is worth (`top` - `slope` (d - 1)) / `top`, up to distance `length`."""

    length: int
    top: int
    slope: int


class Occurrences(NamedTuple):
    """Documents as term numbers; and for each term, the document and the place of each of its occurrences."""

    sequences: Ragged
    documents: Ragged
    places: np.ndarray


class Thresholds(NamedTuple):
    support: float
    weight: float
    ratio: float
    significance: float
    strength: float
    documents: int


def find_edges(sequences: Ragged, count: int, settings: Settings) -> Edges:
    """The edges among `count` terms that pass the thresholds of `settings`, none of which may be left to choose."""
    length = _LONGEST_WINDOW if settings.window == WHOLE_DOCUMENT else int(settings.window)
    window = Window(length, length if settings.proximity else 1, int(settings.proximity))
    occurrences = Occurrences(sequences, *invert(sequences, count))
    df, prior = np.zeros(count, np.int64), np.zeros(count)
    _count_priors(occurrences, window, df, prior)
    prior /= max(1, int(np.count_nonzero(sequences.sizes())))

    support, weight, ratio = (
        (x or 0) * (1 - SLACK) for x in (settings.min_support, settings.min_weight, settings.min_ratio)
    )
    thresholds = Thresholds(
        support, weight, ratio, settings.min_significance or 0.0, settings.min_strength or 0.0, sequences.height()
    )
    possible = df >= thresholds.support
    if not settings.proximity and length >= sequences.sizes().max(initial=0):
        # Every term of a document is in every window, so one occurrence of each stands for all.
        distinct = distinct_terms(sequences.where(possible[sequences.values]), count)
        occurrences = Occurrences(distinct, *invert(distinct, count))

    uses = occurrences.documents.sizes() * possible
    sizes = occurrences.sequences.sizes()
    steps = np.dot(sizes, np.minimum(sizes, 2.0 * length)) * uses.sum() / max(1, sizes.sum())
    pool = parallel.workers()
    if (minutes := steps / _STEPS_A_SECOND / pool.count / 60) > 1:
        note(f"With this window, the graph will take about {minutes:.0f} min. A smaller window is faster.")
    tasks = parallel.spans(np.concatenate([[0], np.cumsum(uses)]), 4 * pool.count + int(steps / _STEPS_A_SECOND))
    shared = [pool.share(value) for value in (occurrences, df, prior)]
    parts = []
    with stage("Building the graph", len(tasks)) as advance:
        for part in pool.map(_edges_from, tasks, *shared, window, thresholds, settings.max_neighbors):
            parts.append(part)
            advance(1)
    return Edges(*map(np.concatenate, zip(*parts, strict=True)))


def _edges_from(
    sources: tuple[int, int],
    occurrences: Occurrences,
    df: np.ndarray,
    prior: np.ndarray,
    window: Window,
    thresholds: Thresholds,
    max_neighbors: int,
) -> Edges:
    pairs, support, strength = _support(sources, occurrences, df, prior, window, thresholds)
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
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The edges from `sources` that pass, as source << 32 | target, with their support and strength."""
    sums, marks, met = np.zeros(len(df)), np.zeros(len(df), np.int64), np.empty(len(df) + 1, np.int32)
    pairs, supports, strengths, count = np.empty(0, np.int64), np.empty(0), np.empty(0), 0
    for source in range(sources[0], sources[1]):
        if df[source] < thresholds.support:
            continue
        met_count = _sum_windows(source, occurrences, window, sums, marks, met)
        room = count + met_count
        pairs, supports, strengths = with_room(pairs, room), with_room(supports, room), with_room(strengths, room)
        least = max(thresholds.support, thresholds.weight * df[source])
        for i in range(met_count):
            target = met[i]
            support, sums[target] = sums[target], 0.0
            if support < least or target == source:
                continue
            expected = prior[target] * df[source]
            if support >= thresholds.ratio * expected and significance(support, expected) >= thresholds.significance:
                pairs[count], supports[count] = source << 32 | target, support
                strengths[count] = association(support, df[source], df[target], thresholds.documents)
                count += strengths[count] >= thresholds.strength
    return pairs[:count], supports[:count], strengths[:count]


@subkernel
def _sum_windows(
    source: int, occurrences: Occurrences, window: Window, sums: np.ndarray, marks: np.ndarray, met: np.ndarray
) -> int:
    """Add the support of each term near `source` to `sums`, list those terms in `met`, and return how many.

    A term's mark is its best worth in the current window, above a floor that rises with each window. Only a rise of
    the mark is added, so a repeated term counts once, at its nearest.
    """
    sequences, documents, places = occurrences
    count, at, last = np.uint64(0), documents.starts[source], documents.starts[source + 1]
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
def _count_priors(occurrences: Occurrences, window: Window, df: np.ndarray, prior: np.ndarray) -> None:
    """Count each term's documents, and sum over them its mean worth. A place takes it from the nearest use."""
    sequences, documents, places = occurrences
    for term in range(len(df)):
        first, last = documents.starts[term], documents.starts[term + 1]
        for at in range(first, last):
            document, place = documents.values[at], places[at]
            start, end = sequences.starts[document], sequences.starts[document + 1]
            before, after, nearest = place - start, end - 1 - place, window.length + 1
            if at > first and documents.values[at - 1] == document:
                nearest = place - places[at - 1]
                before = nearest // 2
            else:
                df[term] += 1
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
