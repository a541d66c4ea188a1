"""Searching the texts: how many documents match, the best of them, and the themes and topics that they gather in."""

from collections.abc import Iterator, Mapping
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from cooc_graph.corpus.conditions import Where
from cooc_graph.explore.counting import members
from cooc_graph.explore.evidence import read_documents
from cooc_graph.explore.hits import Hits, find_hits
from cooc_graph.explore.library import Row
from cooc_graph.explore.narrowing import Part
from cooc_graph.explore.parts import select
from cooc_graph.explore.passages import QueryFinder
from cooc_graph.parallel import Threads
from cooc_graph.search import Query, parse
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.schema import DOCUMENT_IN_THEME, TAGGED, bound

# How many more of the index's best documents are scored than are wanted, and how much text those may have.
_RUNNERS_UP, _RUNNERS_UP_CHARACTERS = 200, 2_000_000
# With more hits than this, the leading themes and topics are picked from a sample, and then counted in full.
_MOST_TO_COUNT, _SAMPLE, _GROUPS_AFTER_THE_LAST = 15_000, 4_000, 2
_LEVELS = 6  # Of themes, in a deep tree.
_GATHERED = {"themes": (DOCUMENT_IN_THEME, "level"), "topics": (TAGGED, "rank")}


class Found(NamedTuple):
    """`query` is the search as it was read, and `matches` is how many documents match.

    Each of the best `documents` has an `id`, `date`, `name`, `score` and `passage`. Each of the `themes` and main
    `topics` has an `id`, a `name`, its number of `matches`, and its number of `documents`.
    """

    query: str
    matches: int
    documents: list[Row]
    themes: list[Row]
    topics: list[Row]


@one_version
def matching(store: Store, query: str | Query, within: Part | None = None) -> Part:
    """The documents that match a search. There may be none."""
    query = parse(query) if isinstance(query, str) else query
    name = f"{query} where {within.name}" if within else str(query)
    return Part(sorted(find_hits(store, query, within).all), name)


@one_version
def search(store: Store, query: str, where: Where | Part = None, limit: int = 10, groups: int = 5) -> Found:
    """What matches words, "a phrase", prefix*, OR and NOT: the best `limit` documents, and `groups` themes and topics.

    search(store, '"not working" OR broke*', where="rating<=2").documents[0]["passage"].text
    """
    parsed = parse(query)
    store.corpus()
    within = select(store, where)
    hits = find_hits(store, parsed, within)
    found = hits.all
    # The server counts while this process scores.
    tasks = [lambda: gathering(store, found, within, groups), lambda: _best(store, parsed, hits, limit)]
    (themes, topics), documents = Threads(len(tasks)).map(lambda task: task(), tasks)
    return Found(str(parsed), len(found), documents, themes, topics)


def _best(store: Store, query: Query, hits: Hits, limit: int) -> list[Row]:
    """The index's order only picks the candidates, so that a score is the same with the index and without."""
    sure = dict([*islice(hits.read.items(), limit), *islice(hits.indexed.items(), limit)])
    candidates = sure | dict(islice(hits.indexed.items(), limit and limit + _RUNNERS_UP))
    positions = {id: position for position, id in candidates.items()}

    def scored() -> Iterator[tuple[Row, str]]:
        room = _RUNNERS_UP_CHARACTERS
        for document, text in read_documents(store, list(positions), max(len(sure), _RUNNERS_UP // 4)):
            yield document | {"score": query.score(text)}, text
            if positions[document["id"]] not in sure and (room := room - len(text)) < 0:
                return

    best = nlargest(limit, scored(), key=lambda pair: (pair[0]["score"], -positions[pair[0]["id"]]))
    finder, weights = QueryFinder(query), dict.fromkeys(map(str, query.sought), 1.0)
    return [document | {"passage": finder.best_passage(text, weights)} for document, text in best]


def gathering(store: Store, hits: Mapping[int, str], within: Part | None, limit: int) -> tuple[list[Row], list[Row]]:
    """The `limit` themes, and main topics, that have the most of some documents, whose ids are given by position."""
    if not (hits and limit):
        return [], []
    ids = [hits[position] for position in sorted(hits)]
    is_sampled = len(ids) > _MOST_TO_COUNT and limit < _SAMPLE
    if is_sampled:
        ids = ids[:: len(ids) // _SAMPLE]
    wanted = limit + _GROUPS_AFTER_THE_LAST * is_sampled
    part = set(within.positions) if within else None

    def leading(of: str) -> list[Row]:
        relation, order = _GATHERED[of]
        kind = relation.end
        cypher = bound("search/gathering", type=relation.type, label=kind.label, mark=kind.mark, order=order)
        groups = store.read(cypher, ids=ids, limit=wanted * _LEVELS)
        groups = (_narrowest(groups) if len(groups) > limit else groups)[:wanted]
        if is_sampled or part:
            documents = members(store, of, [group["id"] for group in groups])
            for group, positions in zip(groups, documents.values(), strict=True):
                group["matches"] = len(hits.keys() & positions)
                group["documents"] = len(part.intersection(positions) if part else positions)
        return sorted(groups, key=lambda group: -group["matches"])[:limit]

    themes, topics = Threads(len(_GATHERED)).map(leading, _GATHERED)
    return themes, topics


def _narrowest(groups: list[Row]) -> list[Row]:
    """Where there is not room for all, a theme is left out if one of its subthemes has all its matches."""
    parents = {(group["id"].rpartition(".")[0], group["matches"]) for group in groups}
    return [group for group in groups if (group["id"], group["matches"]) not in parents]
