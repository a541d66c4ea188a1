"""How well codes are learnt from a few examples, how honest `codes check` is, and how long `codes apply` takes.

    python benchmarks/codes.py learning ../shared/data/banking.jsonl.gz ../shared/data/newsgroups.jsonl.gz
    python benchmarks/codes.py learning ../shared/data/banking.jsonl.gz --embeddings
    python benchmarks/codes.py intervals ../shared/data/banking.jsonl.gz
    python benchmarks/codes.py time ../shared/data/banking.jsonl.gz

A corpus is JSON Lines with `id`, `text` and `labels`. The product sees no label but those of the examples.
"""

import argparse
import gzip
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

import numpy as np
import polars as pl
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

import cooc_graph
from cooc_graph.codes.marks import NO_CODE
from cooc_graph.store.server import PrivateServer

Labelled = dict[str, list[str]]
"""Documents' ids, by label."""

_EXAMPLES, _DRAWS = 5, 3
_LEAST_DOCUMENTS = 30  # of a label
_LONE_EXAMPLES, _LONE_DRAWS = 3, 10


def read(path: Path) -> tuple[list[dict[str, str]], Labelled]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        rows = list(map(json.loads, file))
    labelled = defaultdict(list)
    for row in rows:
        for label in row["labels"]:
            labelled[label].append(str(row["id"]))
    records = [{"id": str(row["id"]), "text": row["text"] or ""} for row in rows]
    return records, {label: ids for label, ids in sorted(labelled.items()) if len(ids) >= _LEAST_DOCUMENTS}


def draw(labelled: Labelled, seed: int, examples: int = _EXAMPLES, labels: int | None = None) -> Labelled:
    chance = random.Random(seed)
    chosen = sorted(chance.sample(list(labelled), labels or len(labelled)))
    return {label: chance.sample(labelled[label], examples) for label in chosen}


def codebook(examples: Labelled) -> list[dict[str, str]]:
    return [{"name": label, "examples": "; ".join(ids)} for label, ids in examples.items()]


def best_codes(model: cooc_graph.Model, examples: Labelled) -> dict[str, str]:
    links = model.with_codes(codebook(examples)).codes.links()
    return dict(links.unique("id", keep="first").select("id", "code").rows())


def macro_f1(best: dict[str, str], labelled: Labelled, examples: Labelled) -> float:
    """Over the documents that are no example. One with no code counts as missed."""
    seen = {id for ids in examples.values() for id in ids}
    given = Counter(code for id, code in best.items() if id not in seen)
    truths = {label: set(labelled[label]) - seen for label in examples}
    return mean(
        2 * sum(best.get(id) == label for id in ids) / (len(ids) + given[label]) for label, ids in truths.items()
    )


def svm(features: np.ndarray, ids: list[str], examples: Labelled) -> dict[str, str]:
    row_of = {id: row for row, id in enumerate(ids)}
    rows, labels = zip(*((row_of[id], label) for label in examples for id in examples[label]), strict=True)
    return dict(zip(ids, LinearSVC(random_state=0).fit(features[list(rows)], labels).predict(features), strict=True))


def learning(paths: list[Path], embeddings: str | bool | None) -> None:
    print("| Corpus | Labels | Linear SVM | Codes | A quarter of the labels | One label, three examples | Its share |")
    print("|---|---|---|---|---|---|---|")
    for path in paths:
        records, labelled = read(path)
        vectors = np.load(embeddings) if str(embeddings).endswith(".npy") else embeddings
        model = cooc_graph.fit(records, themes=False, embeddings=vectors)
        ids, texts = ([record[name] for record in records] for name in ("id", "text"))
        features = model.vectors if embeddings else TfidfVectorizer(sublinear_tf=True).fit_transform(texts)
        whole = [draw(labelled, seed) for seed in range(_DRAWS)]
        some = [draw(labelled, seed, labels=max(len(labelled) // 4, 2)) for seed in range(_DRAWS)]
        lone = [draw(labelled, seed, _LONE_EXAMPLES, 1) for seed in range(_LONE_DRAWS)]
        figures = [mean(macro_f1(svm(features, ids, examples), labelled, examples) for examples in whole)]
        for draws in whole, some, lone:
            found = [best_codes(model, examples) for examples in draws]
            figures.append(mean(map(macro_f1, found, [labelled] * len(draws), draws)))
        cells = [path.name.partition(".")[0], len(labelled), *(f"{figure:.3f}" for figure in figures)]
        print(f"| {' | '.join(map(str, cells))} | {mean(map(len, found)) / len(ids):.1%} |", flush=True)


def intervals(path: Path, sizes: tuple[int, ...] = (200, 1000), samples: int = 20) -> None:
    """The labels stand for the person. The truth is what marking every document would give."""
    records, labelled = read(path)
    examples = draw(labelled, 0)
    codes = cooc_graph.fit(records, themes=False).with_codes(codebook(examples)).codes
    seen, links = {id for ids in examples.values() for id in ids}, codes.links()
    truths = {}
    for label, ids in labelled.items():
        coded, true = set(links.filter(code=label)["id"]) - seen, set(ids) - seen
        right = len(coded & true)
        truths[label] = {"precision": right / max(len(coded), 1), "recall": right / len(true), "corrected": len(ids)}
    print("| Marked | Measure | Intervals | Hold the truth | Median width |\n|---|---|---|---|---|")
    for size in sizes:
        rows = []
        for seed in range(samples):
            marks = [pl.col("id").is_in(ids).cast(int).alias(label) for label, ids in labelled.items()]
            rows += codes.check(codes.sample(size, seed=seed).drop(NO_CODE).with_columns(marks)).to_dicts()
        for measure in "precision", "recall", "corrected":
            # With nothing to estimate from, the interval is from 0 to 1, which would flatter the figure.
            found = [
                (row[f"{measure}_low"], truths[row["code"]][measure], row[f"{measure}_high"])
                for row in rows
                if row[measure] is not None
            ]
            held, width = (
                mean(low <= true <= high for low, true, high in found),
                np.median([c - a for a, _, c in found]),
            )
            print(f"| {size:,} | {measure} | {len(found):,} | {held:.1%} | {width:.2f} |", flush=True)


def timing(path: Path) -> None:
    """Whole commands, in turn, on a server that is running and with kernels that are compiled."""
    records, labelled = read(path)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pl.DataFrame(records).write_ndjson(folder / "corpus.jsonl")
        pl.DataFrame(codebook(draw(labelled, 0))).write_csv(folder / "codebook.csv")

        def seconds(command: str) -> float:
            started = time.perf_counter()
            program = [sys.executable, str(Path(__file__).parents[1] / "cli.py")]
            subprocess.run(
                [*program, *command.split(), "--workspace=store"], cwd=folder, check=True, capture_output=True
            )
            return time.perf_counter() - started

        try:
            # `topics` waits for the server, which `run` leaves starting.
            commands = "run corpus.jsonl --replace --force", "topics", "codes apply codebook.csv"
            _, *rounds = [[seconds(command) for command in commands] for _ in range(1 + _DRAWS)]
        finally:
            PrivateServer(folder / "store").stop()
    run, _, apply = np.median(rounds, axis=0)
    print(f"| `run` | `codes apply` | Ratio |\n|---|---|---|\n| {run:.1f} s | {apply:.1f} s | {apply / run:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=("learning", "intervals", "time"))
    parser.add_argument("corpora", nargs="+", type=Path)
    parser.add_argument("--embeddings", nargs="?", const=True, help="a model, or the corpus's vectors in a .npy file")
    options = parser.parse_args()
    if options.measure == "learning":
        learning(options.corpora, options.embeddings)
    else:
        for path in options.corpora:
            (intervals if options.measure == "intervals" else timing)(path)


if __name__ == "__main__":
    main()
