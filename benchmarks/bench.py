"""What the benchmarks of whole jobs share: a scratch folder, the shared corpora, and timed processes."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cooc_graph.store.server import PrivateServer

ROOT = Path(__file__).parents[1]


class Finished(NamedTuple):
    """`gigabytes` is the peak memory of the process, or of the largest child that it waited for."""

    seconds: float
    gigabytes: float
    output: str

    def json(self) -> dict:
        return json.loads(self.output.splitlines()[-1])


def python(*arguments: object, env: dict[str, str] | None = None, program: str = sys.executable) -> Finished:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        command = [program, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=os.environ | (env or {}))
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{errors.read().decode()}")
        return Finished(seconds, usage.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6), output.read().decode())


def cli(*arguments: object, env: dict[str, str] | None = None) -> Finished:
    return python(ROOT / "cli.py", *arguments, env=env)


def row(*cells: object) -> None:
    print("|", " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


class Bench:
    def __init__(self, shared: Path, scratch: Path, keep: Path | None) -> None:
        self.data, self.tools, self.scratch = shared / "data", shared / "tools", scratch
        self.arxiv = sorted((self.data / "arxiv").glob("part-*.jsonl.gz"))
        self.half, self._keep = cache(self._half), keep
        self._servers: list[PrivateServer] = []

    def _half(self, corpus: str) -> Path:
        """The folder with the judge's two halves of a corpus."""
        folder = self.scratch / corpus
        python(self.tools / "judge_topics.py", "split", self.data / f"{corpus}.jsonl.gz", folder)
        return folder

    def workspace(self, lasting: bool = False) -> Path:
        """A new workspace. The servers of earlier ones are stopped. A `lasting` one is where --keep says, if given."""
        self.stop_servers()
        path = self._keep if lasting and self._keep else self.scratch / f"workspace-{len(self._servers)}"
        self._servers.append(PrivateServer(path))
        return path

    def stop_servers(self) -> None:
        for server in self._servers:
            server.stop()


def main(description: str, parts: list[Callable[[Bench], None]]) -> None:
    """Run the `parts` that the command line names, or all."""
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(by_name)}")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared", help="the folder with data/ and tools/")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="a new folder in which to leave arXiv's workspace")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(by_name):
        parser.error(f"there is no part {min(unknown)}")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.shared, Path(scratch), arguments.keep)
        try:
            for name in arguments.parts or by_name:
                print(f"\n{name}: {by_name[name].__doc__}", flush=True)
                by_name[name](bench)
        finally:
            bench.stop_servers()
