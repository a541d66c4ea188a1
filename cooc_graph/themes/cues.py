"""What it takes to place a text: its cues, which are stems and pairs of successive stems, and the classifiers."""

import json
from base64 import b64decode, b64encode
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import polars as pl
from scipy import sparse

from cooc_graph import parallel
from cooc_graph.corpus.reading import text_batches
from cooc_graph.embeddings.source import VectorSource
from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged
from cooc_graph.settings import Settings
from cooc_graph.shards import Shards
from cooc_graph.terms.folding import stems
from cooc_graph.terms.languages import main_language
from cooc_graph.terms.lexicon import Lexicon, read_lexicon
from cooc_graph.terms.numbering import number_codes, number_strings, places_in
from cooc_graph.terms.roles import LINK
from cooc_graph.terms.tokens import Tokens
from cooc_graph.themes.classifier import Classifier, Discriminant
from cooc_graph.themes.meaning import Reach
from cooc_graph.themes.sample import Sample, commonest
from cooc_graph.themes.tree import ROOT, child_of

_LEAST_USES = 4
_MOST_PAIRS, _MOST_FUNCTION_WORDS = 20_000, 300
_TOKENS_IN_A_TASK = 500_000
_WORD_SETTINGS = "clean", "language", "stop_words", "keep_terms", "fold", "negation", "morphemes"
_CUE_TYPE, _WEIGHT_TYPE, _VECTOR_TYPE = "<i4", "<i2", "<f2"  # As they are stored.


@dataclass(frozen=True)
class Cues:
    """All that it takes to place a text. `classifiers` has one for each theme that has children, and for `ROOT`.

    Each of the `spellings` counts as the cue beside it in `words`. The `pairs`, as first << 32 | second in rising
    order, are the cues after those, and the `function_words` are the last. The cues listed in `general`, such as "new"
    and "why", are too vague to place a text alone. If the themes were built with vectors, those came from `source`.
    """

    settings: Settings
    spellings: list[str]
    words: np.ndarray
    pairs: np.ndarray
    function_words: list[str]
    general: np.ndarray
    classifiers: dict[str, Classifier]
    source: VectorSource | None = None
    reach: Reach | None = None

    @classmethod
    def of(cls, lexicon: Lexicon, sample: Sample) -> Self:
        """The cues of a corpus, with no classifier yet."""
        known = np.flatnonzero(sample.numbers >= 0)
        standing_for = np.empty(len(sample.general), np.int64)
        standing_for[sample.numbers[known]] = lexicon.folded[known]
        stemmed = pl.Series(
            stems(lexicon.words.spellings[standing_for].to_list(), main_language(lexicon.settings.language)),
            dtype=pl.String,
        )
        distinct, cue_of = number_strings(stemmed)
        sections = Ragged(sample.sections.starts, cue_of[sample.sections.values])

        following = np.flatnonzero(np.diff(sections.owners()) == 0)
        codes = sections.values[following].astype(np.int64) << 32 | sections.values[following + 1]
        numbers, firsts = number_codes(codes.view(np.uint64))
        pairs = np.sort(codes[firsts[commonest(np.bincount(numbers), _LEAST_USES, _MOST_PAIRS)]])
        general = np.bincount(cue_of, ~sample.general, len(distinct)) == 0
        # In a short text, "why", "where" and "up" tell much of what it is about.
        uses = lexicon.words.counts() * (lexicon.roles == LINK) if sample.is_short else np.zeros(0)
        function_words = lexicon.words.spellings[commonest(uses, _LEAST_USES, _MOST_FUNCTION_WORDS)].to_list()
        of_pairs = general[pairs >> 32] & general[pairs & 0xFFFFFFFF]
        general = np.flatnonzero(np.concatenate([general, of_pairs, np.ones(len(function_words), bool)]))
        spellings = lexicon.words.spellings[known].to_list()
        words = Settings(**{name: getattr(lexicon.settings, name) for name in _WORD_SETTINGS})
        return cls(words, spellings, cue_of[sample.numbers[known]], pairs, function_words, general, {})

    @property
    def word_count(self) -> int:
        return int(self.words.max(initial=-1)) + 1

    @cached_property
    def ids(self) -> list[str]:
        """The ids of the themes, each before its children."""

        def below(id: str) -> list[str]:
            children = [child_of(id, place) for place in range(len(self.classifiers[id].prior))]
            return [one for child in children for one in [child, *(below(child) if child in self.classifiers else [])]]

        return below(ROOT)

    def placeable(self, held: sparse.csr_array, vectors: np.ndarray | None = None) -> np.ndarray:
        """The rows of the texts that hold a cue of the top split which is not general, or whose `vectors` are within
        its reach. The others fit no theme."""
        telling = np.zeros(held.shape[1], np.float32)
        telling[self.classifiers[ROOT].cues] = 1
        telling[self.general] = 0
        is_near = self.reach.covers(vectors) if self.reach and vectors is not None else False
        return np.flatnonzero((held @ telling > 0) | is_near)

    def in_texts(self, texts: Any, text_field: str | None = None) -> sparse.csr_array:
        """How often each of `texts` holds each cue."""
        settings = self.settings.revised(("terms",), repeat_length=0)
        return self.in_lexicon(read_lexicon(text_batches(texts, text_field=text_field), settings))

    def in_lexicon(self, lexicon: Lexicon) -> sparse.csr_array:
        """How often each text holds each cue."""
        return _stacked(list(self.in_shards(lexicon)))

    def in_shards(self, lexicon: Lexicon) -> Shards[sparse.csr_array]:
        """As `in_lexicon`, a shard at a time."""
        return lexicon.words.shards.map(_in_shard, *self._tables(lexicon))

    def in_sample(self, lexicon: Lexicon, sample: Sample) -> sparse.csr_array:
        """How often each section holds each cue."""
        return _in_rows(sample.tokens, *self._tables(lexicon))

    def _tables(self, lexicon: Lexicon) -> tuple[np.ndarray, Ragged, int]:
        """The cue of each of the lexicon's spellings, or -1; the words that pair with each; and the number of cues."""
        paired = self.word_count + len(self.pairs)
        width = paired + len(self.function_words)
        known = places_in(pl.Series(self.spellings + self.function_words, dtype=pl.String), lexicon.words.spellings)
        cue_of = np.concatenate([self.words, np.arange(paired, width), [-1]]).astype(np.int32)[known]
        seconds = Ragged.from_sizes(np.bincount(self.pairs >> 32, minlength=self.word_count), self.pairs & 0xFFFFFFFF)
        return cue_of, seconds, width

    def to_json(self) -> str:
        parts = {name: getattr(self, name) for name in ("spellings", "words", "pairs", "function_words", "general")}
        classifiers = {
            id: [packed(cues, _CUE_TYPE), packed(np.rint(100 * weights), _WEIGHT_TYPE), prior]
            for id, (cues, weights, prior, _) in self.classifiers.items()
        }
        parts |= {"settings": self.settings.to_properties(), "classifiers": classifiers}
        if self.source:
            found = {id: one.discriminant for id, one in self.classifiers.items() if one.discriminant}
            parts["vectors"] = {
                "source": asdict(self.source),
                "reach": self.reach and [packed(self.reach.centres, _VECTOR_TYPE), self.reach.least],
                "discriminants": {id: [packed(one.directions, _VECTOR_TYPE), one.offsets] for id, one in found.items()},
            }
        return json.dumps(parts, default=np.ndarray.tolist, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        parts = json.loads(text)
        # Format 1 has plain lists under another name, and neither function words nor general cues.
        classifiers = {
            id: Classifier._make([*map(np.array, lists), None]) for id, lists in parts.get("ballots", {}).items()
        }
        for id, (cues, weights, prior) in parts.get("classifiers", {}).items():
            hundredths = unpacked(weights, _WEIGHT_TYPE).reshape(-1, len(prior))
            classifiers[id] = Classifier(unpacked(cues, _CUE_TYPE).astype(np.int64), hundredths / 100, np.array(prior))
        source = reach = None
        if vectors := parts.get("vectors"):
            source = VectorSource(**vectors["source"])
            if vectors["reach"]:
                centres, least = vectors["reach"]
                reach = Reach(unpacked(centres, _VECTOR_TYPE).reshape(-1, source.dimensions), least)
            for id, (directions, offsets) in vectors["discriminants"].items():
                directions = unpacked(directions, _VECTOR_TYPE).reshape(source.dimensions, -1)
                classifiers[id] = classifiers[id]._replace(discriminant=Discriminant(directions, np.array(offsets)))
        words, pairs = np.array(parts["words"], np.int32), np.array(parts["pairs"], np.int64)
        general = np.array(parts.get("general", ()), np.int64)
        return cls(
            Settings.from_properties(parts["settings"]),
            parts["spellings"],
            words,
            pairs,
            parts.get("function_words", []),
            general,
            classifiers,
            source,
            reach,
        )


def packed(numbers: np.ndarray, dtype: str) -> str:
    return b64encode(numbers.astype(dtype).tobytes()).decode()


def unpacked(text: str, dtype: str) -> np.ndarray:
    return np.frombuffer(b64decode(text), dtype)


def _in_shard(tokens: Tokens, cue_of: np.ndarray, seconds: Ragged, width: int) -> sparse.csr_array:
    return _in_rows(tokens.words, cue_of, seconds, width)


def _in_rows(texts: Ragged, cue_of: np.ndarray, seconds: Ragged, width: int) -> sparse.csr_array:
    tasks = [texts.span(*span) for span in parallel.spans(texts.starts, 1 + len(texts.values) // _TOKENS_IN_A_TASK)]
    parts = list(parallel.local().map(_count_cues, tasks, cue_of, seconds, width))
    cues, counts = Ragged.stack([cues for cues, _ in parts]), np.concatenate([counts for _, counts in parts])
    return sparse.csr_array((counts, cues.values, cues.starts), (cues.height(), width))


def _stacked(parts: list[sparse.csr_array]) -> sparse.csr_array:
    return parts[0] if len(parts) == 1 else sparse.vstack(parts, format="csr")


@kernel
def _count_cues(texts: Ragged, cue_of: np.ndarray, seconds: Ragged, width: int) -> tuple[Ragged, np.ndarray]:
    """The distinct cues of each of `texts`, and their counts. Row w of `seconds` has the words that pair with w."""
    word_count, room = len(seconds.starts) - 1, 2 * len(texts.values)
    starts, cues, counts = np.zeros(len(texts.starts), np.int64), np.empty(room, np.int32), np.empty(room, np.float32)
    place_of, size = np.full(width, -1), 0
    for row in range(len(texts.starts) - 1):
        previous = -1
        for at in range(texts.starts[row], texts.starts[row + 1]):
            word = cue_of[np.uint32(texts.values[at])]
            if word < 0:
                continue
            pair = -1
            if previous >= 0 and word < word_count:
                low, end = seconds.starts[previous], seconds.starts[previous + 1]
                high = end
                while low < high:
                    middle = (low + high) >> 1
                    low, high = (middle + 1, high) if seconds.values[middle] < word else (low, middle)
                pair = word_count + low if low < end and seconds.values[low] == word else -1
            for cue in (np.int64(word), np.int64(pair)):
                if cue >= 0:
                    if place_of[cue] < starts[row]:
                        place_of[cue], cues[size], counts[size] = size, cue, 0
                        size += 1
                    counts[place_of[cue]] += 1
            previous = word if word < word_count else previous
        starts[row + 1] = size
    return Ragged(starts, cues[:size].copy()), counts[:size].copy()
