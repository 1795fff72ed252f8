"""Descriptors of how colours are arranged (Zhang 2019, section 4.4).

Each works on a sample of a fixed size, so the picture's own size does not matter.
"""

import cv2
import numpy as np
from scipy import fft
from skimage import measure

from search.vision.arrays import Floats, Indices, Pixels
from search.vision.colour.quantise import hsv_bins, rgb_bins, sample, shares_of
from search.vision.colour.spaces import to_ycbcr

COHERENT_SHARE = 0.01
DISTANCES = (1, 3, 5, 7)
ZIGZAG = ([0, 0, 1, 2, 1, 0], [0, 1, 0, 0, 1, 2])


def structure_counts(bins: Indices, count: int, window: int) -> Indices:
    """For each of `count` colours, how many of the square windows inside the picture hold any of it."""
    counts = np.zeros(count, np.int64)
    square = np.ones((window, window), np.uint8)
    height, width = np.subtract(bins.shape, window - 1)
    for colour in np.flatnonzero(shares_of(bins, count)):
        reached = cv2.dilate((bins == colour).view(np.uint8), square, anchor=(0, 0))
        counts[colour] = np.count_nonzero(reached[:height, :width])
    return counts


def colour_structure(pixels: Pixels) -> Floats:
    """A histogram over 8 x 8 windows, in which a scattered colour outweighs a clump: (256,), summing to 1.

    Messing et al. 2001, doi:10.1109/ICIP.2001.959134.
    """
    counts = structure_counts(hsv_bins(sample(pixels)), 256, window=8)
    return np.asarray(counts / counts.sum(), np.float32)


def coherence_vector(pixels: Pixels) -> Floats:
    """For each of 125 colours, its share in large connected patches and its share outside them: (250,).

    Pass et al. 1996, doi:10.1145/244130.244148.
    """
    bins = rgb_bins(sample(pixels), 5)
    patches = measure.label(bins, background=-1, connectivity=2)
    scattered = np.bincount(patches.ravel())[patches] < COHERENT_SHARE * bins.size
    return shares_of(2 * bins + scattered, 250)


def correlogram(bins: Indices, count: int, distance: int) -> Floats:
    """At [i, j], the chance that a pixel `distance` along a row or column from colour i has colour j."""
    across = bins[:, :-distance] * count + bins[:, distance:]
    down = bins[:-distance] * count + bins[distance:]
    pairs = np.bincount(np.concatenate([across, down], axis=None), minlength=count**2).reshape(count, count)
    pairs = pairs + pairs.T
    return np.asarray(pairs / np.maximum(pairs.sum(axis=1, keepdims=True), 1), np.float32)


def autocorrelogram(pixels: Pixels) -> Floats:
    """The chance of meeting the same colour again, for 4 distances x 72 colours: (288,).

    Blind to flips and quarter turns. Huang et al. 1997, doi:10.1109/CVPR.1997.609412.
    """
    bins = hsv_bins(sample(pixels), hues=8, steps=3)
    return np.concatenate([correlogram(bins, 72, distance).diagonal() for distance in DISTANCES])


def colour_layout(pixels: Pixels) -> Floats:
    """The lowest DCT terms of an 8 x 8 thumbnail, six of Y' and three each of Cb and Cr: (12,).

    It changes when the picture turns. Kasutani and Yamada 2001, doi:10.1109/ICIP.2001.959135.
    """
    blocks = to_ycbcr(sample(pixels)).reshape(8, 16, 8, 16, 3).mean(axis=1).mean(axis=2)
    luma, blue, red = fft.dctn(blocks, axes=(0, 1), norm="ortho")[ZIGZAG].T
    return np.concatenate([luma, blue[:3], red[:3]], dtype=np.float32)
