"""SIFT keypoints (Lowe 2004, doi:10.1023/B:VISI.0000029664.99615.94), spread over the whole picture."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, Indices, Pixels
from search.vision.keypoints.points import Keypoints, Points
from search.vision.keypoints.vocabulary import vocabulary


class Effort(NamedTuple):
    area: int
    """A picture of more pixels is reduced."""
    keypoints: int


STORED = Effort(120_000, 900)
# The work may fill only a small part of a photo.
PHOTO = Effort(180_000, 1500)
# Far below the usual 0.04, since a detail may come from the dimmest corner of a painting.
CONTRAST_THRESHOLD = 0.006
EDGE_THRESHOLD = 12
CELLS = 8


def find_keypoints(pixels: Pixels, effort: Effort) -> Keypoints:
    positions, frames, descriptors = sift(pixels, effort)
    return Keypoints(positions, frames, vocabulary().embed(descriptors))


def sift(pixels: Pixels, effort: Effort) -> tuple[Points, Points, NDArray[np.uint8]]:
    """Positions, frames and (n, 128) descriptors, the most telling first."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    scale = min(1, (effort.area / grey.size) ** 0.5)
    size = [max(1, round(side * scale)) for side in grey.shape[::-1]]
    grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    cv2.normalize(grey, grey, 0, 255, cv2.NORM_MINMAX)
    detector = cv2.SIFT.create(0, 3, CONTRAST_THRESHOLD, EDGE_THRESHOLD, 1.6, cv2.CV_8U, True)
    found, descriptors = detector.detectAndCompute(grey, None)
    if not found:
        return np.empty(0, np.complex64), np.empty(0, np.complex64), np.empty((0, 128), np.uint8)
    x, y, diameters, degrees, contrasts = np.array(
        [(*point.pt, point.size, point.angle, point.response) for point in found], np.float32
    ).T
    positions = (x + 0.5 + 1j * (y + 0.5)) / max(size)
    frames = diameters * np.exp(1j * np.radians(degrees)) / max(size)
    chosen = _most_telling(positions, contrasts * diameters)[: effort.keypoints]
    return positions[chosen], frames[chosen], np.asarray(descriptors, np.uint8)[chosen]


def _most_telling(positions: Points, strengths: Floats) -> Indices:
    """The strongest first, but each counts for less the more are ahead of it in its part of the picture."""
    cells = (positions.real * CELLS).astype(int) * CELLS + (positions.imag * CELLS).astype(int)
    order = np.lexsort((-strengths, cells))
    ahead = np.arange(len(order)) - np.searchsorted(cells[order], cells[order])
    return order[np.argsort((1 + ahead) / strengths[order], kind="stable")]
