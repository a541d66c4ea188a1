"""Which texts are alike: the graph of nearest neighbours, and a place for each text in a space of few dimensions.

Latent semantic analysis gives a rough place. Moving each text to the mean of its neighbours, several times, then
draws together texts that are joined by many short chains, even if they share no word.
"""

import numpy as np
from scipy import sparse

from cooc_graph import parallel
from cooc_graph.kernels import kernel, subkernel
from cooc_graph.linear import arrays_of, principal_axes, times, unit_rows

# These were set by how well themes' documents match people's labels: see docs/quality.md.
NEIGHBORS = 12
_DIMENSIONS = 64
_POWER_STEPS = 2
_MINOR_WEIGHT = 0.35  # of a pair of words, or a function word
# A text's neighbours are sought through its heaviest cues, until they have led to this many texts.
_MOST_VISITS = 9000


def tf_idf(counts: sparse.csr_array, word_count: int) -> sparse.csr_array:
    """Rows of length 1, from the counts of cues. The columns from `word_count` on are minor cues."""
    df = np.bincount(counts.indices, minlength=counts.shape[1])
    idf = np.log((1 + counts.shape[0]) / np.maximum(df, 1))
    idf[word_count:] *= _MINOR_WEIGHT
    values = (1 + np.log(counts.data)) * idf.astype(np.float32)[counts.indices]
    sizes = np.diff(counts.indptr)
    values /= np.repeat(np.sqrt(np.add.reduceat(np.append(values * values, 0), counts.indptr[:-1])), sizes)
    return sparse.csr_array((values, counts.indices, counts.indptr), counts.shape)


def neighbor_graph(vectors: sparse.csr_array) -> sparse.csr_array:
    """A symmetric matrix that links each text to its nearest, by about the cosine of their `vectors`."""
    count, holders = vectors.shape[0], arrays_of(vectors.T.tocsr())
    nearest, cosines = np.zeros((count, NEIGHBORS), np.int32), np.zeros((count, NEIGHBORS), np.float32)
    spans = parallel.spans(vectors.indptr, 4 * parallel.local().count)
    list(parallel.local().map(_find_nearest, spans, arrays_of(vectors), holders, _MOST_VISITS, nearest, cosines))
    links = sparse.csr_array((cosines.ravel(), nearest.ravel(), np.arange(count + 1) * NEIGHBORS), (count, count))
    links.eliminate_zeros()
    return links + links.T


def latent_places(vectors: sparse.csr_array, random: np.random.Generator) -> np.ndarray:
    """Each text along about the leading singular vectors, found by subspace iteration."""
    by_cue = vectors.T.tocsr()
    places = random.standard_normal((vectors.shape[0], _DIMENSIONS), np.float32)
    for _ in range(_POWER_STEPS + 1):
        places = times(vectors, times(by_cue, places))
        spreads, axes = principal_axes(places)
        places = times(places, axes / np.sqrt(np.maximum(spreads, 1e-7 * spreads[0] + 1e-30)))
    return unit_rows(places * (spreads**0.25).astype(np.float32))


def smoothed(places: np.ndarray, graph: sparse.csr_array, steps: int) -> np.ndarray:
    """`places` after each text has moved to the mean of its neighbours `steps` times. One with none stays."""
    for _ in range(steps):
        places = unit_rows(times(graph, places) + np.float32(1e-3) * places)
    return places


Arrays = tuple[np.ndarray, np.ndarray, np.ndarray]


@kernel
def _find_nearest(
    texts: tuple[int, int], rows: Arrays, holders: Arrays, most_visits: int, nearest: np.ndarray, cosines: np.ndarray
) -> None:
    (starts, cues, weights), (holder_starts, holder_texts, holder_weights) = rows, holders
    sums, met, last = np.zeros(len(nearest), np.float32), np.empty(len(nearest) + 1, np.int32), nearest.shape[1] - 1
    for text in range(texts[0], texts[1]):
        met_count = visits = 0
        for i in starts[text] + np.argsort(-weights[starts[text] : starts[text + 1]]):
            first, end, weight = holder_starts[cues[i]], holder_starts[cues[i] + 1], weights[i]
            for j in range(first, end):
                met[np.uint64(met_count)] = other = np.uint32(holder_texts[np.uint64(j)])
                met_count += sums[other] == 0
                sums[other] += weight * holder_weights[np.uint64(j)] + np.float32(1e-20)
            visits += end - first
            if visits > most_visits:
                break
        sums[text] = 0
        # Each text starts at another place, so that ties do not all go to the corpus's first texts.
        offset = text * 7919 % max(met_count, 1)
        for k in range(met_count):
            other = np.uint32(met[k + offset - met_count * (k + offset >= met_count)])
            if sums[other] > cosines[text, last]:
                keep_nearer(nearest[text], cosines[text], other, sums[other])
            sums[other] = 0


@subkernel
def keep_nearer(nearest: np.ndarray, cosines: np.ndarray, other: np.uint32, cosine: float) -> None:
    """Put `other` in its place among a text's `nearest`, which are in falling order of `cosines`. The last one goes."""
    place = len(nearest) - 1
    while place > 0 and cosines[place - 1] < cosine:
        nearest[place], cosines[place] = nearest[place - 1], cosines[place - 1]
        place -= 1
    nearest[place], cosines[place] = other, cosine
