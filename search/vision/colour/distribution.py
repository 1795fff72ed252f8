"""Descriptors of how much there is of each colour (Zhang 2019, section 4.4). All ignore place and size."""

import numpy as np
import pywt

from search.vision.arrays import Floats, Pixels
from search.vision.colour.quantise import hsv_bins, rgb_bins, sample, shares_of
from search.vision.colour.spaces import to_luv

CHANNEL_BINS = 32


def colour_moments(pixels: Pixels) -> Floats:
    """The means of L*, u* and v*, their deviations, and the cube roots of their third moments: (9,).

    Stricker and Orengo 1995, doi:10.1117/12.205308.
    """
    channels = to_luv(sample(pixels, 64)).reshape(-1, 3).astype(np.float64)
    centred = channels - channels.mean(axis=0)
    skew = np.cbrt((centred * centred * centred).mean(axis=0))
    return np.concatenate([channels.mean(axis=0), channels.std(axis=0), skew], dtype=np.float32)


def component_histogram(pixels: Pixels) -> Floats:
    """The histograms of red, green and blue, end to end: (3 * CHANNEL_BINS,), summing to 1."""
    bins = sample(pixels) // (256 // CHANNEL_BINS) + CHANNEL_BINS * np.arange(3)
    return shares_of(bins, 3 * CHANNEL_BINS)


def indexed_histogram(pixels: Pixels) -> Floats:
    """The shares of a fixed palette of 6 x 6 x 6 RGB cells: (216,). Swain and Ballard 1991."""
    return shares_of(rgb_bins(sample(pixels), 6), 216)


def hsv_histogram(pixels: Pixels) -> Floats:
    """The shares of 16 hues x 4 saturations x 4 values: (256,)."""
    return shares_of(hsv_bins(sample(pixels)), 256)


def scalable_colour(pixels: Pixels) -> Floats:
    """The HSV histogram in four bits a bin, after two rounds of the Haar transform: (128,).

    The 64 sums come first, then the signs of the 64 differences. As in MPEG-7, the rounds pair values and
    then saturations, so that hues stay apart. Manjunath et al. 2001, doi:10.1109/76.927424.
    """
    four_bits = np.rint(15 * hsv_histogram(pixels) ** 0.4).reshape(16, 4, 4)
    halved, _ = pywt.dwt(four_bits, "haar", axis=2)
    sums, differences = pywt.dwt(halved, "haar", axis=1)
    return np.concatenate([2 * sums, np.sign(differences.round(3))], axis=None, dtype=np.float32)
