"""A whole corpus as word numbers, in shards."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph.errors import InputError
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards
from cooc_graph.terms.numbering import number_together
from cooc_graph.terms.words import read_words

MOST_WORDS = 2**31 - 1  # A mention's place is an int32.


class Tokens(NamedTuple):
    """One shard. Row `d` of `words` has those of its text `d`, as places in the corpus's spellings.

    Beside each token, `attached` says that only a space parts it from the word before, and `repeated` that it is in a
    passage which copies earlier text.
    """

    words: Ragged
    attached: np.ndarray
    repeated: np.ndarray

    def renumbered(self, numbers: np.ndarray) -> "Tokens":
        return self._replace(words=self.words.renumbered(numbers))

    def rewritten(self, words: np.ndarray, kept: np.ndarray) -> "Tokens":
        """The same texts with one of `words` for each token, less the tokens that are not `kept`."""
        return Tokens(Ragged(self.words.starts, words).where(kept), self.attached[kept], self.repeated[kept])


class CorpusWords(NamedTuple):
    """The distinct `spellings` of a corpus, in order of first use; its tokens; and the bytes that cleaning took."""

    spellings: pl.Series
    shards: Shards[Tokens]
    left_out: Counter[str]

    def counts(self) -> np.ndarray:
        """How often each spelling occurs."""
        return self.shards.add_up(_count, len(self.spellings), np.int64)

    def sizes(self) -> np.ndarray:
        """Each text's number of words."""
        return np.concatenate([tokens.words.sizes() for tokens in self.shards])


def text_shards(batches: Iterable[pl.Series]) -> Shards[list[pl.Series]]:
    return Shards.of_batches(batches, lambda texts: int(texts.str.len_bytes().sum()))


def read_corpus_words(texts: Shards[list[pl.Series]], clean: bool, own_rules: frozenset[str]) -> CorpusWords:
    """As `read_words`, a shard at a time."""
    with stage("Finding words", texts.height()) as advance:
        shards, found = texts.split(_read_shard, clean, own_rules, advance=advance)
    spellings = found[0][0]
    if len(shards) > 1:
        spellings, numbers = number_together([own for own, _ in found])
        shards = shards.map(Tokens.renumbered, beside=numbers)
    words = CorpusWords(spellings, shards, sum((left_out for _, left_out in found), Counter()))
    if words.sizes().sum() > MOST_WORDS:
        raise InputError(f"The corpus has more than {MOST_WORDS:,} words. Split it, or load a sample.")
    return words


def _read_shard(
    batches: list[pl.Series], clean: bool, own_rules: frozenset[str]
) -> tuple[Tokens, tuple[pl.Series, Counter[str]]]:
    """The shard's tokens, numbered by its own spellings."""
    spellings, words, attached, left_out = read_words(batches, clean, own_rules)
    return Tokens(words, attached, np.zeros(len(attached), bool)), (spellings, left_out)


def _count(tokens: Tokens, counts: np.ndarray) -> None:
    tokens.words.add_tally(counts)
