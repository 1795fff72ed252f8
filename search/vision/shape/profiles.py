"""A region on a grid, and its shadows. Zhang, Fundamentals of Image Data Mining (2019), 6.4.4 and 6.4.5.

All ignore place and size.
"""

import cv2
import numpy as np
from skimage.transform import radon

from search.vision.arrays import Floats, Mask
from search.vision.shape.region import averaged, cropped, on_disc, polar

BINS = 32
RADON_ANGLES = 48


def shape_matrix(mask: Mask) -> Mask:
    """The cells of a 16 x 16 grid that are over half full, with the longest spoke turned to the right.

    Ignores rotation, as long as one spoke is clearly the longest.
    """
    return averaged(on_disc(mask, upright=True), 16) > 0.5


def polar_shape_matrix(mask: Mask) -> Floats:
    """`shape_matrix` on 8 rings by 24 sectors, each full cell weighted by its ring's radius."""
    cells = polar(on_disc(mask, upright=True), 32, 96).reshape(8, 4, 24, 4).mean(axis=(1, 3))
    return np.asarray((cells > 0.5) * (np.arange(8)[:, None] + 0.5) / 8, np.float32)


def projections(mask: Mask) -> Floats:
    """The share of the region in each column and row of its bounding box, and in each ring and sector.

    Returns (4, 32), summing to 1. Only the rings ignore rotation.
    """
    box = cv2.resize(cropped(mask).astype(np.float32), (BINS, BINS), interpolation=cv2.INTER_AREA)
    raster = averaged(polar(on_disc(mask)), BINS) * (np.arange(BINS)[:, None] + 0.5)
    profiles = np.array([box.sum(axis=0), box.sum(axis=1), raster.sum(axis=1), raster.sum(axis=0)])
    return np.asarray(profiles / (len(profiles) * profiles.sum(axis=1, keepdims=True)), np.float32)


def sinogram(mask: Mask) -> Floats:
    """The Radon transform: the region's projection at each angle of a half turn, as (offsets, angles)."""
    angles = np.linspace(0, 180, RADON_ANGLES, endpoint=False)
    return np.asarray(radon(averaged(on_disc(mask), 47), angles, circle=False), np.float32)


def radon_spectrum(mask: Mask) -> Floats:
    """The sinogram's spectrum at 12 radial by 6 angular frequencies. Ignores rotation and mirroring."""
    # Taking magnitudes along the offsets first makes the sinogram repeat after half a turn.
    radial = np.abs(np.fft.rfft(sinogram(mask), axis=0))
    spectrum = np.abs(np.fft.rfft(radial[1:13], axis=1)[:, :6]) / radial[0].sum()
    return np.asarray(np.sqrt(spectrum), np.float32)
