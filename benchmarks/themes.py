"""The hierarchy beside the baselines of the CATHY paper, on paper titles with five area labels.

    python benchmarks/themes.py               quality and time of every method
    python benchmarks/themes.py --time-only   a 5,4 hierarchy against hPAM with 5 and 20 topics

Needs tomotopy and scikit-learn. The baselines get the same words as the themes, and their time leaves out finding them.
"""

import argparse
import gzip
import json
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tomotopy
from sklearn.cluster import SpectralClustering

from cooc_graph.corpus.reading import text_batches
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.terms.lexicon import read_lexicon
from cooc_graph.themes.hierarchy import build_themes
from cooc_graph.themes.measures import mutual_information_at, nmi
from cooc_graph.themes.phrases import find_phrases
from cooc_graph.themes.sample import commonest, draw_sample, incidence
from cooc_graph.themes.sets import count_sets
from cooc_graph.themes.wording import spell

TOP, BELOW = 5, 4
KS = (10, 50, 100, 500)
SUPPORT = 5


class Result(NamedTuple):
    """Each title's top theme, each top theme's ranked phrases, and the seconds taken."""

    themes: list[int]
    phrases: list[list[str]]
    seconds: float


class Titles:
    """The corpus, with the words and phrases that the baselines start from."""

    def __init__(self, path: Path) -> None:
        rows = [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
        self.texts, self.labels = [row["text"] for row in rows], [row["labels"][0] for row in rows]
        self.lexicon = read_lexicon(text_batches(self.texts), Settings())
        self.sample = draw_sample(self.lexicon, np.random.default_rng(0))
        self.phrases = find_phrases(self.sample, count_sets(self.sample, SUPPORT)[1], adjacency=0.3)
        owners = self.sample.documents[self.sample.sections.owners()]
        self.words = Ragged.from_sizes(np.bincount(owners, minlength=len(rows)), self.sample.sections.values)
        passages, title_of_passage = self.phrases.passages, owners[np.diff(self.sample.passage, prepend=-1) > 0]
        self.holders = incidence(Ragged(passages.starts, title_of_passage[passages.values]), len(rows))

    def name(self, phrase: int) -> str:
        return spell(np.array([phrase]), self.phrases, self.sample, self.lexicon.words.spellings)[0]


def cathy(titles: Titles, seed: int, **settings: float) -> dict[str, Result]:
    started = time.perf_counter()
    hierarchy = build_themes(titles.texts, branching=(TOP, BELOW), seed=seed, **settings)
    seconds = time.perf_counter() - started
    # Only the top themes need lists as long as the largest K, and they do not depend on what is below them.
    top = build_themes(titles.texts, branching=TOP, seed=seed, phrases=max(KS), **settings)
    phrases = [[phrase.name for phrase in theme.phrases] for theme in top]
    name = "Coverage and purity alone" if settings else "Themes"
    return {name: Result(hierarchy.placements.themes[:, 0].tolist(), phrases, seconds)}


def spectral(titles: Titles, seed: int) -> dict[str, Result]:
    """Cluster the phrases by how often they share a title, and rank them by frequency. A title's phrases vote."""
    started = time.perf_counter()
    chosen = commonest(titles.phrases.counts * titles.phrases.fit, SUPPORT, 5000)
    holders = titles.holders[chosen]
    together = (holders @ holders.T).toarray().astype(float)
    np.fill_diagonal(together, 0)
    # Without a faint link between all phrases, every cluster but one is a handful of stray ones.
    together += together.mean()

    def cluster(members: np.ndarray, count: int) -> np.ndarray:
        clustering = SpectralClustering(count, affinity="precomputed", assign_labels="cluster_qr", random_state=seed)
        return clustering.fit_predict(together[np.ix_(members, members)])

    top = cluster(np.arange(len(chosen)), TOP)
    for theme in range(TOP):
        cluster(np.flatnonzero(top == theme), BELOW)
    seconds = time.perf_counter() - started
    themes = (holders.T @ np.eye(TOP)[top]).argmax(axis=1)
    phrases = [[titles.name(phrase) for phrase in chosen[top == theme][: max(KS)]] for theme in range(TOP)]
    return {"Spectral clustering of phrases": Result(themes.tolist(), phrases, seconds)}


def hpam(titles: Titles, seed: int, sweeps: int) -> dict[str, Result]:
    """A super-topic stands for its own words and a share of each sub-topic's, by how much titles use both."""
    words, frequent = titles.words.values, np.count_nonzero(titles.phrases.words.sizes() == 1)
    documents = titles.words.where(~titles.sample.general[words] & (words < frequent))
    filled = np.flatnonzero(documents.sizes())
    started = time.perf_counter()
    model = tomotopy.HPAModel(k1=TOP, k2=TOP * BELOW, seed=seed)
    for row in filled:
        model.add_doc([str(word) for word in documents.row(row)])
    with warnings.catch_warnings(action="ignore"):  # It warns that results on several threads vary.
        model.train(sweeps)
    seconds = time.perf_counter() - started

    # Topic 0 is the root, and the super-topics and the sub-topics follow.
    mixtures = np.array([document.get_topic_dist() for document in model.docs])
    below = mixtures[:, 1 : 1 + TOP].T @ mixtures[:, 1 + TOP :]
    belonging = np.hstack([np.zeros((TOP, 1)), np.eye(TOP), below / below.sum(axis=0)])
    themes = np.zeros(len(titles.texts), int)
    themes[filled] = (mixtures @ belonging.T).argmax(axis=1)
    by_topic = np.array([model.get_topic_word_dist(topic) for topic in range(belonging.shape[1])])
    likelihood = (belonging * mixtures.sum(axis=0)) @ by_topic
    likelihood /= likelihood.sum(axis=1, keepdims=True)
    contrast = likelihood * (np.log(likelihood) - np.log(likelihood).mean(axis=0))
    names = np.array([titles.name(int(word)) for word in model.used_vocabs])
    return {
        name: Result(themes.tolist(), names[np.argsort(-scores)[:, : max(KS)]].tolist(), seconds)
        for name, scores in (("hPAM", likelihood), ("hPAM, re-ranked", contrast))
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path(__file__).parents[2] / "shared")
    parser.add_argument("--sweeps", type=int, default=500, help="hPAM's Gibbs sweeps")
    parser.add_argument("--time-only", action="store_true")
    options = parser.parse_args()
    titles = Titles(options.shared / "data" / "cs-titles.jsonl.gz")
    build_themes(titles.texts[::20], branching=2)  # Compiles the kernels.

    runs: list[tuple[Callable[[Titles, int], dict[str, Result]], int]] = [(cathy, 0)]
    if not options.time_only:
        runs += [(cathy, 1), (cathy, 2), (partial(cathy, phraseness=0, completeness=0), 0), (spectral, 0)]
    runs.append((partial(hpam, sweeps=options.sweeps), 0))
    columns = ["Method", "Seed", "NMI", *(f"MI at {k}" for k in KS), "Seconds"]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")
    seconds: dict[str, float] = {}
    for method, seed in runs:
        for name, result in method(titles, seed).items():
            at_k = mutual_information_at(KS, result.phrases, titles.texts, titles.labels)
            figures = (f"{figure:.3f}" for figure in (nmi(result.themes, titles.labels), *at_k.values()))
            print(f"| {name} | {seed} | {' | '.join(figures)} | {result.seconds:.1f} |", flush=True)
            seconds.setdefault(name, result.seconds)
    print(f"\nThemes are built {seconds['hPAM'] / seconds['Themes']:.1f} times as fast as hPAM.")


if __name__ == "__main__":
    main()
