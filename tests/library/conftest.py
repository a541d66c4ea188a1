import pytest

import cooc_graph
from cooc_graph.corpus.demo import demo_documents


@pytest.fixture(scope="session")
def paragraphs():
    return demo_documents().texts[-3000:].to_list()


@pytest.fixture(scope="session")
def model(paragraphs):
    return cooc_graph.fit(paragraphs)
