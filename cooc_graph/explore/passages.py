"""Find terms in a text as it was written, and pick the passage that shows a topic best."""

import re
import unicodedata
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from heapq import nlargest
from itertools import islice, pairwise
from typing import NamedTuple

from cooc_graph.search import Query
from cooc_graph.terms.negators import MOST_FILLERS, wordings
from cooc_graph.terms.scripts import HAN, HANGUL, KOREAN_PARTICLES, UNSPACED
from cooc_graph.terms.spelling import ESCAPE_OR_BROKEN_WORD, continues_letter, loose, mend, mended, normalized

PASSAGE_LENGTH = 260  # In characters: about three lines of a terminal.
_TERMS_SHARE = 5 / 6  # How much of a passage its terms may span. The rest is context, a third of it before them.
# A text is searched in blocks, and a book only in those that promise most. Blocks overlap by the longest match.
_BLOCK, _BLOCKS_TO_READ, _LONGEST_MATCH = 4000, 12, 500
_OCCURRENCES_TO_WEIGH = 1000
_LONGEST_WORD = 15  # How far a passage is widened to end on a whole word.
_UNSPACED = f"[{UNSPACED}]"
_HAS_HAN = re.compile(f"[{HAN}]")
_BETWEEN_WORDS = r"[\s>\-]"  # > starts a quoted line.
_NOT_ASCII = re.compile(r"[a-zA-Z]?[^\x00-\x7f]+")  # With the letter that a combining accent may belong to.
_KOREAN_PREDICATE = re.compile(f"[{HANGUL}]다\\b")
_KOREAN_ENDINGS = "다고어아었았는은을게지네요서면니습기음겠"
_SYLLABLES_WITH_ONE_INITIAL = 21 * 28  # Vowels times final consonants.
_AFTER_KOREAN_NOUN = re.compile(
    f"(?<=[{HANGUL}])(?:{KOREAN_PARTICLES}|[하한할함합해했되된될됩됐돼이인였][{HANGUL}]*)\\b"
)
_FORMS_REMEMBERED = 50_000


class Occurrence(NamedTuple):
    start: int
    end: int
    term: str


class Passage(NamedTuple):
    """A stretch of a text. `spans` has the start and end of each term in it, in code points."""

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


class Finder(ABC):
    """Finds something in texts, and picks the passage that shows it best."""

    @abstractmethod
    def find(self, text: str) -> Iterator[Occurrence]:
        """Every occurrence, in order."""

    def best_passage(self, text: str, weights: Mapping[str, float], length: int = PASSAGE_LENGTH) -> Passage:
        """The stretch of about `length` characters that has the most of the terms' weight."""
        start, end = _heaviest(self._promising(text, weights), weights, int(length * _TERMS_SHARE))
        start = max(0, min(start - (length - (end - start)) // 3, len(text) - length))
        return self.passage(text, start, max(end, start + length))

    def passage(self, text: str, start: int, end: int) -> Passage:
        """About `text[start:end]`, widened to whole words, with an ellipsis where the text goes on."""
        start -= len(re.split(r"\s", text[max(start - _LONGEST_WORD, 0) : start])[-1])
        end += len(re.split(r"\s", text[end : end + _LONGEST_WORD])[0])
        return self.marked("… " * (start > 0) + one_line(text[start:end]).strip() + " …" * (end < len(text)))

    def marked(self, text: str) -> Passage:
        return Passage(text, [(found.start, found.end) for found in self.find(text)])

    def _promising(self, text: str, weights: Mapping[str, float]) -> list[Occurrence]:
        """The occurrences among which the best passage is sought. Those of a book would be too many."""
        return list(islice(self.find(text), _OCCURRENCES_TO_WEIGH))


class QueryFinder(Finder):
    """Finds what a search asks for. An occurrence's `term` is a word or phrase of the query."""

    def __init__(self, query: Query) -> None:
        self._query = query

    def find(self, text: str) -> Iterator[Occurrence]:
        return map(Occurrence._make, self._query.occurrences(text))


class TermFinder(Finder):
    """Finds terms, given the forms of each, as whole words in any case.

    >>> finder = TermFinder({"hard drive": ["hard drive", "hard drives"]})
    >>> list(finder.find("Two Hard-Drives"))
    [Occurrence(start=4, end=15, term='hard drive')]
    """

    def __init__(self, forms: Mapping[str, Sequence[str]]) -> None:
        pairs = ((form, term) for term in forms for form in forms[term] if form)
        self._forms = sorted(pairs, key=lambda pair: -len(pair[0]))

    def find(self, text: str) -> Iterator[Occurrence]:
        end = 0
        for block, forms in self._blocks(text):
            for found in block.find(forms):
                if found.start >= end:
                    end = found.end
                    yield found

    def marked(self, text: str) -> Passage:
        """In Chinese, a term's characters are not marked where they are only a part of other words."""
        passage = super().marked(text)
        if not (passage.spans and _HAS_HAN.search(text)):
            return passage
        from cooc_graph.terms.segmenting import inside_chinese_words

        inside = inside_chinese_words(text)
        return Passage(text, [span for span in passage.spans if inside.isdisjoint(span)])

    def _promising(self, text: str, weights: Mapping[str, float]) -> list[Occurrence]:
        blocks = nlargest(
            _BLOCKS_TO_READ,
            self._blocks(text),
            key=lambda block: sum(map(weights.__getitem__, dict.fromkeys(term for _, term in block[1]))),
        )
        return sorted(found for block, forms in blocks for found in block.find(forms))

    def _blocks(self, text: str) -> Iterator[tuple["_Block", list[tuple[str, str]]]]:
        """Each block, and the forms that may be in it. This is many times faster than their patterns."""
        for start in range(0, len(text), _BLOCK):
            block = _Block(text, start)
            yield block, [pair for pair in self._forms if all(map(block.text.__contains__, _clues(pair[0])))]


class _Block:
    """A stretch of a text in the spelling in which forms are sought, and the way back to places in the text."""

    def __init__(self, text: str, start: int) -> None:
        self._start, start = start, max(start - _LONGEST_WORD, 0)  # What comes before shows where a word starts.
        # From each of `_places` in `text` on, characters answer one to one to those from its origin on.
        self._places, self._origins = [0], [start]
        written, parts, end, size = text[start : self._start + _BLOCK + _LONGEST_MATCH], [], 0, 0
        for first, last, spelled in _respellings(written):
            parts += [written[end:first].lower(), spelled]
            size, end = size + first - end + len(spelled), last
            if len(spelled) != last - first:
                self._places.append(size)
                self._origins.append(start + last)
        self.text = "".join([*parts, written[end:].lower()])

    def origin(self, place: int) -> int:
        """Where in the whole text a place in this block is. Marks that were left out go with the letter before."""
        step = bisect_right(self._places, place) - 1
        return self._origins[step] + place - self._places[step]

    def find(self, forms: list[tuple[str, str]]) -> Iterator[Occurrence]:
        """Of the forms that start in one place, the earliest in the list counts."""
        starting = {}
        for form, term in reversed(forms):
            for match in _pattern(form).finditer(self.text):
                first, last = self.origin(match.start()), self.origin(match.end())
                whole = _starts_word(self.text, match.start()) and _ends_word(self.text, match.end())
                if whole and self._start <= first < self._start + _BLOCK:
                    starting[first] = Occurrence(first, last, term)
        end = 0
        for found in sorted(starting.values()):
            if found.start >= end:
                end = found.end
                yield found


def one_line(text: str) -> str:
    """Text as it is shown: on one line, with escapes and broken words mended."""
    return re.sub(r"\s+", " ", mended(text))


def _respellings(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and sought spelling of each stretch that takes more than lower-casing."""
    end = 0
    for match in ESCAPE_OR_BROKEN_WORD.finditer(text):
        yield from _other_letters(text, end, match.start())
        yield *match.span(), _sought(mend(match))
        end = match.end()
    yield from _other_letters(text, end, len(text))


def _other_letters(text: str, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    for run in () if text.isascii() else _NOT_ASCII.finditer(text, start, end):
        if len(spelled := _sought(run[0])) == len(run[0]):
            yield *run.span(), spelled
            continue
        # The spelling is longer or shorter, so each letter is taken with its marks, to keep track of the places.
        starts = [place for place in range(run.start() + 1, run.end()) if not continues_letter(text[place])]
        for first, last in pairwise([run.start(), *starts, run.end()]):
            yield first, last, _sought(text[first:last])


@lru_cache(_FORMS_REMEMBERED)
def _sought(text: str) -> str:
    """Only the language tells whether I is the capital of i or of ı, so here they are one letter."""
    return loose(normalized(text)).replace("ı", "i")


@lru_cache(_FORMS_REMEMBERED)
def _clues(form: str) -> list[str]:
    """What a block must contain if it has the form."""
    word = _KOREAN_PREDICATE.sub("", _negated_word(form) or form)
    return [_sought(piece) for piece in re.split("NUM|[ -]", word)]


@lru_cache(_FORMS_REMEMBERED)
def _pattern(form: str) -> re.Pattern[str]:
    gap = _BETWEEN_WORDS + ("{0,20}" if re.search(f"[{UNSPACED}{HANGUL}]", form) else "{1,20}")

    def any_of(*forms: str) -> str:
        words = ([_word_pattern(word) for word in re.split("[ -]", form)] for form in forms)
        return f"(?:{'|'.join(map(gap.join, words))})"

    if word := _negated_word(form):
        negators, fillers = wordings(form.partition(" ")[0])
        return re.compile(f"{any_of(*negators)}{gap}(?:{any_of(*fillers)}{gap}){{0,{MOST_FILLERS}}}{any_of(word)}")
    return re.compile(any_of(form))


def _word_pattern(word: str) -> str:
    if word == "NUM":
        return r"\d+(?:[.,]\d+)*"
    if not _KOREAN_PREDICATE.search(word):
        return re.escape(_sought(word))
    # A Korean verb is named by its stem and 다. In a text, the stem's last syllable takes in a part of the ending.
    first = ord(word[-2]) - (ord(word[-2]) - ord("가")) % _SYLLABLES_WITH_ONE_INITIAL
    last = first + _SYLLABLES_WITH_ONE_INITIAL - 1
    inflected = f"{re.escape(word[:-2])}[{chr(first)}-{chr(last)}]" if len(word) > 2 else word[0]
    return f"{inflected}(?:[{_KOREAN_ENDINGS}][{HANGUL}]*)?"


def _negated_word(form: str) -> str:
    """The word that `form` negates, or "" if it is no negated term."""
    first, _, word = form.partition(" ")
    return word if wordings(first)[0] else ""


def _starts_word(text: str, place: int) -> bool:
    around = text[place - 1 : place + 1] if place else ""
    inside = len(around) == 2 and all(unicodedata.category(character)[0] in "LMN" for character in around)
    return not inside or re.search(_UNSPACED, around) is not None


def _ends_word(text: str, place: int) -> bool:
    return _starts_word(text, place) or _AFTER_KOREAN_NOUN.match(text, place) is not None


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
