import hashlib
import os
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from cooc_graph import StoreError
from cooc_graph.store.server import jars


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    (tmp_path / "a.jar").write_bytes(b"classes")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("COOC_GRAPH_MAVEN_MIRROR", f"http://127.0.0.1:{server.server_port}")
        yield server
        server.shutdown()


@pytest.fixture
def jar(tmp_path):
    return jars.Jar(hashlib.sha256(b"classes").hexdigest(), "a.jar", tmp_path / "cache" / "a.jar")


def test_a_jar_is_fetched_once_and_again_if_it_is_cut_short(mirror, jar):
    assert [jars.fetch([jar]), jars.fetch([jar])] == [1, 0]
    jar.path.write_bytes(b"cla")
    assert jars.fetch([jar]) == 1
    assert jar.path.read_bytes() == b"classes"


def test_a_recheck_finds_damage_that_left_no_trace(mirror, jar):
    jars.fetch([jar])
    before = jar.path.stat()
    jar.path.write_bytes(b"glasses")
    os.utime(jar.path, (before.st_atime, before.st_mtime))
    assert jars.fetch([jar], recheck=True) == 1


def test_a_corrupt_download_is_not_kept(mirror, jar, tmp_path):
    (tmp_path / "a.jar").write_bytes(b"something else")
    with pytest.raises(StoreError, match=r"a\.jar.*checksum"):
        jars.fetch([jar])
    assert not jar.path.exists()


def test_with_no_network_the_error_says_how_to_install_offline_and_that_works(mirror, jar):
    mirror.shutdown()
    mirror.server_close()
    with pytest.raises(StoreError, match=r"offline.*db fetch"):
        jars.fetch([jar])
    jar.path.write_bytes(b"classes")
    assert jars.fetch([jar]) == 0
