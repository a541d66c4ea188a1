"""Texts to terms: learn a corpus's terms, or find known ones in new text."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph.fitting import fit_terms
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.terms.cleaning import note_left_out
from cooc_graph.terms.lexicon import Lexicon, read_lexicon
from cooc_graph.terms.matching import Matcher, match_units, phrase_table
from cooc_graph.terms.mentions import count_mentions, distinct_terms, terms_of_units
from cooc_graph.terms.naming import name_terms
from cooc_graph.terms.numbering import number_strings, places_in
from cooc_graph.terms.phrases import Phrase, Units, find_phrases
from cooc_graph.terms.roles import WORD
from cooc_graph.terms.tokens import CorpusWords, Tokens
from cooc_graph.terms.vocabulary import Mentions, Vocabulary


class Terms(NamedTuple):
    """`sequences` has the terms of each passage (or whole document) in the order of the text, less repeated ones."""

    settings: Settings
    vocabulary: Vocabulary
    mentions: Mentions
    sequences: Ragged


class _Found(NamedTuple):
    """The terms of a shard. `uses` has the term of every use, and `is_numeric` marks those beside a number."""

    mentions: Mentions
    sequences: Ragged
    uses: np.ndarray
    is_numeric: np.ndarray


def learn_terms(batches: Iterable[pl.Series], settings: Settings) -> Terms:
    """The terms of a corpus. The settings come back with the language filled in."""
    return terms_of(read_lexicon(batches, settings))


def terms_of(lexicon: Lexicon) -> Terms:
    """As `learn_terms`, for a corpus whose words have been read."""
    _, words, roles, folded, user = lexicon
    note_left_out(words.left_out)
    settings, phrases = _phrases_of(lexicon)
    forms = name_terms(words, folded, roles, phrases, settings.fold)
    for name, spellings in user.kept.items():
        forms[name] = list(dict.fromkeys([name, *spellings, *forms.get(name, [])]))
    return index_terms(lexicon._replace(settings=settings), forms)


def _phrases_of(lexicon: Lexicon) -> tuple[Settings, list[Phrase]]:
    """The phrases, with the settings that were chosen for them."""
    fresh = lexicon.words.shards.map(_fresh_words, lexicon.folded)
    sizes = np.concatenate([words.numbers.sizes() for words in fresh])
    settings = fit_terms(lexicon.settings, sizes)
    passages = fresh.map(_in_passages, settings.passage_length)
    return settings, find_phrases(passages, lexicon.roles, settings) if sizes.any() else []


def _fresh_words(tokens: Tokens, folded: np.ndarray) -> Units:
    """The words that are in no repeated passage, folded."""
    fresh = ~tokens.repeated
    return Units(tokens.words.renumbered(folded).where(fresh), (tokens.attached & np.roll(fresh, 1))[fresh])


def _in_passages(words: Units, length: int | None) -> Units:
    return words._replace(numbers=words.numbers.cut(length))


def find_terms(batches: Iterable[pl.Series], settings: Settings, forms: Mapping[str, list[str]]) -> Terms:
    """The terms of new texts, given the `settings` and `forms` of a corpus. A word that it lacks is a term too."""
    return index_terms(read_new_texts(batches, settings), forms)


def read_new_texts(batches: Iterable[pl.Series], settings: Settings) -> Lexicon:
    """The half of `find_terms` that needs no forms."""
    return read_lexicon(batches, settings.revised(("terms",), repeat_length=0))


def find_passages(
    batches: Iterable[pl.Series], settings: Settings, forms: Mapping[str, list[str]], names: list[str]
) -> Ragged:
    """The distinct terms of each passage of a corpus whose terms are known, as places in `names`."""
    terms = index_terms(read_lexicon(batches, settings), forms)
    numbers = places_in(pl.Series(names, dtype=pl.String), pl.Series(terms.vocabulary.names, dtype=pl.String))
    sequences = terms.sequences.renumbered(numbers)
    return distinct_terms(sequences.where(sequences.values >= 0), len(names))


def index_terms(lexicon: Lexicon, forms: Mapping[str, list[str]]) -> Terms:
    """The terms in the texts of `lexicon`, given the `forms` of the phrases and of the words that have several."""
    words, settings = lexicon.words, lexicon.settings
    names, phrases, unit_terms = _units(lexicon, forms)
    word_count = len(words.spellings)
    word_units = np.where(unit_terms[:word_count] >= 0, np.arange(word_count), -1)
    matcher = Matcher.of(word_units, phrase_table(phrases), word_count + np.arange(phrases.height()))
    meanings = terms_of_units(unit_terms, phrases, settings.nested_terms)
    has_digit = words.spellings.str.contains(r"\d").to_numpy()
    tables = matcher, meanings, unit_terms, has_digit, len(names), settings.passage_length
    with stage("Finding terms", words.shards.height()) as advance:
        found = words.shards.map(_find, *tables, beside=_digits_around(words, has_digit), advance=advance)
    df, uses, numeric = found.add_up(_count, (3, len(names)), np.int64)

    ranked = pl.DataFrame({"name": names, "df": df}).with_row_index().filter(pl.col("df") > 0)
    ranked = ranked.sort("df", "name", descending=[True, False])
    order, renumbered = ranked["index"].to_numpy(), np.zeros(len(names), np.int32)
    renumbered[order] = np.arange(len(ranked))
    term_names = ranked["name"].to_list()
    vocabulary = Vocabulary(
        term_names,
        df[order],
        {name: forms[name] for name in term_names if name in forms},
        np.round(numeric[order] / np.maximum(uses[order], 1), 2),
    )
    return Terms(settings, vocabulary, *found.map(_renumbered, renumbered).joined())


def _find(
    tokens: Tokens,
    digits_around: tuple[np.ndarray, np.ndarray],
    matcher: Matcher,
    meanings: Ragged,
    unit_terms: np.ndarray,
    has_digit: np.ndarray,
    term_count: int,
    passage_length: int | None,
) -> _Found:
    units = Ragged(tokens.words.starts, match_units(tokens.words, tokens.attached, matcher))
    is_term = units.values >= 0
    uses, passages = units.where(is_term), units.cut(passage_length).where(is_term & ~tokens.repeated)
    mentions = count_mentions(uses, tokens.repeated[is_term], meanings, term_count)
    # A use is beside a number if there is a digit in one of the two words on either side.
    digits = np.concatenate([digits_around[0], has_digit[tokens.words.values], digits_around[1]])
    near = digits[:-4] | digits[1:-3] | digits[3:-1] | digits[4:]
    return _Found(mentions, passages.renumbered(unit_terms), unit_terms[uses.values], near[is_term])


def _digits_around(words: CorpusWords, has_digit: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each shard, whether the two words before it have a digit, and the two after it."""
    ends = [(has_digit[tokens.words.values[:2]], has_digit[tokens.words.values[-2:]]) for tokens in words.shards]
    before, after = [np.zeros(2, bool)], [np.zeros(2, bool)]
    for (_, last), (first, _) in zip(ends[:-1], ends[:0:-1], strict=True):
        before.append(np.append(before[-1], last)[-2:])
        after.append(np.append(first, after[-1])[:2])
    return list(zip(before, after[::-1], strict=True))


def _count(found: _Found, counts: np.ndarray) -> None:
    """Add to each term's documents, its uses, and its uses beside a number."""
    for row, terms in zip(counts, (found.mentions.terms.values, found.uses, found.uses[found.is_numeric]), strict=True):
        np.add.at(row, terms, 1)


def _renumbered(found: _Found, numbers: np.ndarray) -> tuple[Mentions, Ragged]:
    return found.mentions._replace(terms=found.mentions.terms.renumbered(numbers)), found.sequences.renumbered(numbers)


def _units(lexicon: Lexicon, forms: Mapping[str, list[str]]) -> tuple[pl.Series, Ragged, np.ndarray]:
    """What the text is read as: its words, and then the spellings of phrases whose words it has.

    Returns the terms' names, the words of each phrase, and the term of each unit, or -1 for a word that is none.
    """
    spellings = lexicon.words.spellings
    pairs = {form: name for name, spelled in reversed(list(forms.items())) for form in spelled}
    known = pl.DataFrame({"form": list(pairs), "name": list(pairs.values())}, {"form": pl.String, "name": pl.String})
    alone = pl.select(pl.when(pl.Series(lexicon.roles >= WORD)).then(spellings)).to_series()
    word_names = known["name"].gather(pl.Series(places_in(known["form"], alone)).replace(-1, None)).fill_null(alone)

    known = known.filter(pl.col("form").str.contains(" ", literal=True))
    parts = known["form"].str.split(" ")
    phrases = Ragged.from_sizes(parts.list.len().to_numpy(), places_in(spellings, parts.explode().drop_nulls()))
    possible = np.flatnonzero(phrases.where(phrases.values < 0).sizes() == 0)
    names, unit_terms = number_strings(pl.concat([word_names, known["name"][possible]]))
    return names, phrases.take(possible), unit_terms
