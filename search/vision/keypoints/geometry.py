"""The perspective transformation that lays one picture's keypoints on another's."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, Indices
from search.vision.keypoints.consensus import TURN_TOLERANCE, Matches
from search.vision.keypoints.points import Keypoints, Points

Homography = NDArray[np.floating]

FEWEST_AGREEING, FEWEST_INLIERS = 4, 7
# With fewer, perspective would bend to fit the noise.
ENOUGH_FOR_PERSPECTIVE = 10
LEAST_COSINE = 0.55
SEARCH_RADII = (0.05, 0.025, 0.015)
INLIER_ERROR = 0.007
# A wall seen at 65 degrees from straight on.
MOST_FORESHORTENING = 2.4


@dataclass(frozen=True, eq=False)
class Alignment:
    homography: Homography
    inliers: Points
    """Where in the target the matches lie that fit it."""


def align(source: Keypoints, target: Keypoints) -> Alignment | None:
    """Start from the best matches that agree, and gather more wherever the fit so far expects them."""
    if min(len(source), len(target)) < FEWEST_INLIERS:
        return None
    cosines = source.vectors @ target.vectors.T
    nearest = cosines.argmax(axis=1)
    matches = _matches(source, target, np.arange(len(source)), nearest, _distinctness(cosines, nearest))
    matches = matches.consensus()
    if len(matches.weights) < FEWEST_AGREEING:
        return None
    scale = float(np.median(np.abs(matches.turns)))
    # Positions are only as exact as the coarser of the two pictures.
    unit = max(1, scale) if scale > 0.5 else 2 * scale
    rows, columns = np.divmod(np.flatnonzero(cosines > LEAST_COSINE), len(target))
    alike = _matches(source, target, rows, columns, cosines[rows, columns])
    alignment = _fitted(matches, 2 * INLIER_ERROR * unit)
    for radius in SEARCH_RADII:
        if alignment is None:
            return None
        alignment = _fitted(_expected(alike, alignment.homography, radius * unit), INLIER_ERROR * unit)
    return alignment if alignment and len(alignment.inliers) >= FEWEST_INLIERS else None


def project(homography: Homography, points: Points) -> Points:
    x, y, depth = homography @ np.stack([points.real, points.imag, np.ones(len(points))])
    return np.asarray((x + 1j * y) / np.where(depth, depth, 1e-12), np.complex64)


def is_plausible(homography: Homography, corners: Points) -> bool:
    """Whether a camera could see the area within these corners so: not mirrored, folded or seen edge-on."""
    turns, shears = _derivatives(homography, corners)
    longest, shortest = np.abs(turns) + np.abs(shears), np.abs(turns) - np.abs(shears)
    evenly_scaled = longest.max() < MOST_FORESHORTENING * longest.min()
    return bool(evenly_scaled and (longest < MOST_FORESHORTENING * shortest).all())


def as_pairs(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag]).astype(np.float32)


def _matches(
    source: Keypoints, target: Keypoints, rows: Indices, columns: Indices, weights: Floats
) -> Matches:
    turns = target.frames[columns] / source.frames[rows]
    return Matches(source.positions[rows], target.positions[columns], turns, weights)


def _distinctness(cosines: Floats, nearest: Indices) -> Floats:
    """Lowe's ratio test as a weight: by how much each row's best match is nearer than its second best."""
    rows = np.arange(len(cosines))
    best = cosines[rows, nearest]
    cosines[rows, nearest] = -1
    second = cosines.max(axis=1)
    cosines[rows, nearest] = best
    return np.asarray(1 - (1.01 - best) / (1.01 - second), np.float32)


def _expected(alike: Matches, homography: Homography, radius: float) -> Matches:
    """The matches that lie and point as the homography says, and of those the best for each spot."""
    near = alike[np.flatnonzero(np.abs(project(homography, alike.sources) - alike.targets) < radius)]
    turns, _ = _derivatives(homography, near.sources)
    near = near[np.flatnonzero(np.abs(near.turns - turns) < TURN_TOLERANCE * np.abs(turns))]
    return near[np.argsort(-near.weights, kind="stable")].without_repeats()


def _fitted(matches: Matches, error: float) -> Alignment | None:
    if len(matches.weights) < FEWEST_AGREEING:
        return None
    sources, targets = as_pairs(matches.sources), as_pairs(matches.targets)
    if len(sources) >= ENOUGH_FOR_PERSPECTIVE:
        matrix, inliers = cv2.findHomography(sources, targets, cv2.RANSAC, error, maxIters=200)
    else:
        matrix, inliers = cv2.estimateAffine2D(sources, targets, ransacReprojThreshold=error, maxIters=50)
    if matrix is None:
        return None
    homography = np.eye(3)
    homography[: len(matrix)] = matrix
    if not np.isfinite(homography).all() or np.linalg.matrix_rank(homography) < 3:
        return None
    return Alignment(homography, matches.targets[inliers.ravel() > 0])


def _derivatives(homography: Homography, points: Points) -> tuple[Points, Points]:
    """Near each point, a step z becomes `turn * z + shear * conj(z)`."""
    step = 1e-3
    here = project(homography, points)
    along_x, along_y = ((project(homography, points + way * step) - here) / step for way in (1, 1j))
    turns = ((along_x - 1j * along_y) / 2).astype(np.complex64)
    return turns, (along_x - turns).astype(np.complex64)
