"""Turns the cosines between a text and the pictures into scores, and says which pictures really show it."""

import numpy as np

from search.vision.arrays import Floats, Mask

COMMONNESS_WEIGHT = 0.75
USUAL_COMMONNESS = 0.09
HALF_SCORE, SPREAD = 0.10, 0.02
EXCLUSION_WEIGHT = 0.5
# Once the best picture proves that the collection has the thing, others may fall this far short.
BELOW_CHANCE, BELOW_BEST = 0.01, 0.06


def depiction(
    cosines: Floats, commonness: Floats, unwanted: Floats | None = None, among: int = 0
) -> tuple[Floats, Mask]:
    """Scores, and which are firm. If the pictures were picked from `among` others, the best must be one."""
    best, chance = cosines.max(initial=-1), by_chance(among or len(cosines))
    firm = (best >= chance) & (cosines >= max(chance - BELOW_CHANCE, best - BELOW_BEST))
    return _fits(cosines, commonness, unwanted), firm


def _fits(cosines: Floats, commonness: Floats, unwanted: Floats | None = None) -> Floats:
    """From 0 to 1. `unwanted` holds how far the cosines with words that were excluded exceed the usual."""
    shortfall = COMMONNESS_WEIGHT * (commonness - USUAL_COMMONNESS)
    shortfall[np.isnan(shortfall)] = 0
    shortfall += HALF_SCORE - cosines
    if unwanted is not None:
        shortfall += EXCLUSION_WEIGHT * np.maximum(unwanted, 0)
    return np.asarray(1 / (1 + np.exp(shortfall / SPREAD)))


def by_chance(pictures: int) -> float:
    """The best cosine that so many pictures seldom exceed for something that none of them shows."""
    return float(0.075 + 0.008 * np.log10(pictures))
