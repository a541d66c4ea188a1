"""From a graph to ranked topics, in two steps: walks need only the edges, and ranking only the walks' terms."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cooc_graph.fitting import fit_topics
from cooc_graph.graph.graph import Edges, Graph
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.terms.languages import main_language
from cooc_graph.terms.vocabulary import Vocabulary
from cooc_graph.topics.evidence import readability, weigh_sets
from cooc_graph.topics.names import TERMS_IN_A_NAME
from cooc_graph.topics.network import densities, undirected
from cooc_graph.topics.ranking import confidences, rank_sets
from cooc_graph.topics.semicliques import find_semicliques
from cooc_graph.topics.tagging import term_weights
from cooc_graph.topics.topic import Topic, topic_id

_SOUND = 0.5  # The confidence below which a topic is more likely than not to fail in new documents.


class Candidates(NamedTuple):
    """Semicliques as term numbers, the undirected graph that they lie in, and the settings with all choices made."""

    sets: Ragged
    neighbors: Ragged
    settings: Settings


def find_candidates(
    vocabulary: Vocabulary, edges: Edges, document_count: int, settings: Settings, around: int | None = None
) -> Candidates:
    """Walk from every term, or only from the term numbered `around`, which needs just its two-hop neighbourhood."""
    settings = fit_topics(settings, document_count, int(vocabulary.df.sum()), around is not None)
    network = undirected(edges, vocabulary.df, document_count)
    # Above a connectivity of 0.5 each member of a topic touches two others, so topics lie in the graph's 2-core.
    seeds = np.flatnonzero(network.cores > (settings.connectivity > 0.5))
    if around is not None:
        seeds = seeds[seeds == around]
    sets = find_semicliques(network.neighbors, network.strengths, seeds, settings)
    return Candidates(sets, network.neighbors, settings)


def rank_candidates(candidates: Candidates, graph: Graph) -> list[Topic]:
    """The topics, best first, as they are before `find_documents`.

    The graph's mentions need every document's row, but only the candidates' terms.
    """
    settings, vocabulary, document_count = candidates.settings, graph.vocabulary, graph.document_count
    with stage("Ranking topics"):
        passages = graph.evidence_shards()
        evidence = weigh_sets(candidates.sets, vocabulary, passages, main_language(settings.language))
        order, scores = rank_sets(evidence, readability(vocabulary), passages.height(), settings.min_confidence or 0.0)
    sets = evidence.sets.take(order)
    weights = term_weights(sets, vocabulary.df, document_count, settings).tolist()
    names = [vocabulary.names[term] for term in sets.values.tolist()]
    rows = zip(
        pairwise(sets.starts.tolist()), scores.tolist(), densities(sets, candidates.neighbors).tolist(), strict=True
    )
    # In short texts any set is let in, however unlikely to hold up, since it may be all that a subject has.
    is_lenient = settings.min_confidence == 0 and "min_confidence" in settings.chosen
    weak = ((confidences(evidence)[order] < _SOUND) & is_lenient).tolist()
    topics = []
    for rank, ((first, last), score, density) in enumerate(rows, 1):
        terms = tuple(names[first:last])
        name = ", ".join(terms[:TERMS_IN_A_NAME])
        own = tuple(weights[first:last])
        topics.append(Topic(topic_id(terms), name, rank, score, density, terms, own, is_weak=weak[rank - 1]))
    return topics
