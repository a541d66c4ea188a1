"""Read a corpus as words: which may be terms, which are one word, and which only repeat earlier text."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph.extras import how_to_install
from cooc_graph.progress import note, stage
from cooc_graph.settings import Settings
from cooc_graph.shards import Shards
from cooc_graph.terms.detection import blank_foreign_function_words, main_languages, minor_languages
from cooc_graph.terms.folding import fold_words, inflections_of
from cooc_graph.terms.languages import language_codes, leading_languages, main_language
from cooc_graph.terms.lemmas import lemmas
from cooc_graph.terms.negation import are_opinions, fold_negated, join_negated
from cooc_graph.terms.numbering import number_strings
from cooc_graph.terms.repeats import mark_repeats
from cooc_graph.terms.roles import BARE_NUMBER, NOTHING, NUMBER, PART, WHOLE, WORD, word_roles
from cooc_graph.terms.segmenting import WITH_OWN_RULES, has_kiwi
from cooc_graph.terms.tokens import CorpusWords, Tokens, read_corpus_words, text_shards
from cooc_graph.terms.user_terms import UserTerms, apply_user_terms


class Lexicon(NamedTuple):
    """A corpus's words, and for each spelling its role and the number of the word that it folds into."""

    settings: Settings
    words: CorpusWords
    roles: np.ndarray
    folded: np.ndarray
    user: UserTerms


def read_lexicon(batches: Iterable[pl.Series], settings: Settings) -> Lexicon:
    """Everything about the texts that does not depend on phrases.

    Once the settings are fitted, a text's words and their roles do not depend on the other texts.
    """
    words, settings = _read_in_own_language(text_shards(batches), settings)
    codes, code = language_codes(settings.language), main_language(settings.language)
    words, user = apply_user_terms(words, settings, _own_rules(settings))
    words = blank_foreign_function_words(words, codes)
    with stage("Finding repeated passages"):
        words = mark_repeats(words, settings.repeat_length)
    if not settings.clean:
        spellings, numbers = number_strings(words.spellings.str.replace(BARE_NUMBER, NUMBER))
        words = words._replace(spellings=spellings, shards=words.shards.map(Tokens.renumbered, numbers))

    counts = words.counts()
    roles, folded = _roles_and_folds(words.spellings, counts, settings, user)
    settings = settings.fitted(negation=are_opinions(words, counts, leading_languages(codes)))
    if settings.negation:
        words = join_negated(words, roles, leading_languages(codes) or [code])
        negated = words.spellings[len(roles) :]
        alike = fold_negated(negated, code) if settings.fold else np.arange(len(negated))
        folded = np.append(folded, len(roles) + alike).astype(np.int32)
        roles = np.append(roles, np.full(len(negated), WHOLE, np.int8))
    return Lexicon(settings, words, roles, folded, user)


def _read_in_own_language(texts: Shards[list[pl.Series]], settings: Settings) -> tuple[CorpusWords, Settings]:
    """The words, and the settings with the language filled in.

    The language shows only in the words, so texts are read again if it turns out to have rules of its own.
    """
    if settings.language is not None:
        settings = _with_morphemes(settings, language_codes(settings.language))
        return read_corpus_words(texts, settings.clean, _own_rules(settings)), settings
    words = read_corpus_words(texts, settings.clean, frozenset())
    main = main_languages(words.spellings, words.counts())
    settings = _with_morphemes(settings.fitted(language=",".join(main + minor_languages(words, main))), main)
    if rules := _own_rules(settings):
        words = read_corpus_words(texts, settings.clean, rules)
    return words, settings


def _with_morphemes(settings: Settings, main: list[str]) -> Settings:
    """The choice is stored with the corpus, so that text added on another machine is read in the same way."""
    if settings.morphemes is None and "ko" in language_codes(settings.language) and not has_kiwi():
        note(f"Korean is read by rough rules, as the extra 'korean' is not installed. {how_to_install('korean')}")
        return settings.fitted(morphemes=False)
    return settings.fitted(morphemes=not WITH_OWN_RULES.isdisjoint(main))


def _own_rules(settings: Settings) -> frozenset[str]:
    return WITH_OWN_RULES.intersection(language_codes(settings.language) if settings.morphemes else ())


def _roles_and_folds(
    spellings: pl.Series, counts: np.ndarray, settings: Settings, user: UserTerms
) -> tuple[np.ndarray, np.ndarray]:
    code = main_language(settings.language)
    by_lemma = settings.fold and code != "en"
    bases = lemmas(spellings, code, bool(settings.morphemes)) if by_lemma else spellings
    roles = word_roles(spellings, bases, settings)
    roles[spellings.is_in(user.stopped).to_numpy()] = NOTHING
    if user.stopped and by_lemma:
        stopped = lemmas(pl.Series(user.stopped), code, bool(settings.morphemes))
        roles[bases.is_in([*stopped, *user.stopped]).to_numpy()] = NOTHING
    elif user.stopped and settings.fold:
        roles[inflections_of(user.stopped, spellings)] = NOTHING
    roles[spellings.is_in(list(user.kept)).to_numpy()] = WHOLE

    folded = np.arange(len(roles), dtype=np.int32)
    # Only words of one role fold together, so "wells" is no form of "well".
    for role in (PART, WORD) if settings.fold else ():
        places = np.flatnonzero(roles == role)
        folded[places] = places[fold_words(spellings[places], counts[places], bases[places] if by_lemma else None)]
    return roles, folded
