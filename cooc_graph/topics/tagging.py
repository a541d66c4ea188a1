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


def term_weights(sets: Ragged, df: np.ndarray, documents: int, weighting: str) -> np.ndarray:
    """Beside each term of `sets`, its share of its set's weight."""
    counts = df[sets.values].astype(float)
    worth = {
        "inverse-log": 1 / np.log(np.maximum(counts, 2)),
        "boolean": np.ones(len(counts)),
        "idf": np.log(documents / counts) + 1e-12,
        "inverse": 1 / counts,
    }[weighting]
    owners = sets.owners()
    return worth / np.bincount(owners, worth)[owners]


def tag_documents(vocabulary: Vocabulary, mentions: Mentions, topics: Sequence[Topic], settings: Settings) -> Tags:
    """The tags that share two terms or more and reach the threshold. A topic's terms need not be in `vocabulary`."""
    number = {name: i for i, name in enumerate(vocabulary.names)}
    absent = len(number)
    sets = Ragged.from_rows([[number.get(term, absent) for term in topic.terms] for topic in topics])
    holders, places = invert(sets, absent + 1)
    weights = np.array([weight for topic in topics for weight in topic.weights])
    gains = np.round(weights[places] * _WHOLE).astype(np.int64) + (1 << _SCORE_BITS)
    least = int(settings.tag_threshold * (1 - SLACK) * _WHOLE)

    def tag_span(documents: tuple[int, int]) -> Tags:
        pairs, sums = _score(documents, mentions.terms, holders, gains, len(topics), least)
        document, topic, score = (pairs >> 32).astype(np.int32), pairs.astype(np.int32), np.round(sums / _WHOLE, 10)
        order = np.lexsort((topic, -score, document))
        return Tags(document[order], topic[order], score[order])

    spans = parallel.spans(mentions.terms.starts, 1 + len(mentions.counts) // _MENTIONS_IN_A_TASK) or [(0, 0)]
    parts = []
    with stage("Tagging documents", len(spans)) as advance:
        for part in parallel.local().map(tag_span, spans):
            parts.append(part)
            advance(1)
    return Tags(*map(np.concatenate, zip(*parts, strict=True)))


@kernel
def _score(
    documents: tuple[int, int], terms: Ragged, holders: Ragged, gains: np.ndarray, topic_count: int, least: int
) -> tuple[np.ndarray, np.ndarray]:
    """The tags of `documents`, as document << 32 | topic, and their summed weights."""
    sums, met = np.zeros(topic_count, np.int64), np.empty(topic_count + 1, np.int32)
    pairs, scores, count = np.empty(0, np.int64), np.empty(0, np.int64), 0
    for document in range(documents[0], documents[1]):
        met_count = 0
        for i in range(terms.starts[document], terms.starts[document + 1]):
            for j in range(holders.starts[terms.values[i]], holders.starts[terms.values[i] + 1]):
                met[met_count] = topic = holders.values[j]
                met_count += sums[topic] == 0
                sums[topic] += gains[j]
        pairs, scores = with_room(pairs, count + met_count), with_room(scores, count + met_count)
        for i in range(met_count):
            shared, score = divmod(sums[met[i]], 1 << _SCORE_BITS)
            sums[met[i]] = 0
            if shared >= 2 and score >= least:
                pairs[count], scores[count] = document << 32 | met[i], score
                count += 1
    return pairs[:count], scores[:count]
