"""Histograms of a region's local vectors, and the pyramid match kernel (Zhang 2019, section 8.3.5)."""

import numpy as np
from scipy.spatial.distance import cdist

from search.vision.arrays import Floats, Indices
from search.vision.learning.samples import Samples, thinned
from search.vision.learning.vectors import codebook, quantise

LEVEL_WEIGHTS = (1 / 4, 1 / 4, 1 / 2)


def local_points(samples: Samples) -> tuple[Floats, Indices]:
    """All the regions' local rows, and the region that each is from."""
    if samples.local is None:
        raise ValueError("This classifier needs each region's local vectors.")
    return np.vstack(samples.local), np.repeat(np.arange(len(samples)), [len(own) for own in samples.local])


def learn_words(samples: Samples, codes: Indices, size: int) -> Floats:
    points, owners = local_points(samples)
    return codebook(points[thinned(codes[owners], 2000), 2:], size)


def histograms(samples: Samples, words: Floats, *sides: int) -> Floats:
    """Each region's counts of each word in each cell, for square grids of the given sides in turn."""
    points, owners = local_points(samples)
    nearest = quantise(points[:, 2:], words)
    grids = []
    for side in sides:
        columns, rows = (points[:, :2] * side).astype(np.int64).clip(0, side - 1).T
        counts = np.zeros((len(samples), side, side, len(words)), np.float32)
        np.add.at(counts, (owners, rows, columns, nearest), 1)
        grids.append(counts.reshape(len(samples), -1))
    return np.hstack(grids)


def pyramids(samples: Samples, words: Floats) -> Floats:
    """The weighted histograms of grids 1, 2 and 4 cells wide. Each row sums to 1."""
    sides = 2 ** np.arange(len(LEVEL_WEIGHTS))
    weighted = histograms(samples, words, *sides) * np.repeat(LEVEL_WEIGHTS, sides**2 * len(words))
    return np.asarray(weighted / weighted.sum(axis=1, keepdims=True), np.float32)


def pyramid_match(first: Floats, second: Floats) -> Floats:
    """The intersection of each pair of pyramids: as they sum to 1, it is 1 less half their difference."""
    return np.asarray(1 - cdist(first, second, "cityblock") / 2, np.float32)
