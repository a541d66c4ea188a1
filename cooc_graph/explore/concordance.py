"""A term, or what a search asks for, in context."""

import re
from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import islice

from cooc_graph.corpus.conditions import Where
from cooc_graph.errors import InputError
from cooc_graph.explore.evidence import read_documents
from cooc_graph.explore.hits import find_hits
from cooc_graph.explore.library import Row, ask
from cooc_graph.explore.narrowing import Part
from cooc_graph.explore.parts import select
from cooc_graph.explore.passages import Finder, Occurrence, QueryFinder, TermFinder, one_line
from cooc_graph.explore.terms import find_term, resolve_term
from cooc_graph.search import Query, parse
from cooc_graph.search.folding import fold
from cooc_graph.search.parsing import is_just_words
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.statements import statement

_ONLY_WORDS = re.compile(r"[^\W_]+([ '-][^\W_]+)*")


@one_version
def concordance(
    store: Store, term: str, limit: int = 20, per_document: int = 3, context: int = 60, where: Where | Part = None
) -> list[Row]:
    """A term or a search where it occurs, with up to `context` characters to the `left` and `right` of each `match`.

    A term is found in all its forms. Other words with no quotes, * or operator are a phrase, if any text has it.
    """
    within = select(store, where)
    lines = (
        {
            "document": document["id"],
            "date": document["date"],
            "left": one_line(text[max(start - 2 * context, 0) : start])[-context:],
            "match": one_line(text[start:end]),
            "right": one_line(text[end : end + 2 * context])[:context],
        }
        for ids, finders in _sources(store, term, within, limit)
        for document, text in read_documents(store, ids, limit)
        for start, end, _ in islice(_occurrences(finders, text), per_document)
    )
    return list(islice(lines, limit))


def _sources(store: Store, typed: str, within: Part | None, limit: int) -> Iterator[tuple[list[str], list[Finder]]]:
    """The ids of documents to read, and what to find in them."""
    is_plain = is_just_words(typed)
    if is_plain and (term := (find_term if fold(typed).strip() else resolve_term)(store, typed)):
        yield from _of_term(store, typed, term, within, limit)
        return
    # The shell takes away the quotes of `concordance "not working"`.
    for query in dict.fromkeys(map(parse, [f'"{typed}"', typed] if is_plain else [typed])):
        if not query.sought:
            raise InputError(f"The search '{typed}' only leaves documents out. Add a word to show in context.")
        if ids := _in_order(store, query, within):
            yield ids, [QueryFinder(query)]
            return
    if is_plain and within is None:
        resolve_term(store, typed)  # It says that there is no such term, and offers those that are near.


def _of_term(
    store: Store, typed: str, term: str, within: Part | None, limit: int
) -> Iterator[tuple[list[str], list[Finder]]]:
    """The documents that mention a term. Then, if more lines are wanted, those with its words where no term is counted,
    as in an address."""
    mentioning = [row["id"] for row in ask(store, "term_documents", within=within, term=term, limit=limit)]
    finders: list[Finder] = [TermFinder({term: store.read(statement("explore/term"), term=term)[0]["forms"]})]
    if not _ONLY_WORDS.fullmatch(typed):  # A search drops punctuation, so for c++ it would find every c.
        yield mentioning, finders
        return
    phrase, shown = parse(f'"{typed}"'), set(mentioning)
    finders.append(QueryFinder(phrase))
    yield mentioning, finders
    yield [id for id in _in_order(store, phrase, within) if id not in shown], finders


def _in_order(store: Store, query: Query, within: Part | None) -> list[str]:
    return [id for _, id in sorted(find_hits(store, query, within).all.items())]


def _occurrences(finders: Sequence[Finder], text: str) -> Iterator[Occurrence]:
    """What any of the finders finds, in order and with no overlap."""
    end = 0
    for found in merge(*(finder.find(text) for finder in finders), key=lambda found: (found.start, -found.end)):
        if found.start >= end:
            end = found.end
            yield found
