"""The private server's settings. It is closed by default: loopback only, and no way out to files or the network."""

import json
import os
import re
import shutil
import socket
from pathlib import Path

from cooc_graph.errors import InputError, StoreError
from cooc_graph.store.server import memory
from cooc_graph.store.server.records import write_private
from cooc_graph.store.server.workspace import Workspace
from cooc_graph.store.statements import STYLE_SHEET

HOST = "127.0.0.1"
_IDLE_SECONDS = 30 * 60  # Long enough to think between two queries.
_FIRST_HEAP = 768  # Megabytes. With this much, a start does not pause to grow the heap.
STORAGE = {
    # With its transaction log beside it, a database is one folder, which one rename can replace.
    "server.directories.transaction.logs.root": "databases",
    "db.tx_log.rotation.retention_policy": "keep_none",
    "db.tx_log.preallocate": "false",
}
# Java's optimising compiler waits until code has run 15 to 50 times as often as it would by default. Otherwise it
# spends as much processor time on code that only the start runs as the start itself does.
_COMPILER = [
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4MinInvocationThreshold=30000",
    "-XX:Tier4CompileThreshold=300000",
    "-XX:Tier4BackEdgeThreshold=600000",
]
# Only a full transaction log is deleted. With small ones, a database that was written over Bolt is not stored twice.
_TEMPORARY = {"db.tx_log.rotation.size": "1m"}
_CLOSED = {
    "server.default_listen_address": HOST,
    "dbms.security.auth_enabled": "true",
    "dbms.usage_report.enabled": "false",
    "client.allow_telemetry": "false",
    "server.directories.import": "import",
    "dbms.security.allow_csv_import_from_file_urls": "false",
    "internal.dbms.cypher_ip_blocklist": "0.0.0.0/0,::/0",
}


def configure(workspace: Workspace, bolt: int, http: int, temporary: bool) -> list[str]:
    """Write the server's settings, and return the arguments for Java that run it."""
    heap, page_cache = memory.shares()
    # Browser would otherwise ask outside sites for scripts and fonts.
    policy = f"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: ws://{HOST}:{bolt} ws://localhost:{bolt}"
    settings = {
        **STORAGE,
        **_CLOSED,
        **(_TEMPORARY if temporary else {}),
        "server.bolt.listen_address": f"{HOST}:{bolt}",
        "server.bolt.advertised_address": f"{HOST}:{bolt}",
        "server.http.listen_address": f"{HOST}:{http}",
        "server.http.advertised_address": f"{HOST}:{http}",
        "dbms.security.http_static_content_security_policy_header": policy,
        **browser_style(workspace.path / "conf" / STYLE_SHEET.name),
        "server.memory.pagecache.size": f"{page_cache}m",
        "server.logs.config": "conf/logging.xml",
        # By default two indexes fill at once, and a write that needs a small one would wait for those of searches.
        "internal.dbms.index_population.parallelism": "4",
        # By default a stop waits 10 seconds for clients that may never come.
        "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
    }
    write_settings(workspace.path / "conf" / "neo4j.conf", settings)
    shutil.copyfile(Path(__file__).with_name("logging.xml"), workspace.path / "conf" / "logging.xml")
    for folder in ("web", "import"):
        (workspace.path / folder).mkdir(exist_ok=True)
    folders = [f"--home-dir={workspace.path}", f"--config-dir={workspace.path / 'conf'}"]
    sizes = [f"-Xmx{heap}m", f"-Xms{min(heap, _FIRST_HEAP)}m"]
    return [*sizes, *_COMPILER, "org.neo4j.server.CommunityEntryPoint", *folders, "--console-mode"]


def browser_style(own: Path) -> dict[str, str]:
    """The setting that has Browser take the user's `own` style sheet, or else ours. An empty sheet leaves it be.

    The sheet goes as JSON, since a semicolon would end the command. In a file of settings, a backslash is doubled.
    """
    sheet = (own if own.is_file() else STYLE_SHEET).read_text(encoding="utf-8-sig", errors="replace")
    rules = {
        selector.strip(): dict(re.findall(r"""([\w-]+)\s*:\s*["']?([^;]*?)["']?\s*;""", body))
        for selector, body in re.findall(r"([^{}]+)\{((?:[^{}]|\{[^{}]*\})*)\}", sheet)
    }
    return {"browser.post_connect_cmd": "style " + json.dumps(rules).replace("\\", "\\\\")} if rules else {}


def write_settings(path: Path, settings: dict[str, str]) -> None:
    write_private(path, "".join(f"{name}={value}\n" for name, value in settings.items()).encode())


def check() -> None:
    """Raise now what a start would raise about the settings in the environment."""
    choose_ports()
    idle_seconds()


def free_ports() -> tuple[int, int]:
    return _bind(0), _bind(0)


def choose_ports(last_bolt: int = 0, last_http: int = 0) -> tuple[int, int]:
    return _choose_port("COOC_GRAPH_BOLT_PORT", last_bolt), _choose_port("COOC_GRAPH_HTTP_PORT", last_http)


def _choose_port(variable: str, last: int) -> int:
    """The port that the variable names; else the last one if it is still free, so that bookmarks work; else any."""
    given = os.environ.get(variable)
    if not given:
        return _bind(last) or _bind(0)
    if not (given.isdecimal() and 0 < int(given) < 2**16):
        raise InputError(f"{variable} is '{given}', which is not a port. Give a number up to 65535, or unset it.")
    if not _bind(int(given)):
        raise StoreError(f"Port {given} is taken. Set {variable} to another, or unset it to have a free one chosen.")
    return int(given)


def _bind(port: int) -> int:
    try:
        with socket.create_server((HOST, port)) as listener:
            return listener.getsockname()[1]
    except OSError:
        return 0


def idle_seconds() -> float:
    """How long the server waits for a query before it stops. Zero is for ever."""
    given = os.environ.get("COOC_GRAPH_IDLE_SECONDS") or str(_IDLE_SECONDS)
    if not given.replace(".", "", 1).isdecimal():
        raise InputError(f"COOC_GRAPH_IDLE_SECONDS is '{given}'. Give a number of seconds, or 0 to never stop.")
    return float(given)
