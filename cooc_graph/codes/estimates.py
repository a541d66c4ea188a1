"""How right a code is, from a person's marks on a simple random sample."""

from math import ceil, floor, hypot, sqrt
from typing import Any, NamedTuple

_Z = 1.959964  # For intervals of 95%.
_COLUMNS = [f"{measure}{end}" for measure in ("precision", "recall", "corrected") for end in ("", "_low", "_high")]


class Share(NamedTuple):
    """An estimate, which is None if the sample has nothing to make it from, and its interval."""

    value: float | None
    low: float
    high: float


def wilson(hits: int, trials: int, sampled: float) -> Share:
    """Wilson's score interval, narrowed by the share of the population that was `sampled`.

    >>> [round(number, 3) for number in wilson(8, 10, sampled=0)]
    [0.8, 0.49, 0.943]
    """
    if not trials:
        return Share(None, 0.0, 1.0)
    share, spread = hits / trials, _Z**2 * (1 - sampled) / trials
    middle, half = share + spread / 2, sqrt(spread * share * (1 - share) + spread**2 / 4)
    return Share(share, min((middle - half) / (1 + spread), share), max((middle + half) / (1 + spread), share))


def estimate(coded: set[str], marked: set[str], sample: set[str], population: int, certain: int) -> dict[str, Any]:
    """Precision, recall and a corrected count, each with its interval, for a code that the rules gave to `coded`.

    A person has read a `sample` of the `population`, and gave it to those `marked`. It has `certain` more outside.
    """
    sampled, right, given = len(sample) / population, len(coded & marked), len(coded & sample)
    precision, recall = wilson(right, given, sampled), wilson(right, len(marked), sampled)
    missed = wilson(len(marked) - right, len(sample) - given, sampled)
    # The coded and the other documents are two strata. Their intervals add up as errors do (Zou and Donner's MOVER).
    strata = [(len(coded), precision, 1.0), (population - len(coded), missed, 0.0)]
    values = [(size, otherwise if share.value is None else share.value, share) for size, share, otherwise in strata]
    count = certain + sum(size * value for size, value, _ in values)
    below = hypot(*(size * (value - share.low) for size, value, share in values))
    above = hypot(*(size * (share.high - value) for size, value, share in values))
    corrected = round(count), max(floor(round(count - below, 6)), certain + len(marked)), ceil(round(count + above, 6))
    return {"marked": len(marked)} | dict(zip(_COLUMNS, (*precision, *recall, *corrected), strict=True))
