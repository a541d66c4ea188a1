import random
from collections import Counter, defaultdict
from fractions import Fraction

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st

from cooc_graph import InputError, Settings
from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards
from cooc_graph.terms.extraction import find_terms, learn_terms
from cooc_graph.terms.repeats import SHORT_TEXT, mark_repeats
from cooc_graph.terms.tokens import CorpusWords, Tokens


def find_repeats(words, length):
    unmarked = np.zeros(len(words.values), bool)
    shards = Shards.one(Tokens(words, unmarked, unmarked), words.height())
    return mark_repeats(CorpusWords(pl.Series(dtype=pl.String), shards, {}), length).shards.joined().repeated


def terms_of(texts, preset=None, **settings):
    return learn_terms([pl.Series(texts)], Settings.of(preset, phrase_length=4, **settings))


def df_of(texts, preset=None, **settings):
    vocabulary = terms_of(texts, preset, **settings).vocabulary
    return dict(zip(vocabulary.names, vocabulary.df.tolist(), strict=True))


def in_filler(*snippets, times=6):
    """Each snippet in several texts, among words that occur once."""
    count = iter(range(10**6))

    def filler():
        return " ".join(f"w{next(count)}" for _ in range(8))

    return [f"{filler()} {snippet} {filler()}" for snippet in snippets for _ in range(times)] + [
        filler() for _ in range(100)
    ]


def segmented(words, phrases):
    units, at = [], 0
    while at < len(words):
        length = max(n for n in range(1, 5) if n == 1 or (at + n <= len(words) and words[at : at + n] in phrases))
        units.append(words[at : at + length])
        at += length
    return units


def slow_phrases(documents):
    phrases = set()
    for _ in range(3):
        df, support, prior = Counter(), defaultdict(Fraction), defaultdict(Fraction)
        for units in (segmented(words, phrases) for words in documents):
            df.update(set(units))
            for left, right in zip(units, units[1:]):  # noqa: B905, RUF007
                support[left, right] += Fraction(1, units.count(left))
                prior[right] += Fraction(1, len(units) * len(documents))
        for (left, right), evidence in support.items():
            weight = evidence / df[left]
            if evidence >= 3 and weight > Fraction(1, 10) and weight >= 10 * prior[right]:  # noqa: SIM102
                if left != right and len(left + right) <= 4:
                    phrases.add(left + right)
    return phrases


@pytest.mark.parametrize("seed", range(5))
def test_the_papers_phrases_agree_with_a_slow_count(seed):
    rng = random.Random(seed)
    words = [f"w{i}" for i in range(120)]
    runs = [rng.sample(words, rng.randint(1, 5)) for _ in range(90)]
    documents = [tuple(word for run in rng.choices(runs, k=rng.randint(1, 8)) for word in run) for _ in range(120)]
    phrases = slow_phrases(documents)
    terms = terms_of([" ".join(words) for words in documents], "paper")
    found = [[terms.vocabulary.names[term] for term in terms.sequences.row(i)] for i in range(len(documents))]
    assert {len(phrase) for phrase in phrases} == {2, 3, 4}
    assert found == [[" ".join(unit) for unit in segmented(words, phrases)] for words in documents]


def test_the_paper_keeps_function_words_and_turns_numbers_into_one_term():
    assert df_of(["The 12 cats", "the 3.5 cat"], "paper") == {"NUM": 2, "the": 2, "cat": 1, "cats": 1}


def test_defaults_leave_out_function_words_and_numbers_and_fold_plurals():
    texts = ["The 12 cats and their boxes", "a cat's box", "cats of cities", "new news in the city", "city"]
    assert df_of(texts) == {"cats": 3, "city": 3, "box": 2, "news": 1}


def test_a_plural_folds_into_the_commoner_singular():
    assert df_of(["queries", "query", "query", "querie", "movies", "movie"]) == {"query": 3, "movie": 2, "querie": 1}


def test_phrases_are_units():
    df = df_of(in_filler("the hall of fame is", "a factor of", "red, wine", "in New York", "neural networks"))
    assert {name for name, count in df.items() if count > 1} == {
        *("hall of fame", "factor", "red", "wine", "new york", "neural networks"),
        *("hall", "fame", "york", "neural", "networks"),
    }


def test_spellings_of_a_phrase_are_one_term():
    terms = terms_of([*in_filler("neural networks"), "a neural network", "neural-network"])
    assert terms.vocabulary.names[0] == "neural networks"
    assert terms.vocabulary.df[0] == 8
    assert set(terms.vocabulary.forms["neural networks"]) == {"neural networks", "neural network", "neural-network"}


def test_a_chinese_phrase_is_written_without_spaces():
    assert df_of(in_filler("数码相机"), language="zh")["数码相机"] == 6


@pytest.mark.parametrize(
    ("text", "language", "kept"),
    [
        ("Die Katze ist nicht auf dem Tisch, aber der Hund und die Katzen sind es auch", "de", "katze tisch hund"),
        ("Le chat est dans la maison et il ne veut pas que nous le sachions", "fr", "chat maison veut sachions"),
        ("我们的经济和他们的市场都是这样，但是没有因为股票", "zh", "经济 市场 股票"),
    ],
)
def test_function_words_are_found_without_a_flag(text, language, kept):
    terms = terms_of([text])
    assert terms.settings.language == language
    assert set(terms.vocabulary.names) - {"没有", "都是"} == set(kept.split())


def test_an_unknown_language_lists_the_known():
    with pytest.raises(InputError, match=r"'klingon'.*de, el, en"):
        terms_of(["text"], language="klingon")


def test_stop_words_take_their_plurals_and_stop_phrases_spare_their_words():
    texts = ["patients with gout", "click here for details", "details matter"]
    assert df_of(texts, stop_words=["Patient", "click here for details"]) == {"details": 1, "gout": 1, "matter": 1}


def test_kept_terms_stay_whole_and_their_spellings_are_one():
    texts = ["The Who played in the USA", "the United States of America", "U.S. on 9/11", "united. States"]
    df = df_of(texts, keep_terms=["the who", "united states = usa = U.S.", "9/11"])
    assert df == {"united states": 3, "9/11": 1, "america": 1, "played": 1, "states": 1, "the who": 1, "united": 1}


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_a_text_alone_gives_the_terms_that_it_had_in_its_corpus(preset):
    texts = [*in_filler("hall of fame", "big red boxes", "USA"), "a big red box in the united states", "boxes, 12"]
    terms = terms_of(texts, preset, keep_terms=["united states = usa"], stop_words=["w3", "w5 w6"])
    for row in (0, 7, 13, len(texts) - 2, len(texts) - 1):
        alone = find_terms([pl.Series([texts[row]])], terms.settings, terms.vocabulary.forms)
        assert [alone.vocabulary.names[term] for term in alone.sequences.values] == [
            terms.vocabulary.names[term] for term in terms.sequences.row(row)
        ]


@given(st.lists(st.lists(st.integers(0, 2), max_size=SHORT_TEXT + 400), max_size=6), st.integers(1, 9))
def test_repeats_agree_with_a_set_of_runs(documents, length):
    documents = [words * 8 if i % 2 else words for i, words in enumerate(documents)]
    seen, expected = set(), []
    documents += [[0, 1, 2]]
    for words in documents:
        marks = [False] * len(words)
        for i in range(len(words) - length + 1 if len(words) > SHORT_TEXT else 0):
            if tuple(words[i : i + length]) in seen:
                marks[i : i + length] = [True] * length
            seen.add(tuple(words[i : i + length]))
        expected += marks
    assert find_repeats(Ragged.from_rows(documents), length).tolist() == expected


def test_a_short_notice_among_long_texts_is_a_copy():
    notice, articles = list(range(12)), [list(range(100 * i, 100 * i + 50)) for i in range(1, 30)]
    assert find_repeats(Ragged.from_rows([notice, notice, *articles]), 8).sum() == 12
    assert find_repeats(Ragged.from_rows([notice, notice, *articles[:5]]), 8).sum() == 0


def test_japanese_endings_are_no_terms():
    assert set(df_of(["ホテルの部屋が綺麗でした。", "朝食を食べました。"])) == {"ホテル", "部屋", "綺麗", "朝食"}


def test_nouns_in_a_published_stop_list_are_terms():
    assert set(df_of(["el trabajo y el estado"], language="es")) == {"trabajo", "estado"}


def test_a_quoted_passage_is_mentioned_but_is_no_evidence():
    passage = " ".join(f"quoted{i}" for i in range(40))
    terms = terms_of([passage, f"> {passage}\nreply"])
    assert terms.sequences.sizes().tolist() == [40, 1]
    assert terms.mentions.terms.sizes().tolist() == [40, 41]
    assert terms.mentions.repeated.sum() == 40


def test_words_that_only_look_like_plurals_of_general_words_are_terms():
    assert set(df_of(["In Mar it did well on Mars; wells, mines, parts and today's years"])) == {
        "mars",
        "wells",
        "mines",
    }


@examples(derandomize=True, deadline=None, max_examples=30)
@given(
    st.lists(st.sampled_from(["part parts", "parts", "patient", "patients", "mar", "mars", "not red", "I"]), min_size=2)
)
def test_a_texts_terms_do_not_depend_on_the_texts_beside_it(texts):
    settings = Settings.of(language="en", stop_words=["patients"], negation=True)
    alone, together = (find_terms([pl.Series(batch)], settings, {}) for batch in (texts[:1], texts))
    assert [alone.vocabulary.names[term] for term in alone.sequences.row(0)] == [
        together.vocabulary.names[term] for term in together.sequences.row(0)
    ]
