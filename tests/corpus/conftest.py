import pytest

from cooc_graph.corpus.reading import read_documents
from cooc_graph.progress import Watcher, watching


@pytest.fixture
def notes():
    heard = []
    watcher = Watcher()
    watcher.note = heard.append
    with watching(watcher):
        yield heard


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """Save a file and give the frame that is read from it."""
    return lambda name, content, **options: read_documents(write(name, content), **options).frame
