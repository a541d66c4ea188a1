"""New topics beside stored ones: which stored topics still hold, and which new ones overlap them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from cooc_graph.graph.graph import Graph
from cooc_graph.ragged import Ragged
from cooc_graph.terms.vocabulary import Vocabulary
from cooc_graph.topics.mining import Candidates, rank_candidates
from cooc_graph.topics.topic import Topic

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_SETS_AT_ONCE = 2000


def rank_keeping(candidates: Candidates, stored: Sequence[Topic], graph: Graph) -> list[Topic]:
    """Rank `candidates` with the `stored` topics that still hold, which no new topic can displace."""
    vocabulary = graph.vocabulary
    holding = still_holding(stored, candidates, vocabulary)
    held = _term_sets(holding, vocabulary)
    found = {row: number for number, row in enumerate(_frozen(candidates.sets))}
    again = np.array([found.get(row, -1) for row in _frozen(held)], int)
    kept = ~overlapping(candidates.sets, holding, vocabulary)
    kept[again[again >= 0]] = True
    merged = Ragged.stack([candidates.sets.take(np.flatnonzero(kept)), held.take(np.flatnonzero(again < 0))])
    topics = rank_candidates(candidates._replace(sets=merged), graph)

    ranked = {topic.id for topic in topics}
    if ranked.issuperset(topic.id for topic in holding):
        return topics
    # A stored topic needs no more confidence than a wholly novel one.
    lenient = replace(candidates.settings, min_confidence=(candidates.settings.min_confidence or 0) / 2)
    alone = rank_candidates(candidates._replace(sets=held, settings=lenient), graph)
    displaced = (topic for topic in alone if topic.id not in ranked)
    return topics + ranked_after(displaced, len(topics), topics[-1].score if topics else np.inf)


def ranked_after(topics: Iterable[Topic], rank: int, score: float) -> list[Topic]:
    """`topics`, placed below the one with this `rank` and `score`."""
    return [replace(topic, rank=place, score=min(topic.score, score)) for place, topic in enumerate(topics, rank + 1)]


def overlapping(sets: Ragged, topics: Sequence[Topic], vocabulary: Vocabulary) -> np.ndarray:
    """For each of `sets`, whether it and one of `topics` share more than half of the smaller."""
    others, sizes = _term_sets(topics, vocabulary), np.array([topic.size for topic in topics], int)
    holders = _matrix(others, len(vocabulary)).T.tocsr()
    overlaps = np.zeros(sets.height(), bool)
    for first, some in _in_spans(sets):
        shared = (_matrix(some, len(vocabulary)) @ holders).tocoo()
        smaller = np.minimum(some.sizes()[shared.row], sizes[shared.col])
        overlaps[first + shared.row[2 * shared.data > smaller]] = True
    return overlaps


def still_holding(topics: Sequence[Topic], candidates: Candidates, vocabulary: Vocabulary) -> list[Topic]:
    """Those of `topics` that are connected enough in the candidates' graph and, if the candidates are, maximal."""
    share = Fraction(str(candidates.settings.connectivity))
    sets, width = _term_sets(topics, vocabulary), len(vocabulary)
    needed = np.array([ceil(share * others) for others in range(sets.sizes().max(initial=0) + 1)])
    adjacency = _matrix(candidates.neighbors, width)
    holds = sets.sizes() == [topic.size for topic in topics]
    for first, some in _in_spans(sets):
        members, owners, sizes = _matrix(some, width), some.owners(), some.sizes()
        touches = members @ adjacency
        inside = touches[owners, some.values] if len(owners) else owners
        holds[first + owners[inside < needed[sizes - 1][owners]]] = False
        if candidates.settings.max_size:
            continue
        # A term can join if it touches enough members, among them all that would otherwise fall short.
        short = some.where(inside < needed[sizes][owners])
        outside = (touches - touches * members).tocoo()
        enough = outside.data >= needed[sizes][outside.row]
        if enough.any():
            rows, terms = outside.row[enough], outside.col[enough]
            helped = (_matrix(short, width) @ adjacency)[rows, terms]
            holds[first + rows[helped == short.sizes()[rows]]] = False
    return [topic for topic, held in zip(topics, holds, strict=True) if held]


def _term_sets(topics: Sequence[Topic], vocabulary: Vocabulary) -> Ragged:
    """The numbers of each topic's terms in rising order, without those that `vocabulary` lacks."""
    number = {name: i for i, name in enumerate(vocabulary.names)}
    return Ragged.from_rows([sorted(number[term] for term in topic.terms if term in number) for topic in topics])


def _matrix(rows: Ragged, width: int) -> "csr_array":
    from scipy.sparse import csr_array  # Slow to import, and tagging does without it.

    return csr_array((np.ones(len(rows.values), np.int32), rows.values, rows.starts), (rows.height(), width), copy=True)


def _in_spans(sets: Ragged) -> Iterator[tuple[int, Ragged]]:
    return ((first, sets.span(first, first + _SETS_AT_ONCE)) for first in range(0, sets.height(), _SETS_AT_ONCE))


def _frozen(sets: Ragged) -> Iterator[frozenset[int]]:
    return (frozenset(sets.row(number).tolist()) for number in range(sets.height()))
