"""Bit tricks for kernels: the processor's own counts, and a random number generator that is one word of state."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic

from cooc_graph.kernels import subkernel


def _count_ones(typing_context: Any, word: Any) -> Any:
    return types.int64(types.uint64), lambda context, builder, signature, args: builder.ctpop(args[0])


def _lowest_one(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), generate


count_ones: Any = intrinsic(_count_ones)
lowest_one: Any = intrinsic(_lowest_one)


@subkernel
def bit(place: int) -> np.uint64:
    """The bit of `place` within its 64-bit word."""
    return np.uint64(1) << np.uint64(place & 63)


@subkernel
def random_share(state: np.ndarray) -> float:
    """A number from 0 up to 1, by SplitMix64 on `state[0]`."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(mixed >> np.uint64(11)) * 2.0**-53
