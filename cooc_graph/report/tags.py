"""What the queries `related_topics` and `topic_documents` say of one topic, for thousands at once.

Each of those reads much of the corpus, so here it is read once. Tests hold the two ways to the same answers.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from cooc_graph.report.catalog import Catalog, as_ragged
from cooc_graph.report.subjects import Subject
from cooc_graph.store.reading import read_document_mentions
from cooc_graph.terms.vocabulary import Vocabulary

_JUDGED_FOR_FIT = 300
_MOST_JUDGED = 20_000_000  # In characters of text. Reading every document's terms would take most of the time.
_TOPICS_AT_ONCE = 500


def related(topics: Sequence[Subject], catalog: Catalog, limit: int) -> Iterator[list[list[int]]]:
    """For each topic, the places of the main topics that most often tag its documents, and how many they share."""
    tags = as_ragged([topic.documents for topic in topics])
    sizes, ranks = tags.sizes(), np.array([topic.row["rank"] for topic in topics])
    by_topic = tags.to_sparse(len(catalog), np.ones_like(tags.values))
    main = by_topic[: sum(topic.row["variant_of"] is None for topic in topics)].T.tocsr()
    for first in range(0, len(topics), _TOPICS_AT_ONCE):
        for place, shared in enumerate((by_topic[first : first + _TOPICS_AT_ONCE] @ main).toarray(), first):
            shared[place : place + 1] = 0
            others = np.flatnonzero(shared)
            closeness = shared[others] / np.sqrt(sizes[others])
            near = closeness >= (np.partition(closeness, -limit)[-limit] if len(others) > limit else 0)
            closest = others[near][np.lexsort((ranks[others[near]], -closeness[near]))[:limit]]
            yield np.column_stack([closest, shared[closest]]).tolist()


def best_fitting(
    topics: Sequence[Subject], catalog: Catalog, vocabulary: Vocabulary, numbers: Mapping[str, int], limit: int
) -> list[np.ndarray]:
    """For each topic, the documents that are most plainly about it. `numbers` gives each term's.

    In a large corpus only the first topics are judged so, and the others get the documents with the highest scores.
    """
    judged: list[np.ndarray] = []
    is_read, length = np.zeros(len(catalog), bool), 0
    for topic in topics:
        documents = topic.documents[: _JUDGED_FOR_FIT + limit]
        length += catalog.lengths[documents[~is_read[documents]]].sum()
        if judged and length > _MOST_JUDGED:
            break
        judged.append(documents)
        is_read[documents] = True
    read = np.flatnonzero(is_read)
    mentions = read_document_mentions(catalog.store, vocabulary, [catalog.ids[document] for document in read])
    uses = mentions.counts / (mentions.counts + 0.5 + catalog.lengths[read][mentions.terms.owners()] / 1500)
    uses[mentions.repeated] *= 0.25
    table, weights = mentions.terms.to_sparse(len(vocabulary), uses), np.zeros(len(vocabulary))
    best = []
    for topic, documents in zip(topics, judged, strict=False):
        terms = [numbers[term] for term in topic.weights]
        weights[terms] = list(topic.weights.values())
        fit = (table[np.searchsorted(read, documents)] @ weights).round(12)
        weights[terms] = 0
        best.append(documents[np.lexsort((documents, -fit))[:limit]])
    return best + [topic.documents[:limit] for topic in topics[len(best) :]]
