"""How each part of a model is saved and read back. A new field of `Model` needs a line in `_PARTS`."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from cooc_graph.codes.coding import Coding
from cooc_graph.codes.rules import Rules
from cooc_graph.corpus.documents import Documents
from cooc_graph.embeddings.source import Embeddings, VectorSource
from cooc_graph.graph.graph import Edges, Graph
from cooc_graph.ragged import Ragged
from cooc_graph.saving.archive import Archive, FilePath, reading_archive, writing_archive
from cooc_graph.settings import Settings
from cooc_graph.terms.vocabulary import Mentions, Vocabulary
from cooc_graph.themes.cues import Cues
from cooc_graph.themes.hierarchy import Hierarchy
from cooc_graph.themes.settings import ThemeSettings
from cooc_graph.themes.tree import Phrase, Placements, Theme
from cooc_graph.topics.topic import Tags, Topic


class Part(NamedTuple):
    """Both functions take the archive and the part's name, and `put` then takes the part."""

    put: Callable[[Archive, str, Any], None]
    get: Callable[[Archive, str], Any]


def save_parts(path: FilePath, parts: Mapping[str, Any]) -> None:
    """Write those of `parts` that are not None."""
    with writing_archive(path) as archive:
        for name, part in parts.items():
            if part is not None:
                _PARTS[name].put(archive, name, part)
        archive.put_value("parts", [name for name, part in parts.items() if part is not None])


def load_parts(path: FilePath) -> dict[str, Any]:
    """The parts that the file has, by name."""
    with reading_archive(path) as archive:
        return {name: _PARTS[name].get(archive, name) for name in archive.value("parts")}


def _put_arrays(archive: Archive, name: str, arrays: Any) -> None:
    """A named tuple of arrays, or of further such tuples."""
    for field, value in arrays._asdict().items():
        (_put_arrays if isinstance(value, tuple) else Archive.put_array)(archive, f"{name}/{field}", value)


def _arrays(archive: Archive, name: str, kind: Any) -> Any:
    """The named tuple of this `kind`."""
    return kind(
        *(
            _arrays(archive, f"{name}/{field}", Ragged) if hint is Ragged else archive.array(f"{name}/{field}")
            for field, hint in kind.__annotations__.items()
        )
    )


def _put_graph(archive: Archive, name: str, graph: Graph) -> None:
    vocabulary = graph.vocabulary
    archive.put_value(f"{name}/settings", graph.settings.to_properties())
    archive.put_value(f"{name}/terms", {"names": vocabulary.names, "forms": dict(vocabulary.forms)})
    archive.put_array(f"{name}/df", vocabulary.df)
    archive.put_array(f"{name}/numeric", vocabulary.numeric)
    _put_arrays(archive, f"{name}/edges", graph.edges)
    _put_arrays(archive, f"{name}/mentions", graph.mentions)
    if graph.passages:
        _put_arrays(archive, f"{name}/passages", graph.passages)
    if graph.embeddings:
        archive.put_array(f"{name}/embeddings/vectors", graph.embeddings.vectors)
        archive.put_value(f"{name}/embeddings/source", asdict(graph.embeddings.source))


def _graph(archive: Archive, name: str) -> Graph:
    terms = archive.value(f"{name}/terms")
    return Graph(
        Settings.from_properties(archive.value(f"{name}/settings")),
        Vocabulary(terms["names"], archive.array(f"{name}/df"), terms["forms"], archive.array(f"{name}/numeric")),
        _arrays(archive, f"{name}/edges", Edges),
        _arrays(archive, f"{name}/mentions", Mentions),
        _arrays(archive, f"{name}/passages", Ragged) if archive.has(f"{name}/passages") else None,
        _embeddings(archive, f"{name}/embeddings") if archive.has(f"{name}/embeddings") else None,
    )


def _embeddings(archive: Archive, name: str) -> Embeddings:
    return Embeddings(archive.array(f"{name}/vectors"), VectorSource(**archive.value(f"{name}/source")))


def _put_topics(archive: Archive, name: str, topics: list[Topic]) -> None:
    archive.put_value(name, [vars(topic) for topic in topics])


def _topics(archive: Archive, name: str) -> list[Topic]:
    return [Topic.from_lists(fields) for fields in archive.value(name)]


def _put_themes(archive: Archive, name: str, hierarchy: Hierarchy) -> None:
    archive.put_value(f"{name}/tree", [vars(theme) for theme in hierarchy])
    archive.put_value(f"{name}/cues", json.loads(hierarchy.cues.to_json()))
    archive.put_value(f"{name}/settings", asdict(hierarchy.settings))
    _put_arrays(archive, f"{name}/placements", hierarchy.placements)


def _themes(archive: Archive, name: str) -> Hierarchy:
    tree = [row | {"phrases": tuple(map(Phrase._make, row["phrases"]))} for row in archive.value(f"{name}/tree")]
    return Hierarchy(
        [Theme(**row) for row in tree],
        _arrays(archive, f"{name}/placements", Placements),
        Cues.from_json(json.dumps(archive.value(f"{name}/cues"))),
        ThemeSettings(**archive.value(f"{name}/settings")),
    )


def _put_documents(archive: Archive, name: str, documents: Documents) -> None:
    archive.put_value(f"{name}/name", documents.name)
    archive.put_frame(f"{name}/table", documents.frame)


def _documents(archive: Archive, name: str) -> Documents:
    return Documents(archive.value(f"{name}/name"), archive.frame(f"{name}/table"))


def _put_coding(archive: Archive, name: str, coding: Coding) -> None:
    archive.put_value(f"{name}/rules", json.loads(coding.rules.to_json()))
    archive.put_frame(f"{name}/links", coding.links)


def _coding(archive: Archive, name: str) -> Coding:
    rules = Rules.from_json(json.dumps(archive.value(f"{name}/rules")), "the model")
    return Coding(rules, archive.frame(f"{name}/links"))


_PARTS = {
    "graph": Part(_put_graph, _graph),
    "topics": Part(_put_topics, _topics),
    "tags": Part(_put_arrays, lambda archive, name: _arrays(archive, name, Tags)),
    "themes": Part(_put_themes, _themes),
    "documents": Part(_put_documents, _documents),
    "coding": Part(_put_coding, _coding),
    "is_stale": Part(Archive.put_value, Archive.value),
}
