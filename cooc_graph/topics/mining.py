"""From a graph to ranked topics, in two steps: walks need only the edges, and ranking only the walks' terms."""

from typing import NamedTuple

import numpy as np

from cooc_graph.graph.graph import Edges
from cooc_graph.graph.index import invert
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.terms.vocabulary import Mentions, Vocabulary
from cooc_graph.topics.coherence import weigh_sets
from cooc_graph.topics.network import undirected
from cooc_graph.topics.ranking import rank_sets
from cooc_graph.topics.semicliques import find_semicliques
from cooc_graph.topics.tagging import term_weights
from cooc_graph.topics.topic import Topic, topic_id

_TERMS_IN_A_NAME = 3


class Candidates(NamedTuple):
    """Semicliques as term numbers, the undirected graph that they lie in, and the settings with all choices made."""

    sets: Ragged
    neighbors: Ragged
    settings: Settings
    around: int | None


def find_candidates(
    vocabulary: Vocabulary, edges: Edges, document_count: int, settings: Settings, around: int | None = None
) -> Candidates:
    """Walk from every term, or only from the term numbered `around`, which needs just its two-hop neighbourhood."""
    settings = settings.fitted(min_documents=3, min_coherence=0.25)
    neighbors, support = undirected(edges, len(vocabulary), settings.connectivity)
    df = vocabulary.df.astype(float)
    strengths = support / np.sqrt(df[neighbors.owners()] * df[neighbors.values])
    seeds = None if around is None else np.array([around])
    return Candidates(find_semicliques(neighbors, strengths, settings, seeds), neighbors, settings, around)


def rank_candidates(candidates: Candidates, vocabulary: Vocabulary, mentions: Mentions) -> list[Topic]:
    """The topics, best first. `mentions` has a row for every document, but needs only the candidates' terms."""
    settings, document_count = candidates.settings, mentions.terms.height()
    with stage("Ranking topics"):
        postings, _ = invert(mentions.terms.where(~mentions.repeated), len(vocabulary))
        evidence = weigh_sets(candidates.sets, postings, document_count, 1.0, 0.1)
        order, scores = rank_sets(evidence, len(vocabulary), document_count, settings)
        sets = evidence.sets.take(order)
        weights = term_weights(sets, vocabulary.df, document_count, settings.tag_weighting).tolist()
        names = [vocabulary.names[term] for term in sets.values.tolist()]
        starts = sets.starts.tolist()
        topics = []
        for i, score in enumerate(scores.tolist()):
            terms = tuple(names[starts[i] : starts[i + 1]])
            name = ", ".join(terms[:_TERMS_IN_A_NAME])
            topics.append(
                Topic(topic_id(terms), name, i + 1, score, 1.0, terms, tuple(weights[starts[i] : starts[i + 1]]))
            )
        return topics
