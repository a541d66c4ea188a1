import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from cooc_graph.store.connection import Store
from cooc_graph.store.server import PrivateServer
from cooc_graph.store.server.config import free_ports

ROOT = Path(__file__).parents[1]

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests of a folder share costly fixtures, so they go to the same process."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


class Login(NamedTuple):
    uri: str
    username: str
    password: str


@pytest.fixture(scope="session", autouse=True)
def clean_environment():
    """Keep the tests away from the developer's own corpora. Where the jars come from is left alone."""
    with pytest.MonkeyPatch.context() as patch:
        for name in os.environ.keys() - {"COOC_GRAPH_CACHE", "COOC_GRAPH_MAVEN_MIRROR"}:
            if name.startswith(("COOC_GRAPH_", "NEO4J_")):
                patch.delenv(name)
        # On inputs as small as the tests', Java's optimising compiler only costs time.
        patch.setenv("COOC_GRAPH_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
        yield


@pytest.fixture(scope="session")
def docker_compose_file():
    return str(ROOT / "docker" / "compose.yaml")


@pytest.fixture(scope="session")
def docker_setup():
    return ["up --wait neo4j"]


def docker_runs():
    commands = (["docker", "compose", "version"], ["docker", "info"])
    return shutil.which("docker") and all(subprocess.run(c, capture_output=True).returncode == 0 for c in commands)


@pytest.fixture(scope="session")
def neo4j_server(request, tmp_path_factory):
    """A real server that stands for the user's own: in Docker where an engine runs, and a private one otherwise."""
    if docker_runs():
        password = secrets.token_hex(16)
        bolt, http = map(str, free_ports())
        # Compose reads these again when pytest-docker takes the containers down, so they stay set.
        os.environ.update(NEO4J_PASSWORD=password, NEO4J_BOLT_PORT=bolt, NEO4J_HTTP_PORT=http)
        port = request.getfixturevalue("docker_services").port_for("neo4j", 7687)
        yield Login(f"bolt://127.0.0.1:{port}", "neo4j", password)
    else:
        server = PrivateServer(tmp_path_factory.mktemp("neo4j"))
        yield Login(server.bolt_address, server.username, server.password)
        server.stop()


@pytest.fixture(scope="session")
def emptied(neo4j_server):
    """Opens a Store on that server and deletes its data. Indexes stay, which saves making them for every test."""

    @contextmanager
    def open_store(patch):
        patch.setenv("NEO4J_USERNAME", neo4j_server.username)
        patch.setenv("NEO4J_PASSWORD", neo4j_server.password)
        with Store(uri=neo4j_server.uri) as store:
            store.write("MATCH (n) CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 5000 ROWS")
            yield store

    return open_store


@pytest.fixture
def empty_store(emptied, monkeypatch):
    """A Store with no data and no schema."""
    with emptied(monkeypatch) as store:
        for row in store.read("SHOW CONSTRAINTS YIELD name"):
            store.write("DROP CONSTRAINT $name", **row)
        for row in store.read("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' RETURN name"):
            store.write("DROP INDEX $name", **row)
        yield store


@pytest.fixture
def workspace(tmp_path):
    """The path for a workspace, whose server is stopped afterwards."""
    path = tmp_path / "workspace"
    yield path
    PrivateServer(path).stop()


@pytest.fixture(scope="session")
def cli():
    """Runs the real command in a process of its own. `env` adds to the environment."""

    def run(*args, check=True, env=None, input=None):
        finished = subprocess.run(
            [sys.executable, str(ROOT / "cli.py"), *map(str, args)],
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            input=input or "",
            capture_output=True,
            encoding="utf-8",
        )
        assert not check or finished.returncode == 0, finished.stderr
        return finished

    return run


@pytest.fixture(scope="session")
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("../shared/data is absent")
    return folder


@pytest.fixture(scope="module")
def rows(command):
    """The rows that a command prints. Each folder has its own `command`, for its own corpus."""
    return lambda *args: [json.loads(line) for line in command(*args, "--format", "jsonl").stdout.splitlines()]
