"""What the queries `topic_trend`, `related_topics` and `topic_documents` say of one topic, for thousands at once.

Each of those reads much of the corpus, so here it is read once. Tests hold the two ways to the same answers.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from cooc_graph.explore.library import Row
from cooc_graph.ragged import Ragged
from cooc_graph.store import reading
from cooc_graph.store.bulk import STEP, concatenated, read_batches
from cooc_graph.store.connection import Store
from cooc_graph.store.statements import statement
from cooc_graph.terms.vocabulary import Vocabulary

_JUDGED_FOR_FIT = 300
_TOPICS_AT_ONCE = 500


class Catalog(NamedTuple):
    """The documents in reading order. A number is an index here. The date of a blank or undated one is ''."""

    positions: np.ndarray
    ids: list[str]
    dates: list[str]
    lengths: np.ndarray


def read_catalog(store: Store) -> Catalog:
    batches = read_batches(store, statement("report/documents"), list, step=STEP)
    positions, ids, dates, lengths = concatenated(batches, len(Catalog._fields))
    return Catalog(np.array(positions, np.int64), ids, dates, np.array(lengths, np.int64))


def read_tags(store: Store, topics: Sequence[Row], catalog: Catalog) -> Ragged:
    """The numbers of each topic's documents, the highest score first."""
    tags = reading.read_tags(store, [topic["id"] for topic in topics], catalog.positions)
    return Ragged.from_sizes(np.bincount(tags.topic, minlength=len(topics)), tags.document)


def trends(tags: Ragged, catalog: Catalog, totals: Sequence[int]) -> Iterator[list[int]]:
    """Each topic's documents in each period, given the `totals` of the periods, the earliest first."""
    by_date = np.argsort(catalog.dates)
    undated = len(by_date) - sum(totals)
    periods = np.empty_like(by_date)
    periods[by_date] = np.repeat(np.arange(len(totals) + 1), [undated, *totals])
    for topic in range(tags.height()):
        yield np.bincount(periods[tags.row(topic)], minlength=len(totals) + 1)[1:].tolist()


def related(tags: Ragged, catalog: Catalog, is_main: np.ndarray, limit: int) -> Iterator[list[list[int]]]:
    """For each topic, the numbers of the main topics that most often tag its documents, and how many they share."""
    sizes, by_topic = tags.sizes(), _matrix(tags, catalog)
    by_document = by_topic.T.tocsr()
    for first in range(0, tags.height(), _TOPICS_AT_ONCE):
        overlaps = (by_topic[first : first + _TOPICS_AT_ONCE] @ by_document).toarray()
        for topic, shared in enumerate(overlaps, first):
            shared[topic] = 0
            others = np.flatnonzero(shared * is_main)
            closest = others[np.argsort(-shared[others] / np.sqrt(sizes[others]), kind="stable")[:limit]]
            yield np.column_stack([closest, shared[closest]]).tolist()


def best_fitting(
    store: Store, topics: Sequence[Row], tags: Ragged, catalog: Catalog, vocabulary: Vocabulary, limit: int
) -> Iterator[list[int]]:
    """For each topic, the numbers of the documents that are most plainly about it."""
    mentions = reading.read_document_mentions(store, vocabulary, catalog.ids)
    owners = mentions.terms.owners()
    uses = mentions.counts / (mentions.counts + 0.5 + catalog.lengths[owners] / 1500)
    uses[mentions.repeated] *= 0.25
    table = csr_array((uses, mentions.terms.values, mentions.terms.starts), (len(catalog.ids), len(vocabulary)))
    for number, topic in enumerate(topics):
        documents = tags.row(number)[: _JUDGED_FOR_FIT + limit]
        weights = np.zeros(len(vocabulary))
        weights[topic["numbers"]] = topic["weights"]
        fit = (table[documents] @ weights).round(12)
        yield documents[np.lexsort((documents, -fit))[:limit]].tolist()


def _matrix(tags: Ragged, catalog: Catalog) -> csr_array:
    return csr_array((np.ones_like(tags.values), tags.values, tags.starts), (tags.height(), len(catalog.ids)))
