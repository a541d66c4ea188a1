import os
import pickle
import random
import subprocess
import sys
from itertools import combinations

import polars as pl
import pytest

import cooc_graph
from cooc_graph import InputError, progress

SUBJECTS = [
    {"salary", "bonus", "pension", "overtime"},
    {"parking", "commute", "traffic", "bus"},
    {"laptop", "software", "printer", "network"},
    {"manager", "feedback", "meeting", "trust"},
]


def answers(count, seed=0):
    rng = random.Random(seed)
    chosen = [sorted(rng.choice(SUBJECTS)) for _ in range(count)]
    return ["The {}, the {} and the {} matter to me.".format(*rng.sample(words, 3)) for words in chosen]


class Notes(progress.Watcher, list):
    note = list.append


@pytest.mark.parametrize("count", [40, 500, 5000])
def test_planted_subjects_are_found_in_short_answers(count):
    topics = cooc_graph.fit(answers(count)).topics
    assert len(topics) == len(SUBJECTS)
    assert all(any(set(topic.terms) <= subject for topic in topics) for subject in SUBJECTS)


def test_words_drawn_at_random_make_next_to_no_topics():
    rng, words = random.Random(0), [f"word{i}" for i in range(2000)]
    texts = [" ".join(rng.choices(words, k=30)) for _ in range(1200)]
    assert len(cooc_graph.fit(texts).topics) < 3
    assert len(cooc_graph.fit(texts, min_significance=0).topics) > 100


def test_one_long_text_is_counted_by_passage(paragraphs):
    model = cooc_graph.fit(["\n\n".join(paragraphs)])
    assert model.settings.passage_length
    assert len(model.topics) > 200
    assert "social security" in model.graph.vocabulary.names


def test_topics_are_ranked_and_apart(model):
    assert [topic.rank for topic in model.topics] == list(range(1, len(model.topics) + 1))
    assert [topic.score for topic in model.topics] == sorted((topic.score for topic in model.topics), reverse=True)
    assert len({topic.id for topic in model.topics}) == len(model.topics) > 500
    for first, second in combinations(model.topics[:300], 2):
        assert 2 * len({*first.terms} & {*second.terms}) <= min(first.size, second.size)


def test_density_is_that_of_the_graph(model):
    graph = model.graph.to_igraph().as_undirected()
    for topic in model.topics[::50]:
        assert topic.density == pytest.approx(graph.induced_subgraph(topic.terms).density())


def test_fit_is_build_graph_then_mine(paragraphs, model):
    assert cooc_graph.mine(cooc_graph.build_graph(iter(paragraphs))) == model.topics


def test_a_preset_carries_over_from_the_graph(paragraphs):
    graph = cooc_graph.build_graph(paragraphs[:400], preset="paper")
    assert cooc_graph.mine(graph) == cooc_graph.mine(graph, preset="paper") != cooc_graph.mine(graph, preset="default")


def test_tagging_a_text_again_gives_its_tags(paragraphs, model):
    fitted = [[] for _ in paragraphs]
    for document, topic, score in zip(*model.tags, strict=True):
        fitted[document].append((model.topics[topic], score))
    reloaded = pickle.loads(pickle.dumps(model))
    assert reloaded.tag(paragraphs) == fitted
    assert [reloaded.tag([text])[0] for text in paragraphs[::300]] == fitted[::300]
    assert model.tag([]) == []
    assert model.tag(["", None, "zzz"]) == [[], [], []]


def test_mining_around_a_term(model):
    topics = cooc_graph.mine(model.graph, around="Schools")
    assert len(topics) > 3
    assert all({"school", "schools"} & set(topic.terms) for topic in topics)
    with pytest.raises(InputError, match=r"Did you mean: .*school"):
        cooc_graph.mine(model.graph, around="shcools")


def test_a_term_may_be_typed_with_a_combining_accent():
    graph = cooc_graph.build_graph([text.replace("bonus", "café") for text in answers(200)])
    assert [topic for topic in cooc_graph.mine(graph, around="Cafe\u0301") if "café" in topic.terms]


def test_a_stage_that_will_take_minutes_says_so():
    def notes_of(seconds):
        now = 0
        with progress.watching(notes := Notes()), progress.paced_stage("Work", 1000, "Wait.", lambda: now) as advance:
            for step in seconds:
                now += step
                advance(1)
        return notes

    assert notes_of([600] + [0.1] * 999) == []
    assert notes_of([1] * 1000) == ["Work will take about 17 min more. Wait."]
    assert 1 < len(notes_of([1] * 10 + [30] * 990)) < 6


def test_frames_and_mappings_give_the_same_topics():
    texts = answers(200)
    expected = cooc_graph.fit(texts).topics
    assert cooc_graph.fit(pl.DataFrame({"answer": texts}), text_field="answer").topics == expected
    assert cooc_graph.fit({"text": text} for text in texts).topics == expected


def test_another_process_gives_the_same_topics(model):
    script = (
        "import cooc_graph; from cooc_graph.corpus.demo import demo_documents;"
        "print(ascii(cooc_graph.fit(demo_documents().texts[-3000:]).topics))"
    )
    env = os.environ | {"PYTHONHASHSEED": "5", "NUMBA_NUM_THREADS": "3", "POLARS_MAX_THREADS": "3"}
    printed = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True, check=True).stdout
    assert printed.strip() == ascii(model.topics)


@pytest.mark.parametrize("preset", ["default", "paper"])
@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([], "no document has a word"),
        (["", "?!"], "no document has a word"),
        (["one short text"], "there are only 1"),
        ([f"word{i}" for i in range(100)], "no two terms occur together"),
    ],
)
def test_no_topics_are_explained(texts, cause, preset):
    notes = Notes()
    with progress.watching(notes):
        model = cooc_graph.fit(texts, preset=preset)
    assert model.topics == []
    assert len(model.tags.score) == 0
    assert cause in notes[-1]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"windw": 3}, "Did you mean window"),
        ({"window": 0}, "window must be a whole number from 1"),
        ({"connectivity": 0.4}, "from 0.5 to 1, not 0.4"),
        ({"min_support": float("nan")}, "min_support must be a number"),
        ({"stop_words": "english"}, "a list of strings"),
        ({"preset": "best"}, "one of default, paper"),
        ({"window": "document", "proximity": True}, "fixed size"),
        ({"threads": 0}, "at least 1"),
    ],
)
def test_bad_settings_name_the_fix(settings, message):
    with pytest.raises(InputError, match=message):
        cooc_graph.fit(["text"], **settings)


def test_mine_refuses_a_setting_of_the_graph(model):
    with pytest.raises(InputError, match="window does not apply"):
        cooc_graph.mine(model.graph, window=5)
