import numpy as np
import pytest

import cooc_graph
from cooc_graph.corpus.demo import demo_documents


@pytest.fixture(scope="session")
def paragraphs():
    return demo_documents().texts[-3000:].to_list()


@pytest.fixture(scope="session")
def model(paragraphs):
    return cooc_graph.fit(paragraphs)


@pytest.fixture
def shard_size(monkeypatch, tmp_path_factory):
    """Call this with a number of bytes, and a few hundred texts are spooled as a large corpus would be."""

    def set_to(size):
        monkeypatch.setenv("COOC_GRAPH_SPOOL", str(tmp_path_factory.getbasetemp() / "spool"))
        monkeypatch.setattr("cooc_graph.shards.SHARD_BYTES", size)
        monkeypatch.setattr("cooc_graph.corpus.columns.BATCH_CHARACTERS", size // 2)
        monkeypatch.setattr("cooc_graph.terms.repeats._RUNS_IN_A_TABLE", size // 2)
        monkeypatch.setattr("cooc_graph.graph.cooccurrence._STEPS_IN_MEMORY", 4 * size)

    return set_to


@pytest.fixture(scope="session")
def assert_same_model():
    def compare(one, other):
        for first, second in zip(arrays(one), arrays(other), strict=True):
            np.testing.assert_array_equal(first, second)
        assert one.graph.vocabulary.names == other.graph.vocabulary.names
        assert one.graph.vocabulary.forms == other.graph.vocabulary.forms
        assert one.settings == other.settings
        assert one.topics == other.topics != []
        assert (one.themes and one.themes.themes) == (other.themes and other.themes.themes)
        assert one.documents.frame.equals(other.documents.frame)

    def arrays(model):
        graph = model.graph
        yield from (graph.vocabulary.df, graph.vocabulary.numeric, *graph.edges, *model.tags)
        yield from (*graph.mentions.terms, *graph.mentions[1:], *(graph.passages or ()))
        yield from model.themes.placements if model.themes else ()

    return compare
