"""Get the vectors of a new corpus, and of texts that come later."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from cooc_graph.corpus.columns import text_slices
from cooc_graph.corpus.documents import Documents
from cooc_graph.corpus.reading import read_documents
from cooc_graph.embeddings.encoder import Encoder, encoder_of
from cooc_graph.embeddings.given import from_array, from_field
from cooc_graph.embeddings.models import find_model
from cooc_graph.embeddings.source import ENGLISH, MULTILINGUAL, Embeddings, VectorSource
from cooc_graph.errors import InputError, option
from cooc_graph.progress import note
from cooc_graph.terms.detection import main_languages
from cooc_graph.terms.languages import function_words, language_codes, loosely, script_of
from cooc_graph.terms.words import read_words

Asked = Any
"""What `embeddings` may be: None or False; True for the default model; a model's name or folder; or an array."""

_ROUNDING = 1e-6
_ENOUGH_FOR_LANGUAGE = 10  # texts
_STRAYS = 0.05  # Other languages' function words, for each one of English.
_TEXTS_FOR_LANGUAGE, _CHARACTERS_FOR_LANGUAGE = 5000, 2000


def is_asked(embeddings: Asked) -> bool:
    return embeddings is not None and embeddings is not False


def embeddings_of(documents: Documents, asked: Asked, language: str | None = None) -> Embeddings | None:
    """The vectors of a new corpus, if they are `asked` for or came with it. `language` is the setting."""
    return ready_to_embed(documents, asked, language)()


def ready_to_embed(documents: Documents, asked: Asked, language: str | None) -> Callable[[], Embeddings | None]:
    """All of `embeddings_of` that can fail, and a function that does the long rest."""
    if not names_a_model(asked):
        given = _given(documents, asked)
        return lambda: given if given and given.source.dimensions else None  # Blanks alone may have none.
    _refuse_both(documents)
    found = default_model(documents.texts, language) if asked is True else find_model(asked)
    source = replace(found, dimensions=_encoder(found).dimensions)
    return lambda: Embeddings(embed(source, documents.texts), source)


def vectors_like(source: VectorSource | None, documents: Documents, array: Asked = None) -> np.ndarray | None:
    """The vectors of later `documents`, for a corpus whose own came from `source`; or None if it has none.

    Those that came with the documents or as an `array` are used. Otherwise the corpus's model makes them.
    """
    given = _given(documents, array)
    if source is None:
        if given is not None:
            raise InputError("The corpus was built without vectors, so it cannot use any. Leave them out.")
        return None
    if given is None and source.model:
        if source == ENGLISH and len(documents) >= _ENOUGH_FOR_LANGUAGE and _languages_of(documents.texts) != ["en"]:
            note(
                f"These texts are not all English, but the corpus's model is. For others too, use {MULTILINGUAL.model}."
            )
        return embed(source, documents.texts)
    if not documents.are_written().any():
        return np.zeros((len(documents), source.dimensions), np.float32)
    if given is None:
        how = option("embedding_field", source.field) if source.field else "embeddings=array, or embedding_field"
        raise InputError(f"The corpus's vectors came from {source}, so new texts need theirs too. Give {how}.")
    if given.source.dimensions != source.dimensions:
        raise InputError(
            f"These vectors have {given.source.dimensions:,} numbers each, and the corpus's, from {source}, have "
            f"{source.dimensions:,}. Give vectors from the same model."
        )
    return given.vectors


def with_embeddings(
    texts: Any, text_field: str | None, asked: Asked, field: str | None, language: str | None
) -> tuple[Any, Embeddings | None]:
    """`embeddings_of`, for `texts` in any form, and those texts. They are read only if there are to be vectors."""
    if not (is_asked(asked) or field):
        return texts, None
    documents = read_documents(texts, text_field=text_field, embedding_field=field)
    return documents, embeddings_of(documents, asked, language)


def with_vectors_like(
    source: VectorSource | None, texts: Any, text_field: str | None, array: Asked, field: str | None
) -> tuple[Any, np.ndarray | None]:
    """`vectors_like`, for `texts` in any form, and those texts. They are read only if there are to be vectors."""
    if not (source or is_asked(array) or field):
        return texts, None
    documents = read_documents(texts, text_field=text_field, embedding_field=field)
    return documents, vectors_like(source, documents, array)


def embed(source: VectorSource, texts: pl.Series) -> np.ndarray:
    """The vectors of `texts` by the model of `source`. Each depends on its own text alone."""
    if not source.model:
        raise InputError(
            f"The corpus's vectors came from {source}, so there is no model to embed a text with. "
            f"To have one, mine or fit again with {option('embeddings')}."
        )
    return _of_length_1(_encoder(source).encode(texts))


def _encoder(source: VectorSource) -> Encoder:
    """The same one before its dimensions are known, and after."""
    return encoder_of(replace(source, dimensions=0))


def names_a_model(asked: Asked) -> bool:
    return asked is True or isinstance(asked, str | os.PathLike)


def _given(documents: Documents, array: Asked) -> Embeddings | None:
    if is_asked(array):
        _refuse_both(documents)
        vectors, field = from_array(array, documents), None
    elif documents.vectors is not None:
        vectors, field = from_field(documents), documents.vectors.name
    else:
        return None
    return Embeddings(_of_length_1(vectors), VectorSource(vectors.shape[1], field=field))


def _refuse_both(documents: Documents) -> None:
    if documents.vectors is not None:
        raise InputError(f"{option('embeddings')} and {option('embedding_field')} both give vectors. Leave one out.")


def default_model(texts: pl.Series, language: str | None) -> VectorSource:
    """The English model if the corpus is in no other language, by the user's word or else by its own words."""
    codes = language_codes(language) or _languages_of(texts)
    source = ENGLISH if codes == ["en"] else MULTILINGUAL
    note(f"The language is {','.join(codes)}, so texts are embedded by {source}.")
    return source


def _languages_of(texts: pl.Series) -> list[str]:
    """The main languages. A few stray texts do not count against English."""
    some = texts.gather_every(1 + len(texts) // _TEXTS_FOR_LANGUAGE).str.head(_CHARACTERS_FOR_LANGUAGE)
    words = read_words(text_slices(some), clean=True)
    spellings, counts = loosely(words.spellings), words.tokens.tally(len(words.spellings))
    codes = main_languages(words.spellings, counts)
    if codes[0] != "en" or any(script_of(code) != "Latin" for code in codes):
        return codes

    def uses(listed: frozenset[str]) -> int:
        return int(counts[spellings.is_in(list(listed)).to_numpy()].sum())

    english = function_words("en")
    foreign = frozenset().union(*map(function_words, codes)) - english
    return codes if uses(foreign) > _STRAYS * uses(english) else ["en"]


def _of_length_1(vectors: np.ndarray) -> np.ndarray:
    """Rows that have that length already stay as they are to the last bit, and so do rows of zeros."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors, dtype=float))
    lengths[(lengths == 0) | (abs(lengths - 1) < _ROUNDING)] = 1
    return np.divide(vectors, lengths[:, None], out=np.empty(vectors.shape, np.float32), casting="same_kind")
