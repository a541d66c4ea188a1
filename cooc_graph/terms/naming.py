"""Group the spellings of words and phrases into terms, and name each term by its commonest spelling."""

import numpy as np
import polars as pl

from cooc_graph.terms.matching import Matcher, match_units, phrase_table
from cooc_graph.terms.negators import FIRST_WORDS
from cooc_graph.terms.phrases import Phrase
from cooc_graph.terms.roles import WHOLE, WORD
from cooc_graph.terms.scripts import written
from cooc_graph.terms.tokens import CorpusWords, Tokens

# "Not work" stands for "doesn't work" and "won't work", so it is common; but "not working" is the better name.
_NEGATED_PARTICIPLE = r"^not \w+(?:ing|ed)$"


def name_terms(
    words: CorpusWords, folded: np.ndarray, roles: np.ndarray, phrases: list[Phrase], loose: bool
) -> dict[str, list[str]]:
    """The spellings of each term that is a phrase or has several. If `loose`, hyphens and spaces make no difference."""
    matcher = Matcher.of(np.full(len(roles), -1), phrase_table(phrases), np.arange(len(phrases)))
    lengths = np.array([len(phrase) for phrase in phrases], np.int8)
    outside, found = words.shards.split(_phrase_uses, folded, matcher, lengths)

    def spell(numbers: pl.DataFrame, spellings: pl.Series) -> pl.Series:
        columns = [spellings.gather(numbers[name]).alias(name) for name in numbers.columns if name != "uses"]
        return pl.select(pl.concat_str(columns, separator=" ")).to_series()

    alone = np.flatnonzero(roles >= WORD)
    groups = [pl.DataFrame({"0": alone, "uses": outside.add_up(_count, len(roles), np.int64)[alone]})]
    groups += [pl.concat(parts).group_by(pl.exclude("uses")).sum() for parts in zip(*found, strict=True)]
    # The space in a negated word does make a difference: "not ice" is not "notice".
    keys = words.spellings[folded].str.replace(f"^({'|'.join(FIRST_WORDS)}) ", "${1}_")
    forms = pl.concat(
        pl.DataFrame({"form": spell(group, words.spellings), "key": spell(group, keys), "uses": group["uses"]})
        for group in groups
    )
    if loose:
        forms = forms.with_columns(pl.col("key").str.replace_many({"-": "", " ": ""}))
    whole = pl.col("form").is_in(words.spellings.filter(roles == WHOLE).to_list())
    shared = forms.filter(pl.col("key").is_duplicated() | pl.col("form").str.contains(" ", literal=True))
    participle = pl.col("form").str.contains(_NEGATED_PARTICIPLE)
    ordered = shared.sort(participle, whole, "uses", "form", descending=[True, True, True, False])
    terms: dict[str, list[str]] = {}
    for spellings in ordered.group_by("key", maintain_order=True).agg("form")["form"].to_list():
        terms.setdefault(written(spellings[0]), []).extend(dict.fromkeys(spellings))
    return terms


def _phrase_uses(
    tokens: Tokens, folded: np.ndarray, matcher: Matcher, lengths: np.ndarray
) -> tuple[np.ndarray, list[pl.DataFrame]]:
    """The tokens that are in no phrase; and for each length of phrase, the spellings that occur and their uses."""
    units, words = match_units(tokens.words.renumbered(folded), tokens.attached, matcher), tokens.words.values
    places, groups = np.flatnonzero(units >= 0), []
    for length in np.unique(lengths):
        starts = places[lengths[units[places]] == length]
        spelled = pl.DataFrame({str(i): words[starts + i] for i in range(length)})
        groups.append(spelled.group_by(spelled.columns).agg(uses=pl.len().cast(pl.Int64)))
    return words[units == -1], groups


def _count(words: np.ndarray, uses: np.ndarray) -> None:
    np.add.at(uses, words, 1)
