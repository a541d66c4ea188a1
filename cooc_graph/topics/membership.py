"""Find the documents of ranked topics, and by them their profiles, their variations and their names."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from cooc_graph.fitting import shortness
from cooc_graph.graph.graph import Graph
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards
from cooc_graph.topics.meanings import MOST_GAIN, learn_meanings, rewordings
from cooc_graph.topics.names import name_key, name_topic
from cooc_graph.topics.profiles import Learnt, learn_profiles
from cooc_graph.topics.tagging import (
    GENERAL,
    RELATED,
    Counted,
    Members,
    Postings,
    Profiles,
    count_holders,
    find_members,
    halving_counts,
    postings_of,
    tag_documents,
)
from cooc_graph.topics.topic import Tags, Topic, topic_sets, with_counts
from cooc_graph.topics.variations import MAIN, fold_variations

_LEAST_CLOSEST = 5  # A variation keeps this many documents, if it has them, however few its seeds are.


class Earlier(NamedTuple):
    """Topics that are stored already, and rank above the new ones.

    `names` are those that a new topic might get. For each of the main topics `ids`, `sizes` has its number of
    documents, and `documents` those of them that are in the graph at hand.
    """

    names: Sequence[str]
    ids: Sequence[str]
    sizes: np.ndarray
    documents: Ragged


_NO_TOPICS = Earlier((), (), np.zeros(0, np.int64), Ragged.from_rows([]))


def find_documents(ranked: Sequence[Topic], graph: Graph) -> tuple[list[Topic], Tags]:
    """The `ranked` topics with their profiles, main topics and names; and their tags, as `tag_documents` gives them."""
    if not (graph.settings.related_terms and ranked):
        tags = tag_documents(graph.vocabulary, graph.mentions, ranked, graph.settings)
        return with_counts(ranked, tags), tags
    lengths = graph.mentions.lengths()
    with stage("Learning what topics are about"):
        learnt = learn_profiles(topic_sets(ranked, graph.vocabulary.names), graph, lengths)
    return apply_profiles(ranked, learnt, graph, lengths, _NO_TOPICS, graph.vectors)


def possible_documents(learnt: Learnt, graph: Graph, has_vectors: bool) -> np.ndarray:
    """Those that may be tagged, of documents whose other terms are not known. Those could only lower the scores."""
    return np.unique(_match(learnt.profiles, graph, graph.mentions.lengths(), has_vectors)[0].documents.values)


def apply_profiles(
    ranked: Sequence[Topic],
    learnt: Learnt,
    graph: Graph,
    lengths: np.ndarray,
    earlier: Earlier,
    background: np.ndarray | None,
) -> tuple[list[Topic], Tags]:
    """As `find_documents`, with the profiles at hand. The graph needs only the mentions of their terms.

    If it has vectors, `background` has those of the whole corpus, or of a fair part.
    """
    (profiles, seeds), vocabulary = learnt, graph.vocabulary
    sets = profiles.terms.where(profiles.kinds != RELATED)
    members, postings = _match(profiles, graph, lengths, graph.vectors is not None)
    meanings, least = [""] * len(ranked), graph.settings.tag_threshold
    if graph.vectors is not None and background is not None:
        with stage("Learning what topics mean"):
            meanings = learn_meanings(
                *members.reaching(least), graph.vectors, background, shortness(int(lengths.sum()), len(lengths))
            )
            members = members.by_meaning(meanings, graph.vectors).reaching(least)
    with stage("Folding variations"):
        if graph.passages is not None and not earlier.ids:
            # Long documents share nearly all topics, so it is passages that tell those apart.
            main_of = fold_variations(
                _passages_of(sets, graph.passages, len(vocabulary)), graph.passage_count, earlier.sizes
            )
        else:
            everyone = Ragged.stack([earlier.documents, members.documents])
            main_of = fold_variations(everyone, graph.document_count, earlier.sizes)[len(earlier.ids) :]
        # The main topic has the subject's documents. A variation keeps only its closest, half as many as its seeds.
        thresholds = _scores_at(members, np.where(main_of == MAIN, 0, np.maximum(seeds // 2, _LEAST_CLOSEST)))
        members = members.reaching(thresholds)
        # Long documents hold many topics, so their vectors do not tell those apart.
        if graph.vectors is not None and graph.passages is None:
            main_of = _with_rewordings(main_of, meanings, graph.vectors.shape[1], len(earlier.ids))
        sizes = members.documents.sizes()
        shares = count_holders(members.documents, sets, postings) / np.maximum(sizes, 1)[sets.owners()]

    ids, taken = [*earlier.ids, *(topic.id for topic in ranked)], set(map(name_key, earlier.names))
    names, weights = np.array(vocabulary.names, object)[profiles.terms.values].tolist(), profiles.weights.tolist()
    general, held = (profiles.kinds == GENERAL).tolist(), shares.tolist()
    columns = (profiles.terms.starts[:-1], profiles.terms.starts[1:], sets.starts[:-1], main_of, thresholds, sizes)
    rows, topics = list(zip(*(column.tolist() for column in columns), strict=True)), list(ranked)
    for number in np.argsort(main_of != MAIN, kind="stable").tolist():  # Main topics have first choice of names.
        topic, (first, last, first_held, main, threshold, size) = ranked[number], rows[number]
        own, related = slice(first, first + topic.size), slice(first + topic.size, last)
        topics[number] = replace(
            topic,
            name=name_topic(topic.terms, held[first_held : first_held + topic.size], weights[own], taken),
            weights=tuple(weights[own]),
            variant_of=None if main == MAIN else ids[main],
            related=tuple(names[related]),
            related_weights=tuple(weights[related]),
            general=tuple(compress(topic.terms, general[own])),
            meaning=meanings[number],
            threshold=threshold,
            documents=size,
        )
    kept = np.array([number for number, topic in enumerate(topics) if not (topic.is_weak and topic.variant_of)], int)
    if len(kept) < len(topics):
        topics = [replace(topics[number], rank=rank) for rank, number in enumerate(kept.tolist(), ranked[0].rank)]
        members = Members(members.documents.take(kept), members.scores[members.documents.places(kept)])
    return topics, members.as_tags(graph.document_count)


def _with_rewordings(main_of: np.ndarray, meanings: list[str], dimensions: int, earlier: int) -> np.ndarray:
    """A main topic that means the same as a better one becomes its variation, with its own variations.

    It keeps all its documents, since they use other words. `main_of` counts the `earlier` topics first.
    """
    mains, folded = np.flatnonzero(main_of == MAIN), main_of.copy()
    for topic, better in rewordings([meanings[number] for number in mains], dimensions).items():
        folded[mains[topic]] = folded[main_of == earlier + mains[topic]] = earlier + mains[better]
    return folded


def _match(
    profiles: Profiles, graph: Graph, lengths: np.ndarray, has_vectors: bool
) -> tuple[Members, Shards[Postings]]:
    """The documents that the profiles tag, and if there are vectors, all that those could lift to a tag."""
    settings, halving = graph.settings, halving_counts(lengths, graph.settings.tag_damping, True)
    postings = postings_of(graph.mentions.shards(), halving, int(profiles.terms.values.max(initial=-1)) + 1)
    least = settings.tag_threshold - MOST_GAIN * has_vectors
    return find_members(profiles, postings, least, settings.min_shared or 1), postings


def _passages_of(sets: Ragged, passages: Ragged, term_count: int) -> Ragged:
    """For each of `sets`, the passages that hold two of its terms."""
    shards = Shards.of_rows(passages, passages.span).map(_each_once)
    postings = postings_of(shards, np.zeros(passages.height()), term_count)
    return find_members(
        Profiles(sets, np.ones(len(sets.values)), np.full(len(sets.values), GENERAL)), postings, 0, 2
    ).documents


def _each_once(terms: Ragged) -> Counted:
    return Counted(terms, np.ones_like(terms.values))


def _scores_at(members: Members, counts: np.ndarray) -> np.ndarray:
    """For each topic, about the least score of its `counts` best documents; 0 where that is 0, or it has no more."""
    thresholds, starts = np.zeros(len(counts)), members.documents.starts
    for topic in np.flatnonzero((counts > 0) & (counts < members.documents.sizes())).tolist():
        scores = members.scores[starts[topic] : starts[topic + 1]]
        thresholds[topic] = np.partition(scores, -counts[topic])[-counts[topic]]
    return np.floor(thresholds * 1e4) / 1e4
