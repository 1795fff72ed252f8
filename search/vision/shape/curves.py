"""A mask's outline as a closed curve of complex points, x + iy, with y growing downwards."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d

from search.vision.arrays import Mask

Curve = NDArray[np.complex128]
Reals = NDArray[np.float64]

POINTS = 128
TINY = 1e-9


def boundary(mask: Mask) -> Curve:
    """The pixels round the outside of the largest piece, in the order that gives a positive area."""
    contours, _ = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)
    if not contours:
        raise ValueError("An empty mask has no outline.")
    return as_curve(max(contours, key=cv2.contourArea))[::-1]


def outline(mask: Mask, points: int = POINTS) -> Curve:
    """Evenly spaced points round the largest piece, starting from the one farthest from their centre."""
    # At twice the size even a single pixel or a hairline has an inside.
    doubled = cv2.resize(mask.astype(np.uint8), None, fx=2, fy=2, interpolation=cv2.INTER_NEAREST)
    steps = boundary(doubled > 0) / 2 - (0.25 + 0.25j)
    curve = smoothed(steps, min(3, len(steps) / 64))
    return resampled(np.roll(curve, -np.abs(curve - curve.mean()).argmax()), points)


def resampled(curve: Curve, points: int) -> Curve:
    """So many points at equal steps along a closed curve, from its first."""
    ring = np.append(curve, curve[0])
    travelled = np.append(0, np.abs(np.diff(ring)).cumsum())
    stops = np.linspace(0, travelled[-1], points, endpoint=False)
    return np.asarray(np.interp(stops, travelled, ring), np.complex128)


def smoothed(curve: Curve, sigma: float) -> Curve:
    """The closed curve under a Gaussian of `sigma` points."""
    return np.asarray(gaussian_filter1d(curve, sigma, mode="wrap"))


def sides(curve: Curve) -> Curve:
    """The step from each point to the next."""
    return np.roll(curve, -1) - curve


def tangents(curve: Curve) -> Curve:
    """The direction of travel at each point, as long as one step."""
    return (np.roll(curve, -1) - np.roll(curve, 1)) / 2


def turns(curve: Curve) -> Reals:
    """The angle through which the curve turns at each point, positive where it is convex."""
    steps = sides(curve)
    return np.asarray(np.angle(steps * np.roll(steps, 1).conj()))


def perimeter(curve: Curve) -> float:
    return float(np.abs(sides(curve)).sum())


def enclosed_area(curve: Curve) -> float:
    return float(abs(cross(curve, sides(curve)).sum()) / 2)


def convex_hull(curve: Curve) -> Curve:
    return as_curve(cv2.convexHull(as_points(curve)))


def cross(first: Curve, second: Curve) -> Reals:
    """Twice the signed area of the triangle that each pair of vectors spans."""
    return (first.conj() * second).imag


def as_points(curve: Curve) -> NDArray[np.float32]:
    """The curve as rows of (x, y), for OpenCV and for drawing."""
    return np.column_stack([curve.real, curve.imag]).astype(np.float32)


def as_curve(points: cv2.typing.MatLike) -> Curve:
    return np.asarray(points.reshape(-1, 2) @ np.array([1, 1j]))
