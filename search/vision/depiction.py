"""Turns the cosines between a text and the pictures into scores, and says which pictures really show it."""

import numpy as np

from search.vision.arrays import Floats, Mask

COMMONNESS_WEIGHT = 0.75
USUAL_COMMONNESS = 0.09
GOOD_MATCH = 0.10
SPREAD = 0.02
EXCLUSION_WEIGHT = 0.5


def depiction(cosines: Floats, commonness: Floats, unwanted: Floats | None = None) -> tuple[Floats, Mask]:
    """Scores from 0 to 1, and which are firm. `unwanted` holds the cosines with words that were excluded."""
    fit = cosines - COMMONNESS_WEIGHT * np.nan_to_num(commonness - USUAL_COMMONNESS)
    firm = fit >= GOOD_MATCH
    if unwanted is not None:
        fit -= EXCLUSION_WEIGHT * np.maximum(unwanted - np.median(unwanted), 0)
    return 1 / (1 + np.exp((GOOD_MATCH - fit) / SPREAD)), firm
