"""Kill the command or its server at random moments of every kind of write, and check what is left.

    python benchmarks/faults.py --kills 200

A round has each kind of write once. A first, undisturbed round shows what each should leave and how long it takes.
After each kill the store must hold exactly the previous result or exactly the new one, and the next writer must leave
the new result and nothing else. A private server and one that is written to with --uri are tried side by side. Both
are started here, on loopback, in a temporary folder.

To spend the time on writing, commands are forked from a process that has done the imports, and no kill comes before a
command's first write. On the private server a read follows, so that kills also fall in the start after an import.
"""

import argparse
import json
import multiprocessing
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any, NamedTuple

sys.path.append(str(Path(__file__).parents[1]))  # The corpora and the comparisons are those of the tests.

from cooc_graph.cli import app
from cooc_graph.progress import Watcher
from cooc_graph.store import writer
from cooc_graph.store.connection import Store
from cooc_graph.store.server import PrivateServer
from cooc_graph.store.server.supervisor import Supervisor
from tests.store.format1.make import FIRST, unpack
from tests.store.planted import records, subject
from tests.store.states import leftovers, snapshot

KILL, INTERRUPT, KILL_SERVER = FAULTS = "SIGKILL of the command", "Ctrl-C", "SIGKILL of the server"
_ODDS = 3, 1, 1
_IMPORTING = "Importing into Neo4j"
_WRITING = {"Indexing", "Writing to Neo4j", "Writing files for the importer", "Starting a second Neo4j"}
_MOST_KILLS_IN_A_ROW = 4
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["cooc_graph.cli.app", "cooc_graph.jobs.mining", "cooc_graph.jobs.growing", "neo4j"])


class Write(NamedTuple):
    """`by_importer` is for a private server: the write must then use the importer, however small the graph."""

    name: str
    command: str
    by_importer: bool = False
    only_private: bool = False
    prepare: Callable[["Site"], None] = lambda site: None


def _format_1(site: "Site") -> None:
    site.reset("uri" if site.over_uri else "workspace")


def _format_1_for_the_importer(site: "Site") -> None:
    """Without the user's additions, which the importer would lose, and with a graph that must be built again."""
    _format_1(site)
    for cypher in (
        "DROP INDEX people",
        "MATCH (n:Person|Starred) DETACH DELETE n",
        "MATCH (d:Document {id: 'd5'}) DETACH DELETE d",
        "MATCH (n) REMOVE n.note, n.seen, n.by",
    ):
        site.store.write(cypher)


ROUND = [
    Write("migration", "mine", prepare=_format_1),
    Write("append, keeping users' additions", "load edited.jsonl --append"),
    Write("mine, keeping users' additions", "mine --force"),
    Write("db compact", "db compact", only_private=True),
    Write("migration, by the importer", "mine", True, True, _format_1_for_the_importer),
    Write("first run", "run first.jsonl", by_importer=True, prepare=lambda site: site.reset()),
    Write("load --replace", "load second.jsonl --replace", by_importer=True),
    Write("mine --around", f"mine --around {subject(0)[0]}"),
    Write("mine --fresh", "mine --fresh"),
    Write("mine, sparing some topics", "mine --seed 3"),
    Write("themes build", "themes build --branching 3,2"),
    Write("codes apply", "codes apply codebook.jsonl"),
    Write("codes apply, again", "codes apply revised.jsonl"),
    Write("load --append", "load more.jsonl --append"),
    Write("mine, by the importer", "mine", by_importer=True),
    Write("remove", "remove d1 d2 d3"),
    Write("mine after remove", "mine"),
]


def save_inputs(folder: Path, size: int) -> None:
    subjects = size // 25
    files = {
        "edited": [record | {"year": 9} for record in FIRST[::3]],
        "first": records(size, range(subjects // 2, subjects * 3 // 2)),
        # The importer takes this field under another name, and the server renames it as it starts.
        "second": [record | {"Author(s)": ["", "x"]} for record in records(size, range(subjects), seed=1)],
        "more": records(size // 2, range(subjects, 2 * subjects), seed=2, first=size * 9 // 10),
        "codebook": [
            {"name": "Theme", "themes": "1"},
            {"name": "Learnt", "examples": [f"d{n * subjects}" for n in range(4)]},
        ],
        "revised": [
            {"name": "Theme", "themes": "2; 3"},
            {"name": "Learnt", "examples": "d1"},
            {"name": "Word", "search": subject(2)[0]},
        ],
    }
    for name, documents in files.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(document) + "\n" for document in documents))


def run_command(command: str, place: dict[str, str], by_importer: bool, log: Path, password: str, began: Any) -> None:
    """In a process of its own: the real command, which logs its stages and says when it first writes."""

    class Announcer(Watcher):
        @contextmanager
        def stage(self, name: str, total: int | None) -> Iterator[Callable[[int], None]]:
            print(name, flush=True)
            if name in _WRITING:
                began.send(True)
            yield lambda steps: None

    os.chdir(log.parent)
    with log.open("w") as file:
        for stream in sys.stdout, sys.stderr:
            os.dup2(file.fileno(), stream.fileno())
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell starts a background job with Ctrl-C ignored.
    os.environ["NEO4J_PASSWORD"] = password
    if by_importer:
        writer.WORTH_AN_IMPORT = 0
    app.TerminalWatcher = Announcer
    sys.argv = ["cooc-graph", *command.split(), *(f"--{flag}={value}" for flag, value in place.items())]
    try:
        app.main()
    except SystemExit as ended:
        if ended.code:
            raise
    if "workspace" in place:
        with Store(**place) as store:
            store.corpus()


class Site:
    """A server, written to as a private one or through --uri."""

    def __init__(self, folder: Path, over_uri: bool) -> None:
        self.name, self.over_uri = "--uri" if over_uri else "private", over_uri
        self.workspace, self.log = folder / self.name.strip("-"), folder / f"{self.name.strip('-')}.log"
        self.server, self.store = PrivateServer(self.workspace), Store(self.workspace)
        self.round = [write for write in ROUND if not (write.only_private and over_uri)]

    def reset(self, archive: str | None = None) -> None:
        """Start again with a database of format 1, or with none."""
        self.stop()
        shutil.rmtree(self.workspace, ignore_errors=True)
        if archive:
            unpack(archive, self.workspace)
        if self.over_uri:
            self.server.start()

    def stop(self) -> None:
        self.store.close()
        self.server.stop()

    def run(self, write: Write, fault: str | None = None, delay: float = 0) -> float | None:
        """Run a command, with a `fault` so long after its first write.

        Returns how long it wrote for, or None if the fault struck.
        """
        self.store.close()
        place = {"uri": self.server.bolt_address} if self.over_uri else {"workspace": str(self.workspace)}
        heard, began = _PROCESSES.Pipe(duplex=False)
        arguments = write.command, place, write.by_importer, self.log, self.server.password if self.over_uri else ""
        process = _PROCESSES.Process(target=run_command, args=(*arguments, began))
        process.start()
        began.close()
        heard.poll(None)
        started = time.monotonic()
        process.join(delay if fault else None)
        struck = process.is_alive() and self._strike(process.pid, fault)
        process.join()
        said = self.log.read_text()
        assert struck or process.exitcode == 0, said
        assert "Traceback" not in said or fault == INTERRUPT, said
        assert struck or self.over_uri or (_IMPORTING in said) == write.by_importer, said
        return None if struck else time.monotonic() - started

    def _strike(self, command: int, fault: str | None) -> bool:
        """False if there was nothing to strike."""
        server = Supervisor(self.server.workspace).alive()  # One that is still starting counts too.
        if fault == KILL_SERVER and server is None:
            return False
        try:
            os.kill(
                server.pid if fault == KILL_SERVER else command, signal.SIGINT if fault == INTERRUPT else signal.SIGKILL
            )
        except ProcessLookupError:
            return False
        if fault == KILL_SERVER and self.over_uri:
            self.server.stop()
            self.server.start()  # As its owner would.
        return True


def trials(site: Site, kills: int, chance: random.Random, faults: dict[str, int]) -> Iterator[tuple[str, str, bool]]:
    """For each kill: the write, the fault, and whether it left the new result."""
    expected = []
    for write in site.round:
        write.prepare(site)
        before, seconds = snapshot(site.store), site.run(write)
        expected.append((write, before, snapshot(site.store), seconds))

    in_a_row = min(-(-kills // len(site.round)), _MOST_KILLS_IN_A_ROW)
    for write, before, after, seconds in cycle(expected):
        write.prepare(site)
        for _ in range(min(in_a_row, kills)):
            (fault,) = chance.choices(list(faults), list(faults.values()))
            struck = site.run(write, fault, chance.uniform(0, seconds)) is None
            state = snapshot(site.store)
            assert state in (before, after), f"{fault} left half of {write.name} on {site.name}"
            if struck:
                kills -= 1
                yield write.name, fault, state != before
            if state == after:
                with writer.writing(site.store):  # What any next writer does first.
                    break
        else:
            site.run(write)
        assert snapshot(site.store) == after, f"{write.name} did not recover on {site.name}"
        assert not leftovers(site.store), f"{write.name} left nodes behind on {site.name}"
        assert not site.server.workspace.scratch.exists(), f"{write.name} left files behind on {site.name}"
        if not kills:
            return


def print_table(heading: str, outcomes: Counter[tuple[str, str, bool]]) -> None:
    print(f"| Server | {heading} | Left the previous result | Left the new result |\n|---|---|---|---|")
    for site, what in sorted({key[:2] for key in outcomes}):
        print(f"| {site} | {what} | {outcomes[site, what, False]} | {outcomes[site, what, True]} |")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=200, help="shared among the servers")
    parser.add_argument("--server", choices=("private", "uri"), help="try only this one")
    parser.add_argument("--minutes", type=float, default=60, help="stop after this long, however many kills were made")
    parser.add_argument("--documents", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=FAULTS, help="make only this fault")
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]
    # No server lives long enough for Java's optimising compiler to pay.
    os.environ.setdefault("COOC_GRAPH_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
    faults = {options.only: 1} if options.only else dict(zip(FAULTS, _ODDS, strict=True))
    started, outcomes = time.monotonic(), []

    def try_site(site: Site, kills: int) -> None:
        try:
            for outcome in trials(site, kills, random.Random(f"{options.seed} {site.name}"), faults):
                outcomes.append((site.name, *outcome))
                print(len(outcomes), f"{time.monotonic() - started:.0f} s", *outcomes[-1], sep=" | ", file=sys.stderr)
                if time.monotonic() - started > 60 * options.minutes:
                    break
        except AssertionError as failure:  # Said at once, since the other server's trials go on.
            print(f"FAILED on {site.name}: {str(failure)[-2000:]}", file=sys.stderr)
            raise
        finally:
            site.stop()

    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        save_inputs(Path(folder), options.documents)
        sites = [Site(Path(folder), name == "uri") for name in ("private", "uri") if options.server in (None, name)]
        list(pool.map(try_site, sites, [(options.kills + i) // len(sites) for i in range(len(sites))]))
    print_table("Write", Counter((site, write, is_new) for site, write, _, is_new in outcomes))
    print_table("Fault", Counter((site, fault, is_new) for site, _, fault, is_new in outcomes))
    print(f"{len(outcomes)} kills. Nothing was lost, duplicated or left half written.")


if __name__ == "__main__":
    main()
