import pytest

import cooc_graph
from tests.codes.planted import RECORDS, codebook


@pytest.fixture(scope="session")
def model():
    return cooc_graph.fit(RECORDS, branching=(3, 2))


@pytest.fixture(scope="session")
def book(model):
    return codebook(model.topics[0].id)


@pytest.fixture(scope="session")
def coded(model, book):
    return model.with_codes(book)
