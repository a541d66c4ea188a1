"""The naive Bayes classifier that places a text among one theme's children."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cooc_graph.kernels import kernel
from cooc_graph.linear import arrays_of, row_products

_PSEUDOCOUNT = 0.5
_INFORMATION = 0.4  # A cue's log odds are weighted by this power of what it tells of the theme.


class Discriminant(NamedTuple):
    """What a text's vector adds to its log odds: its product with a child's column of `directions`, and `offsets`."""

    directions: np.ndarray
    offsets: np.ndarray


class Classifier(NamedTuple):
    """Each of the `cues` has a row of `weights`, with a column for each child. They are added to the log `prior`."""

    cues: np.ndarray
    weights: np.ndarray
    prior: np.ndarray
    discriminant: Discriminant | None = None

    def shares(
        self, held: sparse.csr_array, rows: np.ndarray | None = None, vectors: np.ndarray | None = None
    ) -> np.ndarray:
        """Each child's share of each text, or of those in `rows`, given the cues that they hold and any `vectors`."""
        place_of = np.full(held.shape[1], -1, np.int32)
        place_of[self.cues] = np.arange(len(self.cues))
        rows = np.arange(held.shape[0]) if rows is None else rows
        priors = np.tile(self.prior, (len(rows), 1))
        if self.discriminant and vectors is not None:
            priors += row_products(vectors, rows, self.discriminant.directions.T) + self.discriminant.offsets
        return _shares(*arrays_of(held)[:2], rows, place_of, np.ascontiguousarray(self.weights, np.float32), priors)

    def among(self, children: np.ndarray | list[int]) -> "Classifier":
        """The classifier of only these `children`, in their order."""
        kept = self.discriminant and Discriminant(*(part[..., children] for part in self.discriminant))
        return Classifier(self.cues, self.weights[:, children], self.prior[children], kept)


def train(held: sparse.csr_array, groups: np.ndarray, count: int, steps: int) -> tuple[Classifier, np.ndarray]:
    """Learn a classifier from the texts' `groups` and then, for further `steps` of EM, from its own verdicts.

    A group of -1 is none. Learning stops before a child loses its last text. Every column of `held` is a cue. With the
    classifier comes each cue's part of the mutual information of cue and child.
    """
    starts, cues, _ = arrays_of(held)
    shares, every = np.eye(count + 1, count, dtype=np.float32)[groups], np.arange(held.shape[1])
    for step in range(steps):
        weights, scale, information = _weigh(starts, cues, shares, held.shape[1])
        # Weights are stored in hundredths, in 16 bits.
        learnt = Classifier(
            every,
            np.rint(100 * scale * weights.astype(float)).clip(-30_000, 30_000) / 100,
            np.log(shares.mean(axis=0, dtype=float) + 1e-9).round(3),
        )
        if steps == 1:
            return learnt, information
        shares = learnt.shares(held)
        if step and not np.bincount(shares.argmax(axis=1), minlength=count).all():
            break
        trained = learnt, information
    return trained


@kernel
def _weigh(
    starts: np.ndarray, cues: np.ndarray, shares: np.ndarray, width: int
) -> tuple[np.ndarray, float, np.ndarray]:
    """Each cue's log odds for each child, scaled down if it tells little; a factor that restores their mean
    scale; and each cue's part of the mutual information."""
    count = shares.shape[1]
    weights, df, overall = np.zeros((width, count), np.float32), np.zeros(width), np.full(count, 1e-6)
    for text in range(len(starts) - 1):
        for i in range(starts[text], starts[text + 1]):
            held = np.uint32(cues[i])
            df[held] += 1
            for child in range(count):
                weights[held, child] += shares[text, child]
        for child in range(count):
            overall[child] += shares[text, child] * (starts[text + 1] - starts[text])
    overall /= overall.sum()
    information, scale = np.zeros(width), 1e-30
    for cue in range(width):
        told = 0.0
        for child in range(count):
            given_cue = (weights[cue, child] + _PSEUDOCOUNT * overall[child]) / (df[cue] + _PSEUDOCOUNT)
            weights[cue, child] = np.log(np.float32(given_cue / overall[child]))
            told += given_cue * weights[cue, child]
        information[cue], trust = df[cue] * told / max(len(cues), 1), max(told, 1e-9) ** _INFORMATION
        scale += df[cue] * trust
        for child in range(count):
            weights[cue, child] *= trust
    return weights, len(cues) / scale, information


@kernel
def _shares(
    starts: np.ndarray,
    cues: np.ndarray,
    rows: np.ndarray,
    place_of: np.ndarray,
    weights: np.ndarray,
    priors: np.ndarray,
) -> np.ndarray:
    count = priors.shape[1]
    shares = np.zeros((len(rows), count), np.float32)
    for row in range(len(rows)):
        known = 0
        for i in range(starts[rows[row]], starts[rows[row] + 1]):
            place = place_of[np.uint32(cues[i])]
            if place >= 0:
                known += 1
                for child in range(count):
                    shares[row, child] += weights[np.uint32(place), child]
        # A text's cues are far from independent, so its evidence grows only as the root of their number.
        highest, total, root = -np.inf, 0.0, np.sqrt(max(known, 1))
        for child in range(count):
            shares[row, child] = shares[row, child] / root + priors[row, child]
            highest = max(highest, shares[row, child])
        for child in range(count):
            shares[row, child] = np.exp(np.float32(shares[row, child] - highest))
            total += shares[row, child]
        for child in range(count):
            shares[row, child] /= total
    return shares
