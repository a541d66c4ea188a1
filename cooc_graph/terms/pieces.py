"""Cut text at white space and number the distinct pieces, so that each is split into words only once."""

import numpy as np
import polars as pl

from cooc_graph.kernels import kernel
from cooc_graph.ragged import Ragged

_SPACE, _LINE_FEED, _TAB, _BAR = 32, 10, 9, 124


def split_pieces(texts: pl.Series) -> tuple[Ragged, pl.Series]:
    """Each text as piece numbers, and the pieces. A blank line, a tab or a wide gap is piece 0, "|"."""
    data = np.frombuffer(texts.str.join(" ").cast(pl.Binary).item() + b" ", np.uint8)
    ends = np.cumsum(texts.str.len_bytes().to_numpy().astype(np.int64) + 1)
    starts = np.zeros(len(texts) + 1, np.int64)
    numbers, spelled = np.empty(len(data), np.int32), np.empty(len(data) + 2, np.uint8)
    slots = 1 << 18
    while (size := _number_pieces(data, ends, np.zeros(slots, np.uint64), starts, numbers, spelled)) < 0:
        slots *= 8
    pieces = pl.Series([spelled[: size - 1].tobytes().decode()]).str.split(" ")[0]
    return Ragged(starts, numbers[: starts[-1]]), pieces


@kernel
def _number_pieces(
    data: np.ndarray, ends: np.ndarray, table: np.ndarray, starts: np.ndarray, numbers: np.ndarray, spelled: np.ndarray
) -> int:
    """Fill `starts`, `numbers` and `spelled` (the distinct pieces, each with a space after it).

    Returns the bytes used in `spelled`, or -1 if the hash table is too small. A piece is known by a 64-bit hash.
    """
    number_at = np.empty(len(table), np.int32)
    mask = np.uint64(len(table) - 1)
    spelled[0], spelled[1] = _BAR, _SPACE
    used, distinct, count, at = 2, 1, 0, 0
    for text in range(len(ends)):
        line_feeds = gap = 0
        while at < ends[text]:
            byte = data[at]
            if byte <= _SPACE:
                line_feeds += byte == _LINE_FEED
                gap += 4 if byte == _TAB else byte == _SPACE
                at += 1
                continue
            if line_feeds > 1 or gap > 3:
                numbers[count] = 0
                count += 1
            line_feeds = gap = 0
            first = at
            code = np.uint64(0xCBF29CE484222325)
            while data[at] > _SPACE:
                code = (code ^ np.uint64(data[at])) * np.uint64(0x9E3779B97F4A7C15)
                code ^= code >> np.uint64(29)
                at += 1
            slot = (code >> np.uint64(20)) & mask
            while table[slot] != code and table[slot] != 0:
                slot = (slot + np.uint64(1)) & mask
            if table[slot] == 0:
                if 4 * distinct > 3 * len(table):
                    return -1
                table[slot], number_at[slot] = code, distinct
                distinct += 1
                for place in range(first, at):
                    spelled[used] = data[place]
                    used += 1
                spelled[used] = _SPACE
                used += 1
            numbers[count] = number_at[slot]
            count += 1
        starts[text + 1] = count
    return used
