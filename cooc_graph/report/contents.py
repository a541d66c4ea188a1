"""Gather the page's data, the most useful first, until there is no more room. `assets/corpus.js` reads it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat, tee
from typing import Any

import numpy as np

from cooc_graph.corpus.conditions import Where
from cooc_graph.errors import InputError, option
from cooc_graph.explore.counting import counts
from cooc_graph.explore.evidence import CANDIDATES_FOR_A_PASSAGE
from cooc_graph.explore.fields import resolve_field
from cooc_graph.explore.library import Row
from cooc_graph.explore.parts import Part, select
from cooc_graph.progress import stage
from cooc_graph.report.catalog import Catalog
from cooc_graph.report.examples import Examples
from cooc_graph.report.fields import MOST_CHOICES, Cells, Field
from cooc_graph.report.links import Links
from cooc_graph.report.overview import facts, map_data, rising
from cooc_graph.report.passages import Quoter, Wish, for_each_choice
from cooc_graph.report.room import Quotation, Room, encoded
from cooc_graph.report.subjects import Subject, code_subjects, theme_subjects, topic_subjects
from cooc_graph.report.tags import best_fitting, related
from cooc_graph.report.texts import text_batches
from cooc_graph.store.bulk import in_steps
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.reading import read_edges, read_vocabulary

MOST_BYTES = 14_000_000
_NEIGHBORS, _RELATED, _DRAWN_TERMS = 40, 5, 16
_MOST_PASSAGES, _USUAL_PASSAGES, _CHOICES_QUOTED = 5, 3, 12
_TOPICS_WITH_MOST, _TOPICS_WITH_USUAL = 200, 2000
_MANY_TOPICS, _OF_MANY_WITH_USUAL = 5000, 500
_CANDIDATES = CANDIDATES_FOR_A_PASSAGE * _MOST_PASSAGES
_BYTES_OF_A_COUNT = 5
_TERMS_AT_ONCE = 500


@dataclass(frozen=True)
class Choices:
    """What the user asked to have in the page: see `write_report`."""

    passages: bool
    most_bytes: int
    fields: Sequence[str]
    documents: bool
    title: str | None
    where: Where | Part


@one_version
def gather(store: Store, choices: Choices) -> dict[str, Any]:
    """All that the page shows. It refers to terms and documents by their numbers, and to topics by their order."""
    return _Filling(store, choices).fill()


class _Filling:
    """Each part gets a share of the room that the earlier ones have left, and notes what it had to leave out."""

    def __init__(self, store: Store, choices: Choices) -> None:
        self._choices, self._corpus = choices, store.corpus()
        names = dict.fromkeys(resolve_field(store, typed) for typed in choices.fields)
        if "text" in names:
            raise InputError(f"The text is no field to narrow by. For whole texts, give {option('documents', True)}.")
        if not choices.passages and (named := names.keys() & {"id", "name"}):
            raise InputError(
                f"{option('passages', False)} keeps ids and titles out of the page, and {option('field', min(named))} "
                "would put them in. Give one or the other."
            )
        self._catalog = catalog = Catalog.read(store, select(store, choices.where))
        if catalog.part and not len(catalog):
            raise InputError(f"The documents with {catalog.part.name} are all blank, so there is nothing to report.")
        self._fields = [Field.read(catalog, name) for name in names]
        self._vocabulary = vocabulary = read_vocabulary(store)
        self._is_common = vocabulary.df > 1
        if catalog.part:
            found = counts(store, "terms", catalog.part.positions)
            self._vocabulary = vocabulary = replace(
                vocabulary, df=np.array([found[name] for name in vocabulary.names], int)
            )
        self._numbers = {name: number for number, name in enumerate(vocabulary.names)}
        self._links = Links(read_edges(store, vocabulary), vocabulary)
        self._room = Room(choices.most_bytes, vocabulary)
        self._left_out: list[str] = []

    def fill(self) -> dict[str, Any]:
        catalog, choices, room = self._catalog, self._choices, self._room
        all_topics, topic_count = topic_subjects(catalog)
        all_themes, all_codes = theme_subjects(catalog, all_topics), code_subjects(catalog)
        is_crowded = choices.documents or bool(self._fields)

        room.allot(0.15)
        self._cells = self._divide(all_topics)
        self._quoter = Quoter(catalog, self._vocabulary.forms, self._fields, self._cells)
        room.allot(0.1)
        codes = self._admit(all_codes, map(_sampled, all_codes))
        self._note("{} of the {} codes, the last", len(codes), len(all_codes))
        room.allot(0.15)
        themes = self._admit(all_themes, map(_sampled, all_themes))
        self._note("{} of the {} themes, the deepest", len(themes), len(all_themes))
        room.allot(0.45 if is_crowded else 0.55)
        topics = self._topics(all_topics)
        self._note("{} of the {} topics, the last in their list", len(topics), topic_count)
        subjects = [*codes, *themes, *topics]
        if choices.passages:
            quoted = sum(bool(topic.row["passages"]) or not len(topic.documents) for topic in topics)
            self._note("the passages of {} of the {} topics here, as the texts are very long", quoted, len(topics))
        room.allot(0.6)
        if (drawn := map_data(topics, themes, catalog)) and not room.admits(drawn):
            drawn = None
            self._left_out.append("the map")

        room.allot(0.4)
        self._spread(subjects)
        room.allot(0.2 if choices.documents else 0.45)
        pyramids = self._pyramids(topics)
        room.allot(0.3)
        spreads = self._term_spreads()
        room.allot(0.95)
        batches, whole = self._texts(subjects) if choices.documents else (None, [])
        if choices.passages and len(whole) < len(catalog):
            room.allot(0.5)
            self._quote_each_choice(subjects)
        room.allot(1)
        examples = self._examples(subjects, themes, whole) if choices.passages else {}

        return facts(catalog, self._corpus) | {
            "name": choices.title or self._corpus["name"],
            "totals": {
                "documents": len(catalog.part) if catalog.part else self._corpus.get("documents", 0),
                "written": len(catalog),
                "terms": int(np.count_nonzero(self._vocabulary.df)),
            },
            "fields": [{"name": field.name, "choices": field.choices} for field in self._fields],
            "cells": self._cells.rows if self._cells else [],
            "map": drawn,
            "rising": rising(catalog, topics),
            "codes": [code.row for code in codes],
            "themes": [theme.row for theme in themes],
            "topics": [topic.row for topic in topics],
            "terms": room.terms,
            "pyramids": pyramids,
            "spreads": spreads,
            "examples": examples,
            "sources": room.sources if choices.passages else None,
            "texts": batches,
            "whole": len(whole),
            "leftOut": self._left_out,
        }

    def _note(self, words: str, kept: int, whole: int) -> None:
        if kept < whole:
            self._left_out.append(words.format(f"{whole - kept:,}", f"{whole:,}"))

    def _divide(self, topics: Sequence[Subject]) -> Cells | None:
        """Cells are of one period too, unless the topics' counts would then take more than the allotment."""
        if not self._fields:
            return None
        for field in self._fields:
            words = (
                f"{{}} of the {{}} values of {field.name.replace('{', '{{').replace('}', '}}')} as groups, the rarest"
            )
            self._note(words, MOST_CHOICES, MOST_CHOICES + field.left_out)
        cells = Cells.divide(self._fields, self._catalog.periods)
        spread = _BYTES_OF_A_COUNT * sum(min(len(topic.documents), len(cells.rows)) for topic in topics)
        if self._catalog.timeline.names and spread + len(encoded(cells.rows)) > self._room.allot(0.15):
            cells = Cells.divide(self._fields, np.full(len(self._catalog), -1))
            self._left_out.append("trends within a group")
        if not self._room.admits([cells.rows, [field.choices for field in self._fields]]):
            raise InputError(
                f"Between them, the values of {', '.join(field.name for field in self._fields)} make "
                f"{len(cells.rows):,} groups, too many for one page. Choose fewer fields, or ones with fewer values."
            )
        return cells

    def _admit(
        self, subjects: Sequence[Subject], wishes: Iterable[Wish], more: Iterable[Row] = repeat({})
    ) -> list[Subject]:
        """The first `subjects` that fit, each with its passages and `more`: one with no text would be a dead end."""
        passages: Iterable[list[Quotation]] = self._quoter.quote(wishes) if self._choices.passages else repeat([])
        kept = []
        with stage("Choosing passages", len(subjects)) as advance:
            for subject, quoted, others in zip(subjects, passages, more, strict=False):
                subject.row.update(others, passages=[each.row() for each in quoted])
                if not self._room.admits(subject.row, subject.row.get("terms", ()), quoted):
                    break
                kept.append(subject)
                advance(1)
        return kept

    def _topics(self, topics: Sequence[Subject]) -> list[Subject]:
        def described() -> Iterable[Row]:
            for topic, others in zip(topics, related(topics, self._catalog, _RELATED), strict=True):
                terms = [self._numbers[term] for term in topic.weights]
                yield {"terms": terms, "links": self._links.among(terms[:_DRAWN_TERMS]), "related": others}

        def wishes() -> Iterable[Wish]:
            with_usual = _TOPICS_WITH_USUAL if len(topics) <= _MANY_TOPICS else _OF_MANY_WITH_USUAL
            if self._choices.documents:  # The page cuts more from the whole texts, which need the room.
                with_usual = 0
            candidates = best_fitting(topics, self._catalog, self._vocabulary, self._numbers, _CANDIDATES)
            for place, (topic, documents) in enumerate(zip(topics, candidates, strict=True)):
                count = _MOST_PASSAGES if place < _TOPICS_WITH_MOST else _USUAL_PASSAGES if place < with_usual else 1
                yield Wish(documents, topic.weights, count)

        return self._admit(topics, wishes(), described())

    def _spread(self, subjects: Sequence[Subject]) -> None:
        if self._cells is None:
            return
        spread = 0
        for subject in subjects:
            if not self._room.adds(subject.row, {"spread": self._cells.spread(subject.documents)}):
                break
            spread += 1
        self._note("the counts by group of {} of the {} themes, topics and codes here, the last", spread, len(subjects))

    def _pyramids(self, topics: Sequence[Subject]) -> dict[int, list[int]]:
        """Those of the topics' terms, then the commonest. A term of one document says little, and may be private."""
        df = self._vocabulary.df
        common = np.flatnonzero(self._is_common & (df > 0))
        common = common[np.argsort(-df[common], kind="stable")]
        pyramids = {}
        for term in dict.fromkeys([*(term for topic in topics for term in topic.row["terms"]), *common.tolist()]):
            neighbors = self._links.around(term, _NEIGHBORS)
            if not self._room.admits({term: neighbors}, [term, *(neighbor // 10 for neighbor in neighbors)]):
                break
            pyramids[term] = neighbors
        present = int(np.count_nonzero(df[list(self._room.terms)]))
        self._note("{} of the {} terms, rare ones that are in no topic here", present, int(np.count_nonzero(df)))
        self._note("the pyramids of {} of the {} terms here", len(pyramids), len(self._room.terms))
        return pyramids

    def _commonest_terms(self) -> list[str]:
        df = self._vocabulary.df
        return [self._vocabulary.names[term] for term in sorted(self._room.terms, key=lambda term: (-df[term], term))]

    def _term_spreads(self) -> dict[int, list[int]]:
        spreads: dict[int, list[int]] = {}
        if self._cells is None:
            return spreads
        names = self._commonest_terms()
        found = chain.from_iterable(self._catalog.members("terms", some) for some in in_steps(names, _TERMS_AT_ONCE))
        with stage("Counting terms by group", len(names)) as advance:
            for name, documents in zip(names, found, strict=True):
                if not self._room.admits(spread := {self._numbers[name]: self._cells.spread(documents)}):
                    break
                spreads |= spread
                advance(1)
        self._note("the counts by group of {} of the {} terms here, the rarest", len(spreads), len(names))
        return spreads

    def _texts(self, subjects: Sequence[Subject]) -> tuple[list[str], list[str]]:
        """The batches of whole documents, and the texts that they hold. Those that are quoted come first."""
        batches, whole = [], []
        with stage("Packing documents", len(self._catalog)) as advance:
            for texts, batch in text_batches(self._quoter, list(self._room.sources), subjects):
                if self._room.admits(batch):
                    batches.append(batch)
                    whole += texts
                    advance(len(texts))
                elif len(texts) > 1:  # One that is alone in its batch is large, and those after it may fit.
                    break
        self._note("the whole text of {} of the {} documents", len(whole), len(self._catalog))
        return batches, whole

    def _quote_each_choice(self, subjects: Sequence[Subject]) -> None:
        """More passages, so that a reader who narrows the page to a group finds one from that group."""
        pairs = (
            (subject, document)
            for subject in (subjects if self._fields else ())
            if not subject.row.get("variant_of")
            for document in for_each_choice(
                subject.documents, [row[0] for row in subject.row["passages"]], self._fields, _CHOICES_QUOTED
            )
        )
        owners, wanted = tee(pairs)
        quoted = self._quoter.quote(Wish([document], subject.weights) for subject, document in wanted)
        for (subject, _), found in zip(owners, quoted, strict=True):
            rows = [each.row() for each in found]
            if not self._room.admits(rows, quoted=found):
                self._left_out.append("a passage from each group for the later topics")
                return
            subject.row["passages"] += rows

    def _examples(
        self, subjects: Sequence[Subject], themes: Sequence[Subject], whole: list[str]
    ) -> dict[str, list[Any]]:
        """A passage for each phrase and term that has none, by name."""
        said = ("".join(parts) for subject in subjects for _, *parts in subject.row["passages"])
        finder = Examples(self._quoter, self._vocabulary.forms, chain(said, whole))
        phrases = {phrase: theme.row["id"] for theme in themes for phrase in theme.row["phrases"]}
        examples = {}
        with stage("Finding passages for terms"):
            for name, found in chain(finder.of_phrases(phrases), finder.of_terms(self._commonest_terms())):
                if not self._room.admits({name: found.row()}, quoted=[found]):
                    self._left_out.append("passages for the rarer terms")
                    break
                examples[name] = found.row()
        return examples


def _sampled(subject: Subject) -> Wish:
    """A theme or a code is broad, and its best documents may be all alike. So they are drawn from its best quarter."""
    best = subject.documents[: max(len(subject.documents) // 4, _CANDIDATES)]
    candidates = np.random.default_rng(0).permutation(best)[:_CANDIDATES]
    return Wish(candidates, subject.weights, _USUAL_PASSAGES if subject.row.get("parent") else _MOST_PASSAGES)
