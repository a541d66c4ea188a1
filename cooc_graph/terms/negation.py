"""In opinions, a negated word is a word of its own: "isn't really working" is read as the one word "not working"."""

from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph.terms.folding import stems
from cooc_graph.terms.negators import DETERMINERS, MOST_FILLERS, NEGATABLE, fillers, negators, speaker_words
from cooc_graph.terms.numbering import first_alike, number_codes, number_together
from cooc_graph.terms.roles import PART, WORD
from cooc_graph.terms.tokens import CorpusWords, Tokens

# Negators and "I" make up 3% to 15% of the words of reviews, survey answers and questions to a help desk, and about
# 0.5% of those of news, abstracts and encyclopaedias, where a negated word is seldom what a text is about.
# Long posts in a discussion have 3.5%, and their topics hold up less well with negated terms; so long texts need more.
_WORDS_IN_A_TEXT, _LEAST_PERSONAL_SHARE = [100, 200], [0.02, 0.045]


class _Kinds(NamedTuple):
    """What each spelling is to negation. `start` is how a negator starts a negated word, as a place in a list, or -1.

    In that list, `plain_start` is the place of "not", and `noun_start` that of the English "no", or -1.
    """

    start: np.ndarray
    is_filler: np.ndarray
    is_word: np.ndarray
    is_negatable: np.ndarray
    is_or_why: np.ndarray
    is_longer: np.ndarray
    plain_start: int
    noun_start: int


class _Negations(NamedTuple):
    """A shard's `tokens`, the first and the last of each negation, and which of the shard's negated words it is."""

    tokens: Tokens
    firsts: np.ndarray
    lasts: np.ndarray
    numbers: np.ndarray


def are_opinions(words: CorpusWords, counts: np.ndarray, codes: list[str]) -> bool:
    """Whether the texts say "I" and "not" as often as reviews and complaints do."""
    signs = [*negators(codes), *speaker_words(codes)]
    length = counts.sum() / max(np.count_nonzero(words.sizes()), 1)
    least = np.interp(length, _WORDS_IN_A_TEXT, _LEAST_PERSONAL_SHARE) * counts.sum()
    return bool(counts[words.spellings.is_in(signs).to_numpy()].sum() > least)


def join_negated(words: CorpusWords, roles: np.ndarray, codes: list[str]) -> CorpusWords:
    """`words` with each negator, its fillers and the word that they lead to made one word, with a new spelling."""
    spellings, written = words.spellings, negators(codes)
    starts = list(dict.fromkeys(["not", "no", *written.values()]))

    def among(listed: list[str]) -> np.ndarray:
        return spellings.is_in(listed).to_numpy()

    start_of = {negator: starts.index(start) for negator, start in written.items()}
    kinds = _Kinds(
        spellings.replace_strict(start_of, default=-1, return_dtype=pl.Int16).to_numpy(),
        among(fillers(codes)),
        roles == WORD,
        ((roles == WORD) | ((roles == PART) & among(NEGATABLE.split()))) & ~among([*written, *fillers(codes)]),
        among(["or", "why"]),
        among(["longer"]),
        starts.index("not"),
        starts.index("no") if codes[0] == "en" else -1,
    )
    negations, found = words.shards.split(_find_negations, kinds)
    negated = [pl.Series(starts)[start] + " " + spellings[word] for start, word in found]
    spellings_after, (_, *numbers) = number_together([spellings, *negated])
    return words._replace(spellings=spellings_after, shards=negations.map(_join, beside=numbers))


def _find_negations(shard: Tokens, kinds: _Kinds) -> tuple[_Negations, tuple[np.ndarray, np.ndarray]]:
    """With the negations come the start and the word of each distinct negated word."""
    # A text's first word is never attached, so a negator reaches neither past punctuation nor into the next text.
    tokens, attached = shard.words.values, np.append(shard.attached, False)
    firsts = np.flatnonzero((kinds.start >= 0)[tokens] & attached[1:])
    firsts = firsts[~(attached[firsts] & kinds.is_or_why[tokens[firsts - 1]])]  # "whether or not", "why not"
    lasts = firsts + 1
    for _ in range(MOST_FILLERS):
        lasts += kinds.is_filler[tokens[lasts]] & attached[lasts + 1]

    starts = np.where(kinds.is_longer[tokens[firsts + 1]], kinds.plain_start, kinds.start[tokens[firsts]])
    # In English, "no" before two nouns negates the second, and "no customer" is not what "no customer service" says.
    compound = attached[lasts + 1] & kinds.is_word[tokens[np.minimum(lasts + 1, len(tokens) - 1)]]
    wanted = kinds.is_negatable[tokens[lasts]] & ~(compound & (starts == kinds.noun_start))
    firsts, lasts, starts = firsts[wanted], lasts[wanted], starts[wanted].astype(np.int64)
    numbers, distinct = number_codes((starts << 32 | tokens[lasts]).view(np.uint64))
    return _Negations(shard, firsts, lasts, numbers), (starts[distinct], tokens[lasts[distinct]])


def _join(negations: _Negations, spelling_numbers: np.ndarray) -> Tokens:
    tokens, firsts, lasts, numbers = negations
    joined, kept = tokens.words.values.copy(), np.ones(len(tokens.attached), bool)
    joined[firsts] = spelling_numbers[numbers]
    for step in range(1, MOST_FILLERS + 2):
        kept[np.minimum(firsts + step, lasts)] = False
    return tokens.rewritten(joined, kept)


def fold_negated(negated: pl.Series, code: str) -> np.ndarray:
    """For each negated word, the place of the first that says the same: "not work", "not working", "never worked"."""
    parts = [spelling.split(" ", 1) for spelling in negated]
    stemmed = stems([word for _, word in parts], code)
    keys = pl.Series(
        [f"{first in DETERMINERS} {stem}" for (first, _), stem in zip(parts, stemmed, strict=True)], dtype=pl.String
    )
    return first_alike(keys)
