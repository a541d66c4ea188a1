"""Which languages a corpus is in, and their function words."""

import unicodedata
from functools import cache

import numpy as np
import polars as pl
import stopwordsiso

from cooc_graph.errors import InputError
from cooc_graph.terms import corrections, english

NO_LANGUAGE = "none"
_LEAST_SHARE = 0.008


def language_codes(language: str | None) -> list[str]:
    """The codes in a `language` setting."""
    if language in (None, NO_LANGUAGE):
        return []
    codes = str(language).lower().replace(",", " ").split()
    for code in codes:
        if not stopwordsiso.has_lang(code):
            known = ", ".join(sorted(stopwordsiso.langs()))
            raise InputError(f"There is no list of function words for language {code!r}. Use 'none', or: {known}.")
    return codes


def main_language(language: str | None) -> str:
    """The first code in a `language` setting. English if there is none."""
    return [*language_codes(language), "en"][0]


@cache
def function_words(code: str) -> frozenset[str]:
    listed = english.FUNCTION_WORDS.split() if code == "en" else stopwordsiso.stopwords(code)
    words = {unicodedata.normalize("NFC", word) for word in listed} - set(corrections.SUBJECTS.get(code, "").split())
    return frozenset(words.union(corrections.BORROWED.split()))


def general_words(code: str) -> frozenset[str]:
    return frozenset(english.GENERAL_WORDS.split() if code == "en" else ())


def detect_languages(spellings: pl.Series, counts: np.ndarray) -> str:
    """The languages whose function words make up the most text, as a `language` setting. English if there are none.

    A language counts only for the words that those before it leave, and not for its three commonest, since a few
    short words are common by accident in many languages.
    """
    commonest = np.argsort(-counts, kind="stable")[:5000]
    left = dict(zip(spellings[commonest], counts[commonest].tolist(), strict=True))
    left = {word: count for word, count in left.items() if not (word.isascii() and (len(word) < 2 or word.isdigit()))}
    found: list[str] = []

    def evidence(code: str) -> int:
        return sum(sorted(left[word] for word in stopwordsiso.stopwords(code) & left.keys())[:-3])

    while evidence(best := max(["en", *sorted(stopwordsiso.langs())], key=evidence)) > _LEAST_SHARE * counts.sum():
        found.append(best)
        left = {word: left[word] for word in left.keys() - stopwordsiso.stopwords(best)}
    return ",".join(found or ["en"])
