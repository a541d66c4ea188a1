"""Build the hierarchy of themes. It needs no server."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cooc_graph import parallel
from cooc_graph.corpus.reading import text_batches
from cooc_graph.embeddings.source import Embeddings
from cooc_graph.embeddings.vectors import Asked, with_embeddings, with_vectors_like
from cooc_graph.errors import InputError, option
from cooc_graph.forks import fork_safe
from cooc_graph.progress import note
from cooc_graph.settings import Settings
from cooc_graph.terms.lexicon import Lexicon, read_lexicon
from cooc_graph.themes.building import build
from cooc_graph.themes.cues import Cues
from cooc_graph.themes.linking import link_topics, place_held
from cooc_graph.themes.settings import ThemeSettings
from cooc_graph.themes.tree import Placements, Theme
from cooc_graph.topics.model import TopicModel

Path = list[tuple[Theme, float]]


class NoThemes(InputError):
    """The documents do not fall into distinct groups."""


@dataclass(frozen=True, repr=False)
class Hierarchy:
    """The themes, each before its children, and the `placements` of the documents that they were built on.

    Printing it shows the tree, and `hierarchy["2.3"]` is a theme. A hidden theme is still among the `themes`, but it is
    in no list of children and on no path.
    """

    themes: list[Theme]
    placements: Placements
    cues: Cues
    settings: ThemeSettings

    def __iter__(self) -> Iterator[Theme]:
        return iter(self.themes)

    def __len__(self) -> int:
        return len(self.themes)

    def __getitem__(self, id: str) -> Theme:
        return {theme.id: theme for theme in self.themes}[id]

    def children(self, id: str | None = None) -> list[Theme]:
        """The children of a theme, or the top themes, largest first."""
        return [theme for theme in self.themes if theme.parent == id and not theme.hidden]

    def document_themes(self) -> list[Path]:
        """For each document that the hierarchy was built on, its theme and score at each level, if it fits any."""
        return self._paths(self.placements)

    @fork_safe
    def place(
        self, texts: Any, *, text_field: str | None = None, embeddings: Asked = None, embedding_field: str | None = None
    ) -> list[Path]:
        """For each new text, its theme and score at each level.

        Themes that were built with a model use it again. If you brought the vectors, bring those of these texts too.
        """
        texts, vectors = with_vectors_like(self.cues.source, texts, text_field, embeddings, embedding_field)
        return self._paths(place_held(self.cues, self.cues.in_texts(texts, text_field), vectors))

    @fork_safe
    def link(self, model: TopicModel) -> list[Path]:
        """For each topic of a model that was fitted on the same documents, its theme and score at each level."""
        if model.graph.document_count != len(self.placements.themes):
            raise InputError(
                f"The model has {model.graph.document_count:,} documents and the hierarchy "
                f"{len(self.placements.themes):,}. Build both on the same texts."
            )
        terms = [topic.terms for topic in model.topics]
        return self._paths(link_topics(self.cues, terms, model.tags, self.placements))

    def _paths(self, placements: Placements) -> list[Path]:
        paths: list[Path] = [[] for _ in placements.themes]
        for row, theme, score in zip(*(column.tolist() for column in placements.links()), strict=True):
            if not self.themes[theme].hidden:
                paths[row].append((self.themes[theme], score))
        return paths

    def __str__(self) -> str:
        shown = (theme for theme in self.themes if not theme.hidden)
        return "\n".join(f"{'  ' * (t.level - 1)}{t.id}  {t.name}  ({t.documents:,})" for t in shown)

    def __repr__(self) -> str:
        return f"<Hierarchy of {len(self):,} themes over {len(self.placements.themes):,} documents>"


@fork_safe
def build_themes(
    texts: Any,
    *,
    branching: Sequence[int] | int | str | None = None,
    seed: int = 0,
    text_field: str | None = None,
    embeddings: Asked = None,
    embedding_field: str | None = None,
    threads: int | None = None,
    **settings: Any,
) -> Hierarchy:
    """The themes of `texts`: strings, mappings, a pandas or polars frame, or `Path`s to read.

    `branching=(5, 4)` gives five top themes with four under each. Without it the data decide. Other keywords are
    those of `ThemeSettings`, and the settings for words, such as `language` and `stop_words`.
    """
    given: dict[str, Any] = {"branching": branching, "seed": seed} | settings
    own, others = ThemeSettings.among(given)
    with parallel.using(threads):
        asked, words = ThemeSettings(**own), Settings().revised(("terms",), **others)
        texts, found = with_embeddings(texts, text_field, embeddings, embedding_field, words.language)
        return hierarchy_of(read_lexicon(text_batches(texts, text_field=text_field), words), asked, found)


def hierarchy_of(lexicon: Lexicon, settings: ThemeSettings, embeddings: Embeddings | None = None) -> Hierarchy:
    """The themes of texts whose words have been read."""
    if (built := build(lexicon, settings, embeddings)) is None:
        raise NoThemes(_why_no_themes(settings, lexicon.words.shards.height()))
    return Hierarchy(*built)


def themes_if_any(lexicon: Lexicon, settings: ThemeSettings, embeddings: Embeddings | None = None) -> Hierarchy | None:
    """As `hierarchy_of`, for a job that can do without themes: why there are none is then only a note."""
    try:
        return hierarchy_of(lexicon, settings, embeddings)
    except NoThemes as reason:
        note(str(reason))
        return None


def lexicon_for_themes(texts: Any, settings: Settings) -> Lexicon:
    """The words of the `texts` of a corpus that has these `settings`."""
    return read_lexicon(text_batches(texts), word_settings(settings))


def word_settings(settings: Settings) -> Settings:
    """How themes read the words of a corpus that has these `settings`: cleanly, whatever the topics are mined from."""
    if settings.clean:
        return settings
    return Settings(stop_words=settings.stop_words, keep_terms=settings.keep_terms)


def _why_no_themes(settings: ThemeSettings, document_count: int) -> str:
    advice = (
        f"fewer themes with {option('branching')}"
        if settings.branching
        else f"{option('branching', 2)} to force a split"
    )
    return (
        "No themes were found. They need distinct groups of documents, each with words that are in at least "
        f"{settings.support}, and the corpus has {document_count:,} in all. Try more documents, "
        f"a lower {option('support')}, or {advice}."
    )
