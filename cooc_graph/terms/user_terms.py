"""The user's own lists: terms to keep whole or treat as one, and words to leave out."""

from typing import NamedTuple

import polars as pl

from cooc_graph.errors import InputError
from cooc_graph.settings import Settings
from cooc_graph.terms import corrections
from cooc_graph.terms.languages import language_codes
from cooc_graph.terms.matching import INSIDE, Matcher, match_units, phrase_table
from cooc_graph.terms.numbering import number_strings, places_in
from cooc_graph.terms.tokens import CorpusWords, Tokens
from cooc_graph.terms.words import split_words


class UserTerms(NamedTuple):
    """`kept` maps each kept term's name to its spellings. `stopped` has the stop words that are one word."""

    kept: dict[str, list[str]]
    stopped: list[str]


def apply_user_terms(
    words: CorpusWords, settings: Settings, own_rules: frozenset[str]
) -> tuple[CorpusWords, UserTerms]:
    """`words` with each spelling of a kept term made one word, its name, and each stop phrase made the word "".

    A language's function words that are written as several words are stop phrases too.
    """
    listed = [(phrase, "") for phrase in settings.stop_words]
    for code in language_codes(settings.language):
        listed += [(phrase.strip(), "") for phrase in corrections.FUNCTION_PHRASES.get(code, "").split(",") if phrase]
    for group in settings.keep_terms:
        spellings = [" ".join(spelling.lower().split()) for spelling in group.split("=") if spelling.strip()]
        listed += [(spelling, spellings[0]) for spelling in spellings]
    user = UserTerms({}, [])
    if not listed:
        return words, user

    split = split_words(pl.Series([spelling for spelling, _ in listed]), settings.clean, own_rules)
    replacements: dict[tuple[int, ...], tuple[int, str]] = {}
    known = places_in(words.spellings, split.spellings)
    for row, (spelling, name) in enumerate(listed):
        parts = split.spellings[split.tokens.row(row)].to_list()
        if name and not parts:
            raise InputError(f"The kept term {spelling!r} has no word in it, or is read as an address or as markup.")
        if name:
            user.kept.setdefault(name, []).append(" ".join(parts))
        if not name and len(parts) == 1:
            user.stopped.extend(parts)
        elif parts and (numbers := known[split.tokens.row(row)]).min() >= 0:
            replacements[tuple(numbers.tolist())] = row, name

    table = phrase_table(list(replacements))
    for steps, (row, _) in zip(table, replacements.values(), strict=True):
        attached = split.attached[split.tokens.starts[row] : split.tokens.starts[row + 1]]
        steps[1 : len(attached)] -= ~attached[1:]
    names = pl.Series([name for _, name in replacements.values()], dtype=pl.String)
    spellings_after, numbers = number_strings(pl.concat([words.spellings, names]))
    count = len(words.spellings)
    matcher = Matcher.of(numbers[:count], table, numbers[count:])
    return words._replace(spellings=spellings_after, shards=words.shards.map(_replace, matcher)), user


def _replace(tokens: Tokens, matcher: Matcher) -> Tokens:
    units = match_units(tokens.words, tokens.attached, matcher)
    return tokens.rewritten(units, units != INSIDE)
