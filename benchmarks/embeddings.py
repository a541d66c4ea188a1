"""What embeddings gain and cost. Run `speed` on a quiet machine, after one `fit` with embeddings.

BERTopic needs other versions of some libraries, so set PEER_PYTHON to the Python of an environment that has what
peer_subjects.py lists. Set TEXTS to try the comparison on only so many. MODEL replaces the default in `quality`.
"""

import gzip
import os
import sys
from pathlib import Path

from bench import Bench, main, python, row
from scipy import sparse
from subjects import CORPORA, groups_of, judged, labelled

import cooc_graph

TIMED = Path(__file__).with_name("timed.py")


def quality(bench: Bench) -> None:
    """the judge's F1 without embeddings and with them, on each labelled corpus or those in $CORPORA"""
    row("corpus", "main topics", "with embeddings", "themes and main topics", "with embeddings", "themes")
    for name in os.environ.get("CORPORA", " ".join(CORPORA)).split():
        corpus, ids, texts = labelled(bench, name)
        alone, both = [], []
        for embeddings in None, os.environ.get("MODEL", True):
            themes, topics = groups_of(cooc_graph.fit(texts, embeddings=embeddings))
            alone.append(judged(bench, corpus, ids, topics)["f1"])
            both.append(judged(bench, corpus, ids, sparse.hstack([themes, topics]))["f1"])
        row(name, *alone, *both, themes.shape[1])


def speed(bench: Bench) -> None:
    """seconds of `fit` with embeddings and themes, and of BERTopic with the same model"""
    corpora = {
        "banking": gzip.decompress((bench.data / "banking.jsonl.gz").read_bytes()),
        "half of newsgroups": (bench.half("newsgroups") / "train.jsonl").read_bytes(),
    }
    for name, lines in corpora.items():
        documents, path = lines.splitlines(keepends=True), bench.scratch / "corpus.jsonl"
        path.write_bytes(b"".join(documents[:: -(-len(documents) // int(os.environ.get("TEXTS", len(documents))))]))
        ours = python(TIMED, "embed", path).json()["seconds"]
        peer = bench.tools / "peer_subjects.py", "bertopic", path, bench.scratch / "groups.jsonl"
        theirs = float(python(*peer, program=os.environ.get("PEER_PYTHON", sys.executable)).output.split()[0])
        row(name, ours, theirs, f"{theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main(__doc__, [quality, speed])
