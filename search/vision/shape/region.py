"""Measurements of a region, and views of it that ignore its place and size.

Zhang, Fundamentals of Image Data Mining (2019), 6.2 and 6.4. Masks must not be empty.
"""

import cv2
import numpy as np
from skimage import measure

from search.vision.arrays import Floats, Mask
from search.vision.shape.curves import Reals

DISC_SIDE = 128


def area(mask: Mask) -> int:
    """The number of pixels."""
    return int(np.count_nonzero(mask))


def centroid(mask: Mask) -> tuple[float, float]:
    """The centre of mass as (x, y), in pixels."""
    sums = moments(mask)
    return sums["m10"] / sums["m00"], sums["m01"] / sums["m00"]


def covariance(mask: Mask) -> Reals:
    """The (2, 2) covariance of x and y, with each pixel taken as a unit square."""
    sums = moments(mask)
    central = np.array([[sums["mu20"], sums["mu11"]], [sums["mu11"], sums["mu02"]]])
    return np.asarray(central / sums["m00"] + np.eye(2) / 12)


def eccentricity(mask: Mask) -> float:
    """Length over width along the principal axes: 1 for a disc or a square, and more for a long shape."""
    narrow, wide = np.linalg.eigvalsh(covariance(mask))
    return float(np.sqrt(wide / narrow))


def elongation(mask: Mask) -> float:
    """1 less width over length: 0 for a disc or a square, towards 1 for a line."""
    return 1 - 1 / eccentricity(mask)


def orientation(mask: Mask) -> float:
    """The long axis's angle from the horizontal, clockwise on the screen, within a quarter turn (radians)."""
    (across, shared), (_, down) = covariance(mask)
    return float(np.arctan2(2 * shared, across - down) / 2)


def euler_number(mask: Mask) -> int:
    """The number of pieces less the number of holes."""
    return int(measure.euler_number(cropped(mask), connectivity=2))


def moments(mask: Mask) -> dict[str, float]:
    """Raw (m), central (mu) and normalised (nu) moments up to the third order, under OpenCV's names."""
    if not mask.any():
        raise ValueError("An empty mask has no moments.")
    return cv2.moments(mask.astype(np.uint8))


def cropped(mask: Mask) -> Mask:
    """The mask within its bounding box."""
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return mask[top : top + height, left : left + width]


def on_disc(mask: Mask, *, upright: bool = False) -> Floats:
    """Centre the region on its centroid and scale it to fit the unit disc, as (128, 128) coverage.

    With `upright`, it is also turned so that its farthest point lies to the right.
    """
    mask = cropped(mask)
    centre = complex(*centroid(mask))
    rows, columns = np.nonzero(mask)
    spokes = columns + 1j * rows - centre
    farthest = spokes[np.abs(spokes).argmax()]
    # Drawn at four times the size and then averaged, so that thin parts survive.
    side = 4 * DISC_SIDE
    gain = side / (2 * abs(farthest) + 1) * np.exp(-1j * np.angle(farthest) * upright)
    shift = (side - 1) / 2 * (1 + 1j) - gain * centre
    matrix = np.array([[gain.real, -gain.imag, shift.real], [gain.imag, gain.real, shift.imag]])
    large = cv2.warpAffine(mask.astype(np.float32), matrix, (side, side))
    return averaged(np.asarray(large, np.float32), DISC_SIDE)


def averaged(coverage: Floats, side: int) -> Floats:
    """The mean coverage of each cell of a (side, side) grid."""
    return np.asarray(cv2.resize(coverage, (side, side), interpolation=cv2.INTER_AREA), np.float32)


def polar(disc: Floats, rings: int = 64, spokes: int = 256) -> Floats:
    """Sample a disc on a polar raster, as (rings, spokes), from the centre outwards."""
    middle = (len(disc) - 1) / 2
    radii = (np.arange(rings) + 0.5) / rings * len(disc) / 2
    places = np.outer(radii, np.exp(2j * np.pi * np.arange(spokes) / spokes)).astype(np.complex64)
    return np.asarray(
        cv2.remap(disc, places.real + middle, places.imag + middle, cv2.INTER_LINEAR), np.float32
    )
