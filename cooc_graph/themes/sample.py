"""The text that a hierarchy is fitted on, as words in passages in sections.

A section stands for a document: it is one, or a part of a long one. Words occur together when they share a passage,
which is a short text whole, or about a sentence of a longer one.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged
from cooc_graph.terms.lexicon import Lexicon
from cooc_graph.terms.mentions import distinct_terms
from cooc_graph.terms.roles import LINK, PART
from cooc_graph.terms.tokens import Tokens

# Lengths do not count function words.
SECTION = 250
PASSAGE = 20
MOST_SECTIONS = 50_000
MOST_TOKENS = 1_500_000
MOST_WORDS = 30_000
_LONGEST_GAP = 2


class Sample(NamedTuple):
    """Row `s` of `sections` has its words in the order of the text. The commonest word is number 0.

    Beside each are its `passage`, its `place` among the `tokens`, and whether it is `joined` to the word before by
    nothing but spaces and a function word or two. `numbers` has the word that each of the lexicon's spellings counts
    as, or -1, and `general` marks the words that say nothing alone. Row `s` of `tokens` has all of the section as the
    lexicon's spellings, repeated passages included, and `documents` has the document that each section is from.
    """

    sections: Ragged
    passage: np.ndarray
    place: np.ndarray
    joined: np.ndarray
    numbers: np.ndarray
    general: np.ndarray
    tokens: Ragged
    documents: np.ndarray

    @property
    def is_short(self) -> bool:
        """Whether most of the texts are a single passage, as titles and short answers are."""
        return self.passage.max(initial=0) < 1.5 * self.sections.height()


class _Sections(NamedTuple):
    """Row `s` of `places` has where the words of section `s` are among a shard's `tokens`, and row `s` of `spans` where
    the section starts and ends."""

    tokens: Tokens
    places: Ragged
    spans: np.ndarray


def draw_sample(lexicon: Lexicon, random: np.random.Generator) -> Sample:
    """All of a corpus but its repeated passages, or sections drawn at random if that is too much."""
    shards, sizes = lexicon.words.shards.split(_sections, lexicon.roles >= PART)
    order = random.permutation(sum(map(len, sizes)))[:MOST_SECTIONS]
    is_drawn = np.zeros(sum(map(len, sizes)), bool)
    is_drawn[order[np.cumsum(np.concatenate(sizes)[order]) <= MOST_TOKENS]] = True
    marks = np.split(is_drawn, np.cumsum([len(own) for own in sizes[:-1]], dtype=int))
    texts, attached, ranks, owners = zip(*shards.results(_drawn, beside=marks), strict=True)
    tokens, places = Ragged.stack(texts), Ragged.stack(ranks)
    places = Ragged.from_sizes(places.sizes(), places.values + np.repeat(tokens.starts[:-1], places.sizes()))
    documents = np.concatenate([own + first for own, first in zip(owners, shards.starts, strict=False)])

    folded = lexicon.folded[tokens.values[places.values]]
    df = distinct_terms(Ragged(places.starts, folded), len(lexicon.folded)).tally(len(lexicon.folded))
    words = commonest(df, 2, MOST_WORDS)
    numbers = np.full(len(df), -1, np.int32)
    numbers[words] = np.arange(len(words))
    found = numbers[folded]
    places = places.where(found >= 0)
    sections = Ragged(places.starts, found[found >= 0])
    joined, passage = np.zeros(len(places.values), bool), np.zeros(len(places.values), np.int32)
    _find_passages(places, tokens.values, np.concatenate(attached), lexicon.roles, joined, passage)
    numbers = np.where(lexicon.roles >= PART, numbers[lexicon.folded], -1)
    return Sample(sections, passage, places.values, joined, numbers, lexicon.roles[words] == PART, tokens, documents)


def incidence(rows: Ragged, width: int) -> sparse.csr_array:
    """A matrix with a 1 where a row holds a value."""
    matrix = rows.to_sparse(width, np.ones(len(rows.values), bool))
    matrix.sum_duplicates()
    return matrix.astype(np.float32)


def commonest(counts: np.ndarray, least: float, most: int) -> np.ndarray:
    """The places of the `most` highest counts that reach `least`, highest first."""
    enough = np.flatnonzero(counts >= least)
    if len(enough) > 4 * most:  # Most of them need no sorting.
        enough = enough[counts[enough] >= np.partition(counts[enough], -most)[-most]]
    return enough[np.argsort(-counts[enough], kind="stable")[:most]]


def _sections(tokens: Tokens, is_wanted: np.ndarray) -> tuple[_Sections, np.ndarray]:
    """Cut each document that is too long into equal parts, and drop the empty ones. Gives the parts' sizes too."""
    wanted, token_starts = is_wanted[tokens.words.values] & ~tokens.repeated, tokens.words.starts
    documents = Ragged.from_sizes(tokens.words.sums(wanted), np.flatnonzero(wanted))
    sizes = documents.sizes()
    parts = -(-sizes // SECTION)
    owner = np.repeat(np.arange(len(sizes)), parts)
    part = np.arange(len(owner)) - np.searchsorted(owner, owner)
    starts = documents.starts[owner] + part * sizes[owner] // parts[owner]
    firsts = np.where(part == 0, token_starts[owner], documents.values[starts])
    ends = np.where(part == parts[owner] - 1, token_starts[owner + 1], np.roll(firsts, -1))
    places = Ragged(np.append(starts, len(documents.values)), documents.values)
    return _Sections(tokens, places, np.column_stack([firsts, ends])), places.sizes()


def _drawn(sections: _Sections, is_drawn: np.ndarray) -> tuple[Ragged, np.ndarray, Ragged, np.ndarray]:
    """For the sections that are drawn: their tokens, whether each is attached, the places of their words counted from
    the section's start, and their documents."""
    tokens, spans, places = sections.tokens, sections.spans[is_drawn], sections.places.take(np.flatnonzero(is_drawn))
    # The tokens are in stretches that lie outside and inside those sections by turns.
    lengths = np.diff(spans.ravel(), prepend=0, append=len(tokens.attached))
    inside = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
    return (
        Ragged.from_sizes(lengths[1::2], tokens.words.values[inside]),
        tokens.attached[inside],
        Ragged.from_sizes(places.sizes(), places.values - np.repeat(spans[:, 0], places.sizes())),
        np.searchsorted(tokens.words.starts, spans[:, 0], "right") - 1,
    )


@kernel
def _find_passages(
    places: Ragged, tokens: np.ndarray, attached: np.ndarray, roles: np.ndarray, joined: np.ndarray, passage: np.ndarray
) -> None:
    """Fill in `joined` and `passage`. In a long section, one ends at the first break after each half of `PASSAGE`."""
    number = -1
    for section in range(len(places.starts) - 1):
        first, last = places.starts[section], places.starts[section + 1]
        size = halves = 0
        for i in range(first, last):
            at, previous = places.values[i], places.values[max(i - 1, first)]
            follows = i > first and attached[at] and at - previous <= _LONGEST_GAP + 1
            for between in range(previous + 1, at if follows else 0):
                follows = follows and attached[between] and roles[tokens[between]] == LINK
            breaks = not follows and last - first > PASSAGE and (i - first) // (PASSAGE // 2) > halves
            if breaks:
                halves = (i - first) // (PASSAGE // 2)
            if i == first or breaks or size == PASSAGE:
                number, size, follows = number + 1, 0, False
            joined[i], passage[i], size = follows, number, size + 1
