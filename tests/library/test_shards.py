"""However a corpus is cut into shards, the result is the same to the last bit."""

import json

import numpy as np
import pytest

import cooc_graph
from cooc_graph.corpus.reading import read_documents
from cooc_graph.spool.files import is_spooled

GERMAN = "Der Krieg war nicht das, was wir von der Regierung und dem Volk in diesem Jahr {} erwartet haben."


@pytest.fixture(scope="module")
def texts(paragraphs):
    """With copies of far earlier texts, blanks, and a second language."""
    return [*paragraphs[:300], "", *map(GERMAN.format, range(5)), *paragraphs[:20], " ", *paragraphs[300:400]]


@pytest.mark.parametrize(
    ("size", "settings"),
    [
        (40_000, {}),
        (9_000, {"negation": True, "keep_terms": ["united states = america"], "stop_words": ["last year"]}),
        (30_000, {"preset": "paper", "failures": 3}),
        (30_000, {"window": "document", "themes": False}),
        (30_000, {"passage_length": 20, "themes": False}),
    ],
)
def test_shards_change_nothing(texts, shard_size, assert_same_model, size, settings):
    whole = cooc_graph.fit(texts, **settings)
    shard_size(size)
    spooled = cooc_graph.fit(texts, **settings)
    assert len(whole.graph.mentions.shards()) == 1 < len(spooled.graph.mentions.shards())
    assert_same_model(spooled, whole)


def test_shards_change_nothing_with_vectors(texts, shard_size, assert_same_model):
    vectors = np.array([[text.count(letter) for letter in "etaoinshrdlu"] for text in texts], np.float32)
    whole = cooc_graph.fit(texts, embeddings=vectors, branching=3)
    shard_size(40_000)
    assert_same_model(cooc_graph.fit(texts, embeddings=vectors, branching=3), whole)


def test_shards_may_have_one_word_or_none(shard_size):
    texts = ["apples", "", "7", "...", "pears", "", "plums", "kiwis", "figs", "figs 9", "limes"]
    whole = cooc_graph.build_graph(texts).vocabulary
    shard_size(2)
    cut = cooc_graph.build_graph(iter(texts)).vocabulary
    assert (cut.names, cut.numeric.tolist()) == (whole.names, whole.numeric.tolist())
    assert dict(zip(cut.names, cut.numeric, strict=True)) == dict.fromkeys(cut.names, 1) | {"kiwis": 0}


@pytest.mark.parametrize("options", [{}, {"text_field": ["title", "text"]}, {"where": "stars>2"}])
def test_a_spooled_file_gives_the_same_documents(texts, shard_size, tmp_path, options):
    odd = ["caf\u00e9 &amp; \U0001f600", None, "a\0b", "[No abstract available]"]
    rows = [
        {
            "text": text,
            "title": f"Part {n}" if n % 3 else None,
            "stars": n % 5,
            "tags": ["a"],
            "code": n if n < 99 else "x",
        }
        for n, text in enumerate([*odd, *texts, *odd])
    ]
    (path := tmp_path / "corpus.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    whole = read_documents(path, **options)
    shard_size(20_000)
    spooled = read_documents(path, **options)
    assert spooled.frame.equals(whole.frame)
    assert spooled.blanks_and_repeats() == whole.blanks_and_repeats()


def test_a_spooled_model_is_saved_mined_and_used(texts, shard_size, assert_same_model, tmp_path):
    shard_size(40_000)
    model = cooc_graph.fit(texts)
    assert is_spooled(model.graph.mentions.counts)
    model.save(tmp_path / "model.cooc")
    loaded = cooc_graph.load(tmp_path / "model.cooc")
    assert_same_model(loaded, model)
    assert cooc_graph.mine(model.graph) == model.topics
    assert model.tag(texts[:200]) == loaded.tags.by_document(loaded.topics, len(texts))[:200]
