"""Text as a search reads it: words with no case and no accents, and white space for all that is between them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate, pairwise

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


def plain(character: str) -> str:
    """What a character is sought as: letters or digits, a space if it is in no word, or nothing.

    >>> [plain(character) for character in "Éßﬁ-\u0301"]
    ['e', 'ss', 'fi', ' ', '']
    """
    if _IGNORED.match(character):
        return ""
    if unicodedata.category(character) not in _IN_WORDS:
        return " "
    bare = _IGNORED.sub("", loose(unicodedata.normalize("NFKD", character).casefold())).translate(_PLAIN)
    bare = unicodedata.normalize("NFC", bare)
    return bare if bare == character else "".join(map(plain, bare))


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


def places(text: str) -> tuple[Sequence[int], Sequence[int]]:
    """Where each letter starts, and the last one ends: in the text, and in the folded text."""
    if text.isascii():
        return range(len(text) + 1), range(len(text) + 1)
    starts = [place for place, character in enumerate(text) if not (place and continues_letter(character))]
    starts.append(len(text))
    return starts, list(accumulate((len(fold(text[start:end])) for start, end in pairwise(starts)), initial=0))
