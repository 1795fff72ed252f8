"""Lays two aligned pictures on each other, and looks whether they show the same all over.

Keypoints alone are fooled by what different works share: a frame, a printed form, a colour chart.
"""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from search.vision.arrays import Floats, Grey, Pixels
from search.vision.keypoints.geometry import Alignment, Homography, as_pairs, is_plausible, project
from search.vision.keypoints.points import Points

LEAST_OVERLAP = 0.4
"""The share that one picture at least must have in common with the other."""
LEAST_SPREAD = 0.1
"""The share of the overlap that the matched keypoints must enclose."""
LEAST_AGREEMENT = 0.6
COMPARED_AREA, SMALLEST_AREA = 160**2, 32**2
TILES = 10
AGREEING_CORRELATION = 0.55
GRAIN, NEARBY = 1.25, 2.5
"""In pixels of the canvas on which the pictures are compared."""
FAINT = 1.5
"""Detail below this, in grey levels, is as good as blank."""


@dataclass(frozen=True, eq=False)
class Overlap:
    """What two pictures both show. Corners are (n, 2) fractions of each picture's width and height."""

    in_source: Floats
    in_target: Floats
    agreement: float
    """The share of the detail in it that is the same in both."""


def verified_overlap(source: Pixels, target: Pixels, alignment: Alignment) -> Overlap | None:
    """None unless the one is a view of the other, or of a part of it."""
    homography, inverse = alignment.homography, np.linalg.inv(alignment.homography)
    in_target = _visible_part(target, inverse, source)
    if len(in_target) < 3:
        return None
    in_source = project(inverse, in_target)
    outlines = _as_fractions(in_source, source), _as_fractions(in_target, target)
    shares = np.array([cv2.contourArea(outline) for outline in outlines])
    pixels_shared = (shares * [source[..., 0].size, target[..., 0].size]).min()
    if (
        shares.max() < LEAST_OVERLAP
        or pixels_shared < SMALLEST_AREA
        or _area(alignment.inliers) < LEAST_SPREAD * _area(in_target)
        or not is_plausible(homography, in_source)
    ):
        return None
    to_canvas, shared = _canvas(in_target, min(COMPARED_AREA, pixels_shared))
    agreement = _agreement(
        _detail(source, to_canvas @ homography, in_source, shared),
        _detail(target, to_canvas, in_target, shared),
    )
    return Overlap(*outlines, agreement) if agreement >= LEAST_AGREEMENT else None


def _area(points: Points) -> float:
    return cv2.contourArea(cv2.convexHull(as_pairs(points)))


def _canvas(corners: Points, area: float) -> tuple[Homography, Grey]:
    """The way to a canvas where the outline encloses so many pixels, and a mask of those well inside."""
    scale = (area / _area(corners)) ** 0.5
    left, top, width, height = cv2.boundingRect(as_pairs(corners * scale))
    to_canvas = np.array([[scale, 0, -left], [0, scale, -top], [0, 0, 1]])
    inside = np.zeros((height, width), np.uint8)
    cv2.fillConvexPoly(inside, np.rint(as_pairs(project(to_canvas, corners))).astype(np.int32), 1)
    return to_canvas, np.asarray(cv2.erode(inside, np.ones((7, 7), np.uint8), borderValue=0), np.uint8)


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
    """The shared part on the canvas, without its grain or the slow changes that lighting makes."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    # Warping does not average, so the picture is first reduced to nearly the canvas's scale.
    scale = min(1, 1.5 * (shared.sum() / _area(corners)) ** 0.5 / max(grey.shape))
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    across, down = np.divide(_extent(picture), size)
    from_pixels = np.array([[across, 0, across / 2], [0, down, down / 2], [0, 0, 1]])
    warped = cv2.warpPerspective(
        grey.astype(np.float32), to_canvas @ from_pixels, shared.shape[::-1], borderMode=cv2.BORDER_REPLICATE
    )
    # The mixed derivative is blind to level and upright lines, which all frames and ruled pages share.
    detail = cv2.Sobel(cv2.GaussianBlur(warped, (0, 0), GRAIN), cv2.CV_32F, 1, 1) * shared
    # Evened out, so that one hard edge does not drown all that is near it.
    nearby = cv2.GaussianBlur(detail**2, (0, 0), NEARBY)
    return np.asarray(detail / np.sqrt(nearby + FAINT**2), np.float32)


def _agreement(first: Floats, second: Floats) -> float:
    """The share of tiles that correlate. Blank ones count for little, as does the rim, where frames are."""
    first_energy, second_energy = _tile_means(first**2), _tile_means(second**2)
    # Each tile may slip a little, since neither paper nor a lens is perfectly flat.
    slipped = (np.roll(second, slip, axis=(0, 1)) for slip in product((-1, 0, 1), repeat=2))
    covariance = np.max([_tile_means(first * moved) for moved in slipped], axis=0)
    agrees = covariance > AGREEING_CORRELATION * np.sqrt(first_energy * second_energy)
    centrality = np.sin(np.pi * (np.arange(TILES) + 0.5) / TILES)
    weights = np.maximum(first_energy, second_energy) * np.outer(centrality, centrality)
    return float(np.average(agrees, weights=weights + 1e-9))


def _tile_means(values: Floats) -> Floats:
    return np.asarray(cv2.resize(values, (TILES, TILES), interpolation=cv2.INTER_AREA), np.float32)
