"""Which frequent sets of words are phrases, and how each is written."""

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import polars as pl
from scipy import sparse

from cooc_graph.graph.index import invert
from cooc_graph.ragged import Ragged
from cooc_graph.terms.numbering import places_in
from cooc_graph.terms.scripts import written
from cooc_graph.terms.words import Words
from cooc_graph.themes.sample import MOST_WORDS, Sample, incidence
from cooc_graph.themes.sets import Sets

_EXAMPLES = 40
# A set's key is the sum of its words' keys, which no order changes.
_WORD_KEYS = np.random.default_rng(0).integers(2**60, size=MOST_WORDS)


@dataclass(frozen=True)
class Phrases:
    """The candidates. The first are the frequent words, each at its own number.

    For each phrase, `words` has its words, `counts` its documents, `sections` a row of those, `passages` the passages
    that hold it, and `runs` the places in the sample where its words begin to stand side by side. `parts` has two
    rows: phrases, and longer ones that hold them. Only those that are `fit` may be shown.
    """

    words: Ragged
    counts: np.ndarray
    sections: sparse.csr_array
    passages: Ragged
    runs: Ragged
    parts: np.ndarray
    fit: np.ndarray
    general: np.ndarray

    def summed(self, by_word: np.ndarray) -> np.ndarray:
        """For each phrase, the sum of the rows of its words. General words are left out."""
        rows = by_word[self.words.values] * ~self.general[self.words.values, None]
        return np.add.reduceat(rows, self.words.starts[:-1])


def find_phrases(sample: Sample, frequent: list[Sets], adjacency: float) -> Phrases:
    """The sets whose words stand side by side, in any order, in the share `adjacency` of their documents."""
    kept, runs = [], []
    for sets in frequent:
        found = _runs(sample, sets.words)
        rows = np.flatnonzero(found.sizes() >= adjacency * sets.counts)
        kept.append(Sets(sets.words[rows], sets.counts[rows], sets.holders.take(rows)))
        runs.append(found.take(rows))
    words = Ragged.stack([Ragged.from_sizes([s.words.shape[1]] * len(s.words), s.words.ravel()) for s in kept])
    counts, passages = np.concatenate([sets.counts for sets in kept]), Ragged.stack([sets.holders for sets in kept])
    section_of = sample.sections.owners()[np.diff(sample.passage, prepend=-1) > 0]
    sections = incidence(Ragged(passages.starts, section_of[passages.values]), sample.sections.height())

    # A general word may only complete a phrase: "new york" is most uses of "york", but "new method" few of "method".
    keys = np.add.reduceat(_WORD_KEYS[words.values], words.starts[:-1])
    rest = _look_up(
        keys, np.add.reduceat((_WORD_KEYS[words.values] * ~sample.general[words.values]), words.starts[:-1])
    )
    fit = (rest >= 0) & (2 * counts >= counts[rest])
    return Phrases(words, counts, sections, passages, Ragged.stack(runs), _parts(kept, keys), fit, sample.general)


def spell(phrase: int, phrases: Phrases, sample: Sample, text: Words) -> str:
    """A phrase in its commonest wording or, if its words never stand side by side, in their commonest order."""
    words, tokens = phrases.words.row(phrase), text.tokens.values
    starts = _spread(phrases.runs.row(phrase))
    ends = sample.place[starts + len(words) - 1] + 1
    wordings = [tokens[first:last] for first, last in zip(sample.place[starts], ends, strict=True)]
    for passage in [] if wordings else _spread(phrases.passages.row(phrase)):
        span = slice(*np.searchsorted(sample.passage, np.array([passage, passage + 1], np.int32)))
        firsts = (sample.sections.values[span] == words[:, None]).argmax(axis=1)
        wordings.append(tokens[sample.place[span][np.sort(firsts)]])
    [(wording, _)] = Counter(tuple(wording.tolist()) for wording in wordings).most_common(1)
    return written(" ".join(text.spellings[spelling] for spelling in wording))


def _spread(examples: np.ndarray) -> np.ndarray:
    return examples[:: 1 + len(examples) // _EXAMPLES]


def _runs(sample: Sample, sets: np.ndarray) -> Ragged:
    starts, keys = np.arange(len(sample.joined)), _WORD_KEYS[sample.sections.values]
    joined = np.append(sample.joined, False)
    for step in range(1, sets.shape[1]):
        goes_on = joined[starts + step]
        starts = starts[goes_on]
        keys = keys[goes_on] + _WORD_KEYS[sample.sections.values[starts + step]]
    found = _look_up(_WORD_KEYS[sets].sum(axis=1), keys)
    return invert(Ragged.from_sizes(np.bincount(starts[found >= 0]), found[found >= 0]), len(sets))[0]


def _parts(frequent: list[Sets], keys: np.ndarray) -> np.ndarray:
    pairs, first = [np.zeros((2, 0), int)], 0
    for size, sets in enumerate(frequent, 1):
        for columns in (columns for length in range(1, size) for columns in combinations(range(size), length)):
            found = _look_up(keys, _WORD_KEYS[sets.words[:, columns]].sum(axis=1))
            pairs.append(np.stack([found, first + np.arange(len(found))])[:, found >= 0])
        first += len(sets.words)
    return np.hstack(pairs)


def _look_up(known: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """The place of each of `keys` in `known`, or -1."""
    return places_in(pl.Series(known), pl.Series(keys))
