"""Curvature scale space. Zhang, Fundamentals of Image Data Mining (2019), 6.3.5."""

import numpy as np
from scipy.signal import find_peaks

from search.vision.arrays import Mask
from search.vision.shape.curves import Curve, Reals, cross

SIGMAS = np.linspace(0.015, 0.25, 95)
"""The widths of the smoothing, as shares of the perimeter."""

PEAKS = 8


def hollows(curve: Curve) -> Mask:
    """Where the outline is concave at each smoothing, as (sigmas, points).

    The edges of these arches are the zero crossings of curvature that make up the scale-space map.
    """
    frequencies = 2 * np.pi * np.fft.fftfreq(len(curve), 1 / len(curve))
    spectra = np.fft.fft(curve) * np.exp(-np.square(np.outer(SIGMAS, frequencies)) / 2)
    velocity, acceleration = np.fft.ifft(1j * frequencies * spectra), np.fft.ifft(-(frequencies**2) * spectra)
    # A margin of a tenth of a circle's turning keeps pixel noise on a straight side from being a hollow.
    return np.asarray(cross(velocity, acceleration) < -0.2 * np.pi * np.abs(velocity) ** 2)


def arch_peaks(curve: Curve) -> Reals:
    """The top of each arch as a row of (sigma, share of the way round), the highest first."""
    heights = (hollows(curve) * SIGMAS[:, None]).max(axis=0)
    start = heights.argmin()
    places, _ = find_peaks(np.append(np.roll(heights, -start), 0), prominence=SIGMAS[0])
    places = (places + start) % len(curve)
    places = places[np.argsort(-heights[places], kind="stable")]
    return np.column_stack([heights[places], places / len(curve)])


def curvature_scale_space(curve: Curve) -> Reals:
    """The eight highest peaks, as (8, 2): each one's height, and that times its distance from the highest.

    Ignores place, size, rotation and mirroring. A convex shape has no peaks and gives zeros.
    """
    heights, places = arch_peaks(curve)[:PEAKS].T
    apart = np.abs((places - places[:1] + 0.5) % 1 - 0.5)
    return np.pad(np.column_stack([heights, heights * apart]), [(0, PEAKS - len(heights)), (0, 0)])
