"""Which documents, and how many, a theme, topic, term or code has: each of those is a *group* of documents.

Documents are known here by their `position`, a small number that is quick to send and to compare.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from cooc_graph.errors import InputError
from cooc_graph.parallel import Threads
from cooc_graph.store.connection import Store
from cooc_graph.store.schema import CODED, DOCUMENT_IN_THEME, MENTIONS, TAGGED, bound
from cooc_graph.store.statements import statement

Of = Literal["themes", "topics", "terms", "codes"]

_LINKS = {
    "themes": DOCUMENT_IN_THEME,
    "topics": TAGGED,
    "terms": MENTIONS,
    "codes": CODED,
}
_ORDERS = {"themes": "id", "topics": "rank", "terms": "name", "codes": "coocGraphOrder"}
_LANES = Threads(2)  # Neo4j gives a statement one core.
_WORTH_TWO_LANES = 10_000  # Documents.


class Group(NamedTuple):
    """A term's or a code's `id` is its name. One that is not `listed` is a variation, or hidden."""

    id: str
    name: str
    documents: int
    listed: bool = True


class Positions(NamedTuple):
    """Those of all the documents. Shares are of the `written` ones."""

    written: list[int]
    blank: list[int]


def all_positions(store: Store) -> Positions:
    return Positions(*store.lists(statement("explore/positions")))


def all_groups(store: Store, of: str) -> list[Group]:
    """Themes with parents before children, topics by rank, terms with the commonest first, or codes as in the book."""
    size = "df" if of == "terms" else "documents"
    ids, names, sizes, unlisted, orders = store.lists(_bound("listing", of, size=size, order=_ORDERS.get(of, "")))
    if of == "themes":
        orders = [tuple(map(int, id.split("."))) for id in ids]
    rows = sorted(range(len(ids)), key=orders.__getitem__)
    if of == "terms":
        rows.sort(key=sizes.__getitem__, reverse=True)
    return [Group(ids[row], names[row], sizes[row], not unlisted[row]) for row in rows]


def members(store: Store, of: str, ids: Sequence[str], best_first: bool = False) -> dict[str, list[int]]:
    """The positions of each group's documents: in no set order, or with the highest score first."""
    cypher = _bound("best_members" if best_first else "members", of)

    def read(some: Sequence[str]) -> list[Any]:
        return store.run(cypher, {"keys": list(some)}, lambda result: result.values())

    lanes = [ids[lane :: _LANES.count] for lane in range(min(len(ids), _LANES.count))]
    found = {id: positions for rows in _LANES.map(read, lanes) for id, positions in rows}
    return {id: found.get(id, []) for id in ids}


def counts(store: Store, of: str, positions: Sequence[int], groups: Sequence[Group] | None = None) -> Counter[str]:
    """How many of the documents at `positions` each group has. `groups` are all of them, if they are at hand."""
    return counts_in_each(store, of, [positions], groups)[0]


def counts_in_each(
    store: Store, of: str, sides: Sequence[Sequence[int]], groups: Sequence[Group] | None = None
) -> list[Counter[str]]:
    """`counts` for each of several sets that share no document.

    One that has most of the corpus is not counted: its counts are what the others leave of the stored totals.
    """
    counted, present = store.lists(statement("groups/census"))
    most = next((side for side in sides if counted == present and 2 * len(side) > present), None)
    found = [Counter[str]() if side is most else _counted(store, of, side) for side in sides]
    if most is None:
        return found
    rest = set().union(*all_positions(store)).difference(*sides) if sum(map(len, sides)) < present else set()
    taken = _counted(store, of, sorted(rest))
    for own in found:
        taken.update(own)
    totals = groups or all_groups(store, of)
    left = Counter({id: count for id, _, total, _ in totals if (count := total - taken.get(id, 0)) > 0})
    return [left if side is most else own for side, own in zip(sides, found, strict=True)]


def _counted(store: Store, of: str, positions: Sequence[int]) -> Counter[str]:
    def read(some: Sequence[int]) -> dict[str, int]:
        return dict(zip(*store.lists(_bound("counts", of), within=list(some)), strict=True))

    half = len(positions) // 2 if len(positions) > _WORTH_TWO_LANES else 0
    total: Counter[str] = Counter()
    for found in _LANES.map(read, filter(len, [positions[:half], positions[half:]])):
        total.update(found)
    return total


def _bound(name: str, of: str, **more: str) -> str:
    if of not in _LINKS:
        raise InputError(f"'{of}' cannot be counted. Choose one of: {', '.join(_LINKS)}.")
    _, type, kind, mark = _LINKS[of]
    return bound(
        f"groups/{name}", label=kind.label, key=kind.key, mark=kind.mark, type=type, link_mark=str(mark), **more
    )
