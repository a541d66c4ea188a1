"""Repeat the experiments of Madani and Yu (2011), and print the tables in Markdown beside the published values.

python benchmarks/paper.py [--shared ../shared] [--splits 2] [--sweeps 100] [--sample N] [TABLE...]
"""

import argparse
from functools import cached_property
from pathlib import Path

import numpy as np
from study import Study

from cooc_graph.topics.evaluation import agreement, coverage, structure

WHOLE = "document"


class Tables:
    """A method for each table. Its docstring is the caption, and it yields the header and then the rows."""

    def __init__(self, options):
        self.options, self.whole = options, {"failures": options.whole_failures}

    @cached_property
    def news(self):
        return Study(self.options.shared / "data/newsgroups.jsonl.gz", self.options.splits, self.options.sample)

    @cached_property
    def reuters(self):
        return Study(self.options.shared / "data/reuters21578.jsonl.gz", self.options.splits, self.options.sample)

    def table_3(self):
        """the size of the newsgroups graph"""
        yield "Window", "Terms with an edge", "Directed edges", "Undirected edges"
        for name, window, settings, terms, edges in [
            ("L = 3", 3, {}, "22k", "140k"),
            ("L = 10", 10, {}, "25k", "310k"),
            ("L = 20", 20, {}, "26k", "473k"),
            ("L = 20, no least weight", 20, {"min_weight": 0}, "26.6k", "600k"),
            ("L = 20, proximity", 20, {"proximity": True}, "20k", "139k"),
            ("L = 40", 40, {}, "not given", "695k"),
            ("L = 40, proximity", 40, {"proximity": True}, "21k", "203k"),
            ("Whole document", WHOLE, {}, "33k", "3,700k"),
        ]:
            graph = self.news.graph(window, **settings)
            shape = structure(graph)
            directed = thousands(len(graph.edges.source))
            yield name, f"{thousands(shape.linked)} ({terms})", directed, f"{thousands(shape.edges)} ({edges})"

    def table_5(self):
        """mean degree by document frequency, on newsgroups"""
        yield "Window", "df 10 to 50", "df 50 to 100", "df 200 or more", "df 1,000 or more"
        for window, published in {10: (18, 59, 131, 202), 40: (26, 85, 187, 243)}.items():
            graph = self.news.graph(window)
            degrees, df = structure(graph).degrees, graph.vocabulary.df
            bands = (10, 50), (50, 100), (200, np.inf), (1000, np.inf)
            means = [degrees[(degrees > 0) & (low <= df) & (df <= high)].mean() for low, high in bands]
            yield f"L = {window}", *beside((f"{mean:.0f}" for mean in means), published)

    def table_9(self):
        """the number and size of topics, on newsgroups"""
        yield "Setting", "Topics", "Mean size"
        for name, window, settings, *published in [
            ("L = 3", 3, {}, "11k", 4.0),
            ("L = 10", 10, {}, "18k", 4.7),
            ("L = 20", 20, {}, "44k", 5.7),
            ("L = 20, proximity", 20, {"proximity": True}, "10k", 4.9),
            ("L = 20, greedy", 20, {"greedy": True}, "5k", 4),
            ("L = 40", 40, {}, "59k", 6),
            ("L = 40, r = 1", 40, {"connectivity": 1}, "23k", 4.8),
            (f"Whole document, k = {self.options.whole_failures}", WHOLE, self.whole, "624k", 11),
        ]:
            sizes = [topic.size for topic in self.news.model(window, **settings).topics]
            yield name, *beside([thousands(len(sizes)), f"{np.mean(sizes):.1f}"], published)

    def table_10(self):
        """the share of topics with a fraction τ of their terms in one topic of another seed, at L = 40"""
        fractions = 0.9, 0.8, 0.7, 0.6, 0.5
        yield "Setting", *(f"τ = {fraction}" for fraction in fractions)
        for name, settings, published in [
            ("k = 100", {}, "0.22 0.36 0.56 0.79 0.99"),
            ("k = 400", {"failures": 400}, "0.28 0.46 0.58 0.84 1.00"),
            ("r = 1", {"connectivity": 1}, "0.90 0.91 0.94 0.96 0.99"),
        ]:
            shares = agreement(self.news.model(40, **settings).topics, self.news.model(40, seed=1, **settings).topics)
            yield name, *beside((f"{np.mean(shares >= fraction):.2f}" for fraction in fractions), published.split())

    def table_11(self):
        """tags per document and the share of documents tagged, at L = 20 with proximity"""
        thresholds = 0.1, 0.3, 0.5, 0.7
        yield "Weighting", *(f"Threshold {threshold}" for threshold in thresholds)
        for name, weighting, published in [
            ("Boolean", "boolean", ("72, 98%", "66, 98%", "6.8, 71%", "4.5, 59%")),
            ("log(N/df)", "idf", ("70, 98%", "30, 94%", "8.9, 78%", "3.7, 55%")),
            ("1/log(df)", "inverse-log", ("70, 98%", "28, 93%", "8.6, 78%", "3.7, 55%")),
            ("1/df", "inverse", ("28, 76%", "14, 76%", "7.2, 76%", "3.9, 60%")),
        ]:
            found = [coverage(self.news.retagged(20, least, weighting, proximity=True)) for least in thresholds]
            yield name, *beside((f"{count:.1f}, {share:.0%}" for share, count in found), published)

    def table_12(self):
        """classes won of 20, and points of Max F1 gained, on newsgroups"""
        yield "Window and tag threshold", "80% training", "50% training"
        boolean = {"weighting": "boolean"}
        for window, threshold, settings, *published in [
            (3, 0.1, {}, "12.0, +0.26", "11.9, +0.24"),
            (3, 0.3, {}, "13.1, +0.43", "13.6, +0.37"),
            (3, 0.5, {}, "14.1, +0.40", "16.4, +0.40"),
            (3, 0.7, {}, "12.5, +0.31", "16.0, +0.37"),
            (40, 0.1, {}, "14.7, +0.88", "16.6, +1.0"),
            (40, 0.3, {}, "17.3, +1.0", "18.4, +1.1"),
            (40, 0.5, {}, "16.2, +0.70", "16.9, +0.73"),
            (40, 0.1, boolean, "12.0, +0.46", "11.6, +0.32"),
            (40, 0.3, boolean, "12.3, +0.52", "12.7, +0.43"),
            (40, 0.5, boolean, "14.5, +0.69", "14.9, +0.65"),
            (40, 0.7, boolean, "14.6, +0.52", "15.5, +0.48"),
            (40, 0.9, boolean, "13.3, +0.28", "12.0, +0.24"),
            (20, 0.3, {}, "15.8, +0.90", "17.8, +0.8"),
        ]:
            found = [self.news.with_tags(window, threshold, training, **settings) for training in (0.8, 0.5)]
            yield f"L = {window}, {threshold}" + ", Boolean" * bool(settings), *beside(map(boost, found), published)
        yield "Max F1 with no topics", *beside(map(baseline, found), ("0.87", "0.841"))

    def table_13(self):
        """changes to L = 40, tag threshold 0.3 and 80% training, on newsgroups"""
        yield "Change", "Wins, gain"
        whole = f"Whole document, k = {self.options.whole_failures}"
        for name, window, settings, published in [
            ("Topics of 6 terms or more", 40, {"sizes": (6, np.inf)}, "15.3, +0.69"),
            ("Topics of 5 terms or fewer", 40, {"sizes": (3, 5)}, "15.7, +0.58"),
            ("r = 0.5", 40, {"connectivity": 0.5}, "15.5, +0.59"),
            ("r = 1", 40, {"connectivity": 1}, "14.3, +0.65"),
            ("C = 1", 40, {"C": 1}, "15.5, +0.82"),
            ("Greedy", 40, {"greedy": True}, "14.4, +0.37"),
            ("Scale 1", 40, {"scale": 1}, "3.5, +0.04"),
            ("Scale 20", 40, {"scale": 20}, "13.7, +0.8"),
            ("Scale 100", 40, {"scale": 100}, "1.4, -3.3"),
            (whole, WHOLE, self.whole, "17.3, +1.2"),
            (f"{whole}, r = 0.7", WHOLE, self.whole | {"connectivity": 0.7}, "15.7, +0.72"),
        ]:
            yield name, f"{boost(self.news.with_tags(window, 0.3, 0.8, **settings))} ({published})"

    def table_14(self):
        """the 30 commonest classes of Reuters-21578 at 80% training, beside the paper's on RCV1"""
        yield "Window and tag threshold", "Wins, gain"
        boolean = {"weighting": "boolean"}
        for window, threshold, settings, published in [
            (5, 0.1, {}, "25.9, +0.91"),
            (5, 0.3, {}, "25.5, +0.87"),
            (40, 0.1, {}, "26.5, +1.16"),
            (40, 0.3, {}, "25.8, +0.94"),
            (40, 0.1, boolean, "26.8, +1.22"),
            (40, 0.3, boolean, "26.7, +1.31"),
            (40, 0.5, boolean, "27.0, +1.15"),
            (40, 0.7, boolean, "22.8, +0.39"),
        ]:
            found = self.reuters.with_tags(window, threshold, 0.8, **settings)
            yield f"L = {window}, {threshold}" + ", Boolean" * bool(settings), f"{boost(found)} ({published})"
        yield "Max F1 with no topics", f"{baseline(found)} (0.80)"

    def table_15(self):
        """wins and gain from semicliques and from LDA, on newsgroups"""
        portions = 0.8, 0.5, 0.1
        yield "Features", *(f"{portion:.0%} training" for portion in portions)
        found = [self.news.with_tags(40, 0.3, portion) for portion in portions]
        yield "Semicliques", *beside(map(boost, found), ("17.3, +1.0", "18.4, +1.1", "18.4, +1.4"))
        for topics, published in {
            100: ("11.8, +0.15", "14.6, +0.45", "18.8, +2.1"),
            200: ("12.2, +0.16", "14.0, +0.35", "16.6, +1.10"),
            300: ("13.3, +0.3", "14.9, +0.41", "18.0, +1.29"),
            600: ("11.6, +0.12", "14.4, +0.25", "17.0, +0.45"),
        }.items():
            found = [self.news.with_lda(topics, self.options.sweeps, portion) for portion in portions]
            yield f"LDA, {topics} topics", *beside(map(boost, found), published)


def thousands(count):
    return f"{count / 1000:,.0f}k"


def boost(comparison):
    return f"{comparison.wins:.1f}, {comparison.gain:+.2f}"


def baseline(comparison):
    return f"{np.nanmean(comparison.terms):.3f}"


def beside(ours, published):
    return [f"{our} ({their})" for our, their in zip(ours, published, strict=True)]


def print_table(number, table):
    print(f"\n### Table {number}: {table.__doc__}\n")
    for place, row in enumerate(table()):
        print("|", " | ".join(row), "|", flush=True)
        if place == 0:
            print("|---" * len(row) + "|")


def main():
    numbers = sorted(int(name.removeprefix("table_")) for name in vars(Tables) if name.startswith("table_"))
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", type=int, metavar="TABLE", help=f"any of {numbers}; by default all")
    parser.add_argument("--shared", type=Path, default=Path("../shared"), help="the folder that holds data/")
    parser.add_argument("--splits", type=int, default=2, help="random splits for each figure; the paper has 10")
    parser.add_argument("--sweeps", type=int, default=50, help="LDA's Gibbs sweeps")
    parser.add_argument(
        "--whole-failures", type=int, default=1, help="k with a whole-document window; the paper has 100"
    )
    parser.add_argument("--sample", type=int, help="use only this many documents of each corpus")
    options = parser.parse_args()
    if unknown := set(options.tables) - set(numbers):
        parser.error(f"there is no table {min(unknown)}; choose from {numbers}")

    sample = f", {options.sample:,} documents" if options.sample else ""
    print(f"Ours (the paper's). {options.splits} splits, {options.sweeps} sweeps of LDA{sample}.")
    tables = Tables(options)
    for number in options.tables or numbers:
        print_table(number, getattr(tables, f"table_{number}"))


if __name__ == "__main__":
    main()
