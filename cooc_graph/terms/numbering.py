"""Number things in order of first sight. A string is known by a 64-bit hash."""

import numpy as np
import polars as pl

from cooc_graph.kernels import kernel


def number_strings(strings: pl.Series) -> tuple[pl.Series, np.ndarray]:
    """The distinct strings, and each string's place among them (-1 for a null)."""
    present = strings.drop_nulls()
    found, firsts = number_codes(present.hash().to_numpy(writable=True))
    numbers = np.full(len(strings), -1, np.int32)
    numbers[strings.is_not_null().to_numpy()] = found
    return present.gather(firsts), numbers


def number_together(parts: list[pl.Series]) -> tuple[pl.Series, list[np.ndarray]]:
    """The distinct strings of all `parts`, and for each part the places of its strings among them."""
    distinct, numbers = number_strings(pl.concat(parts))
    return distinct, np.split(numbers, np.cumsum([len(part) for part in parts[:-1]], dtype=int))


def places_in(distinct: pl.Series, strings: pl.Series) -> np.ndarray:
    """The place of each of `strings` in `distinct`, or -1."""
    numbers = number_strings(pl.concat([distinct, strings]))[1][len(distinct) :]
    return np.where(numbers < len(distinct), numbers, -1)


def first_alike(strings: pl.Series) -> np.ndarray:
    """For each string, the place of the first that equals it."""
    numbers, firsts = number_codes(strings.hash().to_numpy(writable=True))
    return firsts[numbers]


def number_codes(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The number of each uint64 code, and where each number is first seen."""
    numbers, firsts = np.empty(len(codes), np.int32), np.empty(len(codes), np.int64)
    return numbers, firsts[: _number(codes, numbers, firsts, np.empty_like(codes))]


@kernel
def _number(codes: np.ndarray, numbers: np.ndarray, firsts: np.ndarray, distinct: np.ndarray) -> int:
    count = at = 0
    bits = 12
    while at < len(codes):
        # A table that is half full is dropped for a larger one, which takes the known codes first.
        bits += 2
        table, mask = np.zeros(1 << bits, np.uint32), np.uint64((1 << bits) - 1)
        moved, known = 0, count
        while at < len(codes) and 2 * count < len(table):
            code = distinct[moved] if moved < known else codes[at]
            slot = (code * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - bits)
            while table[slot] and distinct[table[slot] - np.uint64(1)] != code:
                slot = (slot + np.uint64(1)) & mask
            if moved < known:
                moved += 1
                table[slot] = moved
                continue
            if not table[slot]:
                distinct[count], firsts[count] = code, at
                count += 1
                table[slot] = count
            numbers[at] = table[slot] - 1
            at += 1
    return count
