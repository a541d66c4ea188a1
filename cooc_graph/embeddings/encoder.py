"""Run a model on texts.

Each text goes through the network alone, on one thread. A network in 8 bits scales its numbers by the largest in the
batch, so in a batch a text's vector would depend on the texts beside it.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import sqrt

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.corpus.columns import text_slices
from cooc_graph.embeddings.models import model_files
from cooc_graph.embeddings.source import VectorSource
from cooc_graph.errors import InputError, option
from cooc_graph.extras import require
from cooc_graph.progress import paced_stage
from cooc_graph.terms.cleaning import clean_texts
from cooc_graph.terms.numbering import number_strings

# Lengths are in tokens. Sentence models were trained on texts of about a window's length, and read those fastest.
WINDOW, _EXCERPT = 128, 32
_WINDOW_FOR_EACH = 500  # A text of n tokens gets about √(n / this) windows.
_MOST_WINDOWS = 32
_TEXTS_IN_A_TASK = 32
_SECONDS_WORTH_TELLING = 6
_QUOTE_MARKS_AND_RULES = r"(?m)^[> ]+|\||[-=_*~#+]{3,}"
_POOLED_OUTPUT = "sentence_embedding"
_POOLINGS = {
    "mean": lambda tokens: tokens.mean(axis=0, dtype=float),
    "max": lambda tokens: tokens.max(axis=0),
    "cls": lambda tokens: tokens[0],
    "lasttoken": lambda tokens: tokens[-1],
}
_ONLY_FATAL = 4  # ONNX Runtime would otherwise print each error as well as raise it.


class Encoder:
    """A model that is ready to run. Threads may share it."""

    def __init__(self, source: VectorSource) -> None:
        runtime, tokenizers = require("onnxruntime", "embeddings"), require("tokenizers", "embeddings")
        files, options = model_files(source), runtime.SessionOptions()
        options.intra_op_num_threads, options.log_severity_level = 1, _ONLY_FATAL
        runtime.disable_telemetry_events()
        try:
            tokenizer = tokenizers.Tokenizer.from_file(files.tokenizer)
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer, self._pool = tokenizer.compile(), _POOLINGS[source.pooling]
            self._session = runtime.InferenceSession(files.network, options, ["CPUExecutionProvider"])
            self._inputs = [given.name for given in self._session.get_inputs()]
            outputs = [output.name for output in self._session.get_outputs()]
            self._output = _POOLED_OUTPUT if _POOLED_OUTPUT in outputs else outputs[0]
            # The tokens that the model expects around a text, such as [CLS] and [SEP].
            bare, framed = self._tokens("a"), self._tokenizer.encode("a").ids
            self._before, self._after = framed[: framed.index(bare[0])], framed[framed.index(bare[0]) + len(bare) :]
            self.dimensions = len(self._run(bare))
        except Exception as error:  # Those of ONNX Runtime have no narrower class in common.
            raise InputError(
                f"The model in {files.tokenizer.parent} cannot be run: {' '.join(str(error).split())[:300]}\n"
                f"If its files are damaged, delete them and get them again. Or give {option('embeddings')} another."
            ) from error

    def encode(self, texts: pl.Series) -> np.ndarray:
        """A row for each text, not yet scaled to length 1. A blank gets zeros."""
        distinct, places = number_strings(texts)
        vectors = np.zeros((len(distinct), self.dimensions), np.float32)
        with paced_stage(
            "Embedding", len(distinct), "A stored text is embedded only once.", least=_SECONDS_WORTH_TELLING
        ) as advance:
            done = 0
            for part in parallel.local().map(self._encode_some, _readable(distinct)):
                vectors[done : done + len(part)] = part
                done += len(part)
                advance(len(part))
        return vectors[places]

    def _encode_some(self, texts: list[str]) -> np.ndarray:
        vectors = np.zeros((len(texts), self.dimensions))
        for vector, text in zip(vectors, texts, strict=True):
            for window in windows(self._tokens(text.strip())):
                vector += self._run(window)
        return vectors

    def _tokens(self, text: str) -> list[int]:
        return self._tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True).ids

    def _run(self, tokens: list[int]) -> np.ndarray:
        ids = np.array([self._before + tokens + self._after], np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        known["position_ids"] = np.arange(ids.size, dtype=np.int64)[None]
        output = self._session.run([self._output], {name: known[name] for name in self._inputs if name in known})[0][0]
        return output if output.ndim == 1 else self._pool(output)


@lru_cache(maxsize=1)
def encoder_of(source: VectorSource) -> Encoder:
    """The last one is kept, as a caller may embed one text at a time."""
    return Encoder(source)


def windows(tokens: list[int]) -> list[list[int]]:
    """What the model reads of a text: all of a short one; of a long one, its opening and excerpts from all the rest.

    >>> [window[::32] for window in windows(list(range(1264)))]
    [[0, 32, 148, 348], [548, 748, 948, 1148]]
    """
    if len(tokens) <= WINDOW:
        return [tokens] if tokens else []
    count = min(round(sqrt(len(tokens) / _WINDOW_FOR_EACH)), _MOST_WINDOWS)
    read, excerpts = tokens[: 2 * _EXCERPT], count * WINDOW // _EXCERPT - 2
    # Each excerpt is from the middle of an equal share of the rest.
    middles = 2 * _EXCERPT + (2 * np.arange(excerpts) + 1) * (len(tokens) - 2 * _EXCERPT) // (2 * excerpts)
    for start in (middles - _EXCERPT // 2).tolist():
        read += tokens[start : start + _EXCERPT]
    return [read[start : start + WINDOW] for start in range(0, len(read), WINDOW)]


def _readable(texts: pl.Series) -> Iterator[list[str]]:
    """The texts, a few at a time, without markup, mail headers and the like, unless that is all that one has."""
    for batch in text_slices(texts):
        cleaned = clean_texts(batch, Counter()).str.replace_all(_QUOTE_MARKS_AND_RULES, " ")
        cleaned = cleaned.zip_with(cleaned.str.contains(r"\w"), batch)
        for start in range(0, len(cleaned), _TEXTS_IN_A_TASK):
            yield cleaned[start : start + _TEXTS_IN_A_TASK].to_list()
