"""Text to words, in any script."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged
from cooc_graph.terms.cleaning import ALL_TEXT, clean_pieces, clean_texts
from cooc_graph.terms.numbering import number_strings, number_together
from cooc_graph.terms.pieces import split_pieces
from cooc_graph.terms.scripts import UNSPACED
from cooc_graph.terms.segmenting import part_endings, segment_texts, spaced
from cooc_graph.terms.spelling import normalized, unmarked

LONGEST_WORD = 100  # Far beyond any real word, and well within what Neo4j can index.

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
_DOTTED_NAME = r"[a-z0-9][a-z0-9-]+\.(?:com|org|net|io|js)(?-u:\b)"  # asp.net, booking.com
_ELISION = r"\b([cdjlmnst]|qu|jusqu|lorsqu|puisqu|un|all|dall|dell|nell|sull)'([aeiouyhàâèéêîôûœ])"


class Words(NamedTuple):
    """Row `d` of `tokens` has the words of text `d`, as places in `spellings`.

    Beside each token, `attached` says that only a space parts it from the word before, so that a phrase may join them.
    `left_out` has the bytes that cleaning took, by kind.
    """

    spellings: pl.Series
    tokens: Ragged
    attached: np.ndarray
    left_out: Counter[str]


def read_words(batches: Iterable[pl.Series], clean: bool, own_rules: frozenset[str] = frozenset()) -> Words:
    """All texts' words, lower-cased. With `clean`, what is not language is left out, and punctuation parts words.

    `own_rules` has the codes of the languages that are cut into words by their own rules.
    """
    parts = list(parallel.local().map(split_words, batches, clean, own_rules))
    if not parts:
        return Words(pl.Series(dtype=pl.String), Ragged.from_rows([]), np.zeros(0, bool), Counter())
    spellings, numbers = number_together([part.spellings for part in parts])
    for part, own in zip(parts, numbers, strict=True):
        np.take(own, part.tokens.values, out=part.tokens.values)
    tokens, attached = Ragged.stack([part.tokens for part in parts]), np.concatenate([part.attached for part in parts])
    return Words(spellings, tokens, attached, sum((part.left_out for part in parts), Counter()))


def split_words(texts: pl.Series, clean: bool, own_rules: frozenset[str]) -> Words:
    """The words of one batch of texts."""
    left_out = Counter({ALL_TEXT: int(texts.str.len_bytes().sum())})
    if clean:
        texts = clean_texts(texts, left_out)
    text_pieces, pieces = split_pieces(segment_texts(texts, own_rules))
    pieces = _rewritten(pieces, r"[^\x00-\x7f]", lambda piece: _respelled(piece, clean)).str.to_lowercase()
    pieces = _rewritten(pieces, f"[{UNSPACED}]", lambda piece: spaced(piece, own_rules))
    if clean:
        pieces = clean_pieces(pieces, text_pieces.tally(len(pieces)), left_out)
    piece_words, spellings = _split_distinct_pieces(part_endings(pieces, own_rules), clean)
    most = int(piece_words.sizes()[text_pieces.values].sum())
    tokens, attached = Ragged(text_pieces.starts.copy(), np.empty(most, np.int32)), np.empty(most, bool)
    count = _expand(text_pieces, piece_words, clean, tokens, attached)
    return Words(spellings, Ragged(tokens.starts, tokens.values[:count].copy()), attached[:count].copy(), left_out)


def _split_distinct_pieces(pieces: pl.Series, clean: bool) -> tuple[Ragged, pl.Series]:
    """Each piece as word numbers, with -1 for punctuation, and the words."""
    pattern = f"{_DOTTED_NAME}|{_WORD_OR_PUNCTUATION}" if clean else _WORD_OR_PUNCTUATION
    found = pieces.str.replace_all(_ELISION, "$1 $2").str.extract_all(pattern)
    parts = found.filter(found.list.len() > 0).explode()
    is_word = parts.str.contains(r"^[\p{L}\p{N}]") & (parts.str.len_chars() <= LONGEST_WORD)
    spellings, numbers = number_strings(pl.select(pl.when(is_word).then(parts)).to_series())
    return Ragged.from_sizes(found.list.len().to_numpy(), numbers), spellings


def _respelled(piece: str, clean: bool) -> str:
    return unmarked(normalized(piece)) if clean else normalized(piece)


def _rewritten(pieces: pl.Series, pattern: str, rewrite: Callable[[str], str]) -> pl.Series:
    """`pieces`, with `rewrite` applied to those that match `pattern`."""
    places = pieces.str.contains(pattern).arg_true()
    return pieces.scatter(places, pl.Series([rewrite(piece) for piece in pieces[places]], dtype=pl.String))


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
