"""JSEG: regions of one colour or of one even mixture of colours.

Deng and Manjunath 2001, doi:10.1109/34.946985.
"""

import cv2
import numpy as np
from scipy import ndimage
from skimage import measure
from skimage.segmentation import watershed

from search.vision.arrays import Floats, Indices, Pixels
from search.vision.segmentation.classes import colour_classes

SCALES = ((8, 64), (4, 32))
"""From coarse to fine: the window's radius, and the fewest pixels that can seed a region."""
ALIKE = 0.4
"""Neighbours are merged when their class histograms are nearer than this."""


def jseg(pixels: Pixels) -> Indices:
    """Label connected regions, (height, width)."""
    classes = colour_classes(pixels)
    regions = np.ones_like(classes)
    for radius, least_seed in SCALES:
        regions = split(regions, j_image(classes, radius), least_seed)
    return merge(regions, classes)


def j_image(classes: Indices, radius: int) -> Floats:
    """How far the classes keep apart in the window around each pixel: 0 when evenly mixed, high at a border.

    J is the scatter of the pixels' positions between classes over their scatter within classes.
    """
    offsets = np.arange(-radius, radius + 1, dtype=np.float32)
    flat = np.ones_like(offsets)
    between = np.zeros(classes.shape, np.float32)
    for label in np.unique(classes):
        members = (classes == label).astype(np.float32)
        count, x_sum, y_sum = (
            cv2.sepFilter2D(members, -1, *kernels)
            for kernels in ((flat, flat), (offsets, flat), (flat, offsets))
        )
        between += (x_sum**2 + y_sum**2) / np.maximum(count, 1)
    total = 2 * len(offsets) * (offsets**2).sum()
    return np.asarray(between / (total - between), np.float32)


def split(regions: Indices, j: Floats, least_seed: int) -> Indices:
    """Grow new regions, numbered from 1, from the valleys of J within each old one."""
    thresholds = ndimage.mean(j, regions, np.arange(1, regions.max() + 1))
    valleys = measure.label(np.where(j <= thresholds[regions - 1] + 0.01, regions, 0), connectivity=1)
    valleys[np.bincount(valleys.ravel())[valleys] < least_seed] = 0
    if not valleys.any():
        return regions
    return np.asarray(measure.label(watershed(j, valleys), connectivity=1), np.int64)


def merge(regions: Indices, classes: Indices) -> Indices:
    """Join the two most alike neighbours until none are alike."""
    count = regions.max() + 1
    histograms = np.zeros((count, classes.max() + 1))
    np.add.at(histograms, (regions, classes), 1)
    borders = np.zeros((count, count), bool)
    borders[regions[:, :-1], regions[:, 1:]] = borders[regions[:-1], regions[1:]] = True
    pairs, owners = np.argwhere(borders), np.arange(count)
    while len(pairs := pairs[pairs[:, 0] != pairs[:, 1]]):
        mixtures = histograms[pairs] / histograms[pairs].sum(axis=2, keepdims=True)
        gaps = np.linalg.norm(mixtures[:, 0] - mixtures[:, 1], axis=1)
        if gaps.min() >= ALIKE:
            break
        kept, joined = pairs[gaps.argmin()]
        histograms[kept] += histograms[joined]
        owners[owners == joined] = pairs[pairs == joined] = kept
    return owners[regions]
