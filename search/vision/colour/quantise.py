"""Ways to reduce a picture to few pixels, and its pixels to few colours."""

import cv2
import numpy as np
from scipy.cluster import hierarchy

from search.vision.arrays import Floats, Indices, Pixels
from search.vision.colour.spaces import to_hsv

SAME_COLOUR = 12.0
"""Clusters nearer than this in CIELAB are shades of one colour."""


def sample(pixels: Pixels, side: int = 128) -> Pixels:
    """An even grid of side x side pixels. Averaging would invent colours, such as grey from ink on paper."""
    rows, columns = ((2 * np.arange(side) + 1) * length // (2 * side) for length in pixels.shape[:2])
    return np.asarray(pixels.take(rows, axis=0).take(columns, axis=1))


def shares_of(bins: Indices, count: int) -> Floats:
    """The share of the pixels in each of `count` bins."""
    return (np.bincount(bins.ravel(), minlength=count) / bins.size).astype(np.float32)


def rgb_bins(pixels: Pixels, steps: int) -> Indices:
    """Each pixel's cell, when the RGB cube is cut into steps ** 3."""
    return np.asarray((pixels.astype(np.int64) * steps // 256) @ [steps**2, steps, 1])


def hsv_bins(pixels: Pixels, hues: int = 16, steps: int = 4) -> Indices:
    """Each pixel's cell among hues x steps x steps. Red lies in the middle of the first hue."""
    hue, saturation, value = np.moveaxis(to_hsv(pixels), -1, 0)
    cell = np.rint(hue * hues / 360) % hues
    for channel in (saturation, value):
        cell = cell * steps + np.minimum(np.floor(channel * steps), steps - 1)
    return np.asarray(cell, np.int64)


def nearest(colours: Floats, centres: Floats) -> Indices:
    """For colours (..., 3), the row of the nearest of the centres (k, 3)."""
    closeness = colours.reshape(-1, 3) @ centres.T
    closeness -= (centres**2).sum(axis=1) / 2
    return np.asarray(closeness.argmax(axis=1)).reshape(colours.shape[:-1])


def k_means(colours: Floats, count: int) -> Floats:
    """The centres (count, 3) of clusters of at least `count` colours (..., 3), the same on every run."""
    points = colours.reshape(-1, 3)
    stop = (cv2.TERM_CRITERIA_MAX_ITER | cv2.TERM_CRITERIA_EPS, 15, 0.5)
    cv2.setRNGSeed(1)
    _, _, centres = cv2.kmeans(points, count, np.empty(0, np.int32), stop, 1, cv2.KMEANS_PP_CENTERS)
    return np.asarray(centres, np.float32)


def distinct_colours(lab: Floats, most: int) -> Floats:
    """Up to `most` colours (k, 3) that sum up CIELAB pixels (..., 3).

    Fine clusters are joined by likeness and not by size, so a small vivid patch outlasts a third shade of
    the background. Specks of under 1% are dropped.
    """
    centres = k_means(lab, 16)
    shares = shares_of(nearest(lab, centres), len(centres))
    centres, shares = centres[shares >= 0.01], shares[shares >= 0.01]
    if len(centres) == 1:
        return centres
    tree = hierarchy.linkage(centres, "average")
    groups = hierarchy.fcluster(tree, SAME_COLOUR, "distance")
    if groups.max() > most:
        groups = hierarchy.fcluster(tree, most, "maxclust")
    weights = (groups == np.unique(groups)[:, None]) * shares
    return np.asarray(weights @ centres / weights.sum(axis=1, keepdims=True), np.float32)
