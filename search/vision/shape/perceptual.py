"""Single numbers for what the eye sees in a shape. Zhang, Fundamentals of Image Data Mining (2019), 6.2.

All ignore place, size, rotation and mirroring.
"""

import cv2
import numpy as np

from search.vision.arrays import Mask
from search.vision.shape.curves import (
    Curve,
    Reals,
    as_points,
    convex_hull,
    enclosed_area,
    outline,
    perimeter,
)
from search.vision.shape.figure import filled
from search.vision.shape.region import area, elongation, euler_number
from search.vision.shape.signatures import centroid_distance, curvature


def circularity(curve: Curve) -> float:
    """The area over that of a circle with the same perimeter."""
    return 4 * np.pi * enclosed_area(curve) / perimeter(curve) ** 2


def rectangularity(curve: Curve) -> float:
    """The area over that of the smallest rectangle round it."""
    _, (width, height), _ = cv2.minAreaRect(as_points(curve))
    return enclosed_area(curve) / (width * height)


def convexity(curve: Curve) -> float:
    """The convex hull's perimeter over the shape's."""
    return perimeter(convex_hull(curve)) / perimeter(curve)


def solidity(curve: Curve) -> float:
    """The shape's area over its convex hull's."""
    return enclosed_area(curve) / enclosed_area(convex_hull(curve))


def bending_energy(curve: Curve) -> float:
    """The mean squared curvature of the smoothed outline. A circle has the least, 1."""
    return float(np.mean(curvature(curve) ** 2))


def hole_area_ratio(mask: Mask) -> float:
    """The area of the holes over that of the shape."""
    return area(filled(mask)) / area(mask) - 1


def perceptual_features(mask: Mask) -> Reals:
    """The measurements above, the radius's variation, elongation and the Euler number, as (9,)."""
    curve = outline(mask)
    ratios = [measure(curve) for measure in (circularity, rectangularity, convexity, solidity)]
    unbounded = np.arcsinh([bending_energy(curve), hole_area_ratio(mask), euler_number(mask)])
    return np.array([*ratios, centroid_distance(curve).std(), elongation(mask), *unbounded])
