"""Share out each phrase's frequency among sibling themes, and rank their phrases."""

import numpy as np

from cooc_graph.settings import SLACK
from cooc_graph.themes.phrases import Phrases
from cooc_graph.themes.sets import LONGEST_SET
from cooc_graph.themes.settings import ThemeSettings

_LEAST_LIFT = 5


def topical_frequencies(phrases: Phrases, in_parent: np.ndarray, degrees: np.ndarray) -> np.ndarray:
    """f_z(P) = f_parent(P) ρ_z Π θ_z(w) / Σ_t ρ_t Π θ_t(w), with a column for each child z."""
    rho = degrees.sum(axis=0)
    logs = np.log(rho) + phrases.summed(np.log(degrees / rho))
    odds = np.exp(logs - logs.max(axis=1, keepdims=True))
    return in_parent[:, None] * odds / odds.sum(axis=1, keepdims=True)


def scores(phrases: Phrases, frequencies: np.ndarray, sizes: np.ndarray, phraseness: float) -> np.ndarray:
    """p(P|z) [log(p(P|z) / p(P|Z)) + ω log(p(P|z) / Π p(w|z))], for children that have `sizes` documents."""
    frequencies = frequencies + 1e-30
    coverage = frequencies / sizes
    pooled = np.empty_like(coverage)
    for z in range(len(sizes)):
        with_sibling = (frequencies[:, [z]] + frequencies) / (sizes[z] + sizes)
        pooled[:, z] = np.delete(with_sibling, z, axis=1).max(axis=1)
    chance = phrases.summed(np.log(coverage))
    return coverage * (np.log(coverage / pooled) + phraseness * (np.log(coverage) - chance))


def is_complete(phrases: Phrases, frequency: np.ndarray, completeness: float) -> np.ndarray:
    """For one theme, whether no longer phrase has the share `completeness` of each phrase's frequency."""
    parts, wholes = phrases.parts[:, phrases.fit[phrases.parts[1]]]
    complete = np.ones(len(frequency), bool)
    if completeness:
        complete[parts[frequency[wholes] >= completeness * (1 - SLACK) * frequency[parts]]] = False
    return complete


def is_typical(phrases: Phrases, members: np.ndarray) -> np.ndarray:
    """Whether each phrase is several times as common in each child's documents as in the rest of the corpus.

    The model gives a phrase of several words almost wholly to one theme, even one that all themes use alike.
    """
    inside, sizes = phrases.sections @ members, members.sum(axis=0)
    return inside * (len(members) - sizes) >= _LEAST_LIFT * (phrases.counts[:, None] - inside) * sizes


def rank_phrases(
    phrases: Phrases, frequencies: np.ndarray, members: np.ndarray, settings: ThemeSettings
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each child, its best phrases and their scores. A column of `members` has a 1 for each of its sections."""
    all_scores = scores(phrases, frequencies, np.maximum(members.sum(axis=0), 1), settings.phraseness or 0)
    # A set of the greatest size is a piece of some stock sentence. It serves only to show its parts incomplete.
    short = phrases.words.sizes() < LONGEST_SET
    ranked = []
    for frequency, score, typical in zip(frequencies.T, all_scores.T, is_typical(phrases, members).T, strict=True):
        supported = frequency >= settings.support * (1 - SLACK)
        # A theme that branching asks for needs a name even if it is small, and no test may take a theme's last phrase.
        allowed = phrases.fit & (frequency >= 1 if settings.branching else supported)
        for test in (supported, typical, is_complete(phrases, frequency, settings.completeness), short):
            if (allowed & test).any():
                allowed = allowed & test
        best = np.flatnonzero(allowed)
        best = best[np.argsort(-score[best], kind="stable")[: settings.phrases]]
        ranked.append((best, score[best]))
    return ranked
