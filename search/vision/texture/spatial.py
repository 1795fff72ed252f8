"""Texture from the statistics of neighbouring pixels. Zhang, Fundamentals of Image Data Mining (2019), 5.2.

Each function takes a grey surface in [0, 1].
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from skimage.feature import graycomatrix, graycoprops

from search.vision.arrays import Floats

GREY_LEVELS = 32
HARALICK_FEATURES = ("ASM", "contrast", "correlation", "homogeneity", "entropy", "variance")
BOX_SIZES = np.array([2, 4, 8, 16, 32])


def co_occurrence(grey: Floats) -> Floats:
    """Haralick's features of the co-occurrence matrices, as (6 features, 2 distances, 4 directions).

    The distances are 1 and 4 pixels; the directions start along the rows and advance by 45 degrees.
    """
    levels = np.minimum(grey * GREY_LEVELS, GREY_LEVELS - 1).astype(np.uint8)
    matrices = graycomatrix(
        levels, [1, 4], np.arange(4) * np.pi / 4, GREY_LEVELS, symmetric=True, normed=True
    )
    return np.array([graycoprops(matrices, feature) for feature in HARALICK_FEATURES], np.float32)


def autoregression(grey: Floats) -> Floats:
    """Fit each pixel to its eight neighbours by least squares (the simultaneous autoregressive model).

    Opposite neighbours share a weight. Returns (5,): the weights of the falling diagonal, the vertical, the
    rising diagonal and the horizontal, which ignore brightness and contrast; then the error's deviation.
    """
    windows = sliding_window_view(grey - grey.mean(dtype=np.float64), (3, 3)).reshape(-1, 9)
    pairs, centres = windows[:, :4] + windows[:, :4:-1], windows[:, 4]
    weights = np.linalg.solve(pairs.T @ pairs + 1e-6 * np.eye(4), pairs.T @ centres)
    return np.append(weights, np.std(centres - pairs @ weights)).astype(np.float32)


def markov_field(grey: Floats) -> Floats:
    """`autoregression` on three levels of a Gaussian pyramid, as (3, 5)."""
    pyramid = [grey]
    for _ in range(2):
        pyramid.append(np.asarray(cv2.pyrDown(pyramid[-1]), np.float32))
    return np.stack([autoregression(level) for level in pyramid])


def fractal_dimension(grey: Floats) -> float:
    """Roughness by differential box counting: 2 for a plane, towards 3 for noise.

    Sides must be multiples of 32. White stands as high above black as the surface is wide.
    """
    heights = grey * np.sqrt(grey.size)
    lowest = highest = heights
    counts = []
    for size in BOX_SIZES:
        lowest, highest = _quarters(lowest).min(axis=0), _quarters(highest).max(axis=0)
        counts.append((np.floor((highest - lowest) / size) + 1).sum())
    return float(np.polyfit(-np.log(BOX_SIZES), np.log(counts), 1)[0])


def fractal_dimensions(grey: Floats) -> Floats:
    """The dimensions of six views, as (6,).

    They are the surface, its light part, its dark part, the surface smoothed along rows and along columns,
    and its local deviation.
    """
    middle = (grey.min() + grey.mean()) / 2, (grey.max() + grey.mean()) / 2
    variance = cv2.blur(grey * grey, (3, 3)) - np.square(cv2.blur(grey, (3, 3)))
    views = [
        grey,
        np.maximum(grey, middle[0]),
        np.minimum(grey, middle[1]),
        cv2.blur(grey, (7, 1)),
        cv2.blur(grey, (1, 7)),
        np.sqrt(np.maximum(variance, 0)),
    ]
    return np.array([fractal_dimension(np.asarray(view, np.float32)) for view in views], np.float32)


def _quarters(values: Floats) -> Floats:
    return np.stack([values[row::2, column::2] for row in (0, 1) for column in (0, 1)])
