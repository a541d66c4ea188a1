"""From what a user typed to a query. Only quotes, a closing *, OR, NOT and AND mean anything."""

import re

from cooc_graph.errors import InputError
from cooc_graph.search.folding import EDGE, fold
from cooc_graph.search.query import Phrase, Query, Word

MOST_WORDS = 200
MOST_CHARACTERS = 5000
OPERATORS = ("OR", "NOT", "AND")

_LONGER_WORD = 4  # Letters. Most shorter words are function words.
_QUOTES = '"“”„«»＂「」'
_TOKEN = re.compile(f"[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]|[^\\s{_QUOTES}]+")
# A run of characters that each have their edges, or a word. A * that is followed by more of the word is punctuation.
_WORD = re.compile(rf"((?:{EDGE}\S{EDGE})+|[^\s*]+)(\*+(?![^\s*]))?")


def parse(typed: str) -> Query:
    """The query that `typed` stands for. OR joins its two neighbours, and NOT leaves out what follows it.

    >>> print(parse('Cuba? OR España  “not working” covid-19 NOT war* OR peace'))
    cuba OR espana "not working" "covid 19" NOT war* NOT peace
    """
    if len(typed) > MOST_CHARACTERS:
        raise InputError(f"The search has {len(typed):,} characters, and at most {MOST_CHARACTERS:,} are taken.")
    required: list[list[Phrase]] = []
    excluded: list[Phrase] = []
    group: list[Phrase] = []
    operator, words = "", 0
    for token in _TOKEN.findall(typed):
        if (bare := token.strip("()")) in OPERATORS:
            if (bare != "NOT" and not group) or (operator and (operator, bare) != ("AND", "NOT")):
                raise _misplaced(bare, typed)
            operator = bare
        elif (phrase := _phrase(token)).words:
            if operator == "NOT":
                group = excluded
            elif operator != "OR":
                required.append(group := [])
            group.append(phrase)
            operator, words = "", words + len(phrase.words)
    if operator:
        raise _misplaced(operator, typed)
    if not words:
        raise InputError(f"The search '{typed}' has no letters or digits. Give words, \"a phrase\" or a prefix*.")
    if words > MOST_WORDS:
        raise InputError(f"The search has {words:,} words, and at most {MOST_WORDS} are taken. Split it into several.")
    return Query(tuple(map(tuple, required)), tuple(excluded))


def any_word(text: str) -> Query:
    """A query for any of the longer words of a text, in which nothing is an operator.

    >>> print(any_word("Why has my card NOT arrived?"))
    card OR arrived
    """
    words = [word for word in _phrase(text[:MOST_CHARACTERS]).words if len(word.folded) >= _LONGER_WORD]
    return Query((tuple(Phrase((word,)) for word in words[:MOST_WORDS]),))


def is_just_words(typed: str) -> bool:
    """Whether it has no quote, no * and no operator."""
    return not (set(typed) & {*_QUOTES, "*"} or {token.strip("()") for token in typed.split()} & {*OPERATORS})


def _phrase(token: str) -> Phrase:
    folded = "*".join(map(fold, token.split("*")))
    return Phrase(tuple(Word(word, bool(star) and EDGE not in word) for word, star in _WORD.findall(folded)))


def _misplaced(operator: str, typed: str) -> InputError:
    needs = "a word or phrase after it" if operator == "NOT" else "a word or phrase on each side"
    follows = ", and cannot follow OR" * (operator == "NOT")
    return InputError(
        f"In the search '{typed}', {operator} needs {needs}{follows}. "
        f"To look for the word itself, write it as {operator.lower()}."
    )
