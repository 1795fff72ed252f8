"""Bring a picture to the size that a network takes."""

import numpy as np
from PIL import Image

from search.vision.arrays import Pixels


def resized(pixels: Pixels, size: tuple[int, int], resample: Image.Resampling) -> Pixels:
    """Stretch the whole picture to (height, width), with the antialiasing the networks were trained on."""
    if pixels.dtype != np.uint8 or pixels.shape[2:] != (3,) or not pixels.size:
        raise ValueError(f"need (height, width, 3) uint8 pixels; got {pixels.shape} {pixels.dtype}")
    return np.array(Image.fromarray(pixels).resize(size[::-1], resample))
