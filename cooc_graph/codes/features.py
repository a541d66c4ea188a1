"""Texts as the rows of numbers that codes are learnt from: their cues and, where a corpus has them, their vectors."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse

from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.reading import text_batches
from cooc_graph.linear import times, unit_rows
from cooc_graph.settings import Settings
from cooc_graph.terms.lexicon import read_lexicon
from cooc_graph.themes.cues import Cues, packed, unpacked
from cooc_graph.themes.hierarchy import word_settings
from cooc_graph.themes.meaning import Meaning
from cooc_graph.themes.sample import draw_sample

# These were set by how well learnt codes match people's labels: see benchmarks/codes.py. Rare words count for less
# than in a theme, since a few examples hold many by chance, and fine codes differ in common ones: "not", "why", "up".
_RARITY = 0.6  # The power of idf.
_MINOR_WEIGHT = 0.7  # of a pair of words, or a function word
_VECTORS_SHARE = 0.6  # of the likeness of two texts
STORED = "<f2"
"""The type in which numbers are stored. They are rounded to it at once, so that stored rules code just as new ones."""


class Features(NamedTuple):
    """`worth` has a weight for each cue. Any vectors are measured from their `mean`, along the `axes`."""

    cues: Cues
    worth: np.ndarray
    mean: np.ndarray
    axes: np.ndarray

    @classmethod
    def of(cls, documents: Documents, meaning: Meaning | None, settings: Settings) -> Self | None:
        """The features of a corpus that has these `settings`, or None if no word is in two of its documents."""
        words = word_settings(settings).revised(("terms",), repeat_length=0)
        lexicon = read_lexicon(text_batches(documents), words)
        sample = draw_sample(lexicon, np.random.default_rng(0))
        if not len(sample.general):
            return None
        cues = Cues.of(lexicon, sample)
        counts = cues.in_lexicon(lexicon)
        df = np.bincount(counts.indices, minlength=counts.shape[1])
        worth = np.log((1 + len(documents)) / np.maximum(df, 1)) ** _RARITY
        worth[cues.word_count :] *= _MINOR_WEIGHT
        mean, axes = (meaning.mean, meaning.axes.ravel()) if meaning else (np.zeros(0), np.zeros(0))
        return cls(cues, *(numbers.astype(STORED) for numbers in (worth, mean, axes)))

    def rows(self, documents: Documents, vectors: np.ndarray | None) -> sparse.csr_array:
        """A row for each document, of length 1 at most. It depends on no other document."""
        rows = self.cues.in_texts(documents)
        rows.sort_indices()
        rows.data = (1 + np.log(rows.data)) * self.worth.astype(np.float32)[rows.indices]
        rows.data /= np.repeat(np.sqrt((rows * rows).sum(axis=1)), np.diff(rows.indptr))
        if vectors is None:
            return rows
        meanings = unit_rows(times(vectors - self.mean, self.axes.reshape(len(self.mean), -1))) * vectors.any(
            axis=1, keepdims=True
        )
        parts = [rows * (1 - _VECTORS_SHARE) ** 0.5, sparse.csr_array(meanings * _VECTORS_SHARE**0.5)]
        return sparse.hstack(parts, format="csr", dtype=np.float32)

    def telling_words(self) -> list[str | None]:
        """For each cue that is a word, a spelling of it, or None if it says nothing alone."""
        words: list[str | None] = [None] * self.cues.word_count
        for cue, spelling in zip(self.cues.words.tolist(), self.cues.spellings, strict=True):
            words[cue] = min(words[cue] or spelling, spelling, key=len)
        for cue in self.cues.general[self.cues.general < len(words)]:
            words[cue] = None
        return words

    def to_plain(self) -> dict[str, Any]:
        return {"cues": self.cues.to_json(), "numbers": [packed(numbers, STORED) for numbers in self[1:]]}

    @classmethod
    def from_plain(cls, plain: Mapping[str, Any]) -> Self:
        return cls(Cues.from_json(plain["cues"]), *(unpacked(text, STORED) for text in plain["numbers"]))
