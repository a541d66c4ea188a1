"""Whether the right documents are under each topic and theme, by the labels that people gave them.

The tool never sees a label. Each row has the judge's F1 for main topics alone, with their precision, and for themes and
main topics together.
"""

import gzip
import json
import re
from pathlib import Path
from statistics import median

import numpy as np
from bench import Bench, main, python, row
from scipy import sparse

import cooc_graph
from cooc_graph.themes.tree import Theme

CORPORA = ("banking", "reuters21578", "newsgroups", "arxiv/part-0", "cs-titles", "german-news", "chinese-titles")


def labelled(bench: Bench, name: str) -> tuple[Path, list[str], list[str]]:
    """A corpus's file, and its documents' ids and texts."""
    corpus = bench.data / f"{name}.jsonl.gz"
    documents = [json.loads(line) for line in gzip.decompress(corpus.read_bytes()).splitlines()]
    return corpus, [document["id"] for document in documents], [document["text"] for document in documents]


def groups_of(model: cooc_graph.Model) -> tuple[sparse.csc_array, sparse.csc_array]:
    """Matrices of documents by themes, and by main topics."""
    tags = sparse.csc_array((model.tags.score, model.tags[:2]), (model.graph.document_count, len(model.topics)))
    themes = model.themes.placements.members(len(model.themes)).tocsc()
    return themes, tags[:, [topic.rank - 1 for topic in model.main_topics]]


def judged(bench: Bench, corpus: Path, ids: list[str], groups: sparse.csc_array) -> dict:
    """The judge's scores for `groups`, a matrix of documents by groups."""
    path = bench.scratch / "groups.jsonl"
    members = np.split(groups.indices, groups.indptr[1:-1])
    path.write_text("".join(json.dumps({"documents": [ids[row] for row in rows]}) + "\n" for rows in members))
    return python(bench.tools / "judge_subjects.py", corpus, path).json()


def named_share(theme: Theme, texts: list[str]) -> float:
    """The share of `texts` that have a phrase of the theme's name, letter for letter and as whole words."""
    phrases = (r"\W+".join(map(re.escape, re.findall(r"\w+", phrase))) for phrase in theme.name.split(", "))
    pattern = re.compile(rf"(?<![a-z])(?:{'|'.join(phrases)})(?![a-z])", re.IGNORECASE)
    return sum(bool(pattern.search(text)) for text in texts) / len(texts)


def ours(bench: Bench) -> None:
    """the defaults, on each labelled corpus"""
    row("corpus", "main topics", "precision", "with themes", "main topics a document", "with one", "named in a leaf")
    for name in CORPORA:
        corpus, ids, texts = labelled(bench, name)
        model = cooc_graph.fit(texts)
        themes, topics = groups_of(model)
        alone, both = judged(bench, corpus, ids, topics), judged(bench, corpus, ids, sparse.hstack([themes, topics]))
        members = zip(model.themes, np.split(themes.indices, themes.indptr[1:-1]), strict=True)
        leaves = ((theme, rows) for theme, rows in members if len(rows) and not model.themes.children(theme.id))
        named = median(named_share(theme, [texts[number] for number in rows]) for theme, rows in leaves)
        row(name, alone["f1"], alone["precision"], both["f1"], alone["groups_per_document"], alone["covered"], named)


def lda(bench: Bench) -> None:
    """LDA with 100 topics, on the first three"""
    for name in CORPORA[:3]:
        corpus, groups = bench.data / f"{name}.jsonl.gz", bench.scratch / "lda.jsonl"
        python(bench.tools / "peer_subjects.py", "lda", corpus, groups, 100)
        row(name, python(bench.tools / "judge_subjects.py", corpus, groups).json()["f1"])


if __name__ == "__main__":
    main(__doc__, [ours, lda])
