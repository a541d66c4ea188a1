"""Split one theme into its children."""

from math import isqrt
from typing import NamedTuple

import numpy as np
from scipy import sparse

from cooc_graph import parallel
from cooc_graph.themes.cues import Ballot, settle
from cooc_graph.themes.poisson import fit_degrees
from cooc_graph.themes.sample import commonest
from cooc_graph.themes.sets import Network
from cooc_graph.themes.settings import ThemeSettings
from cooc_graph.themes.starts import choose_count, embed, group, structure

_MOST_CUES = 12_000
_TRIAL_STEPS = 4
_SETTLING_STEPS = 25
_MOST_CHOSEN = 10
_MOST_BELOW_THE_TOP = 6
# Words that are drawn at random have a structure of about 1. The top needs a little more, and a theme a lot.
_LEAST_STRUCTURE = 1.08, 1.25


class Split(NamedTuple):
    """The Poisson model of the children, and the vote that places a text among them."""

    degrees: np.ndarray
    ballot: Ballot

    def largest_first(self, held: sparse.csr_array) -> "Split":
        """The same split, with the children in order of how many of these texts they get."""
        cues, votes, prior = self.ballot
        order = np.lexsort((-prior, -np.bincount(self.ballot.shares(held).argmax(axis=1), minlength=len(prior))))
        return Split(self.degrees[:, order], Ballot(cues, votes[:, order], prior[order]))


def split_theme(
    network: Network,
    held: sparse.csr_array,
    general: np.ndarray,
    level: int,
    settings: ThemeSettings,
    random: np.random.Generator,
) -> Split | None:
    """Split a theme, given its network and the cues that its sections hold. None if the data do not allow it.

    `general` has a flag for each word, and words are the first cues. The theme is at `level`, the root at 0.
    """
    cues = np.sort(commonest(np.bincount(held.indices), 2, _MOST_CUES))
    all_words, words = held[:, : len(general)], held[:, np.intersect1d(cues, np.flatnonzero(~general))]
    count, room = settings.shape[level], held.shape[0] // (3 * settings.support)
    if min(words.shape) < (count or 2):
        return None
    if not count and (room < 2 or structure(words, random) < _LEAST_STRUCTURE[level > 0]):
        return None
    held, points = held[:, cues], embed(words, random)
    readable = min(isqrt(room), _MOST_BELOW_THE_TOP if level else _MOST_CHOSEN)
    count = count or choose_count(points, min(room, _MOST_CHOSEN), readable, random)

    def trial(random: np.random.Generator) -> tuple[Ballot, float]:
        return settle(held, np.eye(count)[group(points, count, random)], _TRIAL_STEPS)

    best, _ = max(parallel.local().map(trial, random.spawn(settings.restarts)), key=lambda tried: tried[1])
    ballot, _ = settle(held, best.shares(held), _SETTLING_STEPS)
    start = all_words.T @ ballot.shares(held)
    degrees = fit_degrees(network, start * (2 * network.counts.sum() / start.sum()))
    # A word that has no link left in this theme's network is shared out as its documents are.
    degrees += start / (start.sum(axis=1, keepdims=True) + 1e-9) + 1e-9
    return Split(degrees, ballot._replace(cues=cues))
