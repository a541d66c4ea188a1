"""Split the sample's texts into a tree of groups, from the top down, with a classifier for each split."""

from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

import numpy as np
from scipy import sparse

from cooc_graph import parallel
from cooc_graph.linear import arrays_of, unit_rows
from cooc_graph.progress import note
from cooc_graph.themes.classifier import Classifier, train
from cooc_graph.themes.clustering import groupings, has_structure, normalized_cuts, plain_count, without_outliers
from cooc_graph.themes.meaning import Meaning
from cooc_graph.themes.merging import merged_groupings, recentred
from cooc_graph.themes.neighbors import latent_places, neighbor_graph, smoothed, tf_idf
from cooc_graph.themes.sample import commonest
from cooc_graph.themes.settings import MOST_THEMES, ThemeSettings

# Pairs of numbers are for the top split and for those below it. All were set by how well themes' documents match
# people's labels: see docs/quality.md. Below the top, cutting in two keeps the most subjects whole.
_MOST_CHILDREN = 12, 2
_FIRST_SMOOTHING, _SMOOTHING_STEPS = 3, (6, 5)
# EM finds broad groups well, but blurs narrow ones, so it is for the top alone. Long texts settle in fewer steps.
_EM_STEPS_BY_LENGTH = (10, 60), (40, 8)  # Cues in a text, and steps.
_CUES_FOR_A_STEP = 4000  # In little text, many steps only feed the largest group.
_MOST_CUES = 12_000, 5000  # that a classifier keeps, the most informative
_TRIAL_STEPS, _MOST_CUES_TRIED = 2, 200_000
_CLEAN_CUT = 0.05  # Groups with less than this share of their links outside need no other proof.
# With vectors, the links are between texts that mean the same, and so are better proof.
_CLEAN_CUT_BY_MEANING = 0.25
# Long texts are on broad subjects, whose borders become clearer as the groups settle. Narrow subjects would blur.
_SETTLING_STEPS_BY_LENGTH = (25, 60), (0, 3)  # Cues in a text, and steps.
_ENOUGH_TO_DOUBT = 50  # documents. A few books may well have nothing in common.
_LEAST_CHILD = 3  # times `support`, on average


_Split = tuple[Classifier, np.ndarray]
"""The classifier of a theme's children, and each text's child."""


class Group(NamedTuple):
    """A theme before it has phrases: its `rows` of the sample, and its `children` with their `classifier`, if any."""

    rows: np.ndarray
    classifier: Classifier | None
    children: list["Group"]


class _Texts(NamedTuple):
    """Some `rows` of the sample: the `cues` that recur there, which of them each holds, and who is near whom."""

    rows: np.ndarray
    cues: np.ndarray
    held: sparse.csr_array
    graph: sparse.csr_array
    places: np.ndarray

    def among(self, chosen: np.ndarray) -> "_Texts":
        held = self.held[chosen]
        recurring = np.flatnonzero(np.bincount(held.indices, minlength=held.shape[1]) > 1)
        graph = self.graph[chosen][:, chosen]
        return _Texts(self.rows[chosen], self.cues[recurring], held[:, recurring], graph, self.places[chosen])


def split_sample(
    counts: sparse.csr_array,
    general: np.ndarray,
    word_count: int,
    is_short: bool,
    settings: ThemeSettings,
    meaning: Meaning | None = None,
) -> Group:
    """The tree of the texts that have these `counts` of cues. Those with none but `general` cues are left out.

    The first `word_count` cues are words. Texts that are short each have one subject, so as many of them bear more
    groups.
    """
    rows = np.flatnonzero(counts @ (~general).astype(np.float32))
    if len(rows) < 2:
        return Group(rows, None, [])
    random, counts = np.random.default_rng(settings.seed), counts[rows]
    weights = tf_idf(counts, word_count)
    graph, places = neighbor_graph(weights), latent_places(weights, random)
    if meaning and not meaning.agrees_with(rows, graph):
        if len(meaning.vectors) >= _ENOUGH_TO_DOUBT:
            note(
                "Texts that share words are no more alike by their vectors than others are, so themes are made by "
                "words alone. Check that the vectors are in the documents' order, and that the model suits them."
            )
        meaning = None
    if meaning:
        graph, places = graph + meaning.neighbor_graph(rows), meaning.places(rows, places, counts.nnz / len(rows))
    texts = _Texts(rows, np.arange(len(general)), counts, graph, smoothed(places, graph, _FIRST_SMOOTHING))
    is_word = ~general & (np.arange(len(general)) < word_count)
    top = min(1 + isqrt(len(rows) // ((2 if is_short else 4) * settings.support)), _MOST_CHILDREN[0])
    splitter = _Splitter(is_word, (max(top, 2), _MOST_CHILDREN[1]), settings, meaning)
    return splitter.split(texts, 0, MOST_THEMES, random)


class _Splitter(NamedTuple):
    """What all splits share. `usual` is the number of children, at the top and below, where nothing else decides."""

    is_word: np.ndarray
    usual: tuple[int, int]
    settings: ThemeSettings
    meaning: Meaning | None

    def split(self, texts: _Texts, level: int, room: int, random: np.random.Generator) -> Group:
        """The group of `texts`, a theme at `level`, with at most `room` themes below it unless more are asked for."""
        if (divided := self._divide(texts, level, room, random)) is None:
            return Group(texts.rows, None, [])
        classifier, child_of = divided
        sizes = np.bincount(child_of)

        def child(task: tuple[int, int, np.random.Generator]) -> Group:
            number, child_room, child_random = task
            chosen = np.flatnonzero(child_of == number)
            if level + 1 == len(self.settings.shape) or self._most_children(len(chosen), child_room) < 2:
                return Group(texts.rows[chosen], None, [])
            return self.split(texts.among(chosen), level + 1, child_room, child_random)

        # The room that is left is shared out by size. With vectors nearly every theme can be split, and takes two.
        unit = 2 if self.meaning else 1
        rooms = unit * np.diff((room - len(sizes)) // unit * np.cumsum(sizes) // sizes.sum(), prepend=0)
        tasks = zip(range(len(sizes)), rooms.tolist(), random.spawn(len(sizes)), strict=True)
        return Group(texts.rows, classifier, list(map(child, tasks) if level else parallel.local().map(child, tasks)))

    def _most_children(self, size: int, room: int) -> int:
        if self.settings.branching:
            return size
        return min(room, size // (_LEAST_CHILD * self.settings.support), _MOST_CHILDREN[0])

    def _divide(self, texts: _Texts, level: int, room: int, random: np.random.Generator) -> _Split | None:
        """The best split of the texts, or None if they bear none."""
        asked, most, below = self.settings.shape[level], self._most_children(len(texts.rows), room), min(level, 1)
        if min(most, self.is_word[texts.cues].sum()) < (asked or 2):
            return None
        count = asked or plain_count(texts.places, most, random) or min(most, self.usual[below])
        least = 1 if asked or not level else self.settings.support  # No split just to peel off a few strays.
        splits = self._by_meaning if self.meaning else self._by_words
        for classifier, child_of in splits(texts, level, count, room, random):
            if np.bincount(child_of, minlength=count).min() >= least:
                return classifier._replace(cues=texts.cues[classifier.cues]), child_of
        return None

    def _by_words(
        self, texts: _Texts, level: int, count: int, room: int, random: np.random.Generator
    ) -> Iterator[_Split]:
        """Splits in `count`, the best first, from the top down."""
        places = smoothed(_centred(texts.places), texts.graph, _SMOOTHING_STEPS[min(level, 1)])
        tried = groupings(places, count, self.settings.restarts, random)
        cuts = normalized_cuts(*arrays_of(texts.graph), tried, count) / count
        if self._bears_a_split(texts, level, cuts.min() < _CLEAN_CUT, random):
            faults = cuts if level else -_informations(texts.held, tried, count, random)
            for groups in tried[np.argsort(faults, kind="stable")]:
                steps = 1 if level else _em_steps(texts.held)
                classifier = _classifier(texts, without_outliers(places, groups, count), count, steps, level)
                yield classifier, classifier.shares(texts.held).argmax(axis=1)

    def _by_meaning(
        self, texts: _Texts, level: int, count: int, room: int, random: np.random.Generator
    ) -> Iterator[_Split]:
        """Splits in `count`, the best first, from the bottom up."""
        assert self.meaning
        places, vectors = _centred(texts.places), self.meaning.vectors_of(texts.rows)
        tried = merged_groupings(places, count, room // 2, -(-self.settings.restarts // 2), random)
        cuts = normalized_cuts(*arrays_of(texts.graph), tried, count) / count
        if not self._bears_a_split(texts, level, cuts.min() < _CLEAN_CUT_BY_MEANING, random):
            return
        steps = round(np.interp(texts.held.nnz / len(places), *_SETTLING_STEPS_BY_LENGTH))
        for groups in tried[np.argsort(cuts, kind="stable")]:
            for _ in range(steps):
                groups = recentred(places, groups, count)
            for step in range(steps + 1):
                discriminant = self.meaning.discriminant(texts.rows, groups, count)
                classifier = _classifier(texts, groups, count, 1, level)._replace(discriminant=discriminant)
                groups = classifier.shares(texts.held, vectors=vectors).argmax(axis=1)
                if step < steps:  # Each text joins most of its neighbours.
                    groups = smoothed(np.eye(count, dtype=np.float32)[groups], texts.graph, 1).argmax(axis=1)
            yield classifier, groups
        yield from self._by_words(texts, level, count, room, random)  # Each of those left a child with too few texts.

    def _bears_a_split(self, texts: _Texts, level: int, is_cut_cleanly: bool, random: np.random.Generator) -> bool:
        """Answers of one word have no words that go together, and yet they may fall apart into groups."""
        words = np.flatnonzero(self.is_word[texts.cues])
        return bool(self.settings.shape[level] or is_cut_cleanly or has_structure(texts.held[:, words], random))


def _centred(places: np.ndarray) -> np.ndarray:
    """What the whole theme has in common tells nothing of its children."""
    return unit_rows(places - places.mean(axis=0))


def _classifier(texts: _Texts, groups: np.ndarray, count: int, steps: int, level: int) -> Classifier:
    """The classifier of the `groups`, by the most telling of the cues, which it knows by their columns in `texts`."""
    classifier, information = train(texts.held, groups, count, steps)
    telling = np.sort(commonest(information, 0, _MOST_CUES[min(level, 1)]))
    return Classifier(telling, classifier.weights[telling], classifier.prior)


def _em_steps(held: sparse.csr_array) -> int:
    return int(min(np.interp(held.nnz / held.shape[0], *_EM_STEPS_BY_LENGTH), 1 + held.nnz // _CUES_FOR_A_STEP))


def _informations(held: sparse.csr_array, tried: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """For each of the groupings `tried`, the mutual information of cue and group after a few steps of EM.

    The graph of neighbours tells which texts are close, but little about which broad groups are best.
    """
    rows = random.permutation(held.shape[0])[: 1 + held.shape[0] * _MOST_CUES_TRIED // held.nnz]
    some = held[rows]
    some = some[:, np.flatnonzero(np.bincount(some.indices) > 1)]
    found = parallel.local().map(lambda groups: train(some, groups[rows], count, _TRIAL_STEPS)[1].sum(), tried)
    return np.array(list(found))
