"""Lays two aligned pictures on each other, and looks whether they show the same all over.

Keypoints alone are fooled by what different works share: a frame, a printed form, a colour chart.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from search.vision.arrays import Floats, Grey, Pixels
from search.vision.keypoints.geometry import Homography, as_pairs, is_plausible, project
from search.vision.keypoints.points import Points

LEAST_OVERLAP = 0.4
COMPARED_AREA, SMALLEST_AREA = 144**2, 32**2
TILES = 10
FINE_BLUR, COARSE_BLUR, EVENING_BLUR = 1.0, 3.0, 2.5
FAINT = 1.5
"""In grey levels."""
AGREEING_CORRELATION = 0.5
LEAST_AGREEMENT = 0.7


@dataclass(frozen=True, eq=False)
class Overlap:
    """What two pictures both show. Corners are (n, 2) fractions of each picture's width and height."""

    in_source: Floats
    in_target: Floats
    agreement: float
    """The share of the detail in it that is the same in both."""


def verified_overlap(source: Pixels, target: Pixels, homography: Homography) -> Overlap | None:
    """None unless the one is a view of the other, or of a part of it."""
    in_target = _visible_part(target, np.linalg.inv(homography), source)
    if len(in_target) < 3:
        return None
    in_source = project(np.linalg.inv(homography), in_target)
    outlines = _as_fractions(in_source, source), _as_fractions(in_target, target)
    if max(map(cv2.contourArea, outlines)) < LEAST_OVERLAP or not is_plausible(homography, in_source):
        return None
    pixels_shared = min(
        cv2.contourArea(outline) * picture[..., 0].size
        for outline, picture in zip(outlines, (source, target), strict=True)
    )
    if pixels_shared < SMALLEST_AREA:
        return None
    scale = (min(COMPARED_AREA, pixels_shared) / cv2.contourArea(as_pairs(in_target))) ** 0.5
    left, top, width, height = cv2.boundingRect(as_pairs(in_target * scale))
    to_canvas = np.array([[scale, 0, -left], [0, scale, -top], [0, 0, 1]])
    shared = np.zeros((height, width), np.uint8)
    cv2.fillConvexPoly(shared, np.rint(as_pairs(project(to_canvas, in_target))).astype(np.int32), 1)
    shared = cv2.erode(shared, np.ones((5, 5), np.uint8), borderValue=0)
    agreement = _agreement(
        _detail(source, to_canvas @ homography, in_source, shared),
        _detail(target, to_canvas, in_target, shared),
    )
    return Overlap(*outlines, agreement) if agreement >= LEAST_AGREEMENT else None


def _extent(picture: Pixels) -> tuple[float, float]:
    height, width = picture.shape[:2]
    return width / max(width, height), height / max(width, height)


def _as_fractions(corners: Points, picture: Pixels) -> Floats:
    return (as_pairs(corners) / np.array(_extent(picture), np.float32)).clip(0, 1)


def _visible_part(picture: Pixels, to_other: Homography, other: Pixels) -> Points:
    """The picture's rectangle, cut down by each edge of the other (Sutherland and Hodgman 1974).

    Cutting before projecting keeps this right even when a photo takes in the horizon.
    """
    (width, height), (other_width, other_height) = _extent(picture), _extent(other)
    corners = np.array([[0, 0, 1], [width, 0, 1], [width, height, 1], [0, height, 1]])
    x, y, depth = to_other * np.sign(np.linalg.det(to_other))
    for edge in (x, y, other_width * depth - x, other_height * depth - y):
        kept = []
        for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
            before, after = edge @ start, edge @ end
            if before >= 0:
                kept.append(start)
            if before * after < 0:
                kept.append(start + (end - start) * before / (before - after))
        corners = np.reshape(kept, (-1, 3))
    return np.asarray(corners[:, 0] + 1j * corners[:, 1], np.complex64)


def _detail(picture: Pixels, to_canvas: Homography, corners: Points, shared: Grey) -> Floats:
    """The shared part on the canvas, without its grain and without the slow changes that lighting makes."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    # Warping does not average, so the picture is first reduced to nearly the canvas's scale.
    scale = min(1, 1.5 * (shared.sum() / cv2.contourArea(as_pairs(corners))) ** 0.5 / max(grey.shape))
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    across, down = np.divide(_extent(picture), size)
    from_pixels = np.array([[across, 0, across / 2], [0, down, down / 2], [0, 0, 1]])
    warped = cv2.warpPerspective(
        grey.astype(np.float32), to_canvas @ from_pixels, shared.shape[::-1], borderMode=cv2.BORDER_REPLICATE
    )
    inside = shared.astype(np.float32)
    fine, coarse = (
        cv2.GaussianBlur(warped * inside, (0, 0), blur) / (cv2.GaussianBlur(inside, (0, 0), blur) + 1e-6)
        for blur in (FINE_BLUR, COARSE_BLUR)
    )
    detail = (fine - coarse) * inside
    # Evened out, so that a ruled line or a visitor's shoulder does not drown all that is near it.
    nearby = cv2.GaussianBlur(detail**2, (0, 0), EVENING_BLUR)
    return np.asarray(detail / np.sqrt(nearby + FAINT**2), np.float32)


def _agreement(first: Floats, second: Floats) -> float:
    """The share of tiles that correlate. A tile counts for less the blanker it is in both pictures."""
    first_energy, second_energy, product = (
        cv2.resize(values, (TILES, TILES), interpolation=cv2.INTER_AREA) + 1e-6
        for values in (first**2, second**2, first * second)
    )
    agrees = product / np.sqrt(first_energy * second_energy) > AGREEING_CORRELATION
    return float(np.average(agrees, weights=np.maximum(first_energy, second_energy)))
