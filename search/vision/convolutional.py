"""A descriptor from the feature maps of a pretrained convolutional network (Zhang 2019, chapter 9)."""

from collections.abc import Sequence

import numpy as np

from search.vision.arrays import Floats, unit


def pooled(stages: Sequence[Floats]) -> Floats:
    """How strongly each filter answers, wherever in the picture, as one unit vector.

    Takes each stage's rectified maps, (filters, height, width). Every stage weighs the same, and the square
    root keeps a few loud filters from drowning the rest.
    """
    return unit(np.concatenate([unit(np.sqrt(maps.mean(axis=(1, 2)).clip(0))) for maps in stages]))
