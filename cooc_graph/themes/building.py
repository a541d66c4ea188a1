"""From a corpus's words to its themes: group the texts, describe the groups, and place every document."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from cooc_graph import parallel
from cooc_graph.embeddings.source import Embeddings
from cooc_graph.errors import option
from cooc_graph.linear import one_blas_thread
from cooc_graph.progress import note, stage
from cooc_graph.terms.lexicon import Lexicon
from cooc_graph.themes.cues import Cues
from cooc_graph.themes.describing import Described, Describer, Ranked
from cooc_graph.themes.meaning import Meaning
from cooc_graph.themes.phrases import Phrases, find_phrases
from cooc_graph.themes.placing import Placer
from cooc_graph.themes.sample import Sample, draw_sample
from cooc_graph.themes.sets import Network, count_sets
from cooc_graph.themes.settings import ThemeSettings
from cooc_graph.themes.splitting import Group, split_sample
from cooc_graph.themes.tree import ROOT, Phrase, Placements, Theme, child_of, level_of
from cooc_graph.themes.wording import spell


class Built(NamedTuple):
    """The fields of a `Hierarchy`."""

    themes: list[Theme]
    placements: Placements
    cues: Cues
    settings: ThemeSettings


class _Node(NamedTuple):
    id: str
    documents: int
    phrases: Ranked


def build(lexicon: Lexicon, settings: ThemeSettings, embeddings: Embeddings | None = None) -> Built | None:
    """The themes of the texts of `lexicon`, or None if they do not fall into groups that have phrases."""
    with stage("Finding themes"):
        sample = draw_sample(lexicon, np.random.default_rng(settings.seed))
        if not len(sample.general):
            return None
        # Long texts are full of names, whose words go together so strongly that they would crowd out subjects.
        if settings.phraseness is None:
            settings = replace(settings, phraseness=1 if sample.is_short else 0.25)
        with parallel.beside(partial(_count, sample, settings)) as counted:
            cues, root = _group(lexicon, sample, settings, embeddings)
            network, phrases = counted()
    if phrases is None:
        return None
    with stage("Ranking phrases"):
        stems = np.empty(len(sample.general), np.int32)
        stems[sample.numbers[sample.numbers >= 0]] = cues.words
        described = Describer(sample, network, phrases, stems, settings).describe(root)
    if described is None:
        return None
    with stage("Placing documents"):
        placer = Placer(cues, lexicon, embeddings.vectors if embeddings else None)
        cues.classifiers[ROOT] = described.classifier
        nodes = list(_number(ROOT, described, placer.placeable(cues), placer, cues))
        themes = _themes(nodes, phrases, sample, lexicon)
    short = [node.id for node in nodes if level_of(node.id) < len(settings.shape) and node.id not in cues.classifiers]
    if short and settings.branching:
        note(f"These themes have too few documents to split as {option('branching')} asks: {', '.join(short)}.")
    asked = {id: settings.shape[level_of(id)] or 0 for id in cues.classifiers}
    if fewer := [id for id, classifier in cues.classifiers.items() if len(classifier.prior) < asked[id]]:
        where = ", ".join("the top" if id == ROOT else id for id in fewer)
        note(f"Too few phrases recur to name as many themes as {option('branching')} asks, at: {where}.")
    return Built(themes, placer.placements(cues), cues, settings)


def _group(
    lexicon: Lexicon, sample: Sample, settings: ThemeSettings, embeddings: Embeddings | None
) -> tuple[Cues, Group]:
    cues = Cues.of(lexicon, sample)
    # A quoted passage is no evidence for a phrase, but it does show which texts belong together.
    counts = cues.in_sample(lexicon, sample)
    general = np.zeros(counts.shape[1], bool)
    general[cues.general] = True
    split = partial(split_sample, counts, general, cues.word_count, sample.is_short, settings)
    if embeddings is None:
        return cues, split()
    with one_blas_thread():
        root = split(meaning := Meaning.of(embeddings.vectors, sample.documents))
    reach = (
        meaning.reach([child.rows for child in root.children])
        if root.classifier and root.classifier.discriminant
        else None
    )
    return replace(cues, source=embeddings.source, reach=reach), root


def _count(sample: Sample, settings: ThemeSettings) -> tuple[Network, Phrases | None]:
    network, frequent = count_sets(sample, settings.support)
    return network, find_phrases(sample, frequent, settings.adjacency) if frequent else None


def _number(id: str, theme: Described, rows: np.ndarray, placer: Placer, cues: Cues) -> Iterator[_Node]:
    """The themes below `id`, which has the documents `rows`: the largest first. Their classifiers go into `cues`."""
    placed = placer.best_children(theme.classifier, rows)
    order = np.lexsort((-theme.classifier.prior, -np.bincount(placed, minlength=len(theme.children))))
    cues.classifiers[id] = theme.classifier.among(order)
    # A tie goes to the first child, so the documents are placed again in the new order.
    placed = placer.best_children(cues.classifiers[id], rows)
    for place, z in enumerate(order):
        child, documents = child_of(id, place), rows[placed == place]
        yield _Node(child, len(documents), theme.phrases[z])
        if (below := theme.children[z]) is not None:
            yield from _number(child, below, documents, placer, cues)


def _themes(nodes: list[_Node], phrases: Phrases, sample: Sample, lexicon: Lexicon) -> list[Theme]:
    shown = np.unique(np.concatenate([part for node in nodes for part in (node.phrases.numbers, node.phrases.name)]))
    names = dict(zip(shown.tolist(), spell(shown, phrases, sample, lexicon.words.spellings), strict=True))
    themes = []
    for id, documents, (numbers, scores, frequencies, naming) in nodes:
        listed: dict[str, Phrase] = {}
        for number, score, frequency in zip(
            numbers.tolist(), scores.tolist(), frequencies.round(6).tolist(), strict=True
        ):
            listed.setdefault(names[number], Phrase(names[number], score, frequency))
        themes.append(
            Theme(id, ", ".join(names[number] for number in naming.tolist()), documents, tuple(listed.values()))
        )
    return themes
