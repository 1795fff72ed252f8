"""Ways to cut a picture into parts (Zhang 2019, section 4.3)."""

from collections.abc import Callable

import cv2
import numpy as np
from scipy import ndimage

from search.vision.arrays import Indices, Pixels
from search.vision.segmentation.classes import colour_classes
from search.vision.segmentation.jseg import jseg

WORKING_SIDE = 160

SEGMENTERS: dict[str, Callable[[Pixels], Indices]] = {"jseg": jseg, "k-means": colour_classes}


def segment(pixels: Pixels, method: str = "jseg") -> Indices:
    """Label each pixel, (height, width), with the number of its part: 0, 1, 2 and so on."""
    height, width = pixels.shape[:2]
    scale = WORKING_SIDE / max(height, width)
    size = (max(round(width * scale), 4), max(round(height * scale), 4))
    labels = SEGMENTERS[method](np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8))
    full = cv2.resize(labels.astype(np.int32), (width, height), interpolation=cv2.INTER_NEAREST_EXACT)
    return np.unique(full, return_inverse=True)[1]


def segments_picture(pixels: Pixels, labels: Indices) -> Pixels:
    """The picture with each part in its mean colour."""
    parts = np.arange(labels.max() + 1)
    means = np.column_stack([ndimage.mean(channel, labels, parts) for channel in np.moveaxis(pixels, -1, 0)])
    return np.asarray(np.rint(means).astype(np.uint8)[labels])
