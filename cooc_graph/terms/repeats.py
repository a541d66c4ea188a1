"""Find the passages that copy earlier text: quoted replies, signatures, boilerplate."""

from typing import NamedTuple

import numpy as np

from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged
from cooc_graph.shards import Shards
from cooc_graph.terms.tokens import CorpusWords, Tokens

# Titles and survey answers may simply agree. So if a tenth of the texts are this short, those are never copies.
SHORT_TEXT, _SHORT_SHARE = 30, 0.1
_RUNS_IN_A_TABLE = 1 << 22  # This bounds a table at 64 MB, or twice that if its part is unusually large.


class _Runs(NamedTuple):
    """A shard's runs of words. Row `p` of `ends` has where those of part `p` end, and beside each is its hash."""

    ends: Ragged
    codes: np.ndarray


def mark_repeats(words: CorpusWords, length: int) -> CorpusWords:
    """`words` with the tokens marked that lie in a run of `length` words that has occurred before."""
    if not length:
        return words
    sizes = words.sizes()
    exempt = SHORT_TEXT if np.count_nonzero(sizes[sizes <= SHORT_TEXT]) >= _SHORT_SHARE * np.count_nonzero(sizes) else 0
    # Runs are dealt out by their hash, so that tables stay small and need no lock.
    threads = words.shards.pool().count
    parts = threads * (1 + int(sizes.sum()) // (_RUNS_IN_A_TABLE * threads))
    repeats = words.shards.map(_runs_of, length, exempt, parts).regroup(_repeats_in, range(parts))
    return words._replace(shards=words.shards.map(_marked, repeats, length, beside=range(len(words.shards))))


def _runs_of(tokens: Tokens, length: int, exempt: int, parts: int) -> _Runs:
    sizes = tokens.words.sizes()
    count = int(np.maximum(sizes[sizes > exempt] - length + 1, 0).sum())
    runs = _Runs(Ragged(np.zeros(parts + 1, np.int64), np.empty(count, np.int32)), np.empty(count, np.uint64))
    _deal_runs(tokens.words, length, exempt, runs)
    return runs


def _repeats_in(part: int, shards: Shards[_Runs]) -> Ragged:
    """For each shard, the ends of its runs in this `part` that have occurred before."""
    count = sum(len(runs.ends.row(part)) for runs in shards)
    table = np.zeros(1 << (3 * count // 2 + 1024).bit_length(), np.uint64)
    found = [ends.row(part)[_look_up(Ragged(ends.starts, codes).row(part), table)] for ends, codes in shards]
    return Ragged.from_sizes([len(ends) for ends in found], np.concatenate(found))


def _marked(tokens: Tokens, shard: int, repeats: Shards[Ragged], length: int) -> Tokens:
    repeated = np.zeros(len(tokens.repeated), bool)
    for ends in repeats:
        _mark(ends.row(shard), length, repeated)
    return tokens._replace(repeated=repeated)


@kernel
def _deal_runs(tokens: Ragged, length: int, exempt: int, runs: _Runs) -> None:
    """Fill in `runs`, by a 64-bit rolling hash. A first pass counts those of each part, and a second lists them."""
    starts, parts = runs.ends.starts, np.uint64(len(runs.ends.starts) - 1)
    base, oldest = np.uint64(0x9E3779B97F4A7C15), np.uint64(1)
    for _ in range(length):
        oldest *= base
    places = np.zeros(len(starts), np.int64)
    for listing in range(2):
        for text in range(len(tokens.starts) - 1):
            first, last, rolling = tokens.starts[text], tokens.starts[text + 1], np.uint64(0)
            for at in range(first, last if last - first > exempt else first):
                rolling = rolling * base + np.uint64(tokens.values[np.uint64(at)] + 1)
                if at - first >= length:
                    rolling -= oldest * np.uint64(tokens.values[np.uint64(at - length)] + 1)
                if at - first >= length - 1:
                    code = (rolling ^ (rolling >> np.uint64(31))) * base
                    part = (code >> np.uint64(40)) * parts >> np.uint64(24)
                    place = np.uint64(places[part])
                    places[part] += 1
                    if listing:
                        runs.codes[place], runs.ends.values[place] = code, at + 1
        for row in range(0 if listing else len(starts) - 1):
            starts[row + 1], places[row] = starts[row] + places[row], starts[row]


@kernel
def _look_up(codes: np.ndarray, table: np.ndarray) -> np.ndarray:
    """Put each of `codes` in the hash `table`, and say whether it was there already."""
    mask, known = np.uint64(len(table) - 1), np.empty(len(codes), np.bool_)
    for i in range(len(codes)):
        slot = (codes[i] >> np.uint64(12)) & mask
        while table[slot] != 0 and table[slot] != codes[i]:
            slot = (slot + np.uint64(1)) & mask
        known[i], table[slot] = table[slot] != 0, codes[i]
    return known


@kernel
def _mark(ends: np.ndarray, length: int, repeated: np.ndarray) -> None:
    for end in ends:
        for copied in range(end - length, end):
            repeated[np.uint64(copied)] = True
