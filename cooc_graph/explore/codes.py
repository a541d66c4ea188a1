"""What the stored codes cover, and the documents behind them."""

import random
from collections.abc import Iterator

from cooc_graph.codes.summary import Subject, Summary, summarize, uncoded_among
from cooc_graph.corpus.conditions import Where
from cooc_graph.explore.counting import all_groups, all_positions, counts, members
from cooc_graph.explore.groups import resolve_groups, stored_groups
from cooc_graph.explore.library import Row, ask
from cooc_graph.explore.parts import Part, select
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.statements import statement


def code_members(store: Store) -> dict[str, list[int]]:
    """The positions of each code's documents, in the order of the codebook. Having no codes is an error."""
    store.corpus()
    return members(store, "codes", [code.name for code in stored_groups(store, "codes")])


@one_version
def code_summary(store: Store, where: Where | Part = None) -> Summary:
    """Each code's count and share, the overlaps, and what the uncoded documents are about."""
    coded, part = code_members(store), select(store, where)
    written = _written(store, part)
    uncoded = sorted(uncoded_among(written, coded))

    def subjects(of: str) -> Iterator[Subject]:
        groups = all_groups(store, of) if uncoded else []
        found = counts(store, of, uncoded, groups) if groups else {}
        totals = counts(store, of, part.positions, groups) if groups and part else None
        for id, name, documents, listed in groups:
            if listed and id in found:
                yield Subject(id, name, found[id], totals[id] if totals else documents)

    return summarize(coded, written, subjects("topics"), subjects("terms"))


@one_version
def coded_documents(store: Store, code: str, where: Where | Part = None, limit: int = 20) -> list[Row]:
    """Documents of a code at even steps from the surest to the least sure, so that its edge shows too."""
    store.corpus()
    [group] = resolve_groups(store, "codes", [code])
    rows = ask(store, "code_documents", within=select(store, where), code=group.name, limit=group.documents)
    if len(rows) > limit:
        rows = [rows[step * (len(rows) - 1) // max(limit - 1, 1)] for step in range(limit)]
    texts = store.read(statement("explore/texts"), ids=[row["id"] for row in rows])
    return [
        {"id": row["id"], "score": row["score"], "reason": row["reason"], "text": found["text"]}
        for row, found in zip(rows, texts, strict=True)
    ]


@one_version
def uncoded_documents(store: Store, where: Where | Part = None, limit: int = 20) -> list[Row]:
    """Documents that have no code and are not blank, drawn at random."""
    coded = code_members(store)
    uncoded = sorted(uncoded_among(_written(store, select(store, where)), coded))
    drawn = random.Random(0).sample(uncoded, min(limit, len(uncoded)))
    return store.read(statement("explore/texts_at"), positions=drawn)


def _written(store: Store, part: Part | None) -> set[int]:
    written = set(all_positions(store).written)
    return written if part is None else written.intersection(part.positions)
