"""A query as two questions to a Lucene index of the texts, which together give exactly a scan's hits.

None of Neo4j's analyzers cuts words as we do. The one we use, `standard-no-stop-words`, keeps every word and number,
but it leaves accents on, and makes one token of "israel's", "u.s" or "foo_bar". So it is right about a document unless
a word of the query is in an *odd* token there: one with anything but a to z and 0 to 9. A regular expression finds the
documents with such a token, and their texts are read.

Only the folded letters and digits of a query get here, so nothing that a user types is read as Lucene's syntax.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from cooc_graph.search.folding import EDGE, other_spellings
from cooc_graph.search.query import Phrase, Query, Word

_ODD = "[^a-z0-9]"
# Accented, full-width and mathematical letters. As whole blocks they make a much smaller automaton than one by one.
_LATIN = [
    chr(code)
    for first, last in [(0xC0, 0x2B8), (0x1D00, 0x1EFF), (0xFF41, 0xFF5A), (0x1D400, 0x1D7FF)]
    for code in range(first, last + 1)
]
_EVERY_DOCUMENT = "*:*"
_CUT_TOKEN = "/.{120,}/"  # The analyzer cuts a token at 255 UTF-16 units, perhaps inside a word.
_LETTERS_OF_A_WORD = 8  # A longer word is sought in odd tokens by its start.
_WORDS_IN_AN_EXPRESSION = 4  # Each expression reads all tokens, but Lucene refuses one with too large an automaton.
_CHARACTERS_OF_A_RUN = 3  # As many narrow a search in Chinese well enough.


class Questions(NamedTuple):
    """A document that `doubtful` finds must be read. Any other matches if and only if `likely` finds it."""

    likely: str
    doubtful: str


def questions(query: Query) -> Questions:
    """
    >>> from cooc_graph.search import parse
    >>> questions(parse('Cuba OR spani* "the war" NOT peace')).likely
    '+(cuba spani*) +("the war") -peace'
    """
    odd = _OddTokens([*query.sought, *query.excluded])
    # A group with no plain phrase finds only documents that are read anyway.
    groups = (" ".join(map(str, filter(_is_plain, group))) or _CUT_TOKEN for group in query.required)
    required = " ".join(f"+({group})" for group in groups) or _EVERY_DOCUMENT
    likely = [required, *(f"-{phrase}" for phrase in query.excluded if _is_plain(phrase))]
    doubtful = [_CUT_TOKEN]
    if query.required:
        doubtful.append(f"(+({' '.join(odd.hiding(query.sought))}) -({required}))")
    if query.excluded:
        doubtful.append(f"(+({' '.join(odd.hiding(query.excluded))}) +({required}))")
    return Questions(" ".join(likely), " ".join(doubtful))


def _is_plain(phrase: Phrase) -> bool:
    """Whether Lucene can be asked for the phrase as we write it. It takes no prefix inside one."""
    is_ascii = all(word.folded.isascii() for word in phrase.words)
    return is_ascii and (len(phrase.words) == 1 or not any(word.is_prefix for word in phrase.words))


class _OddTokens:
    """Finds the odd tokens that hold the words of some phrases in any spelling, and a few that only seem to."""

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        letters = "".join(word.letters for phrase in phrases for word in phrase.words)
        self._spellings = other_spellings({*letters, *unicodedata.normalize("NFD", letters)})
        self._ignored = [each for each, sought in self._spellings.items() if not sought]
        self._joined = {pair for sought in self._spellings.values() for pair in pairwise(sought)}

    def hiding(self, phrases: Sequence[Phrase]) -> Iterator[str]:
        """Queries for the documents that may have one of the phrases, though the index does not find it there."""
        keys: list[Word] = []
        for phrase in phrases:
            # The word that is likely the rarest. If it is not ASCII, it is only ever in odd tokens.
            key = max(phrase.words, key=lambda word: (not word.folded.isascii(), len(word.letters)))
            if EDGE in key.folded:
                yield self._with_characters(key)
                continue
            keys.append(key)
            if len(phrase.words) > 1 and key.folded.isascii():
                others = list(phrase.words)
                others.remove(key)
                # An emoji is punctuation to us, but to Lucene it is a token that parts its neighbours.
                reasons = [*self._with_words(others), f"/{_ODD}+/"]
                if not _is_plain(phrase):
                    reasons.append(f"({' '.join(f'+{word}' for word in others)})")
                yield f"(+{key} +({' '.join(reasons)}))"
        yield from self._with_words(keys)

    def _with_characters(self, run: Word) -> str:
        """A character may be a token of its own, as in Chinese, or a part of one, as in Thai."""
        characters = list(dict.fromkeys(run.letters))[:_CHARACTERS_OF_A_RUN]
        return f"({' '.join(f'+/.*{self._letter(character)}.*/' for character in characters)})"

    def _with_words(self, words: Sequence[Word]) -> Iterator[str]:
        ignored = f"[{_ranges(self._ignored)}]*"
        for start in range(0, len(words), _WORDS_IN_AN_EXPRESSION):
            some = words[start : start + _WORDS_IN_AN_EXPRESSION]
            letters = {letter for word in some for letter in word.letters}
            spellings = (each for each, sought in self._spellings.items() if sought.isalnum() and letters & {*sought})
            # The automaton stays small if no character can be both a part of a word and the edge of one.
            edge = f"[^a-z0-9{_ranges([*letters, *spellings, *self._ignored, *_LATIN])}]"
            any_word = "|".join(self._word(word, ignored) for word in some)
            yield f"/(.*{edge})?{ignored}({any_word}){ignored}({edge}.*)?&.*{_ODD}.*/"

    def _word(self, word: Word, ignored: str) -> str:
        letters = word.letters[:_LETTERS_OF_A_WORD]
        # The second letter of ß or of a ligature has no character of its own.
        parts = (self._letter(now) + "?" * ((last, now) in self._joined) for last, now in pairwise(f" {letters}"))
        return ignored.join(parts) + ".*" * (word.is_prefix or letters != word.letters)

    def _letter(self, letter: str) -> str:
        whole = f"[{_ranges([letter, *(each for each, sought in self._spellings.items() if letter in sought)])}]"
        parts = unicodedata.normalize("NFD", letter)
        return whole if parts == letter else f"({whole}|{''.join(map(self._letter, parts))})"


def _ranges(characters: Iterable[str]) -> str:
    """The inside of a character class. Tokens are in lower case, so it makes no difference which capitals are in it."""
    runs: list[list[str]] = []
    for character in sorted({each for each in characters if each.lower() == each}):
        between = map(chr, range(ord(runs[-1][1]) + 1, ord(character))) if runs else "a"
        if all(each.lower() != each for each in between):
            runs[-1][1] = character
        else:
            runs.append([character, character])
    return "".join(first if first == last else f"{first}-{last}" for first, last in runs)
