"""The labels and relationship types that are ours."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from cooc_graph.embeddings.source import VectorSource
from cooc_graph.store.statements import CYPHER, statement


class Kind(NamedTuple):
    """A label. `key` identifies a node of it, `mark` is a property that all of ours have, and the Corpus property
    `tally` counts them. Its nodes may have a `shared` label too, which users are free to give to their own."""

    label: str
    key: str
    mark: str
    tally: str
    shared: str | None = None

    @property
    def labels(self) -> list[str]:
        """All that its nodes have, first the one that users know them by."""
        return [self.shared, self.label] if self.shared else [self.label]

    @property
    def staged(self) -> str:
        """The label that a node has in place of its own until the change that it is part of is whole."""
        return f"CoocGraphStaged{self.label}"


class Relation(NamedTuple):
    """A relationship type between two kinds. All of ours have the property `mark`, if there is one."""

    start: Kind
    type: str
    end: Kind
    mark: str | None


CORPUS = Kind("Corpus", "name", "formatVersion", "")
DOCUMENT = Kind("Document", "id", "position", "documents")
TERM = Kind("Term", "name", "df", "terms")
TOPIC = Kind("Topic", "id", "density", "topics")
THEME = Kind("Theme", "id", "level", "themes")
PHRASE = Kind("Phrase", "name", "name", "phrases")
THEME_MODEL = Kind("ThemeModel", "name", "cues", "themeModels")
# Users could make Code nodes, and a Corpus property `codes`, before we did.
CODE = Kind("CoocGraphCode", "name", "coocGraphOrder", "coocGraphCodes", shared="Code")
CODE_RULES = Kind("CoocGraphCodeRules", "name", "piece", "coocGraphCodeRules")
WAITING_EDIT = Kind("CoocGraphEdit", "id", "minedName", "coocGraphEdits")
EMBEDDING = Kind("CoocGraphEmbedding", "id", "vector", "coocGraphEmbeddings")
KINDS = (CORPUS, DOCUMENT, TERM, TOPIC, THEME, PHRASE, THEME_MODEL, CODE, CODE_RULES, WAITING_EDIT, EMBEDDING)

CO_OCCURS = Relation(TERM, "CO_OCCURS", TERM, "support")
MENTIONS = Relation(DOCUMENT, "MENTIONS", TERM, "count")
HAS_TERM = Relation(TOPIC, "HAS_TERM", TERM, "weight")
TAGGED = Relation(DOCUMENT, "TAGGED", TOPIC, "score")
VARIANT_OF = Relation(TOPIC, "VARIANT_OF", TOPIC, None)
SUBTHEME_OF = Relation(THEME, "SUBTHEME_OF", THEME, None)
HAS_PHRASE = Relation(THEME, "HAS_PHRASE", PHRASE, "rank")
TOPIC_IN_THEME = Relation(TOPIC, "IN_THEME", THEME, "score")
DOCUMENT_IN_THEME = Relation(DOCUMENT, "IN_THEME", THEME, "score")
CODED = Relation(DOCUMENT, "CODED", CODE, "score")
HAS_EMBEDDING = Relation(DOCUMENT, "HAS_EMBEDDING", EMBEDDING, None)
RELATIONS = (
    CO_OCCURS,
    MENTIONS,
    HAS_TERM,
    TAGGED,
    VARIANT_OF,
    SUBTHEME_OF,
    HAS_PHRASE,
    TOPIC_IN_THEME,
    DOCUMENT_IN_THEME,
    CODED,
    HAS_EMBEDDING,
)

RETIRED = "CoocGraphRetired"
"""The label of a node that was replaced or removed, until it is deleted."""
REVISION = "coocGraphRevision"
"""The property of the Corpus node that every commit changes."""
LOADED = "coocGraphLoaded"
"""The property of a Document that lists those which came from its source. Documents differ in their fields, so a name
that is ours on one may be the user's on another."""
VECTOR_SOURCE = "coocGraphEmbeddingSource"
"""The property of the Corpus node that says, in JSON, where its vectors came from."""
TEXT_INDEX, VECTOR_INDEX = "cooc_graph_document_text", "cooc_graph_embedding_vector"
BACKGROUND_INDEXES = {"cooc_graph_embedding_id": EMBEDDING, TEXT_INDEX: DOCUMENT, VECTOR_INDEX: EMBEDDING}
"""These take long to fill. Neo4j does that after a commit, and readers do without them until it has finished."""
DOCUMENT_BOOKKEEPING = (DOCUMENT.key, DOCUMENT.mark, LOADED)


def own_properties(corpus: Mapping[str, Any]) -> dict[str, list[str]]:
    """For each label and relationship type, the properties that we have written to the store of `corpus`.

    The entry for Document is only for those that were stored in format 1, and so have no `LOADED`.
    """
    own = defaultdict(list)
    for entry in corpus.get("ownProperties", ()):
        owner, _, name = entry.partition(".")
        own[owner].append(name)
    return own


def vector_source(corpus: Mapping[str, Any]) -> VectorSource | None:
    """The model, field or array that gave a corpus its vectors, or None if it has none."""
    return VectorSource.from_json(corpus[VECTOR_SOURCE]) if VECTOR_SOURCE in corpus else None


def bound(name: str, **names: str) -> str:
    """A statement with our own labels, types and keys in place of its dynamic ones, for which Neo4j uses no index."""
    cypher = statement(name)
    for parameter, value in names.items():
        cypher = cypher.replace(f"$(${parameter})", value).replace(f"[${parameter}]", f".{value}")
    return cypher


def indexes() -> dict[str, str]:
    """The statements that make our constraints and indexes, by the name that each gets."""
    names = sorted(file.stem for file in (CYPHER / "schema").glob("*.cypher"))
    return {f"cooc_graph_{name}": statement(f"schema/{name}") for name in names}


def background_indexes(corpus: Mapping[str, Any]) -> dict[str, str]:
    """As `indexes`, for those of `BACKGROUND_INDEXES` for which `corpus` has nodes."""
    names = (name for name, kind in BACKGROUND_INDEXES.items() if corpus.get(kind.tally))
    return {name: statement(f"schema/background/{name.removeprefix('cooc_graph_')}") for name in names}


def staging_indexes(kinds: Iterable[Kind]) -> dict[str, str]:
    """As `indexes`, for the constraints through which links find staged nodes of `kinds` by key."""
    linked = {end for relation in RELATIONS for end in (relation.start, relation.end)}
    names = {kind: f"cooc_graph_staged_{kind.label.lower()}" for kind in kinds if kind in linked}
    return {
        name: bound("write/staging_index", label=kind.staged, key=kind.key).replace("$name", name)
        for kind, name in names.items()
    }
