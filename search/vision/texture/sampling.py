"""The grey surface on which texture is measured."""

import cv2
import numpy as np

from search.vision.arrays import Floats, Pixels

LONGEST_SIDE = 256
SIDE_STEP = 32


def patch(pixels: Pixels) -> Floats:
    """Shrink a picture to at most 256 pixels a side, as (height, width, 3) in [0, 1].

    Sides are trimmed to multiples of 32, so that pyramids halve evenly and few filter banks are needed.
    A side under 64 is extended by mirroring, since stretching it would change the texture.
    """
    scale = LONGEST_SIDE / max(pixels.shape[:2])
    colours = pixels
    if scale < 1:
        height, width = (max(1, round(side * scale)) for side in pixels.shape[:2])
        colours = np.asarray(cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA), np.uint8)
    missing = [(0, max(0, 2 * SIDE_STEP - side)) for side in colours.shape[:2]]
    colours = np.pad(colours, [*missing, (0, 0)], mode="symmetric")
    rows, columns = (_middle(side) for side in colours.shape[:2])
    return colours[rows, columns].astype(np.float32) / np.float32(255)


def surface(pixels: Pixels) -> Floats:
    """The luma of `patch`, (height, width) in [0, 1]."""
    return np.asarray(cv2.cvtColor(patch(pixels), cv2.COLOR_RGB2GRAY), np.float32)


def magnitude_statistics(bands: Floats) -> Floats:
    """The mean and deviation of each band's magnitudes: (..., height, width) gives (..., 2)."""
    magnitudes = np.abs(bands)
    return np.stack([magnitudes.mean(axis=(-2, -1)), magnitudes.std(axis=(-2, -1))], axis=-1)


def _middle(side: int) -> slice:
    spare = side % SIDE_STEP
    return slice(spare // 2, side - (spare - spare // 2))
