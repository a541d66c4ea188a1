"""Find phrases: terms that follow one another far more often than chance would have it."""

from typing import NamedTuple

import numpy as np
import polars as pl

from cooc_graph import parallel
from cooc_graph.kernels import kernel
from cooc_graph.progress import stage
from cooc_graph.ragged import Ragged
from cooc_graph.settings import SLACK, Settings
from cooc_graph.shards import Shards
from cooc_graph.terms.matching import INSIDE, Matcher, match_units, phrase_table
from cooc_graph.terms.roles import LINK, NOTHING, PART, WHOLE, WORD

Phrase = tuple[int, ...]

# The published method's tests: the next unit follows in a tenth of a unit's uses, and ten times as often as by chance.
_LEAST_WEIGHT = 0.1
_LEAST_RATIO = 10
# Function words join all sorts of pairs, as in "price of oil", so a phrase across them must be tighter.
_LEAST_LINKED_WEIGHT = 0.2
# Shares are rounded up, which must not lift a weight that is exactly at its limit over it.
_ROUNDING = 1e-6
# Pairs are first counted by their hash, in a table that need only be large enough to rule most of them out.
_TOKENS_FOR_A_SLOT, _MOST_SLOTS = 8, 1 << 26
# Shares of a document are whole numbers of this unit, so that their sum is the same in any order.
_WHOLE_SHARE = 2**31 - 1
_TOKENS_IN_A_TASK = 1 << 22  # This bounds a task's list of pairs at 100 MB.
_PAIR = ["left", "link", "second_link", "right"]


class Units(NamedTuple):
    """A shard's passages as words or phrases, and beside each whether it is `attached` to the one before."""

    numbers: Ragged
    attached: np.ndarray


class _Rules(NamedTuple):
    """A pair can pass only if it occurs `least` times, and as many as the product of its two ends' needs."""

    roles: np.ndarray
    left_needs: np.ndarray
    right_needs: np.ndarray
    least: int


def find_phrases(shards: Shards[Units], roles: np.ndarray, settings: Settings) -> list[Phrase]:
    """Join each unit to the next where the edge between them is strong, and repeat with the units so made.

    The edge is that of the graph with a window of 1, on one side. With `mutual_phrases`, its weight is the geometric
    mean of the two directions, which finds "new york" and rejects "factor of". Up to two function words may lie
    between the units: "hall of fame".
    """
    phrases: list[Phrase] = []
    words, longest = len(roles), settings.phrase_length or 1

    def spelled(unit: int) -> Phrase:
        return () if unit < 0 else (unit,) if unit < words else phrases[unit - words]

    with stage("Finding phrases", longest - 1) as advance:
        for _ in range(longest - 1):
            matcher = Matcher.of(np.arange(words), phrase_table(phrases), words + np.arange(len(phrases)))
            unit_roles = np.concatenate([roles, np.full(len(phrases), WORD, np.int8)])
            pairs = _strong_pairs(shards.map(_matched, matcher) if phrases else shards, unit_roles, settings)
            joined = {sum(map(spelled, pair), ()) for pair in pairs.iter_rows()}
            new = sorted(phrase for phrase in joined.difference(phrases) if len(phrase) <= longest)
            if not new:
                break
            phrases += new
            advance(1)
    return phrases


def _matched(words: Units, matcher: Matcher) -> Units:
    return words._replace(numbers=Ragged(words.numbers.starts, match_units(*words, matcher)))


def _strong_pairs(shards: Shards[Units], roles: np.ndarray, settings: Settings) -> pl.DataFrame:
    df, prior = shards.add_up(_add_uses, (2, len(roles)), np.float64)
    prior /= sum(np.count_nonzero(units.numbers.sizes()) for units in shards)
    least, mutual = settings.phrase_support or 1, settings.mutual_phrases
    roles = np.where((df < least) & (roles != LINK), NOTHING, roles).astype(np.int8)
    rules = _Rules(roles, _LEAST_WEIGHT * df ** (0.5 if mutual else 1.0), df ** (0.5 if mutual else 0.0), least)
    # Few pairs occur often enough. A first pass counts pairs by their hash, so that a second lists only those that may.
    slots = 1 << (sum(len(units.attached) for units in shards) // _TOKENS_FOR_A_SLOT + 64).bit_length()
    counts = shards.add_up(_count_pairs, min(slots, _MOST_SLOTS), np.int32, rules)
    pairs = pl.concat(shards.results(_list_pairs, rules, counts)).group_by(_PAIR).sum()
    left, link, right = (pairs[key].to_numpy() for key in ("left", "link", "right"))
    support, back_support = (pairs[key].to_numpy() / _WHOLE_SHARE for key in ("forward", "backward"))
    weight = support / df[left]
    likely = weight * (1 + SLACK) >= _LEAST_RATIO * prior[right]
    if settings.mutual_phrases:
        weight = np.sqrt(weight * back_support / df[right])
        support = np.maximum(support, back_support)
    heavy = weight > np.where(link < 0, _LEAST_WEIGHT, _LEAST_LINKED_WEIGHT) * (1 + _ROUNDING)
    meaningful = (roles[left] == WORD) | (roles[right] == WORD)
    return pairs.filter(likely & heavy & meaningful & (support >= least)).select(_PAIR)


def _add_uses(units: Units, sums: np.ndarray) -> None:
    _count_units(units.numbers, *sums)


def _count_pairs(units: Units, counts: np.ndarray, rules: _Rules) -> None:
    def counts_in(texts: tuple[int, int]) -> np.ndarray:
        own = np.zeros_like(counts) if texts[0] else counts
        _visit_pairs(texts, *units, rules, own, np.empty((6, 0), np.int32))
        return own

    # A thread needs a table of its own, which pays only if it has more tokens than slots.
    threads = parallel.local()
    spans = parallel.spans(units.numbers.starts, min(threads.count, 1 + len(units.attached) // len(counts)))
    for others in list(threads.map(counts_in, spans))[1:]:
        counts += others


def _list_pairs(units: Units, rules: _Rules, counts: np.ndarray) -> pl.DataFrame:
    """The pairs whose `counts` are enough, with their support in each direction."""
    starts, threads = units.numbers.starts, parallel.local()

    def pairs_in(texts: tuple[int, int]) -> pl.DataFrame:
        columns = np.empty((6, 1 + starts[texts[1]] - starts[texts[0]]), np.int32)
        count = _visit_pairs(texts, *units, rules, counts, columns)
        pairs = pl.DataFrame(dict(zip([*_PAIR, "forward", "backward"], columns[:, :count], strict=True)))
        return pairs.group_by(_PAIR).agg(pl.col("forward", "backward").cast(pl.Int64).sum())

    return pl.concat(threads.map(pairs_in, parallel.spans(starts, threads.count + starts[-1] // _TOKENS_IN_A_TASK)))


@kernel
def _count_units(units: Ragged, df: np.ndarray, prior: np.ndarray) -> None:
    """Add to each unit's document count, and to its sum of the chances that it comes next at a random place of one."""
    last_text = np.full(len(df), -1, np.int32)
    for text in range(len(units.starts) - 1):
        first, last = units.starts[text], units.starts[text + 1]
        length = 0
        for at in range(first, last):
            length += units.values[at] != INSIDE
        share = 1 / length
        for at in range(first, last):
            unit = units.values[at]
            if unit != INSIDE:
                df[unit] += last_text[unit] != text
                last_text[unit] = text
                prior[unit] += share if at > first else 0.0


@kernel
def _visit_pairs(
    texts: tuple[int, int], units: Ragged, attached: np.ndarray, rules: _Rules, counts: np.ndarray, columns: np.ndarray
) -> int:
    """If there are no `columns`, count each pair in the slot of its hash. Otherwise write a column for each pair whose
    count is enough: left, two links or -1, right, and its share of each end's uses in the text. Returns how many."""
    listing, mask = columns.shape[1] > 0, np.uint64(len(counts) - 1)
    uses = np.zeros(len(rules.roles) - INSIDE, np.int32)
    count = 0
    for text in range(texts[0], texts[1]):
        first, last, listed = units.starts[text], units.starts[text + 1], count
        left = link = second_link = -1
        for at in range(first, last):
            unit = units.values[np.uint64(at)]
            if unit == INSIDE:
                continue
            role = rules.roles[np.uint32(unit)]
            if not attached[np.uint64(at)] or role in (NOTHING, WHOLE) or (role == LINK and second_link >= 0):
                left = -1
            if role == LINK:
                link, second_link = (unit, -1) if link < 0 else (link, unit)
            elif role in (PART, WORD):
                if left >= 0 and left != unit:
                    slot = (np.uint64(left << 31 ^ unit ^ link << 20) * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(32)
                    if not listing:
                        counts[slot & mask] += 1
                    elif counts[slot & mask] >= max(rules.least, rules.left_needs[left] * rules.right_needs[unit]):
                        columns[0, count], columns[1, count] = left, link
                        columns[2, count], columns[3, count] = second_link, unit
                        count += 1
                left, link, second_link = unit, -1, -1
        if count > listed:
            for at in range(first, last):
                uses[np.uint32(units.values[np.uint64(at)] - INSIDE)] += 1
            for pair in range(listed, count):
                columns[4, pair] = (_WHOLE_SHARE - 1) // uses[columns[0, pair] - INSIDE] + 1
                columns[5, pair] = (_WHOLE_SHARE - 1) // uses[columns[3, pair] - INSIDE] + 1
            for at in range(first, last):
                uses[np.uint32(units.values[np.uint64(at)] - INSIDE)] = 0
    return count
