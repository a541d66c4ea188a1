"""Place a whole corpus in themes, a shard at a time."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cooc_graph.shards import Shards
from cooc_graph.terms.lexicon import Lexicon
from cooc_graph.themes.classifier import Classifier
from cooc_graph.themes.cues import Cues
from cooc_graph.themes.linking import place_held
from cooc_graph.themes.tree import Placements


class _Shard(NamedTuple):
    held: sparse.csr_array
    vectors: np.ndarray | None


class Placer:
    """The cues that a corpus's documents hold, and their vectors if they have any."""

    def __init__(self, cues: Cues, lexicon: Lexicon, vectors: np.ndarray | None) -> None:
        held = cues.in_shards(lexicon)
        self._shards: Shards[_Shard] = held.map(
            _Shard, beside=[None] * len(held) if vectors is None else held.own_values(vectors)
        )

    def placeable(self, cues: Cues) -> np.ndarray:
        """As `Cues.placeable`."""
        parts = self._shards.results(_placeable, cues)
        return np.concatenate([rows + first for rows, first in zip(parts, self._shards.starts, strict=False)])

    def best_children(self, classifier: Classifier, rows: np.ndarray) -> np.ndarray:
        """The child that each of the rising `rows` belongs to."""
        return np.concatenate(
            list(self._shards.results(_best_children, classifier, beside=self._shards.own_rows(rows)))
        )

    def placements(self, cues: Cues) -> Placements:
        return Placements(*map(np.concatenate, zip(*self._shards.results(_placements, cues), strict=True)))


def _placeable(shard: _Shard, cues: Cues) -> np.ndarray:
    return cues.placeable(*shard)


def _best_children(shard: _Shard, rows: np.ndarray, classifier: Classifier) -> np.ndarray:
    return classifier.shares(shard.held, rows, shard.vectors).argmax(axis=1)


def _placements(shard: _Shard, cues: Cues) -> Placements:
    return place_held(cues, *shard)
