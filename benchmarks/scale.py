"""Every command on a small and a large corpus, and the awkward shapes of input."""

import json
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
from bench import Bench, cli, main, python, row

from cooc_graph.store.server import PrivateServer

TIMED = Path(__file__).with_name("timed.py")
QUERIES = Path(__file__).with_name("queries.py")
IDLE_SECONDS = 30  # In which a new server warms itself up.
AROUND = ["network", "oil", "water", "market", "satellite"]


def generated(documents: int, length: int) -> Iterator[pl.Series]:
    """Texts whose vocabulary keeps growing. Each draws a quarter of its words from one of many subjects, and the rest
    from a Zipf distribution with no upper end."""
    rng = np.random.default_rng(0)
    step = max(1, 2_000_000 // length)
    for first in range(0, documents, step):
        shape = min(step, documents - first), length
        subjects = 20_000 * rng.random((shape[0], 1)) ** 2
        on_subject = 500 + 20 * subjects.astype(int) + (20 * rng.random(shape) ** 2).astype(int)
        words = np.where(rng.random(shape) < 0.25, on_subject, rng.zipf(1.3, shape))
        yield ("w" + pl.Series(words.ravel()).cast(pl.String)).reshape(shape).arr.join(" ")


def written(path: Path, batches: Iterable[pl.Series]) -> Path:
    with path.open("wb") as file:
        for texts in batches:
            texts.to_frame("text").write_ndjson(file)
    return path


def staged_run(name: str, store: object, *paths: Path, env: dict[str, str] | None = None) -> None:
    finished = python(TIMED, "run", store, *paths, env=env)
    row(name, finished.seconds, f"{finished.gigabytes:.1f} GB", finished.json())


def stored_corpora(bench: Bench) -> Iterator[tuple[str, Path]]:
    """A small corpus and a large one, each in a workspace whose server is warm."""
    for name, paths in [("Reuters", [bench.data / "reuters21578.jsonl.gz"]), ("all of arXiv", bench.arxiv)]:
        workspace = bench.workspace()
        staged_run(f"run, {name}", workspace, *paths)
        time.sleep(IDLE_SECONDS)
        yield name, workspace


def short(bench: Bench) -> None:
    """seconds for `tag` and `mine --around` as whole processes, and milliseconds for each query"""
    text = bench.scratch / "one.txt"
    text.write_text("Oil prices and interest rates rose. A neural network was trained on images of galaxies.")
    for name, workspace in stored_corpora(bench):
        time_each(name, workspace, *[["tag", text]] * 3, *(["mine", "--around", term] for term in AROUND))
        print(python(QUERIES, workspace).output, flush=True)


def commands(bench: Bench) -> None:
    """seconds for each longer command as a whole process"""
    extra = bench.data / "german-news.jsonl.gz"
    for name, workspace in stored_corpora(bench):
        time_each(
            name,
            workspace,
            ["export", "edges", bench.scratch / "edges.csv"],
            ["export", "tags", bench.scratch / "tags.parquet"],
            ["evaluate"],
            ["themes", "build"],
            ["report", bench.scratch / "report.html"],
            ["mine", "--seed", "1"],
            ["load", extra, "--append"],
            ["mine"],
        )
        bench.stop_servers()
        time_each(f"{name}, server stopped", workspace, ["mine", "--around", "energy"])


def time_each(name: str, workspace: Path, *commands: list) -> None:
    for command in commands:
        finished = cli(*command, "--workspace", workspace)
        row(name, " ".join(getattr(word, "name", word) for word in command), finished.seconds)


def uri(bench: Bench) -> None:
    """`run` on all of arXiv over Bolt, into a server on this machine with the private server's memory settings"""
    server = PrivateServer(bench.workspace())
    address, login = server.bolt_address, {"NEO4J_USERNAME": server.username, "NEO4J_PASSWORD": server.password}
    staged_run("run --uri, all of arXiv", address, *bench.arxiv, env=login)
    print(python(QUERIES, server.workspace.path).output, flush=True)


def shapes(bench: Bench) -> None:
    """`run` on awkward input: seconds and peak memory"""
    lines = written(bench.scratch / "lines.jsonl", generated(1_000_000, 8))
    book = bench.scratch / "book.txt"
    book.write_text("\n\n".join(pl.concat(generated(55_000, 200)))[:50_000_000])
    block = bench.scratch / "block.jsonl"
    terms = " ".join(f"dense{i}" for i in range(1000))
    block.write_text("".join(json.dumps({"text": text}) + "\n" for text in [terms] * 5 + ["other"] * 200))
    dense = ["--window", "document", "--phrase-length", 1, "--repeat-length", 0, "--max-neighbors", 0]
    for name, arguments in [
        ("a million one-line texts", [lines]),
        ("one 50 MB text", [book]),
        ("newsgroups, whole-document window", [bench.data / "newsgroups.jsonl.gz", "--window", "document"]),
        ("a dense block of 1,000 terms", [block, *dense]),
        ("the same, paper preset", [block, *dense, "--preset", "paper"]),
    ]:
        finished = cli("run", *arguments, "--workspace", bench.workspace())
        row(name, finished.seconds, f"{finished.gigabytes:.1f} GB")


if __name__ == "__main__":
    main(__doc__, [short, commands, uri, shapes])
