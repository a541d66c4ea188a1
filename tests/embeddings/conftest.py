import shutil

import pytest

from cooc_graph.embeddings.models import model_files
from cooc_graph.embeddings.source import ENGLISH


@pytest.fixture
def model_folder(tmp_path):
    """A copy of the English model, which is downloaded if need be."""
    folder = tmp_path / "model"
    folder.mkdir()
    for file in model_files(ENGLISH):
        shutil.copy(file, folder)
    return folder


@pytest.fixture
def store(emptied, monkeypatch):
    with emptied(monkeypatch) as store:
        yield store
