"""Turns the cosines between a text and the pictures into scores, and says which pictures really show it."""

import numpy as np

from search.vision.arrays import Floats, Mask

COMMONNESS_WEIGHT = 0.75
USUAL_COMMONNESS = 0.09
HALF_SCORE, SPREAD = 0.10, 0.02
EXCLUSION_WEIGHT = 0.5
# Once the best picture proves that the collection has the thing, others may fall this far short.
BELOW_CHANCE, BELOW_BEST = 0.01, 0.06


def depiction(cosines: Floats, commonness: Floats, unwanted: Floats | None = None) -> tuple[Floats, Mask]:
    """Scores from 0 to 1, and which are firm. `unwanted` holds the cosines with words that were excluded."""
    fit = cosines - COMMONNESS_WEIGHT * np.nan_to_num(commonness - USUAL_COMMONNESS)
    if unwanted is not None:
        fit -= EXCLUSION_WEIGHT * np.maximum(unwanted - np.median(unwanted), 0)
    best, chance = cosines.max(), by_chance(len(cosines))
    firm = (best >= chance) & (cosines >= max(chance - BELOW_CHANCE, best - BELOW_BEST))
    return 1 / (1 + np.exp((HALF_SCORE - fit) / SPREAD)), firm


def by_chance(pictures: int) -> float:
    """The best cosine that so many pictures seldom exceed for something that none of them shows."""
    return float(0.075 + 0.008 * np.log10(pictures))
