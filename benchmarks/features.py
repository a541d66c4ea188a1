"""How much Max F1 `TopicVectorizer` adds to scikit-learn's tf-idf, with both fitted on the training part only.

    python benchmarks/features.py [--shared ../shared] [--corpus newsgroups] [--seeds 0 1 2 3 4]

The vectorizer's defaults were chosen on the splits of seeds 100 to 102.
"""

import argparse
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_union
from sklearn.svm import LinearSVC
from study import read_corpus

from cooc_graph.topics.evaluation.classification import Comparison, Split, max_f1, random_split
from cooc_graph.topics.evaluation.labels import classes_of
from cooc_graph.vectorizer import TopicVectorizer


def compare(texts, members, seed):
    train, test = random_split(len(texts), 0.8, seed)
    union = make_union(TfidfVectorizer(sublinear_tf=True), TopicVectorizer())
    both = sparse.vstack([union.fit_transform(texts[train]), union.transform(texts[test])], format="csr")
    alone = both[:, : len(union["tfidfvectorizer"].vocabulary_)]
    rows, splits = np.concatenate([train, test]), [Split(*np.split(np.arange(len(texts)), [len(train)]))]
    return Comparison(*(max_f1(block, members[rows], splits, tolerance=LinearSVC().tol) for block in (alone, both)))


def print_row(name, compared):
    terms, topics = map(np.nanmean, compared)
    print(f"| {name} | {terms:.4f} | {topics:.4f} | {compared.gain:+.2f} | {compared.wins:.1f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the folder that holds data/")
    parser.add_argument("--corpus", default="newsgroups", help="a labelled file there, without .jsonl.gz")
    parser.add_argument("--seeds", type=int, nargs="+", default=range(5), help="a seed for each split")
    options = parser.parse_args()
    texts, labels = read_corpus(options.shared / "data" / f"{options.corpus}.jsonl.gz")
    documents, names, members = classes_of(labels)

    print(f"| Split | tf-idf | With topics | Gain in points | Classes won of {len(names)} |\n" + "|---" * 5 + "|")
    results = []
    for seed in options.seeds:
        results.append(compare(np.array(texts, object)[documents], members, seed))
        print_row(seed, results[-1])
    print_row("Mean", Comparison(*map(np.concatenate, zip(*results, strict=True))))


if __name__ == "__main__":
    main()
