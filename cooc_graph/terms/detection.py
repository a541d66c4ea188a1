"""Which languages a corpus is in, and which of its texts are in a second one."""

from functools import cache

import numpy as np
import polars as pl
import stopwordsiso
from scipy import sparse

from cooc_graph.ragged import Ragged
from cooc_graph.terms.corrections import FUNCTION_WORDS
from cooc_graph.terms.languages import SCRIPTS, function_words, general_words, leading_languages, loosely, script_of
from cooc_graph.terms.numbering import number_strings
from cooc_graph.terms.tokens import CorpusWords, Tokens

# Function words are among a corpus's commonest.
_COMMONEST = 5000
# The share of all words that one language's function words must make up, so that chance matches name no language.
_LEAST_SHARE = 0.008
# The share of all words that a script must have, to stand for its language with no function word to show.
_LEAST_SCRIPT_SHARE = 0.05
# A few short words are common by accident in many languages.
_ACCIDENTS = 3
# Fewer texts than this make no topic.
_LEAST_TEXTS = 3
# Function words are a third to a half of running text. A text with under half of that may be in another language.
_SHARE_IN_PROSE = 0.2
# With this many function words of a second language, a text quotes it at length, whatever else it has.
_WORDS_IN_A_QUOTATION = 8


def main_languages(spellings: pl.Series, counts: np.ndarray) -> list[str]:
    """The languages that make up most of a corpus, the largest first. English if nothing shows which."""
    shares = _script_shares(spellings, counts)
    found = _by_function_words(spellings, counts)
    # Chinese and Japanese share many characters, and only Japanese has kana.
    found = [code for code in found if script_of(code) != "Han"]
    scripts = set(map(script_of, found))
    for script, codes in SCRIPTS.items():
        if script not in scripts and shares[script] >= _LEAST_SCRIPT_SHARE:
            found.append("ja" if script == "Han" and 4 * shares["kana"] > shares["Han"] else codes[0])
    if not found or (shares["Latin"] > 0.5 and "Latin" not in scripts):
        found.append("en")
    return sorted(found, key=lambda code: -shares[script_of(code)])


def minor_languages(words: CorpusWords, main: list[str]) -> list[str]:
    """The languages of the few texts, if any, that are in none of the `main` ones."""
    spellings = loosely(words.spellings)
    known = spellings.is_in([word for code in main for word in function_words(code)]).to_numpy()
    lists = _stop_lists().filter(~pl.col("code").is_in(main))
    lists = lists.join(spellings.to_frame("word").with_row_index().filter(~known), "word").sort("code")
    codes, columns = number_strings(lists["code"])
    if not len(codes):
        return []
    listed = sparse.csr_array((np.ones(len(lists)), (lists["index"], columns)), (len(spellings), len(codes)))
    hits = np.concatenate(list(words.shards.results(_foreign_hits, known, listed)))
    found: list[str] = []
    while True:
        # Neighbouring languages share words, so a text counts for each that fits it as well as any other does.
        texts = (hits >= hits.max(axis=1, keepdims=True, initial=_ACCIDENTS)).sum(axis=0)
        if texts.max() < _LEAST_TEXTS:
            return found
        found.append(codes[best := int(texts.argmax())])
        hits = hits[hits[:, best] < _ACCIDENTS]


def _foreign_hits(shard: Tokens, known: np.ndarray, listed: sparse.csr_array) -> np.ndarray:
    """For each text that reads as prose of some `listed` language, how many different function words it has of each."""
    tokens = shard.words
    is_unexplained = tokens.sums(known[tokens.values]) < _SHARE_IN_PROSE * tokens.sizes()
    is_listed = (listed.indptr[1:] > listed.indptr[:-1])[tokens.values]
    uses = _uses(tokens.where(is_listed).take(np.flatnonzero(is_unexplained)), len(known))
    in_prose = (uses @ listed).toarray().max(axis=1) >= _SHARE_IN_PROSE * tokens.sizes()[is_unexplained]
    return (uses[in_prose].sign() @ listed).toarray()


def blank_foreign_function_words(words: CorpusWords, codes: list[str]) -> CorpusWords:
    """`words` with the function words of a second language made the word "", in the texts that are in it.

    So "war" is left out of a German text, and is still a term in the English ones. The choice rests on the text alone.
    """
    leading = leading_languages(codes)
    if leading == codes:
        return words
    spellings, numbers = number_strings(pl.concat([words.spellings, pl.Series([""])]))
    keys = loosely(words.spellings)
    native = keys.is_in([word for code in leading for word in function_words(code)]).to_numpy()
    others = [
        (keys.is_in(list(function_words(code))).to_numpy(), keys.is_in(list(general_words(code))).to_numpy())
        for code in codes
        if code not in leading
    ]
    return words._replace(spellings=spellings, shards=words.shards.map(_blank, native, others, numbers[-1]))


def _blank(shard: Tokens, native: np.ndarray, others: list[tuple[np.ndarray, np.ndarray]], blank: int) -> Tokens:
    """`native` marks the function words of the leading languages, and `others` each other's, and its general words."""
    tokens, values = shard.words, shard.words.values.copy()
    for listed, general in others:
        foreign = tokens.where((listed & ~native)[tokens.values])
        texts = np.flatnonzero(foreign.sizes() > 1)
        theirs, candidates = _distinct(foreign.take(texts), len(native)), tokens.take(texts)
        ours = _distinct(candidates.where((native & ~listed)[candidates.values]), len(native))
        places = tokens.places(texts[(theirs > np.maximum(ours, 1)) | (theirs >= _WORDS_IN_A_QUOTATION)])
        values[places[((listed | general) & ~native)[tokens.values[places]]]] = blank
    return shard._replace(words=Ragged(tokens.starts, values))


def _uses(texts: Ragged, width: int) -> sparse.csr_array:
    """How often each text has each word."""
    matrix = texts.to_sparse(width)
    matrix.sum_duplicates()
    return matrix


def _distinct(texts: Ragged, width: int) -> np.ndarray:
    """How many different words each text has."""
    return np.diff(_uses(texts, width).indptr)


def _script_shares(spellings: pl.Series, counts: np.ndarray) -> dict[str, float]:
    """The share of all words in each script. A lone Greek letter is a symbol, and kana count as Han too."""
    others = np.flatnonzero((spellings.str.len_bytes() > spellings.str.len_chars()).to_numpy())
    patterns = {script: rf"^\p{{{script}}}[\p{{{script}}}\p{{M}}]" for script in SCRIPTS}
    patterns |= {"Han": r"^[\p{Han}\p{Hiragana}\p{Katakana}]", "kana": r"[\p{Hiragana}\p{Katakana}]"}
    total = max(counts.sum(), 1)
    shares = {
        script: counts[others[spellings[others].str.contains(pattern).to_numpy()]].sum() / total
        for script, pattern in patterns.items()
    }
    return shares | {"Latin": 1 - sum(shares[script] for script in SCRIPTS)}


def _by_function_words(spellings: pl.Series, counts: np.ndarray) -> list[str]:
    """A language counts only for the words that those before it leave, and not for its commonest few."""
    commonest = np.argsort(-counts, kind="stable")[:_COMMONEST]
    left = _stop_lists().join(pl.DataFrame({"word": loosely(spellings[commonest]), "uses": counts[commonest]}), "word")
    found: list[str] = []
    while len(left):
        evidence = left.group_by("code").agg(pl.col("uses").sort(descending=True).slice(_ACCIDENTS).sum())
        best, uses = evidence.sort("uses", pl.col("code") == "en", "code", descending=[True, True, False]).row(0)
        if uses <= _LEAST_SHARE * counts.sum():
            break
        found.append(best)
        left = left.join(left.filter(code=best), "word", "anti")
    return found


@cache
def _stop_lists() -> pl.DataFrame:
    """A row for each word of each language's list, but for digits and lone Latin letters, which show nothing."""
    lists = {
        code: [*stopwordsiso.stopwords(code), *FUNCTION_WORDS.get(code, "").split()]
        for code in sorted(stopwordsiso.langs())
    }
    rows = pl.DataFrame({"code": list(lists), "word": list(lists.values())}).explode("word")
    rows = rows.filter(~pl.col("word").str.contains(r"^(?:[a-z]|\d+)$"))
    return rows.with_columns(word=loosely(rows["word"])).unique(maintain_order=True)
