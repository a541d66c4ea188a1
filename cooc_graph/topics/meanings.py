"""What vectors add to tags: a document gains if it means what the topic's documents mean, and loses if it does not.

A document's *likeness* to a topic is 0 for the average document and 1 for the topic's typical one. It is measured along
Fisher's discriminant, which looks past what all of the corpus's subjects vary by, to what is special to this one.
"""

from base64 import b64decode, b64encode
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from cooc_graph.linear import one_blas_thread, pair_products, times, unit_rows, whitened
from cooc_graph.ragged import Ragged

# These were set by how well topics' documents match people's labels: see docs/quality.md.
MOST_GAIN = 0.1
_NEUTRAL_LIKENESS = 0.6
# For long texts and for short ones. A short text's vector says all that it is about, and its few words say little.
_GAIN_FOR_LIKENESS, _SHRINKAGE = (0.3, 0.4), (0.2, 0.8)
_DOUBT = 2  # A topic that is within about this many variances of the average document learns little from vectors.
_SAME_MEANING = 0.9  # The cosine of two topics' directions at which one only rewords the other.
_BACKGROUND = 10_000  # So many documents show how the corpus's vectors vary.
_YARDSTICKS = 500  # So many show how far a single document is from the average.
_TIMES_CHANCE = 1.1, 1.5  # A topic this much further than by chance learns nothing from vectors, and all it can.
_ROUNDING = 1e-3
_HEAD_TYPE = "<f4"


def learn_meanings(
    documents: Ragged, scores: np.ndarray, vectors: np.ndarray, background: np.ndarray, brevity: float
) -> list[str]:
    """For each topic, its `meaning`, from the `vectors` of the `documents` that its words gave these `scores`.

    `background` has the vectors of the whole corpus, or of a fair part. `brevity` is the texts' `shortness`.
    """
    background = background[fair_part(len(background))]
    if not len(background := background[background.any(axis=1)]):
        return [""] * documents.height()
    mean = background.mean(axis=0, dtype=float).astype(np.float32)
    weights = sparse.csr_array((scores**2, documents.values, documents.starts), (documents.height(), len(vectors)))
    totals = weights.sum(axis=1)[:, None]
    centres = (times(weights, vectors) / np.maximum(totals, 1e-30) - mean) * (totals > 0)
    with one_blas_thread():
        points = np.vstack([centres, (background - mean)[:: 1 + len(background) // _YARDSTICKS]])
        directions = whitened(points, background - mean, np.interp(brevity, (0, 1), _SHRINKAGE).item())
    distances, of_single_documents = np.split(np.einsum("ij,ij->i", points, directions), [len(centres)])
    # The mean of a few documents is far from the average even if they have nothing in common.
    by_chance = of_single_documents.mean() * (weights**2).sum(axis=1) / np.maximum(totals[:, 0] ** 2, 1e-30)
    beyond_chance = np.interp(distances / (by_chance + _ROUNDING), _TIMES_CHANCE, (0, 1))
    directions = directions[: len(centres)]
    factors = np.interp(brevity, (0, 1), _GAIN_FOR_LIKENESS) * beyond_chance / (distances + _DOUBT)
    offsets = -factors * (_NEUTRAL_LIKENESS * distances + np.einsum("ij,j->i", directions, mean))
    return list(map(_packed, directions * factors[:, None], offsets))


def fair_part(count: int) -> slice:
    """Enough of `count` documents to be the background."""
    return slice(None, None, 1 + count // _BACKGROUND)


def gains(meanings: Sequence[str], documents: Ragged, vectors: np.ndarray) -> np.ndarray:
    """Beside each of each topic's `documents`, what its vector adds to its score. That is 0 for a topic with none."""
    directions, offsets = _unpacked(meanings, vectors.shape[1])
    topics = documents.owners()
    return np.minimum(pair_products(vectors, directions, documents.values, topics) + offsets[topics], MOST_GAIN)


def rewordings(meanings: Sequence[str], dimensions: int) -> dict[int, int]:
    """The places of the topics that mean the same as an earlier one, each with that one's, which is no rewording."""
    directions = unit_rows(_unpacked(meanings, dimensions)[0])
    found: dict[int, int] = {}
    with one_blas_thread():
        for topic, direction in enumerate(directions):
            cosines = directions[:topic] @ direction
            cosines[list(found)] = 0
            if cosines.max(initial=0) > _SAME_MEANING:
                found[topic] = int(cosines.argmax())
    return found


def _packed(direction: np.ndarray, offset: float) -> str:
    """Base64 of a scale and the offset, and then of the direction as bytes in units of that scale."""
    if not (scale := np.abs(direction).max() / 127):
        return ""
    head, steps = np.array([scale, offset], _HEAD_TYPE), np.rint(direction / scale).astype(np.int8)
    return b64encode(head.tobytes() + steps.tobytes()).decode()


def _unpacked(meanings: Sequence[str], dimensions: int) -> tuple[np.ndarray, np.ndarray]:
    row = np.dtype([("scale", _HEAD_TYPE), ("offset", _HEAD_TYPE), ("steps", np.int8, (dimensions,))])
    rows = np.frombuffer(b"".join(b64decode(meaning) or bytes(row.itemsize) for meaning in meanings), row)
    return rows["steps"] * rows["scale"][:, None], rows["offset"]
