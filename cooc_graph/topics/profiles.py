"""Learn what a topic's documents have in common, so as to find those that use few of its exact terms.

A topic's *seeds* are the documents that match two or more of its terms. Its *head* is the term that best tells the
seeds from the rest of the corpus, and that heads no better topic: so of three topics on grain, one is about wheat, one
about corn and one about barley. Its *profile* is the words that are commonest in the seeds that hold the head, and
rare elsewhere (Rocchio's method). Words are taken by their stems, so that "charged" counts where "charge" does.

The numbers here were set by how well topics' documents match people's labels: see docs/quality.md.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.graph.graph import Graph
from cooc_graph.graph.index import invert
from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards
from cooc_graph.terms.folding import stems
from cooc_graph.terms.languages import main_language
from cooc_graph.terms.numbering import number_codes, number_strings
from cooc_graph.terms.vocabulary import Mentions, Vocabulary
from cooc_graph.topics.tagging import (
    GENERAL,
    RELATED,
    TELLING,
    Counted,
    Members,
    Postings,
    Profiles,
    count_holders,
    find_members,
    halving_counts,
    postings_of,
    term_weights,
)

SEEDS_READ = 64  # More would change a profile little.
_SEED_SCORE = 0.12
_NEAR_THE_BEST = 0.7  # A match with this share of a topic's best score is a seed, however low that is.
# A match with less than this share of the typical score is none: it is on another subject that shares two terms, as
# savings and lending share "bank" and "deposit". The typical score is the mean, weighted by score.
_FAR_BEHIND = 0.43
# A stem's precision is the share of its documents that are seeds. A claim to be the head is the stem's number of seeds
# times a power of that, and a weight its share of their words times another.
_HEAD_PRECISION, _WEIGHT_PRECISION = 0.4, 0.5
_HEAD_TAKEN = 0.4  # What is left of a claim, for each better topic that the stem heads.
_HEAD_BOOST = 2.0
_IDF = 0.25  # Precision does most of idf's work already.
_TELLING_PRECISION = 0.12  # Below this, a term is too general to tag a document by itself.
_TYPICAL_SCORE = 0.3  # Weights are scaled to give the mean seed this score, which is twice the default threshold.
# A rare term of its own weighs at least this times its precision, so that "5ghz" can tag a short text alone.
_SURE_WEIGHT = 0.1
_LEAST_WEIGHT = 0.005
_STEMS_AT_ONCE = 1 << 18
_USES_IN_A_TASK = 1 << 24  # This bounds the seeds that a task copies from the shards at 128 MB.


class Learnt(NamedTuple):
    """Topics' `profiles`, each of which starts with the topic's own terms; and how many `seeds` each had."""

    profiles: Profiles
    seeds: np.ndarray


class _Rows(NamedTuple):
    """Each document's stems, with their `uses` beside them; and its length and its halving count."""

    stems: Ragged
    uses: np.ndarray
    lengths: np.ndarray
    halving: np.ndarray


class _Lessons(NamedTuple):
    """What profiles are learnt from. Each of a topic's `seeds` stands for `thinning` of them.

    `lengths` and `halving` have a value for each document, and `df` and `idf` for each stem.
    """

    own: Ragged
    heads: np.ndarray
    seeds: Members
    thinning: np.ndarray
    lengths: np.ndarray
    halving: np.ndarray
    df: np.ndarray
    idf: np.ndarray
    related_count: int


def learn_profiles(sets: Ragged, graph: Graph, lengths: np.ndarray, whole: np.ndarray | None = None) -> Learnt:
    """The profiles of the topics whose terms are `sets`, given best first. `lengths` counts each document's terms.

    If the graph has all the mentions of only some documents, `whole` marks those. The others need those of `sets`.
    """
    vocabulary, mentions, settings = graph.vocabulary, graph.mentions, graph.settings
    stem_of = stem_numbers(vocabulary, sets, main_language(settings.language))
    width = int(stem_of.max(initial=-1)) + 1
    shards = mentions.shards().map(_by_stem, stem_of, width)
    postings = postings_of(shards, halving_counts(lengths, settings.tag_damping, False), width)
    df = np.maximum(postings.add_up(_count_documents, width, np.int64), 1)
    if whole is not None:
        np.maximum.at(df, stem_of[stem_of >= 0], vocabulary.df[stem_of >= 0])

    own, _ = _merge(Ragged(sets.starts, stem_of[sets.values]), sets.values, width)
    # Counting one document more leaves some weight to a term that is in every one, as most are in a few books.
    seeds = _seeds(own, term_weights(own, df, graph.document_count + 1, settings), postings)
    held = count_holders(seeds.documents, own, postings)
    precision = held / df[own.values]
    heads = _heads(own, held * precision**_HEAD_PRECISION)

    first_headed = np.full(width, len(heads))
    np.minimum.at(first_headed, heads, np.arange(len(heads)))
    # A text that has just the word "pending" is about the topic that it heads, not about pending transfers as well.
    is_general = (precision < _TELLING_PRECISION) | (first_headed[own.values] < own.owners())

    read = _spread(seeds if whole is None else seeds.where(whole[seeds.documents.values]))
    thinning = seeds.documents.sizes() / np.maximum(read.documents.sizes(), 1)
    idf = np.log1p(graph.document_count / df) ** _IDF
    halving = halving_counts(lengths, settings.tag_damping, True)
    lessons = _Lessons(own, heads, read, thinning, lengths, halving, df, idf, settings.related_terms)
    uses = np.append(0, np.cumsum(lengths[read.documents.values]))[read.documents.starts]
    spans = parallel.spans(uses, 4 * shards.pool().count + uses[-1] // _USES_IN_A_TASK)
    rooms, weighed = zip(*shards.share_out(_learn_some, spans, lessons), strict=True)
    room, weights = Ragged.stack(rooms), np.concatenate(weighed)
    kinds, own_places = np.full(len(weights), RELATED), room.starts[own.owners()] + own.ranks()
    kinds[own_places] = np.where(is_general, GENERAL, TELLING)
    weights[own_places] = np.maximum(weights[own_places], _SURE_WEIGHT * (held - 1) / (df[own.values] + 1))
    kept = (kinds != RELATED) | (weights >= _LEAST_WEIGHT)
    by_stems = Profiles(room.where(kept), weights[kept].round(4), kinds[kept])
    return Learnt(_in_terms(by_stems, sets, stem_of), seeds.documents.sizes())


def stem_numbers(vocabulary: Vocabulary, sets: Ragged, language: str) -> np.ndarray:
    """For each term, a number that it shares with its inflections; or -1 if it is in one document and in no set."""
    used = np.flatnonzero((vocabulary.df > 1) | (sets.tally(len(vocabulary)) > 0))
    words = pl.Series(vocabulary.names, dtype=pl.String)[used].str.split(" ")
    distinct, numbers = number_strings(words.explode().drop_nulls())
    codes = pl.Series(stems(distinct.to_list(), language), dtype=pl.String).hash().to_numpy()[numbers]
    # A phrase's code is a sum of its stems' codes, each with a factor for its place.
    spelled = Ragged.from_sizes(words.list.len().to_numpy(), numbers)
    keys = np.add.reduceat(codes * (2 * spelled.ranks() + 1).astype(np.uint64), spelled.starts[:-1])
    stem_of = np.full(len(vocabulary), -1, np.int32)
    stem_of[used] = number_codes(keys)[0]
    return stem_of


def _by_stem(mentions: Mentions, stem_of: np.ndarray, width: int) -> Counted:
    # A signature or a quoted passage would otherwise pass for what the seeds have in common.
    stems = np.where(mentions.repeated, -1, stem_of[mentions.terms.values])
    return Counted(*_merge(Ragged(mentions.terms.starts, stems), mentions.counts, width))


def _count_documents(postings: Postings, df: np.ndarray) -> None:
    df += postings.documents.sizes()


def _learn_some(topics: tuple[int, int], shards: Shards[Counted], lessons: _Lessons) -> tuple[Ragged, np.ndarray]:
    """For the `topics` from a first up to a last: their own stems and then the heaviest others, and their weights."""
    own, some, starts = lessons.own.span(*topics), slice(*topics), lessons.seeds.documents.starts
    seeds = Members(lessons.seeds.documents.span(*topics), lessons.seeds.scores[starts[some.start] : starts[some.stop]])
    if len(shards) == 1:
        rows = _Rows(*next(iter(shards)), lessons.lengths, lessons.halving)
    else:
        read, numbers = np.unique(seeds.documents.values, return_inverse=True)
        seeds = seeds._replace(documents=Ragged.from_sizes(seeds.documents.sizes(), numbers))
        rows = _Rows(*_documents_of(shards, read), lessons.lengths[read], lessons.halving[read])
    sizes = own.sizes() + lessons.related_count
    room, weights = Ragged.from_sizes(sizes, np.full(sizes.sum(), -1)), np.zeros(sizes.sum())
    _learn(own, lessons.heads[some], seeds, lessons.thinning[some], rows, lessons.df, lessons.idf, room, weights)
    return room, weights


def _documents_of(shards: Shards[Counted], documents: np.ndarray) -> Counted:
    """The rising `documents`, from whichever shards have them."""
    terms, counts = [], []
    for shard, rows in zip(shards, shards.own_rows(documents), strict=True):
        places = shard.terms.places(rows)
        terms.append(Ragged.from_sizes(shard.terms.sizes()[rows], shard.terms.values[places]))
        counts.append(shard.counts[places])
    return Counted(Ragged.stack(terms), np.concatenate(counts))


def _seeds(own: Ragged, weights: np.ndarray, postings: Shards[Postings]) -> Members:
    """The documents that match two of a topic's `own` stems well enough; or one, if all its terms have the same."""
    kinds = np.where(own.sizes()[own.owners()] > 1, GENERAL, TELLING)
    matches = find_members(Profiles(own, weights, kinds), postings, _SEED_SCORE, 1, _NEAR_THE_BEST)
    owners, scores = matches.documents.owners(), matches.scores
    typical = np.bincount(owners, scores * scores)[owners] / np.bincount(owners, scores + 1e-300)[owners]
    return matches.where(scores >= _FAR_BEHIND * typical)


def _spread(seeds: Members) -> Members:
    """At most `SEEDS_READ` of each topic's seeds, at even steps."""
    steps = 1 + (seeds.documents.sizes() - 1) // SEEDS_READ
    return seeds.where(seeds.documents.ranks() % steps[seeds.documents.owners()] == 0)


def _heads(own: Ragged, claims: np.ndarray) -> np.ndarray:
    """For each topic in turn, the stem with the highest claim, after allowing for the topics that it heads already."""
    stems, worth = own.values.tolist(), claims.tolist()
    left: dict[int, float] = {}
    heads = []
    for first, last in pairwise(own.starts.tolist()):
        head = stems[max(range(first, last), key=lambda i: worth[i] * left.get(stems[i], 1))]
        left[head] = left.get(head, 1) * _HEAD_TAKEN
        heads.append(head)
    return np.array(heads, np.int32)


def _in_terms(by_stems: Profiles, sets: Ragged, stem_of: np.ndarray) -> Profiles:
    """Give each stem's weight to every term that has it: first the topic's own, in their order, and then the rest."""
    known = stem_of >= 0
    terms_of, _ = invert(Ragged.from_sizes(known, stem_of[known]), int(stem_of.max(initial=-1)) + 1)
    parts = []
    for first, last in parallel.spans(by_stems.terms.starts, 1 + len(by_stems.weights) // _STEMS_AT_ONCE):
        own = slice(by_stems.terms.starts[first], by_stems.terms.starts[last])
        some = Profiles(by_stems.terms.span(first, last), by_stems.weights[own], by_stems.kinds[own])
        parts.append(_some_in_terms(some, sets.span(first, last), terms_of))
    terms, weights, kinds = zip(*parts, strict=True)
    return Profiles(Ragged.stack(terms), np.concatenate(weights), np.concatenate(kinds))


def _some_in_terms(by_stems: Profiles, sets: Ragged, terms_of: Ragged) -> Profiles:
    forms = terms_of.take(by_stems.terms.values)
    entry = forms.owners()
    found = pl.DataFrame(
        {"topic": by_stems.terms.owners()[entry], "term": forms.values}
        | {"weight": by_stems.weights[entry], "kind": by_stems.kinds[entry]}
    )
    own = pl.DataFrame({"topic": sets.owners(), "term": sets.values, "rank": sets.ranks()})
    is_own = pl.col("rank").is_not_null()
    found = (
        found.join(own, on=["topic", "term"], how="left")
        .filter(is_own | (pl.col("weight") >= _LEAST_WEIGHT))
        .sort("topic", "rank", -pl.col("weight"), "term", nulls_last=True)
        .select("topic", "term", "weight", pl.when(is_own).then("kind").otherwise(RELATED))
    )
    topics, terms, weights, kinds = (column.to_numpy(writable=True) for column in found)
    return Profiles(Ragged.from_sizes(np.bincount(topics, minlength=sets.height()), terms), weights, kinds)


@kernel
def _merge(rows: Ragged, counts: np.ndarray, width: int) -> tuple[Ragged, np.ndarray]:
    """The same rows with each value but -1 once, and beside it the sum of its `counts`."""
    starts, values, sums = rows.starts.copy(), rows.values.copy(), counts.copy()
    place_of, size = np.full(width, -1), 0
    for row in range(len(starts) - 1):
        for i in range(rows.starts[row], rows.starts[row + 1]):
            value = rows.values[i]
            if value >= 0:
                if place_of[value] < starts[row]:
                    place_of[value], values[size], sums[size] = size, value, 0
                    size += 1
                sums[place_of[value]] += counts[i]
        starts[row + 1] = size
    return Ragged(starts, values[:size]), sums[:size]


@kernel
def _learn(
    own: Ragged,
    heads: np.ndarray,
    seeds: Members,
    thinning: np.ndarray,
    rows: _Rows,
    df: np.ndarray,
    idf: np.ndarray,
    best: Ragged,
    weights: np.ndarray,
) -> None:
    """Fill the row of `best` of each topic with its own stems and then the heaviest others, and their `weights`."""
    # For each stem, over the seeds: how many hold it, its share of their words, and its presence.
    sums, met = np.zeros((len(df), 3)), np.empty(len(df) + 1, np.int32)
    for topic in range(len(heads)):
        head, met_count, total = heads[topic], 0, 0.0
        for i in range(seeds.documents.starts[topic], seeds.documents.starts[topic + 1]):
            document, score = seeds.documents.values[i], seeds.scores[i]
            start, end = rows.stems.starts[document], rows.stems.starts[document + 1]
            holds_head = False
            for j in range(start, end):
                holds_head |= rows.stems.values[np.uint64(j)] == head
            total += score * holds_head
            share, halving = score / rows.lengths[document], rows.halving[document]
            for j in range(start, end if holds_head else start):
                met[np.uint64(met_count)] = stem = np.uint32(rows.stems.values[np.uint64(j)])
                met_count += sums[stem, 0] == 0
                uses = rows.uses[np.uint64(j)]
                sums[stem, 0] += 1
                sums[stem, 1] += share * uses
                sums[stem, 2] += score * uses / (uses + halving)

        first, last = best.starts[topic], best.starts[topic + 1]
        others = first + own.starts[topic + 1] - own.starts[topic]
        for i in range(first, others):
            best.values[i] = own.values[own.starts[topic] + i - first]
        for k in range(met_count):
            stem = met[k]
            if sums[stem, 0] < 2 and stem != head:
                continue
            # One seed is not counted, since a stem is looked at only because some seed holds it.
            precision = min(1, max(sums[stem, 0] - 1, 0.5) * thinning[topic] / (df[stem] + 1))
            weight, place = sums[stem, 1] * idf[stem] * precision**_WEIGHT_PRECISION, first
            while place < others and best.values[place] != stem:
                place += 1
            if place < others:
                weights[place] = weight * (_HEAD_BOOST if stem == head else 1)
                continue
            place = last
            while place > others and (weights[place - 1], stem) < (weight, best.values[place - 1]):
                place -= 1
                if place + 1 < last:
                    best.values[place + 1], weights[place + 1] = best.values[place], weights[place]
            if place < last:
                best.values[place], weights[place] = stem, weight
        typical = 0.0
        for i in range(first, last):
            typical += weights[i] * sums[best.values[i], 2]
        for i in range(first, last):
            weights[i] *= _TYPICAL_SCORE * total / (typical + 1e-300)
        for k in range(met_count):
            sums[met[k], 0] = sums[met[k], 1] = sums[met[k], 2] = 0
