"""The all-round shape vector: spectra of an outline's bends at many scales, and of the region within."""

import cv2
import numpy as np

from search.vision.arrays import Floats, Mask
from search.vision.shape.curves import (
    POINTS,
    TINY,
    Curve,
    Reals,
    convex_hull,
    cross,
    outline,
    resampled,
    tangents,
)
from search.vision.shape.figure import closed, filled
from search.vision.shape.moments import generic_fourier
from search.vision.shape.region import area, covariance, cropped, on_disc, polar
from search.vision.shape.signatures import position

LENGTH = 256
WORKING_SIDE = 160
SPANS = np.array([2, 4, 8, 16, 28, 44])
"""How many points each arm of a triangle reaches along the outline."""

BANDS = np.array([1, 2, 3, 4, 5, 6, 8, 11, 16])
"""The first harmonic of each band. High ones are pooled, since a moved limb shifts energy among them."""

SLIT = 0.1
"""The radius that shuts slits in the simplified figure, as a share of the root of its area."""


def shape_spectra(mask: Mask) -> Floats:
    """Describe a figure by 256 numbers made for the cosine or the Euclidean distance.

    Ignores place, size, rotation, mirroring and holes. Beside the outline itself it describes three simpler
    ones, each blind to something more: slits, stretching and bays.
    """
    body = _body(mask)
    curve = outline(body)
    heights, bases, leans = triangles(curve)
    spokes = _spokes(curve)
    simpler = [
        outline(closed(body, SLIT * np.sqrt(area(body)))),
        _unstretched(body),
        resampled(convex_hull(curve), POINTS),
    ]
    rings = polar(on_disc(body), 32, POINTS).reshape(8, 4, POINTS).mean(axis=1)
    parts = [
        _spectra(np.vstack([heights, bases, leans, spokes, *_levels(heights[1:])])),
        1.5 * _cross_spectra(np.vstack([heights[1:], bases[1:], spokes[:2]])),
        *(0.8 * _spectra(np.vstack([*triangles(view)[:, 2:], _spokes(view)])) for view in simpler),
        0.8 * _spectra(rings),
        1.3 * np.sqrt(generic_fourier(body)).ravel(),
    ]
    return _folded(np.concatenate(parts))


def triangles(curve: Curve) -> Reals:
    """Measure the triangle that each point makes with the points a span before and after it.

    Returns (3, spans, points): its signed height, its base, and how much longer one arm is than the other,
    all as shares of the way along the outline.
    """
    places = np.arange(len(curve))
    reach = SPANS[:, None] * np.abs(np.diff(curve)).mean()
    ahead = (curve[(places + SPANS[:, None]) % len(curve)] - curve) / reach
    behind = (curve - curve[places - SPANS[:, None]]) / reach
    bases = np.abs(ahead + behind)
    return np.array([cross(behind, ahead) / (bases + TINY), bases / 2, np.abs(ahead) - np.abs(behind)])


def _spokes(curve: Curve) -> Reals:
    """Each point's distance from the centre, and the sine and cosine of the outline's angle to that spoke."""
    spokes = position(curve)
    angles = np.angle(tangents(curve) * spokes.conj())
    return np.array([np.abs(spokes), np.sin(angles), np.cos(angles)])


def _levels(heights: Reals) -> Reals:
    """Share each height among four levels from hollow to pointed, so that bays and limbs count apart."""
    nearness = np.exp(-np.square((heights - np.linspace(-0.7, 0.7, 4)[:, None, None]) / 0.46))
    return np.asarray(nearness / nearness.sum(axis=0))


def _spectra(signals: Reals | Floats) -> Reals:
    """The mean of each closed signal and the root of its amplitude in each band."""
    power = np.abs(np.fft.rfft(signals, norm="forward")) ** 2
    return np.append(signals.mean(axis=-1), np.add.reduceat(power, BANDS, axis=-1) ** 0.25)


def _cross_spectra(signals: Reals) -> Reals:
    """How the signals vary together in each band, which keeps some of what magnitudes alone forget."""
    harmonics = np.fft.rfft(signals, norm="forward").T
    products = (harmonics[:, :, None] * harmonics[:, None, :].conj()).real
    powers, axes = np.linalg.eigh(np.add.reduceat(products, BANDS))
    roots = axes * np.maximum(powers, 0)[:, None] ** 0.25 @ axes.swapaxes(1, 2)
    return np.asarray(roots[:, *np.triu_indices(len(signals))].ravel())


def _folded(features: Reals) -> Floats:
    """Add the features into LENGTH sums under fixed random signs, which roughly keeps all distances."""
    # Unlike the newer generators, RandomState promises the same numbers in every NumPy release.
    signs = np.random.RandomState(0).choice([-1, 1], len(features))
    return np.bincount(np.arange(len(features)) % LENGTH, signs * features).astype(np.float32)


def _body(mask: Mask) -> Mask:
    """The figure without holes, at the working size. Thin parts thicken rather than break."""
    solid = cropped(filled(mask)).astype(np.float32)
    width, height = (max(1, round(side * WORKING_SIDE / max(solid.shape))) for side in solid.shape[::-1])
    method = cv2.INTER_AREA if max(solid.shape) > WORKING_SIDE else cv2.INTER_LINEAR
    coverage = cv2.resize(solid, (width, height), interpolation=method)
    return np.asarray(coverage > 0.3 * coverage.max())


def _unstretched(mask: Mask) -> Curve:
    """The outline, stretched until the region spreads equally in all directions."""
    spreads, axes = np.linalg.eigh(covariance(mask))
    across, down = axes / np.sqrt(spreads) @ axes.T @ np.array([1, 1j])
    curve = outline(mask, 4 * POINTS)
    return resampled(curve.real * across + curve.imag * down, POINTS)
