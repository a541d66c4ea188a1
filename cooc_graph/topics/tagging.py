"""Tag documents with topics: a tag's score is the share of the topic's weight that the document's terms make up."""

from collections.abc import Sequence

import numpy as np

from cooc_graph import parallel
from cooc_graph.graph.index import invert
from cooc_graph.kernels import kernel, with_room
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import SLACK, Settings
from cooc_graph.terms.vocabulary import Mentions, Vocabulary
from cooc_graph.topics.topic import Tags, Topic

# Weights are summed as whole numbers, so that a score is the same in whatever order its terms come. The same sum
# counts the shared terms, in the bits above the score.
_SCORE_BITS = 44
_WHOLE = 2 ** (_SCORE_BITS - 1)
_MENTIONS_IN_A_TASK = 100_000
_UNMATCHED_TERMS = 2
# With damping, one mention counts half in a document of this many terms. The mentions needed grow as its square root.
_HALVING_LENGTH = 400


def term_weights(sets: Ragged, df: np.ndarray, documents: int, settings: Settings) -> np.ndarray:
    """Beside each term of `sets`, its share of its set's weight.

    Damping gives each set the weight of a few rare terms that never match, so that a full match with three common
    words does not outscore half a match with eight telling ones.
    """
    documents = max(documents, 1)
    counts = np.append(df[sets.values], documents**0.25)
    worth = {
        "inverse-log": 1 / np.log(np.maximum(counts, 2)),
        "boolean": np.ones(len(counts)),
        "idf": np.log(documents / counts) + 1e-12,
        "inverse": 1 / counts,
    }[settings.tag_weighting]
    worth, unmatched, owners = worth[:-1], worth[-1] * _UNMATCHED_TERMS * settings.tag_damping, sets.owners()
    return worth / (np.bincount(owners, worth)[owners] + unmatched)


def tag_documents(
    vocabulary: Vocabulary,
    mentions: Mentions,
    topics: Sequence[Topic],
    settings: Settings,
    lengths: np.ndarray | None = None,
) -> Tags:
    """The tags that share enough terms and reach the threshold. A topic's terms need not be in `vocabulary`.

    `lengths` counts each document's uses of terms, for where `mentions` has only some of them.
    """
    lengths = mentions.terms.sums(mentions.counts) if lengths is None else lengths
    number = {name: i for i, name in enumerate(vocabulary.names)}
    absent = len(number)
    sets = Ragged.from_rows([[number.get(term, absent) for term in topic.terms] for topic in topics])
    holders, places = invert(sets, absent + 1)
    weights = np.array([weight for topic in topics for weight in topic.weights])
    gains = weights[places] * _WHOLE
    rules = (
        int(settings.tag_threshold * (1 - SLACK) * _WHOLE),
        settings.min_shared or 1,
        settings.tag_damping / _HALVING_LENGTH**0.5,
    )

    def tag_span(documents: tuple[int, int]) -> Tags:
        pairs, sums = _score(documents, mentions.terms, mentions.counts, lengths, holders, gains, len(topics), *rules)
        document, topic, score = (pairs >> 32).astype(np.int32), pairs.astype(np.int32), np.round(sums / _WHOLE, 10)
        order = np.lexsort((topic, -score, document))
        return Tags(document[order], topic[order], score[order])

    spans = parallel.spans(mentions.terms.starts, 1 + len(mentions.counts) // _MENTIONS_IN_A_TASK)
    parts = []
    with stage("Tagging documents", len(spans)) as advance:
        for part in parallel.local().map(tag_span, spans):
            parts.append(part)
            advance(1)
    return Tags(*map(np.concatenate, zip(*parts, strict=True)))


@kernel
def _score(
    documents: tuple[int, int],
    terms: Ragged,
    counts: np.ndarray,
    lengths: np.ndarray,
    holders: Ragged,
    gains: np.ndarray,
    topic_count: int,
    least: int,
    min_shared: int,
    damping: float,
) -> tuple[np.ndarray, np.ndarray]:
    """The tags of `documents`, as document << 32 | topic, and their summed weights."""
    sums, met = np.zeros(topic_count, np.int64), np.empty(topic_count + 1, np.int32)
    pairs, scores, count = np.empty(0, np.int64), np.empty(0, np.int64), 0
    for document in range(documents[0], documents[1]):
        met_count = 0
        for i in range(terms.starts[document], terms.starts[document + 1]):
            presence = counts[i] / (counts[i] + damping * np.sqrt(lengths[document]))
            for j in range(holders.starts[terms.values[i]], holders.starts[terms.values[i] + 1]):
                met[np.uint64(met_count)] = topic = np.uint32(holders.values[np.uint64(j)])
                met_count += sums[topic] == 0
                sums[topic] += np.int64(gains[np.uint64(j)] * presence + 0.5) + (1 << _SCORE_BITS)
        pairs, scores = with_room(pairs, count + met_count), with_room(scores, count + met_count)
        for i in range(met_count):
            pairs[count], scores[count] = document << 32 | met[i], sums[met[i]] & (1 << _SCORE_BITS) - 1
            count += sums[met[i]] >> _SCORE_BITS >= min_shared and scores[count] >= least
            sums[met[i]] = 0
    return pairs[:count], scores[:count]
