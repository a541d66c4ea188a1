import os
import stat
import subprocess
import sys
import time
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from cooc_graph import CoocGraphError, progress
from cooc_graph.corpus.reading import read_documents
from cooc_graph.spool import folder
from cooc_graph.spool.files import Spooled

SPOOLING = """
import sys
from cooc_graph.spool.files import Spooled
from cooc_graph.spool.folder import own_folder

kept = Spooled("a secret", own_folder())
print(own_folder(), flush=True)
sys.stdin.read()
"""
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes, and no limit on a file's size.")


@pytest.fixture(autouse=True)
def spool(tmp_path, monkeypatch):
    monkeypatch.setenv("COOC_GRAPH_SPOOL", str(tmp_path))


@pytest.fixture
def spooler(spool):
    """Another process, once it has spooled something."""
    with subprocess.Popen([sys.executable, "-c", SPOOLING], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield process


def data_files():
    return [path for path in folder.own_folder().iterdir() if path.name not in ("lock", "in-use")]


def test_a_file_lasts_while_anything_refers_to_it():
    first = Spooled(np.arange(100_000), folder.own_folder())
    second = Spooled({"part": first.load()[500:]}, folder.own_folder())
    assert sum(path.stat().st_size for path in data_files()) < 801_000  # The array was not written again.
    del first
    part = second.load()["part"]
    del second
    assert part.tolist() == list(range(500, 100_000))
    assert len(data_files()) == 1
    del part
    assert data_files() == []


@posix_only
def test_only_the_user_can_read_the_spool(spooler, tmp_path):
    paths = list(tmp_path.rglob("*"))
    assert any(path.is_file() and b"a secret" in path.read_bytes() for path in paths)
    assert {stat.S_IMODE(path.stat().st_mode) for path in paths} == {0o700, 0o600}


def test_the_spool_goes_when_the_process_ends(spooler, tmp_path):
    spooler.communicate()
    assert list(tmp_path.iterdir()) == []


def test_the_spool_goes_when_the_process_is_killed(spooler, tmp_path):
    spooler.kill()
    deadline = time.monotonic() + 30
    while any(tmp_path.iterdir()):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_next_run_clears_a_spool_that_is_abandoned_and_no_other(spooler, tmp_path):
    read_documents(["a text"])
    assert len(list(tmp_path.iterdir())) == 1
    for janitor in psutil.Process(spooler.pid).children():
        janitor.kill()
    spooler.kill()
    spooler.wait()
    assert len(list(tmp_path.iterdir())) == 1
    read_documents(["a text"])
    assert list(tmp_path.iterdir()) == []


@posix_only
def test_a_write_that_fails_says_what_to_do_and_leaves_nothing():
    import resource

    spool, limits = folder.own_folder(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2**24, limits[1]))
    try:
        with pytest.raises(CoocGraphError, match=r"File too large.*set COOC_GRAPH_SPOOL to another folder"):
            Spooled(np.zeros(2**24 + 1, np.uint8), spool)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert data_files() == []


def test_a_folder_that_cannot_be_made_is_named(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("COOC_GRAPH_SPOOL", str(tmp_path / "file" / "spool"))
    with pytest.raises(CoocGraphError, match=r"spooled to disk in .*spool, and that failed"):
        folder.own_folder()


def test_a_folder_in_memory_is_passed_over_or_warned_of(tmp_path, monkeypatch):
    notes, watcher = [], progress.Watcher()
    watcher.note = notes.append
    monkeypatch.setattr(
        psutil, "disk_partitions", lambda all: [SimpleNamespace(mountpoint=os.path.realpath(tmp_path), fstype="tmpfs")]
    )
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with progress.watching(watcher):
        assert folder.own_folder().parent == tmp_path
        monkeypatch.delenv("COOC_GRAPH_SPOOL")
        assert folder._parent() != tmp_path
    assert len(notes) == 1 and "is kept in memory" in notes[0]
