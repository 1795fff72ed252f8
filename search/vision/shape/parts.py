"""A region's concavities and its skeleton. Zhang, Fundamentals of Image Data Mining (2019), 6.4.7 and 6.4.8.

The vectors ignore place, size, rotation and mirroring.
"""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage
from skimage.morphology import skeletonize

from search.vision.arrays import Floats, Mask
from search.vision.shape.curves import Curve, Reals, convex_hull, cross, enclosed_area, sides, turns
from search.vision.shape.figure import depth
from search.vision.shape.region import on_disc

SHALLOWEST = 0.03
"""A dent is noise unless its depth is this share of the root of the hull's area."""

CONCAVITIES = 6
EIGHT_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Concavity:
    """A bay between an outline and its hull, measured against the area of the whole shape's hull."""

    area: float
    bridge: float
    depth: float
    sharpest_turn: float
    children: tuple["Concavity", ...]


def concavity_tree(curve: Curve) -> tuple[Concavity, ...]:
    """The outline's bays, the largest first, each with the bays of its own hull."""
    return _bays(curve / np.sqrt(enclosed_area(convex_hull(curve))))


def concavities(curve: Curve) -> Reals:
    """The six largest bays as (6, 5): root of area, bridge, depth, sharpest turn, root of children's area."""
    rows = np.zeros((CONCAVITIES, 5))
    for row, bay in zip(rows, concavity_tree(curve), strict=False):
        within = sum(child.area for child in bay.children)
        row[:] = np.sqrt(bay.area), bay.bridge, bay.depth, bay.sharpest_turn / (2 * np.pi), np.sqrt(within)
    return rows


def medial_axis(mask: Mask) -> Floats:
    """The skeleton, holding at each of its pixels the radius of the largest disc that fits there."""
    return np.asarray(skeletonize(mask) * depth(np.pad(mask, 1))[1:-1, 1:-1], np.float32)


def skeleton_features(mask: Mask) -> Reals:
    """Describe the smoothed region's medial axis, as (24,).

    First come the numbers of tips and forks (as logarithms), then the lengths of the six longest limbs, then
    the share of the axis within each of 4 thicknesses by 4 distances from the centre.
    """
    coverage = ndimage.gaussian_filter(on_disc(mask), 1)
    radii = medial_axis(coverage >= coverage.max() / 2)
    axis, reach = radii > 0, len(radii) / 2
    neighbours = ndimage.convolve(axis.astype(np.uint8), EIGHT_NEIGHBOURS, mode="constant") - 1
    forks = axis & (neighbours > 2)
    counts = [np.count_nonzero(axis & (neighbours == 1)), ndimage.label(forks, EIGHT_NEIGHBOURS)[1]]
    limbs, _ = ndimage.label(axis & ~forks, EIGHT_NEIGHBOURS)
    longest = np.sort(np.bincount(limbs.ravel(), minlength=7)[1:])[:-7:-1]
    distances = np.hypot(*(np.argwhere(axis) - reach + 0.5).T)
    edges = [np.array([0, 0.06, 0.15, 0.3, 2]), np.array([0, 0.25, 0.5, 0.75, 2])]
    spread = np.histogram2d(radii[axis] / reach, distances / reach, edges)[0]
    # Tips, forks and limbs weigh little, because a blunt corner may or may not grow a spur.
    limb_features = np.append(np.log1p(counts), longest / reach) / 8
    return np.append(limb_features, spread.cumsum(axis=0).cumsum(axis=1) / spread.sum())


def _bays(curve: Curve) -> tuple[Concavity, ...]:
    hull = convex_hull(curve)
    depths = (np.abs(cross(curve[:, None] - hull, sides(hull))) / np.abs(sides(hull))).min(axis=1)
    touching = np.flatnonzero(depths < SHALLOWEST / 10)
    bays = []
    for start, end in zip(touching, np.append(touching[1:], touching[0] + len(curve)), strict=True):
        along = np.arange(start, end + 1) % len(curve)
        if (deepest := depths[along].max()) > SHALLOWEST and len(along) < len(curve):
            shore = curve[along]
            bridge, sharpest = abs(shore[-1] - shore[0]), np.abs(turns(shore)[1:-1]).max()
            bays.append(Concavity(enclosed_area(shore), bridge, deepest, sharpest, _bays(shore)))
    return tuple(sorted(bays, key=lambda bay: -bay.area))
