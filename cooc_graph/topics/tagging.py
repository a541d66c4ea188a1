"""Tag documents with topics: a tag's score sums the weights of the topic's terms that the document uses."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from cooc_graph import parallel
from cooc_graph.forks import fork_safe
from cooc_graph.graph.index import invert
from cooc_graph.kernels import kernel, with_room
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import SLACK, Settings
from cooc_graph.shards import Shards
from cooc_graph.terms.vocabulary import Mentions, Vocabulary
from cooc_graph.topics.meanings import MOST_GAIN, gains
from cooc_graph.topics.topic import Tags, Topic

# What a term is to a topic. A related or a general term tags a document only together with another.
RELATED, GENERAL, TELLING = 0, 1, 2

# Weights are summed as whole numbers of this unit, so that a score is the same in whatever order its terms come.
_WHOLE = 2**43
_MENTIONS_IN_A_TASK = 2_000_000
_UNMATCHED_TERMS = 2
# With damping, one mention counts half in a document of this many terms. The mentions needed grow as its square root.
_HALVING_LENGTH = 400
# Where topics have related terms, a document has many more chances to match, so the mentions needed grow with its
# length, as in BM25: this many, and one more for each so many terms.
_LEAST_HALVING, _TERMS_FOR_A_MENTION = 0.3, 100
# A document of more terms than this has room for several subjects, so past it they grow only as the square root.
_MANY_SUBJECTS = 1000.0


class Counted(NamedTuple):
    """Each document's `terms`, with their `counts` beside them."""

    terms: Ragged
    counts: np.ndarray


class Postings(NamedTuple):
    """Row `t` of `documents` has those of a shard that mention term `t`, with the term's `presence` beside each.

    They are numbered from the shard's `first`.
    """

    documents: Ragged
    presence: np.ndarray
    first: int
    document_count: int


class Profiles(NamedTuple):
    """Row `t` of `terms` has those that count towards topic `t`. Beside each are its weight and its kind."""

    terms: Ragged
    weights: np.ndarray
    kinds: np.ndarray


class Members(NamedTuple):
    """Row `t` of `documents` has the documents of topic `t`, in no set order, and beside each is its score."""

    documents: Ragged
    scores: np.ndarray

    def where(self, keep: np.ndarray) -> "Members":
        return Members(self.documents.where(keep), self.scores[keep])

    def reaching(self, thresholds: np.ndarray | float) -> "Members":
        """Those whose scores reach their topics' `thresholds`."""
        least = np.broadcast_to(thresholds, self.documents.height()) * (1 - SLACK)
        return self.where(self.scores >= np.repeat(least, self.documents.sizes()))

    def by_meaning(self, meanings: Sequence[str], vectors: np.ndarray) -> "Members":
        """The same, with what the documents' `vectors` add to their scores or take from them."""
        return self._replace(scores=np.minimum(self.scores + gains(meanings, self.documents, vectors), 1).round(10))

    def as_tags(self, document_count: int) -> Tags:
        topics, places = invert(self.documents, document_count)
        tags = Tags(topics.owners(), topics.values, self.scores[places])
        _sort_by_score(topics.starts, tags.topic, tags.score)
        return tags


class _Matches(NamedTuple):
    """Documents that match a topic, with their `sums` of weights. Each is listed under the first of the topic's terms
    that it has, and `entries` has the place of that among the terms of all profiles."""

    entries: np.ndarray
    documents: np.ndarray
    sums: np.ndarray

    @classmethod
    def stack(cls, parts: Sequence["_Matches"]) -> "_Matches":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, chosen: np.ndarray) -> "_Matches":
        return _Matches(*(column[chosen] for column in self))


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


def halving_counts(lengths: np.ndarray, damping: bool, profiled: bool) -> np.ndarray:
    """For documents of these `lengths`, the uses h at which a term is half present: c uses count c / (c + h)."""
    if not profiled:
        return damping * np.sqrt(lengths / _HALVING_LENGTH)
    return damping * (_LEAST_HALVING + np.minimum(lengths, np.sqrt(lengths * _MANY_SUBJECTS)) / _TERMS_FOR_A_MENTION)


def postings_of(shards: Shards[Counted] | Shards[Mentions], halving: np.ndarray, term_count: int) -> Shards[Postings]:
    """The postings of the terms below `term_count`."""
    places = list(zip(shards.starts.tolist(), shards.own_values(halving), strict=False))
    return shards.map(_postings_of, term_count, beside=places)


def _postings_of(shard: Counted | Mentions, place: tuple[int, np.ndarray], term_count: int) -> Postings:
    (documents, places), (first, halving) = invert(shard.terms, term_count), place
    uses = shard.counts[places]
    return Postings(documents, uses / (uses + halving[documents.values]), first, shard.terms.height())


@fork_safe
def tag_documents(
    vocabulary: Vocabulary,
    mentions: Mentions,
    topics: Sequence[Topic],
    settings: Settings,
    lengths: np.ndarray | None = None,
    vectors: np.ndarray | None = None,
) -> Tags:
    """The tags that share enough terms and reach the threshold. A topic's terms need not be in `vocabulary`.

    `lengths` counts each document's uses of terms, for where `mentions` has only some of them. Topics that
    have a `meaning` need the documents' `vectors`.
    """
    lengths = mentions.lengths() if lengths is None else lengths
    number = {name: i for i, name in enumerate(vocabulary.names)}
    absent = len(number)
    profiles = Profiles(
        Ragged.from_rows([[number.get(term, absent) for term in topic.terms + topic.related] for topic in topics]),
        np.array([weight for topic in topics for weight in topic.weights + topic.related_weights], float),
        np.array([kind for topic in topics for kind in _kinds(topic)], np.int8),
    )
    halving = halving_counts(lengths, settings.tag_damping, bool(settings.related_terms))
    postings = postings_of(mentions.shards(), halving, absent + 1)
    thresholds = np.maximum([topic.threshold for topic in topics], settings.tag_threshold)
    meanings, min_shared = [topic.meaning for topic in topics], settings.min_shared or 1
    if not any(meanings):
        return find_members(profiles, postings, thresholds, min_shared).as_tags(len(lengths))
    assert vectors is not None
    near = find_members(profiles, postings, thresholds - MOST_GAIN, min_shared)
    return near.by_meaning(meanings, vectors).reaching(thresholds).as_tags(len(lengths))


def _kinds(topic: Topic) -> list[int]:
    return [GENERAL if term in topic.general else TELLING for term in topic.terms] + [RELATED] * len(topic.related)


def find_members(
    profiles: Profiles,
    postings: Shards[Postings],
    thresholds: np.ndarray | float,
    min_shared: int,
    near_best: float = 0,
) -> Members:
    """For each topic, the documents that hold `min_shared` of its own terms and reach its threshold.

    With `near_best`, it is also enough to reach that share of the best score among those.
    """
    profiles = profiles._replace(kinds=profiles.kinds.astype(np.int8))
    least = np.broadcast_to(thresholds, profiles.terms.height()) * (1 - SLACK) * _WHOLE
    with stage("Tagging documents", postings.height()) as advance:
        parts = postings.results(_matches_in, profiles, least, min_shared, float(near_best), advance=advance)
        matches = _Matches.stack(list(parts))
    if len(postings) > 1:  # Put them in the order that one shard would have given.
        matches = matches.take(np.argsort(matches.entries, kind="stable"))
        if near_best:  # A shard knows only its own best score.
            topics, best = profiles.terms.owners()[matches.entries], np.zeros(len(least), np.int64)
            np.maximum.at(best, topics, matches.sums)
            matches = matches.take(matches.sums >= np.minimum(least, near_best * best).astype(np.int64)[topics])
    starts = np.searchsorted(matches.entries, profiles.terms.starts.astype(np.int32))
    return Members(Ragged(starts, matches.documents), np.minimum(np.rint(matches.sums / _WHOLE * 1e10) / 1e10, 1))


def _matches_in(
    postings: Postings, profiles: Profiles, least: np.ndarray, min_shared: int, near_best: float
) -> _Matches:
    costs = np.append(0, np.cumsum(postings.documents.sizes()[profiles.terms.values]))[profiles.terms.starts]
    spans = parallel.spans(costs, 1 + costs[-1] // _MENTIONS_IN_A_TASK)
    return _Matches.stack(list(parallel.local().map(_score, spans, profiles, postings, least, min_shared, near_best)))


@kernel
def _score(
    topics: tuple[int, int],
    profiles: Profiles,
    postings: Postings,
    least: np.ndarray,
    min_shared: int,
    near_best: float,
) -> _Matches:
    """The matches of `topics`, one topic after another."""
    holders, count = postings.documents, postings.document_count
    # For each document: its sum, its number of the topic's own terms, and its evidence, of which it needs 2.
    tallies, met = np.zeros((count, 3), np.int64), np.empty(count + 1, np.int32)
    entries, documents, sums, found = np.empty(0, np.int32), np.empty(0, np.int32), np.empty(0, np.int64), 0
    met_by = np.empty(0, np.int64)  # How many documents had been met by the end of each of the topic's terms.
    for topic in range(topics[0], topics[1]):
        first, last = profiles.terms.starts[topic], profiles.terms.starts[topic + 1]
        met_count, met_by = 0, with_room(met_by, last - first)
        for i in range(first, last):
            term, gain = profiles.terms.values[i], profiles.weights[i] * _WHOLE
            own, evidence = profiles.kinds[i] != RELATED, 1 + (profiles.kinds[i] == TELLING)
            for j in range(holders.starts[term], holders.starts[term + 1]):
                met[np.uint64(met_count)] = document = np.uint32(holders.values[np.uint64(j)])
                met_count += tallies[document, 2] == 0
                tallies[document, 0] += np.int64(gain * postings.presence[np.uint64(j)] + 0.5)
                tallies[document, 1] += own
                tallies[document, 2] += evidence
            met_by[i - first] = met_count
        room = found + met_count
        entries, documents, sums = with_room(entries, room), with_room(documents, room), with_room(sums, room)
        best, entry = 0, first
        for i in range(met_count if near_best else 0):
            best = max(best, tallies[met[i], 0] * (tallies[met[i], 1] >= min_shared and tallies[met[i], 2] >= 2))
        needed = np.int64(min(least[topic], near_best * best) if near_best else least[topic])
        for i in range(met_count):
            document = np.uint32(met[i])
            if tallies[document, 0] >= needed and tallies[document, 1] >= min_shared and tallies[document, 2] >= 2:
                while met_by[entry - first] <= i:
                    entry += 1
                entries[found], documents[found], sums[found] = entry, postings.first + met[i], tallies[document, 0]
                found += 1
            tallies[document, 0] = tallies[document, 1] = tallies[document, 2] = 0
    return _Matches(entries[:found], documents[:found], sums[:found])


def count_holders(documents: Ragged, terms: Ragged, postings: Shards[Postings]) -> np.ndarray:
    """Beside each of a topic's `terms`, how many of its `documents` mention it."""
    return postings.add_up(_count_holders, len(terms.values), np.int64, documents, terms)


@kernel
def _count_holders(postings: Postings, held: np.ndarray, documents: Ragged, terms: Ragged) -> None:
    topic_of = np.full(postings.document_count, -1, np.int32)
    for topic in range(len(terms.starts) - 1):
        for i in range(documents.starts[topic], documents.starts[topic + 1]):
            if 0 <= documents.values[i] - postings.first < len(topic_of):
                topic_of[documents.values[i] - postings.first] = topic
        for i in range(terms.starts[topic], terms.starts[topic + 1]):
            term, count = terms.values[i], 0
            for j in range(postings.documents.starts[term], postings.documents.starts[term + 1]):
                count += topic_of[np.uint32(postings.documents.values[np.uint64(j)])] == topic
            held[i] += count


@kernel
def _sort_by_score(starts: np.ndarray, topics: np.ndarray, scores: np.ndarray) -> None:
    """Put each document's tags in falling order of score, and of equal ones the lowest topic first: a Shell sort."""
    for document in range(len(starts) - 1):
        first, last = starts[document], starts[document + 1]
        gap = last - first
        while gap > 1:
            gap = gap // 3 + 1
            for i in range(first + gap, last):
                topic, score, j = topics[i], scores[i], i
                while j - gap >= first and (scores[j - gap], topic) < (score, topics[j - gap]):
                    topics[j], scores[j] = topics[j - gap], scores[j - gap]
                    j -= gap
                topics[j], scores[j] = topic, score
