"""Text as a search reads it: words with no case and no accents, and white space for all that is between them."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise, takewhile

from cooc_graph.terms.scripts import HANGUL, UNSPACED
from cooc_graph.terms.spelling import continues_letter, loose

EDGE = "\t"
"""Stands on both sides of a character that a match may start or end at, though no space is beside it."""

# Accents, the soft hyphen, and the selectors of a character's variants.
_IGNORED = re.compile("[\u0300-\u036f\u00ad\ufe00-\ufe0f]")
# Korean has spaces, but joins particles to its nouns.
_FOUND_ANYWHERE = re.compile(f"[{UNSPACED}{HANGUL}]")
_IN_WORDS = {"Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Nd"}
# Letters that Unicode does not take apart, and the apostrophe that it counts as a letter.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "ʼ": "'"})
_BLOCK = 200  # Characters.
# The parts of Unicode in which a letter may be sought as another. The rest is mostly Chinese and Korean, or unused.
_RESPELLED = [
    range(0x80, 0x3400),
    range(0xA640, 0xAC00),
    range(0xF900, 0x10E00),
    range(0x1D400, 0x1D800),
    range(0x1EE00, 0x1EF00),
    range(0x2F800, 0x2FA20),
]


def plain(character: str) -> str:
    """What a character is sought as: letters or digits, a space if it is in no word, or nothing.

    >>> [plain(character) for character in "Éßﬁ-\u0301"]
    ['e', 'ss', 'fi', ' ', '']
    """
    if _IGNORED.match(character):
        return ""
    if unicodedata.category(character) not in _IN_WORDS:
        return " "
    bare = _bare(character)
    return bare if bare == character else "".join(map(plain, bare))


def _bare(text: str) -> str:
    text = loose(unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _IGNORED.sub("", text).translate(_PLAIN))


def other_spellings(letters: set[str]) -> dict[str, str]:
    """What `plain` makes of each other character that it turns into one of these letters, or into nothing.

    >>> other_spellings({"s"})["ß"]
    'ss'
    """
    characters = [chr(code) for block in _RESPELLED for code in block]
    pairs = zip(characters, _bare("\n".join(characters)).split("\n"), strict=True)
    likely = (each for each, bare in pairs if bare != each and not (bare and letters.isdisjoint(bare)))
    return {each: sought for each in likely if (sought := plain(each)) != " "}


class _Table(dict[int, str]):
    """For `str.translate`. It learns each character when it first meets it."""

    def __missing__(self, code: int) -> str:
        self[code] = _FOUND_ANYWHERE.sub(rf"{EDGE}\g<0>{EDGE}", plain(chr(code)))
        return self[code]


_TABLE = _Table()


def fold(text: str) -> str:
    """
    >>> fold("Israel's CAFÉ")
    'israel s cafe'
    """
    return unicodedata.normalize("NFC", text).translate(_TABLE)


class Folded:
    """A folded `text`, and the way back to places in the text as it was written."""

    def __init__(self, written: str) -> None:
        self._written = written
        cuts = [0, *(self._letter_from(place) for place in range(_BLOCK, len(written), _BLOCK)), len(written)]
        self._blocks = list(pairwise(cuts))
        blocks = [fold(written[start:end]) for start, end in self._blocks]
        self._starts = list(accumulate(map(len, blocks[:-1]), initial=0))
        self._origins: dict[int, Sequence[tuple[int, int]]] = {}
        self.text = "".join(blocks)

    def written_span(self, start: int, end: int) -> tuple[int, int]:
        """Where the whole letters are that gave `text[start:end]`."""
        return self._origin(start)[0], self._origin(end - 1)[1]

    def _origin(self, place: int) -> tuple[int, int]:
        """The start and end of the letter that gave a character. A block is looked at closely only when need be."""
        block = bisect_right(self._starts, place) - 1
        (start, end), place = self._blocks[block], place - self._starts[block]
        if self._written[start:end].isascii():
            return start + place, start + place + 1
        if block not in self._origins:
            cuts = [start, *(cut for cut in range(start + 1, end) if not continues_letter(self._written[cut])), end]
            self._origins[block] = [span for span in pairwise(cuts) for _ in fold(self._written[slice(*span)])]
        return self._origins[block][place]

    def _letter_from(self, place: int) -> int:
        """The start of the first letter at or after a place."""
        following = self._written[place : place + _BLOCK]
        return place + len(list(takewhile(continues_letter, following)))
