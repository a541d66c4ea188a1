"""Find terms in a text as it was written, and pick the passage that shows a topic best."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import pairwise
from typing import NamedTuple

from cooc_graph.terms.scripts import UNSPACED

PASSAGE_LENGTH = 260
_BLOCK = 4000
_BLOCKS_TO_READ = 12
_LONGEST_MATCH = 500
_LONGEST_WORD = 15
_UNSPACED = f"[{UNSPACED}]"
_BETWEEN_WORDS = r"[\s>\-‐‑]"  # > starts a quoted line.
_OTHER_WAYS = {"'": "['’ʼ´]", "fi": "(?:fi|ﬁ)", "fl": "(?:fl|ﬂ)", "NUM": r"\d+(?:[.,]\d+)*"}


class Occurrence(NamedTuple):
    start: int
    end: int
    term: str


class Passage(NamedTuple):
    """A stretch of a text, on one line. `spans` has the start and end of each term in it, in code points."""

    text: str
    spans: list[tuple[int, int]]

    def parts(self) -> list[str]:
        """The text, cut so that every second part is a term."""
        cuts = [0, *(cut for span in self.spans for cut in span), len(self.text)]
        return [self.text[start:end] for start, end in pairwise(cuts)]

    def runs(self) -> set[tuple[str, ...]]:
        """Its runs of five words. A passage that shares most of them is a copy."""
        words = re.findall(r"\w+", re.sub(_UNSPACED, r" \g<0> ", self.text.lower()))
        return {tuple(words[start : start + 5]) for start in range(max(len(words) - 4, 1))}


class TermFinder:
    """Finds terms, given the forms of each, as whole words in any case.

    >>> finder = TermFinder({"hard drive": ["hard drive", "hard drives"]})
    >>> list(finder.find("Two Hard-Drives"))
    [Occurrence(start=4, end=15, term='hard drive')]
    """

    def __init__(self, forms: Mapping[str, Sequence[str]]) -> None:
        spellings = sorted(((form, term) for term in forms for form in forms[term]), key=lambda pair: -len(pair[0]))
        self._terms = [term for _, term in spellings]
        self._pattern = re.compile("|".join(f"({_pattern(form)})" for form, _ in spellings) or "(?!)", re.IGNORECASE)
        self._clues = {term: set(map(_clue, forms[term])) for term in forms}

    def find(self, text: str) -> Iterator[Occurrence]:
        """Every occurrence, in order."""
        end = 0
        for block, suspects in self._blocks(text):
            for found in self._in_block(text, block) if suspects else ():
                if found.start >= end:
                    end = found.end
                    yield found

    def best_passage(self, text: str, weights: Mapping[str, float], length: int = PASSAGE_LENGTH) -> Passage:
        """The stretch of about `length` characters that has the most of the terms' weight."""
        blocks = nlargest(
            _BLOCKS_TO_READ, self._blocks(text), key=lambda block: sum(map(weights.__getitem__, block[1]))
        )
        found = sorted(found for block, _ in blocks for found in self._in_block(text, block))
        start, end = _heaviest(found, weights, length * 5 // 6)
        start = max(0, min(start - (length - (end - start)) // 3, len(text) - length))
        return self.passage(text, start, max(end, start + length))

    def passage(self, text: str, start: int, end: int) -> Passage:
        """About `text[start:end]`, widened to whole words, with an ellipsis where the text goes on."""
        start -= len(re.split(r"\s", text[max(start - _LONGEST_WORD, 0) : start])[-1])
        end += len(re.split(r"\s", text[end : end + _LONGEST_WORD])[0])
        line = "… " * (start > 0) + one_line(text[start:end]).strip() + " …" * (end < len(text))
        return Passage(line, [(found.start, found.end) for found in self.find(line)])

    def _blocks(self, text: str) -> Iterator[tuple[int, list[str]]]:
        """Each block's start, and the terms that may be in it. This is many times faster than the pattern."""
        for start in range(0, len(text), _BLOCK):
            block = _folded(text[start : start + _BLOCK + _LONGEST_MATCH])
            yield start, [term for term, clues in self._clues.items() if any(clue in block for clue in clues)]

    def _in_block(self, text: str, start: int) -> Iterator[Occurrence]:
        for match in self._pattern.finditer(text, start, start + _BLOCK + _LONGEST_MATCH):
            if match.start() < start + _BLOCK and _is_boundary(text, match.start()) and _is_boundary(text, match.end()):
                yield Occurrence(*match.span(), self._terms[(match.lastindex or 1) - 1])


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower().replace("i\u0307", "i")


def _clue(form: str) -> str:
    """What a folded text must contain if it has the form."""
    return _folded(max(re.split("NUM|[ '-]", form), key=len))


def _pattern(form: str) -> str:
    gap = _BETWEEN_WORDS + ("{0,20}" if re.search(_UNSPACED, form) else "{1,20}")
    pieces = re.findall("NUM|fi|fl|.", form)
    ending = "(?![a-z])" if form[-1:].isascii() and form[-1:].isalpha() else ""
    return "".join(gap if piece in " -" else _OTHER_WAYS.get(piece) or _letter(piece) for piece in pieces) + ending


def _letter(letter: str) -> str:
    decomposed = unicodedata.normalize("NFD", letter)
    return re.escape(letter) if decomposed == letter else f"(?:{re.escape(letter)}|{re.escape(decomposed)})"


def _is_boundary(text: str, place: int) -> bool:
    """Whether a word can start or end at `place`."""
    around = text[place - 1 : place + 1] if place else ""
    inside = len(around) == 2 and all(unicodedata.category(character)[0] in "LMN" for character in around)
    return not inside or re.search(_UNSPACED, around) is not None


def _heaviest(found: list[Occurrence], weights: Mapping[str, float], length: int) -> tuple[int, int]:
    """The start and end of the run of occurrences, within `length`, whose distinct terms weigh most."""
    best, most = (0, 0), (0.0, 0)
    inside: Counter[str] = Counter()
    first = 0
    for place, last in enumerate(found):
        inside[last.term] += 1
        while first < place and last.end - found[first].start > length:
            inside[found[first].term] -= 1
            first += 1
        worth = sum(weights[term] for term, count in inside.items() if count), place - first
        if worth > most:
            best, most = (found[first].start, last.end), worth
    return best
