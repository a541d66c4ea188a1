"""How phrases are written: in their commonest wording or, if their words never meet, in their commonest order."""

from collections import Counter
from itertools import pairwise

import numpy as np
import polars as pl

from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged
from cooc_graph.terms.scripts import written
from cooc_graph.themes.phrases import Phrases
from cooc_graph.themes.sample import Sample

_EXAMPLES = 40  # How many of a phrase's uses are looked at, spread over the sample.


def spell(numbers: np.ndarray, phrases: Phrases, sample: Sample, spellings: pl.Series) -> list[str]:
    """The phrases with these `numbers`, as people write them."""
    tokens = sample.tokens.values
    spans = _commonest_runs(numbers, phrases.words.sizes(), phrases.runs, sample.place, tokens)
    wordings = Ragged.from_rows(
        [
            tokens[first:last].tolist() or _commonest_order(number, phrases, sample, tokens)
            for number, (first, last) in zip(numbers.tolist(), spans.tolist(), strict=True)
        ]
    )
    words = spellings.gather(wordings.values).to_list()
    return [written(" ".join(words[first:last])) for first, last in pairwise(wordings.starts.tolist())]


def _commonest_order(phrase: int, phrases: Phrases, sample: Sample, tokens: np.ndarray) -> list[int]:
    words, passages = phrases.words.row(phrase), phrases.passages.row(phrase)
    orders: Counter[tuple[int, ...]] = Counter()
    for passage in passages[:: 1 + len(passages) // _EXAMPLES]:
        span = slice(*np.searchsorted(sample.passage, np.array([passage, passage + 1], np.int32)))
        firsts = (sample.sections.values[span] == words[:, None]).argmax(axis=1)
        orders[tuple(tokens[sample.place[span][np.sort(firsts)]].tolist())] += 1
    return list(orders.most_common(1)[0][0])


@kernel
def _commonest_runs(
    numbers: np.ndarray, sizes: np.ndarray, runs: Ragged, place: np.ndarray, tokens: np.ndarray
) -> np.ndarray:
    """For each phrase, the start and end among `tokens` of a use in its commonest wording, or 0 and 0."""
    spans, codes = np.zeros((len(numbers), 2), np.int64), np.empty(_EXAMPLES, np.uint64)
    for row in range(len(numbers)):
        first, last = runs.starts[numbers[row]], runs.starts[numbers[row] + 1]
        most = 0
        for example, i in enumerate(range(first, last, 1 + (last - first) // _EXAMPLES)):
            start, end = place[runs.values[i]], place[runs.values[i] + sizes[numbers[row]] - 1] + 1
            codes[example] = 0
            for at in range(start, end):
                codes[example] = (codes[example] + np.uint64(tokens[at] + 1)) * np.uint64(0x9E3779B97F4A7C15)
            alike = 0
            for other in range(example + 1):
                alike += codes[other] == codes[example]
            if alike > most:
                most, spans[row, 0], spans[row, 1] = alike, start, end
    return spans
