"""Kill the command or its server at random moments of every kind of write, and check what is left.

    python benchmarks/faults.py --kills 100 --minutes 30

After each kill the store must hold exactly the previous result or exactly the new one. The next writer must then
leave the new result and nothing else. Both servers are started here, on loopback, in a temporary folder.
"""

import argparse
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from typing import Any

from cooc_graph.store.connection import Store
from cooc_graph.store.schema import KINDS
from cooc_graph.store.server import PrivateServer
from cooc_graph.store.writer import writing

CLI = [sys.executable, str(Path(__file__).parents[1] / "cli.py")]
FAULTS = ("SIGKILL of the command", "Ctrl-C", "SIGKILL of the server")
_LABELS = "|".join(kind.label for kind in KINDS)
_SUBJECT_SIZE = 7


def word(number: int) -> str:
    """A made-up word that is no plural and no function word."""
    return "z" + "".join("bdgklmnprt"[int(digit)] + "ao"[place % 2] for place, digit in enumerate(f"{number:03}"))


def subject(number: int) -> list[str]:
    return [word(_SUBJECT_SIZE * number + place) for place in range(_SUBJECT_SIZE)]


def records(count: int, subjects: range, seed: int = 0, first: int = 0) -> list[dict[str, Any]]:
    """Documents that each have most words of one subject among rare ones."""
    chance = random.Random(seed)
    documents = []
    for number in range(first, first + count):
        words = chance.sample(subject(subjects[number % len(subjects)]), 5)
        words += [word(chance.randrange(5000, 5000 + 4 * count)) for _ in range(3)]
        documents.append({"id": f"d{number}", "text": ", ".join(chance.sample(words, len(words))), "year": number % 5})
    return documents


def snapshot(store: Store) -> list[str]:
    """All that a query can see through our labels, in an order that does not depend on how it was written."""
    if store.server is not None and not store.server.has_database:
        return []
    nodes = f"MATCH (n:{_LABELS}) RETURN collect([labels(n), properties(n)])"
    links = (
        f"MATCH (a:{_LABELS})-[r]->(b:{_LABELS}) "
        "RETURN collect([coalesce(a.id, a.name), type(r), coalesce(b.id, b.name), properties(r)])"
    )
    with store.session() as session:
        rows = [row for cypher in (nodes, links) for row in session.run(cypher).value()[0]]
    return sorted(json.dumps(row, sort_keys=True, default=repr) for row in rows)


def leftovers(store: Store) -> int:
    return store.read(f"MATCH (n) WHERE NOT n:{_LABELS} RETURN count(n) AS nodes")[0]["nodes"]


def commands(folder: Path, size: int) -> list[list[str]]:
    """Commands of every writing kind, which can be run round and round."""
    subjects = size // 25
    files = {
        "first": records(size, range(subjects)),
        "second": records(size, range(subjects // 2, subjects * 3 // 2), seed=1),
        "more": records(size // 2, range(subjects, 2 * subjects), seed=2, first=size * 9 // 10),
    }
    for name, documents in files.items():
        (folder / f"{name}.jsonl").write_text("".join(json.dumps(document) + "\n" for document in documents))
    return [
        ["load", "first.jsonl", "--replace"],
        ["mine", "--around", subject(0)[0]],
        ["mine", "--fresh"],
        ["run", "second.jsonl", "--replace"],
        ["themes", "build", "--branching", "3,2"],
        ["load", "more.jsonl", "--append"],
        ["remove", "d1", "d2", "d3"],
        ["mine"],
    ]


class Site:
    """A server, written to as a private one or through --uri, with the states and times of an undisturbed round."""

    def __init__(self, folder: Path, over_uri: bool, round: list[list[str]]) -> None:
        self.name = "--uri" if over_uri else "private"
        self.folder, self.over_uri = folder, over_uri
        self.server = PrivateServer(folder / f"workspace{int(over_uri)}")
        self.store = Store(self.server.workspace.path)
        self.round = round
        self.seconds: dict[str, float] = {}

    def steps(self) -> Iterator[tuple[list[str], list[str], list[str]]]:
        """Each command with the state before it and the state after it, for ever."""
        states = []
        for command in self.round:
            started = time.monotonic()
            self.finish(command)
            self.seconds[str(command)] = time.monotonic() - started
            states.append(snapshot(self.store))
        return cycle(zip(self.round, states[-1:] + states[:-1], states, strict=True))

    def start(self, command: list[str]) -> subprocess.Popen[str]:
        self.store.close()
        if self.over_uri:
            place, login = ["--uri", self.server.bolt_address], {"NEO4J_PASSWORD": self.server.password}
        else:
            place, login = ["--workspace", str(self.server.workspace.path)], {}
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
        streams: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([*CLI, *command, *place], cwd=self.folder, env=inherited | login, **streams)

    def finish(self, command: list[str]) -> None:
        process = self.start(command)
        _, said = process.communicate()
        assert process.returncode == 0, said

    def disturb(self, command: list[str], fault: str, share: float) -> bool:
        """Run the command, and strike after a `share` of its usual time. False if there was nothing to strike."""
        process = self.start(command)
        with suppress(subprocess.TimeoutExpired):
            process.wait(share * self.seconds[str(command)])
            self.seconds[str(command)] *= share  # The machine is faster than it was.
        struck = process.poll() is None
        if struck and fault != FAULTS[2]:
            process.send_signal(signal.SIGKILL if fault == FAULTS[0] else signal.SIGINT)
        elif struck and (running := self.server.status()):
            os.kill(running.pid, signal.SIGKILL)
            time.sleep(0.5)
        else:
            struck = False
        _, said = process.communicate()
        assert "Traceback" not in said or fault == FAULTS[1], said
        return struck


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--minutes", type=float, default=30, help="stop after this long, however many kills were made")
    parser.add_argument("--documents", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", choices=FAULTS, help="make only this fault")
    options = parser.parse_args()
    # A shell starts a background job with Ctrl-C ignored, and the commands would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    chance, deadline = random.Random(options.seed), time.monotonic() + 60 * options.minutes
    outcomes: Counter[tuple[str, str, str]] = Counter()
    with tempfile.TemporaryDirectory() as name:
        round = commands(Path(name), options.documents)
        sites = [Site(Path(name), over_uri, round) for over_uri in (False, True)]
        try:
            for site, steps in cycle([(site, site.steps()) for site in sites]):
                if outcomes.total() >= options.kills or time.monotonic() > deadline:
                    break
                command, before, after = next(steps)
                # The first third of a command is mostly Python starting.
                while True:
                    fault = options.only or chance.choices(FAULTS, (3, 1, 1))[0]
                    struck = site.disturb(command, fault, chance.uniform(0.3, 1))
                    state = snapshot(site.store)
                    assert state in (before, after), f"{fault} left half of {command} on {site.name}"
                    if struck:
                        outcomes[site.name, fault, "new" if state == after else "previous"] += 1
                        print(outcomes.total(), site.name, *command, fault, state == after, file=sys.stderr)
                    if state == after or chance.random() < 0.4:
                        break
                if state == after:
                    with writing(site.store):  # What any next writer does first.
                        pass
                else:
                    site.finish(command)
                assert snapshot(site.store) == after, f"{command} did not recover on {site.name}"
                assert not leftovers(site.store), f"{command} left nodes behind on {site.name}"
        finally:
            for site in sites:
                site.store.close()
                site.server.stop()
    print("| Server | Fault | Previous result | New result |\n|---|---|---|---|")
    for site_name, fault in sorted({key[:2] for key in outcomes}):
        counts = (outcomes[site_name, fault, result] for result in ("previous", "new"))
        print("|", " | ".join(map(str, (site_name, fault, *counts))), "|")
    print(f"{outcomes.total()} kills. Nothing was lost, duplicated or left half written.")


if __name__ == "__main__":
    main()
