"""Where words begin and end in the languages that spaces and punctuation do not settle it for."""

import re
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import accumulate
from threading import Lock
from typing import Any

import polars as pl

from cooc_graph.extras import require
from cooc_graph.terms.scripts import HAN, HANGUL, KANA, UNSPACED

# The languages that are read by rules of their own when `morphemes` is on.
WITH_OWN_RULES = frozenset(["fr", "ja", "ko", "pt", "tr", "zh"])

_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
_ONLY_HAN = re.compile(f"[{HAN}]+")
_HAS_KANA, _HAS_HANGUL = re.compile(f"[{KANA}]"), re.compile(f"[{HANGUL}]")

# ICU cuts 読んで into 読 and んで. A lone character is a noun only before a particle, and is otherwise such a stem.
_JAPANESE_PARTICLES = (
    "[はがをにのでともへやだ] |から|まで|より|です|でした|だっ|だけ|など|[にでとへ][はもの]|たち|さん|って いう"
)
_JAPANESE_STEM = re.compile(f"(?<= )[{HAN}] (?=[\u3041-\u3096])(?!{_JAPANESE_PARTICLES})")

# Each is (what is joined to a word, what replaces it), in lower case.
_ENDINGS = {
    # Ankara'da, but neither O'Brien nor a quoted "don't".
    "tr": (r"(\w\w)'(?:[aeıiuü]|[a-zçğıöşü]{2,})\b", "$1"),
    # Dit-il, a-t-elle, est-ce and donnez-moi.
    "fr": (r"(?:-t)?-(je|tu|ils?|elles?|on|nous|vous|ce|moi|toi|lui|leur|les?|la|y|en|ci|là)\b($|[^-])", " $1$2"),
    # Tornou-se and disse-lhe.
    "pt": (r"-(se|me|te|nos|lhes?|l?[oa]s?)\b($|[^-])", " $1$2"),
}
_WITH_CAPITAL_I, _WORDS_REMEMBERED = re.compile(r"\b[^\W\d_I]*I[^\W\d_]*"), 50_000
# By vowel harmony, ı seldom shares a word with e or i. The rest are abbreviations, and names typed without İ.
_FOREIGN_TO_TURKISH = re.compile("[eiqwxEQWX]|^I[^aıAI]{0,2}$|^I(?i:stanbul|talya|ran|spanya)")
_WHOLE_IN_FRENCH = {"rendez vous": "rendez-vous"}

# Kiwi's tags for nouns, and for the roots and affixes that they are made of; and for verbs and adjectives.
_KOREAN_NOUNS, _KOREAN_PREDICATES = ("NNG", "NNP", "XR", "XPN"), ("VV", "VA")
_kiwi_lock = Lock()


def has_kiwi() -> bool:
    return find_spec("kiwipiepy") is not None


def segment_texts(texts: pl.Series, codes: frozenset[str]) -> pl.Series:
    """The part of the work that needs a text's capitals, or the words around a word."""
    if "tr" in codes:
        texts = pl.Series([_WITH_CAPITAL_I.sub(lambda word: _with_own_i(word[0]), t) for t in texts], dtype=pl.String)
    if "ko" in codes:
        texts = pl.Series([_korean_words(unicodedata.normalize("NFC", text)) for text in texts], dtype=pl.String)
    return texts


def part_endings(pieces: pl.Series, codes: frozenset[str]) -> pl.Series:
    """Lower-cased `pieces` with pronouns and case endings parted from the words that they are joined to."""
    for code in sorted(codes & _ENDINGS.keys()):
        pieces = pieces.str.replace_all(*_ENDINGS[code]).str.replace_all(*_ENDINGS[code])  # donne-le-moi
    return pieces.str.replace_many(_WHOLE_IN_FRENCH) if "fr" in codes else pieces


def spaced(piece: str, codes: frozenset[str]) -> str:
    """A piece with spaces between the words of scripts that are written without. There, a space ends a clause."""
    from icu4py.breakers import WordBreaker

    # Japanese has runs with no kana too, and jieba would cut those as Chinese.
    chinese = "zh" in codes and not _HAS_KANA.search(piece)

    def words(run: re.Match[str]) -> str:
        found = _chinese_words(run[0]) if chinese and _ONLY_HAN.fullmatch(run[0]) else WordBreaker(run[0], "und")
        return f" {' '.join(found)} "

    piece = _UNSPACED_RUN.sub(words, piece)
    return f"|{_JAPANESE_STEM.sub('| ', piece) if 'ja' in codes else piece}|"


def inside_chinese_words(text: str) -> set[int]:
    """The places in a text that are between two characters of one Chinese word.

    >>> sorted(inside_chinese_words("其中国家, a 图"))
    [1, 3]
    """
    inside: set[int] = set()
    for run in () if text.isascii() or _HAS_KANA.search(text) else _ONLY_HAN.finditer(text):
        ends = accumulate(map(len, _chinese_words(run[0])), initial=run.start())
        inside |= set(range(*run.span())).difference(ends)
    return inside


def simplified(chinese: str) -> str:
    """Each Traditional character as its Simplified one, which is how jieba and the stop list write them."""
    return "".join(map(_simplified_character, chinese))


def chinese_word_class(word: str) -> str:
    """The part of speech that jieba's dictionary gives a Simplified word, or "" if it lacks the word."""
    import rjieba

    tagged = rjieba.tag(word, False)
    return tagged[0][1] if len(tagged) == 1 else ""


def _chinese_words(run: str) -> list[str]:
    import rjieba

    return [run[start:end] for _, start, end in rjieba.tokenize(simplified(run))]


@cache
def _simplified_character(character: str) -> str:
    return _opencc().convert(character)[:1] or character


@cache
def _opencc() -> Any:
    import opencc

    return opencc.OpenCC("t2s")


@lru_cache(_WORDS_REMEMBERED)
def _with_own_i(word: str) -> str:
    """Turkish lower-cases I as ı, but not in the foreign names that it writes as they come: IBM, Intel."""
    import simplemma

    dotless = word.replace("I", "ı")
    known = not _FOREIGN_TO_TURKISH.search(word) and simplemma.is_known(dotless.lower(), "tr", low_memory=True)
    return dotless if known or re.search("[çğıöşüÇĞİÖŞÜ]", word) else word


def _korean_words(text: str) -> str:
    """Nouns without their particles, and verbs and adjectives as a dictionary lists them. Other scripts stay."""
    if not _HAS_HANGUL.search(text):
        return text
    with _kiwi_lock:
        morphemes = _kiwi().tokenize(text)
    parts, end, in_noun = [], 0, False
    for morpheme in morphemes:
        if not _HAS_HANGUL.search(text[morpheme.start : morpheme.end]):
            continue
        between = text[end : morpheme.start]
        joined = in_noun and not between
        suffix = joined and morpheme.tag == "XSN" and morpheme.form != "들"  # 들 only makes a plural.
        in_noun = morpheme.tag in _KOREAN_NOUNS or suffix
        if in_noun:
            parts += [between, "" if joined else " ", morpheme.form]
        else:
            parts += [between, f" {morpheme.lemma}|" if morpheme.tag.startswith(_KOREAN_PREDICATES) else "|"]
        end = max(end, morpheme.end)
    return "".join([*parts, text[end:]])


@cache
def _kiwi() -> Any:
    # With no threads of its own, Kiwi still works in a forked process.
    return require("kiwipiepy", "korean").Kiwi(num_workers=0)
