"""The few hundred bytes that are stored of a picture's colours.

A signature is a histogram over fixed CIELAB colours. Each byte holds the square root of a share, which keeps
small patches from rounding away, and makes the cosine of two signatures their Bhattacharyya coefficient.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from search.vision.arrays import Floats, Pixels
from search.vision.colour.quantise import sample, shares_of
from search.vision.colour.spaces import to_lab

Signatures = NDArray[np.uint8]

STEP = 12.5
STRETCH = 40.0
"""The lattice's CIELAB spacing at grey, and the radius at which it is stretched to double."""


@cache
def bin_colours() -> Floats:
    """The bins' colours (bins, 3): a body-centred lattice, cut to what sRGB can show.

    It widens away from grey, since the eye tells muted colours apart more finely, and most paint is muted.
    """
    corners = np.mgrid[0:9, -12:13, -12:13].reshape(3, -1).T
    lattice = np.concatenate([corners, corners + 0.5]) * STEP
    lattice[:, 1:] *= 1 + np.hypot(lattice[:, 1:2], lattice[:, 2:]) / STRETCH
    srgb = (np.mgrid[0:16, 0:16, 0:16].reshape(3, -1).T * 17).astype(np.uint8)
    _, used = KDTree(lattice).query(to_lab(srgb))
    return np.asarray(lattice[np.unique(used)], np.float32)


def signature(pixels: Pixels) -> Signatures:
    """A picture's signature (bins,). It ignores where the colours lie."""
    _, bins = KDTree(bin_colours()).query(to_lab(sample(pixels, 64)))
    return np.asarray(np.rint(255 * np.sqrt(shares_of(bins, len(bin_colours())))), np.uint8)


def signature_vector(pixels: Pixels) -> Floats:
    """The signature as a descriptor, of about unit length."""
    return (signature(pixels) / 255).astype(np.float32)
