"""Segmentation by colour alone."""

from search.vision.arrays import Indices, Pixels
from search.vision.colour.quantise import distinct_colours, nearest, sample
from search.vision.colour.spaces import to_lab

MOST_CLASSES = 10


def colour_classes(pixels: Pixels) -> Indices:
    """Each pixel's k-means cluster in CIELAB, with as many clusters as there are distinct colours.

    A class need not be connected.
    """
    return nearest(to_lab(pixels), distinct_colours(to_lab(sample(pixels, 48)), MOST_CLASSES))
