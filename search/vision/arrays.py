"""Names for the arrays that the algorithms pass around."""

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]
"""An upright sRGB picture, (height, width, 3)."""

Grey = NDArray[np.uint8]
"""A grey picture, (height, width)."""

Mask = NDArray[np.bool_]
Floats = NDArray[np.float32]
Indices = NDArray[np.int64]


def unit(vectors: Floats) -> Floats:
    """Scale each vector along the last axis to length 1. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


def highest(scores: NDArray[np.floating], count: int) -> Indices:
    """Where the highest scores are, in rising order of position. Of equal ones, the first are taken."""
    if not 0 < count < len(scores):
        return np.arange(min(count, len(scores)))
    least = np.partition(scores, -count)[-count]
    found = np.flatnonzero(scores >= least)
    is_tied = scores[found] == least
    surplus = len(found) - count
    return np.delete(found, np.flatnonzero(is_tied)[-surplus:]) if surplus else found
