"""Check the topics and themes of a stored corpus, without changing it."""

from collections.abc import Iterator, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from cooc_graph import parallel
from cooc_graph.errors import InputError, StoreError
from cooc_graph.export.formats import write_csv
from cooc_graph.export.tables import Table
from cooc_graph.files import atomic
from cooc_graph.model import Model
from cooc_graph.progress import note, stage
from cooc_graph.settings import Settings
from cooc_graph.store import reading
from cooc_graph.store.bulk import node_columns
from cooc_graph.store.connection import Store, one_version
from cooc_graph.store.schema import DOCUMENT
from cooc_graph.store.themes import read_placements, read_themes
from cooc_graph.themes.hierarchy import word_settings
from cooc_graph.themes.intrusion import intrusion_sheets
from cooc_graph.themes.measures import mutual_information_at, nmi
from cooc_graph.themes.tree import Theme
from cooc_graph.topics import evaluation
from cooc_graph.topics.evaluation import Measure
from cooc_graph.topics.evaluation.labels import label_lists

_KS = (10, 25, 50)


class _Themed(NamedTuple):
    """The themes, and each document's text and top theme."""

    themes: list[Theme]
    texts: pl.Series
    top_themes: list[int]


def evaluate(store: Store, *, label_field: str | None = None, threads: int | None = None) -> list[Measure]:
    """Measure the stored graph and topics; and with `label_field`, how well topics and themes agree with that field."""
    with parallel.using(threads):
        is_stale, model, labels, themed = _read_all(store, label_field)
        if not model.topics:
            note(f"The corpus has no topics to measure. `cooc-graph mine{store.hint}` finds them.")
        elif is_stale:
            note(f"The topics are older than the last change of documents. `cooc-graph mine{store.hint}` updates them.")
        measures = evaluation.evaluate(model, labels)
        if labels and themed:
            measures += _measure_themes(themed, labels, model.settings)
    return measures


@one_version
def _read_all(store: Store, label_field: str | None) -> tuple[bool, Model, list[list[str]] | None, _Themed | None]:
    is_stale, themed = store.corpus()["stale"], None
    labels = None if label_field is None else _read_labels(store, label_field)
    if labels and (themes := read_themes(store)):
        documents = reading.read_documents(store, "text")
        placements = read_placements(store, documents["id"].to_list(), [theme.id for theme in themes])
        themed = _Themed(themes, documents["text"], placements.themes[:, 0].tolist())
    with parallel.beside(partial(reading.read_topics, store)) as topics:
        return is_stale, Model(reading.read_graph(store), topics()), labels, themed


def write_intrusion_sheets(store: Store, folder: str | PathLike[str], seed: int = 0) -> int:
    """Write questions.csv, for people to answer, and key.csv in `folder`. Returns the number of questions."""
    store.corpus()
    paths = Path(folder, "questions.csv"), Path(folder, "key.csv")
    for path in paths:
        if path.exists():
            raise InputError(f"{path} exists, and may hold someone's answers. Give another folder.")
    sheets = intrusion_sheets(read_themes(store), seed)
    if not sheets.questions:
        raise StoreError(f"Intrusion sheets need two themes or more. Run `cooc-graph themes build{store.hint}`.")
    Path(folder).mkdir(parents=True, exist_ok=True)
    with atomic(paths[0]) as questions, atomic(paths[1]) as key:
        for rows, path in ((sheets.questions, questions), (sheets.key, key)):
            write_csv(Table(list(rows[0]), [[list(row.values()) for row in rows]]), path)
    return len(sheets.questions)


def _read_labels(store: Store, field: str) -> list[list[str]]:
    """Each document's labels, in the order of the model's documents."""
    found = zip(*node_columns(store, DOCUMENT, ["position", field]), strict=True)
    values: dict[int, Any] = dict(found)
    labels = label_lists(values[position] for position in sorted(values))
    if not any(labels):
        others = ", ".join(name for name in store.corpus().get("fields", []) if name != field)
        advice = f"Their other fields are: {others}." if others else "Load a file that has a column of labels."
        raise InputError(f"No document has a value in the field '{field}'. {advice}")
    return labels


def _measure_themes(stored: _Themed, labels: Sequence[list[str]], settings: Settings) -> Iterator[Measure]:
    if several := sum(len(row) > 1 for row in labels):
        note(f"Themes are compared with a document's first label. Documents with more than one: {several:,}.")
    firsts = [row[0] if row else None for row in labels]
    yield Measure(
        "themes_nmi",
        nmi(stored.top_themes, firsts),
        "How well documents' top themes and labels agree (normalised mutual information): 0 is not at all, 1 fully.",
    )
    phrases = [[phrase.name for phrase in theme.phrases] for theme in stored.themes if theme.level == 1]
    with stage("Measuring themes"):
        found = mutual_information_at(_KS, phrases, stored.texts, firsts, word_settings(settings))
    for k, bits in found.items():
        meaning = f"Bits that up to {k} of each top theme's best phrases tell about the label. Higher is better."
        yield Measure(f"themes_mutual_information_at_{k}", bits, meaning)
