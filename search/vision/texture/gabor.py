"""A bank of Gabor filters, its texture features and pictures of both.

Zhang, Fundamentals of Image Data Mining (2019), 2.3 and 5.3.2. Scales run from coarse to fine, and
orientations turn clockwise on the screen from the filter that answers to vertical stripes.
"""

from functools import lru_cache

import numpy as np
from scipy import fft

from search.vision.arrays import Floats, Grey, Pixels
from search.vision.texture.sampling import magnitude_statistics, surface

SCALES = 5
ORIENTATIONS = 6
FREQUENCIES = np.geomspace(0.05, 0.4, SCALES)
"""The filters' centres, in cycles a pixel."""

MARGIN = 16


def gains(across: Floats, down: Floats) -> Floats:
    """Each filter's gain at a 2-D grid of frequencies, as (scales, orientations, *grid), peaking at 1.

    The widths make neighbours touch at half their peak, both between scales and between orientations.
    """
    ratio, half_height = FREQUENCIES[1] / FREQUENCIES[0], np.sqrt(2 * np.log(2))
    radial_width = (ratio - 1) / (ratio + 1) / half_height
    angular_width = np.tan(np.pi / (2 * ORIENTATIONS)) * np.sqrt(half_height**-2 - radial_width**2)
    angles = (np.arange(ORIENTATIONS, dtype=np.float32) * np.pi / ORIENTATIONS)[:, None, None]
    centres = FREQUENCIES.astype(np.float32)[:, None, None, None]
    along = (across * np.cos(angles) + down * np.sin(angles)) / centres
    aside = (down * np.cos(angles) - across * np.sin(angles)) / centres
    exponents = np.square((along - 1) / float(radial_width)) + np.square(aside / float(angular_width))
    # Far tails are cut to zero, because denormal numbers slow every later step.
    return np.where(exponents < 40, np.exp(-np.minimum(exponents, 40) / 2), 0).astype(np.float32)


def responses(grey: Floats) -> Floats:
    """The magnitude of each filter's response, as (scales, orientations, height, width)."""
    spectrum = fft.fft2(np.pad(grey - grey.mean(), MARGIN, mode="symmetric"))
    inside = np.s_[:, MARGIN:-MARGIN, MARGIN:-MARGIN]
    return np.stack(
        [np.abs(fft.ifft2(spectrum * scale, overwrite_x=True)[inside]) for scale in _bank(spectrum.shape)]
    )


def gabor(grey: Floats) -> Floats:
    """The mean and deviation of each response, as (scales, orientations, 2). Ignores brightness."""
    return magnitude_statistics(responses(grey))


def turned_gabor(grey: Floats) -> Floats:
    """`gabor` with the strongest orientation shifted to the front, which makes it ignore rotation."""
    features = gabor(grey)
    return np.roll(features, -features[..., 0].sum(axis=0).argmax(), axis=1)


def kernel_pictures(side: int = 64) -> Grey:
    """The real part of each filter around mid-grey, as (scales, orientations, side, side)."""
    kernels = fft.fftshift(fft.ifft2(_bank((side, side))).real, axes=(-2, -1))
    return _as_bytes(0.5 + 0.5 * kernels / np.abs(kernels).max(axis=(-2, -1), keepdims=True))


def tiling_picture(side: int = 256) -> Grey:
    """The frequency plane, zero in the middle, with every filter cut at half its peak: (side, side)."""
    frequencies = np.linspace(-0.5, 0.5, side, dtype=np.float32)
    strongest = gains(frequencies[None, :], frequencies[:, None]).max(axis=(0, 1))
    strongest = np.maximum(strongest, np.flip(strongest))
    return _as_bytes(np.where(strongest >= 0.5, strongest, 0))


def response_pictures(pixels: Pixels) -> Grey:
    """Where each filter answers, on one shared scale, as (scales, orientations, height, width)."""
    magnitudes = responses(surface(pixels))
    return _as_bytes(magnitudes / np.maximum(np.percentile(magnitudes[..., ::4, ::4], 99.5), 1e-3))


@lru_cache(maxsize=4)
def _bank(shape: tuple[int, int]) -> Floats:
    down, across = (fft.fftfreq(side).astype(np.float32) for side in shape)
    return gains(across[None, :], down[:, None])


def _as_bytes(values: Floats) -> Grey:
    return np.rint(255 * np.clip(values, 0, 1)).astype(np.uint8)
