"""Text to words, in any script."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.errors import InputError
from cooc_graph.kernels import kernel
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.terms.cleaning import clean_pieces, clean_texts
from cooc_graph.terms.numbering import number_strings
from cooc_graph.terms.pieces import split_pieces
from cooc_graph.terms.scripts import UNSPACED

MOST_WORDS = 2**31 - 1
LONGEST_WORD = 100

_RUN = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}\u200c\u200d]*"
_WORD = "|".join(
    [
        r"(?:\p{Latin}\.){2,}\B",  # u.s.
        r"(?:\p{Latin}\.)+\p{Latin}\b",  # u.s
        r"\d+(?:[.,]\d+)+",  # 1,000.5
        r"[a-z](?:\+\+|#)\B",  # c++
        r"[a-z]{1,2}&[a-z]\b",  # at&t
        rf"{_RUN}(?:['-]{_RUN})*",  # don't, covid-19
    ]
)
_WORD_OR_PUNCTUATION = rf"{_WORD}|[^\p{{L}}\p{{N}} ]+"
_ELISION = r"\b([cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|all|dall|dell|nell|sull)'([aeiouyhàâèéêîôûœ])"
_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")

# NFKC would glue "tm" to a word, and would split the Thai and Lao vowel AM.
_BEFORE_NFKC = {"™": " ", "℠": " ", "´": "'", "\u00ad": "", "\ufeff": "", "\u2060": "", "\u200b": " ", "\ufe0f": ""}
_AFTER_NFKC = {"’": "'", "ʼ": "'", "‐": "-", "i\u0307": "i", "\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"}


class Words(NamedTuple):
    """Row `d` of `tokens` has the words of text `d`, as places in `spellings`.

    Beside each token, `attached` says that only a space parts it from the word before, so that a phrase may join them.
    """

    spellings: pl.Series
    tokens: Ragged
    attached: np.ndarray


def read_words(batches: Iterable[pl.Series], clean: bool, total: int | None = None) -> Words:
    """All texts' words, lower-cased. With `clean`, what is not language is left out, and punctuation parts words."""
    parts, count = [], 0
    with stage("Finding words", total) as advance:
        for part in parallel.workers().map(split_words, batches, clean):
            parts.append(part)
            count += len(part.attached)
            if count > MOST_WORDS:
                raise InputError(f"The corpus has more than {MOST_WORDS:,} words. Split it, or load a sample.")
            advance(part.tokens.height())
    if not parts:
        return Words(pl.Series(dtype=pl.String), Ragged.from_rows([]), np.zeros(0, bool))
    spellings, numbers = number_strings(pl.concat([part.spellings for part in parts]))
    for part in parts:
        np.take(numbers, part.tokens.values, out=part.tokens.values)
        numbers = numbers[len(part.spellings) :]
    return Words(spellings, Ragged.stack([p.tokens for p in parts]), np.concatenate([p.attached for p in parts]))


def split_words(texts: pl.Series, clean: bool) -> Words:
    """The words of one batch of texts."""
    if clean:
        texts = clean_texts(texts)
    text_pieces, pieces = split_pieces(texts)
    piece_words, spellings = _split_distinct_pieces(pieces, clean)
    most = int(piece_words.sizes()[text_pieces.values].sum())
    tokens, attached = Ragged(text_pieces.starts.copy(), np.empty(most, np.int32)), np.empty(most, bool)
    count = _expand(text_pieces, piece_words, clean, tokens, attached)
    return Words(spellings, Ragged(tokens.starts, tokens.values[:count].copy()), attached[:count].copy())


def _split_distinct_pieces(pieces: pl.Series, clean: bool) -> tuple[Ragged, pl.Series]:
    """Each piece as word numbers, with -1 for punctuation, and the words."""
    foreign = (pieces.str.len_bytes() > pieces.str.len_chars()).arg_true()
    if len(foreign):
        pieces = pieces.scatter(foreign, _normalized(pieces[foreign]))
    pieces = pieces.str.to_lowercase()
    if clean:
        pieces = clean_pieces(pieces)
    found = pieces.str.replace_all(_ELISION, "$1 $2").str.extract_all(_WORD_OR_PUNCTUATION)
    parts = found.filter(found.list.len() > 0).explode()
    is_word = parts.str.contains(r"^[\p{L}\p{N}]") & (parts.str.len_chars() <= LONGEST_WORD)
    spellings, numbers = number_strings(pl.select(pl.when(is_word).then(parts)).to_series())
    return Ragged.from_sizes(found.list.len().to_numpy(), numbers), spellings


def _normalized(pieces: pl.Series) -> pl.Series:
    """One spelling for what looks alike, and spaces between the words of scripts that are written without."""
    pieces = pieces.str.replace_many(_BEFORE_NFKC).str.normalize("NFKC").str.to_lowercase()
    pieces = pieces.str.replace_many(_AFTER_NFKC)
    unspaced = pieces.str.contains(_UNSPACED_RUN.pattern).arg_true()
    if len(unspaced):
        from icu4py.breakers import WordBreaker

        def spaced(run: re.Match[str]) -> str:
            return f" {' '.join(WordBreaker(run[0], 'und'))} "

        # In these scripts a space ends a clause.
        pieces = pieces.scatter(unspaced, [f"|{_UNSPACED_RUN.sub(spaced, piece)}|" for piece in pieces[unspaced]])
    return pieces


@kernel
def _expand(text_pieces: Ragged, piece_words: Ragged, punctuated: bool, tokens: Ragged, attached: np.ndarray) -> int:
    """Write each text's words into `tokens` and `attached`, and return how many there are."""
    count = 0
    for text in range(len(text_pieces.starts) - 1):
        joined = False
        for i in range(text_pieces.starts[text], text_pieces.starts[text + 1]):
            piece = text_pieces.values[i]
            for j in range(piece_words.starts[piece], piece_words.starts[piece + 1]):
                word = piece_words.values[j]
                if word >= 0:
                    tokens.values[count], attached[count] = word, joined
                    count += 1
                    joined = True
                elif punctuated:
                    joined = False
        tokens.starts[text + 1] = count
    return count
