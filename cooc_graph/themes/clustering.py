"""Whether a theme's texts fall into groups, into how many, and which."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import minimum_spanning_tree

from cooc_graph.graph.index import invert
from cooc_graph.kernels import kernel
from cooc_graph.linear import principal_spreads, sums_by_group, times, unit_rows
from cooc_graph.ragged import Ragged

_MOST_POINTS = 2000  # Centres are found on no more texts than this.
_MOST_STEPS = 15
_LEAST_COSINE = 0.25  # of a text and the centre of its group
# Tests look at no more than these. That for structure swaps each word this many times.
_MOST_TEXTS_TESTED, _MOST_WORDS_TESTED, _SWAPS = 1000, 7000, 4
_LENGTH_BANDS = 10
_LEAST_EXCESS, _DEVIATIONS = 0.025, 2  # Over chance: as a share of it, and for a Poisson count of pairs.
# Groups are plain to see if their axes hold this share of the spread, and the next axis has under half of the last.
_PLAIN_SHARE, _PLAIN_GAP, _PLAIN_RESTARTS = 0.55, 2, 4
# Groups are kin if their cosine is this high, and this many times that of the closest groups that are not.
_LEAST_KIN_COSINE, _KIN_GAP = 0.15, 2


def has_structure(words: sparse.csr_array, random: np.random.Generator) -> bool:
    """Whether two texts share two words clearly more often than when the words are dealt out at random."""
    lengths, rows = np.diff(words.indptr), random.permutation(words.shape[0])[:_MOST_TEXTS_TESTED]
    rows = rows[: max(2, np.searchsorted(np.cumsum(lengths[rows]), _MOST_WORDS_TESTED))]
    words = words[rows[np.argsort(lengths[rows], kind="stable")]]
    df = np.bincount(words.indices, minlength=words.shape[1])
    texts = Ragged.from_sizes(np.diff(words.indptr), (np.cumsum(df > 1) - 1)[words.indices]).where(
        df[words.indices] > 1
    )
    idf = np.log1p(texts.height() / df[df > 1])
    dealt = Ragged(texts.starts, texts.values.copy())
    # Long texts use rarer words than short ones do, so a word is swapped only with one from a text of like length.
    places, reach = np.arange(len(dealt.values)), 1 + len(dealt.values) // _LENGTH_BANDS
    partners = random.integers(
        np.maximum(places - reach, 0), np.minimum(places + reach, len(places)), (_SWAPS, len(places))
    )
    _swap(dealt.values, dealt.owners(), partners, np.zeros((texts.height(), len(idf)), bool))
    found, by_chance = (_shared_pairs(held, invert(held, len(idf))[0], idf) for held in (texts, dealt))
    one_pair = (idf**2).sum() / max(len(idf), 1)
    return found - by_chance > max(_LEAST_EXCESS * by_chance, _DEVIATIONS * np.sqrt((by_chance + one_pair) * one_pair))


def plain_count(places: np.ndarray, most: int, random: np.random.Generator) -> int | None:
    """The number of groups, up to `most`, if it is plain from a gap in the spectrum of the `places`.

    Where some of those groups are far more alike than the rest, they count as one, to be split at the next level.
    """
    places = places[:: 1 + len(places) // _MOST_TEXTS_TESTED]
    spreads = principal_spreads(places - places.mean(axis=0))
    plain = (np.cumsum(spreads)[:-1] > _PLAIN_SHARE * spreads.sum()) & (spreads[:-1] > _PLAIN_GAP * spreads[1:])
    if not plain[: most - 1].any():
        return None
    count = int(plain.argmax()) + 2
    tried = (sums_by_group(places, groups, count) for groups in groupings(places, count, _PLAIN_RESTARTS, random))
    centres = unit_rows(max(tried, key=lambda sums: np.linalg.norm(sums, axis=1).sum()))
    # Single linkage joins groups in the order of these cosines.
    joins = np.sort(2 - minimum_spanning_tree(np.triu(2 - times(centres, centres.T), 1)).data)[::-1]
    kin = np.flatnonzero(joins[:-1] > np.maximum(_KIN_GAP * joins[1:], _LEAST_KIN_COSINE))
    return count - int(kin[-1]) - 1 if len(kin) else count


def groupings(places: np.ndarray, count: int, restarts: int, random: np.random.Generator) -> np.ndarray:
    """A row for each restart of spherical k-means, with each text's group."""
    some = places[random.permutation(len(places))[: max(_MOST_POINTS, 100 * count)]]
    luck = random.exponential(size=(restarts, count, len(some))).astype(np.float32)
    return _k_means(some, np.ascontiguousarray(some.T), np.ascontiguousarray(places.T), luck)


def without_outliers(places: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """`groups`, with -1 for the texts that are far from their group's centre, and so are in it by chance."""
    centres = unit_rows(sums_by_group(places, groups, count))
    return np.where(np.einsum("ij,ij->i", places, centres[groups]) < _LEAST_COSINE, -1, groups)


@kernel
def normalized_cuts(
    starts: np.ndarray, others: np.ndarray, weights: np.ndarray, groups: np.ndarray, count: int
) -> np.ndarray:
    """For each row of `groups`, the sum over its groups of the share of their weight in a graph that leads outside."""
    cuts = np.zeros(len(groups))
    for row in range(len(groups)):
        inside, degrees = np.zeros(count), np.full(count, 1e-9)
        for text in range(len(starts) - 1):
            group, within, degree = groups[row, text], 0.0, 0.0
            for i in range(starts[text], starts[text + 1]):
                degree += weights[i]
                within += weights[i] * (groups[row, np.uint32(others[i])] == group)
            inside[group] += within
            degrees[group] += degree
        for group in range(count):
            cuts[row] += 1 - inside[group] / degrees[group]
    return cuts


@kernel
def _k_means(points: np.ndarray, by_axis: np.ndarray, all_by_axis: np.ndarray, luck: np.ndarray) -> np.ndarray:
    """Draw centres far apart, as k-means++ does, and move each to the middle of its points until none changes group.

    `by_axis` is the transpose of `points`, and `all_by_axis` that of all the places that are to be given a group.
    """
    restarts, count, _ = luck.shape
    found, centres = np.zeros((restarts, all_by_axis.shape[1]), np.int32), np.zeros((count, len(by_axis)), np.float32)
    groups, nearness = np.zeros(len(points), np.int32), np.empty(all_by_axis.shape[1], np.float32)
    cosines = np.empty_like(nearness)
    for restart in range(restarts):
        nearness[:] = -1
        for centre in range(count):
            chosen, highest = 0, -1.0
            for point in range(len(points)):
                claim = (1 - nearness[point]) ** 2 / luck[restart, centre, point]
                if claim > highest:
                    chosen, highest = point, claim
            centres[centre] = points[chosen]
            _offer(centres, centre, by_axis, cosines, nearness, groups)
        for _ in range(_MOST_STEPS):
            centres[:] = 0
            for point in range(len(points)):
                for axis in range(points.shape[1]):
                    centres[groups[point], axis] += points[point, axis]
            before, nearness[:] = groups.copy(), -2
            for centre in range(count):
                centres[centre] /= np.sqrt((centres[centre] * centres[centre]).sum()) + np.float32(1e-20)
                _offer(centres, centre, by_axis, cosines, nearness, groups)
            if 200 * (before != groups).sum() <= len(groups):
                break
        nearness[:] = -2
        for centre in range(count):
            _offer(centres, centre, all_by_axis, cosines, nearness, found[restart])
    return found


@kernel
def _offer(
    centres: np.ndarray, centre: int, by_axis: np.ndarray, cosines: np.ndarray, nearness: np.ndarray, groups: np.ndarray
) -> None:
    """Give a centre the points that are nearer to it than their `nearness` so far."""
    cosines[:] = 0
    for axis in range(len(by_axis)):
        factor = centres[centre, axis]
        for point in range(by_axis.shape[1]):
            cosines[point] += factor * by_axis[axis, point]
    for point in range(by_axis.shape[1]):
        groups[point] = centre if cosines[point] > nearness[point] else groups[point]
        nearness[point] = max(cosines[point], nearness[point])


@kernel
def _swap(words: np.ndarray, owners: np.ndarray, partners: np.ndarray, held: np.ndarray) -> None:
    """Swap each word with its `partners`, unless a text would then hold one twice. Lengths and frequencies stay."""
    for i in range(len(words)):
        held[owners[i], words[i]] = True
    for turn in range(len(partners)):
        for i in range(len(words)):
            j = partners[turn, i]
            if not (held[owners[i], words[j]] or held[owners[j], words[i]]):
                held[owners[i], words[i]] = held[owners[j], words[j]] = False
                held[owners[i], words[j]] = held[owners[j], words[i]] = True
                words[i], words[j] = words[j], words[i]


@kernel
def _shared_pairs(texts: Ragged, holders: Ragged, idf: np.ndarray) -> float:
    """The sum, over pairs of texts, of the product of the `idf` of each two words that both hold."""
    count = len(texts.starts) - 1
    sums, total = np.zeros(count), 0.0
    for text in range(count):
        for word in texts.values[texts.starts[text] : texts.starts[text + 1]]:
            for i in range(holders.starts[word], holders.starts[word + 1]):
                other = holders.values[i]
                if other >= text:
                    break
                total += sums[other] * idf[word]
                sums[other] += idf[word]
        for other in range(text):
            sums[other] = 0
    return total
