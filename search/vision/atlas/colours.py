"""What the map makes of colour signatures (n, bins)."""

from functools import cache

import numpy as np
from scipy.spatial.distance import cdist

from search.vision.arrays import Floats
from search.vision.colour.names import NAMES, named_colours
from search.vision.colour.signature import bin_colours

BLUR = 13.0
CHROMA_WEIGHT = 1.6
"""Pictures differ more in lightness than in hue, but it is hue that people look for."""
GREY_CHROMA = 4.0
FIRST_HUE = 340
"""Where the circle of hues is cut, in degrees of CIELAB: between purple and red."""


def colour_features(signatures: Floats) -> Floats:
    """Blurred palettes, so that pictures of neighbouring colours are near though they share none."""
    return np.asarray(np.sqrt(_shares(signatures) @ _nearness()), np.float32)


def along_spectrum(signatures: Floats) -> Floats:
    """One number each: first the greys from dark to light, then the hues, in degrees from the first."""
    lightness, a, b = (_shares(signatures) @ bin_colours()).T
    hues = (np.degrees(np.arctan2(b, a)) - FIRST_HUE) % 360
    return np.asarray(np.where(np.hypot(a, b) < GREY_CHROMA, lightness - 101, hues), np.float32)


def main_colours(signatures: Floats, least_share: float) -> list[list[str]]:
    names = list(NAMES)
    areas = _shares(signatures) @ _name_of_bin()
    return [[names[column] for column in np.flatnonzero(row >= least_share)] for row in areas]


def _shares(signatures: Floats) -> Floats:
    return np.asarray(np.square(signatures / 255), np.float32)


@cache
def _nearness() -> Floats:
    weights = np.array([1, CHROMA_WEIGHT, CHROMA_WEIGHT])
    gaps = cdist(bin_colours() * weights, named_colours() * weights)
    nearness = np.exp(-np.square((gaps - gaps.min(axis=1, keepdims=True)) / BLUR)) + np.exp(-gaps / 30) / 5
    return np.asarray(nearness / nearness.sum(axis=1, keepdims=True), np.float32)


@cache
def _name_of_bin() -> Floats:
    nearest = cdist(bin_colours(), named_colours()).argmin(axis=1)
    return np.asarray(np.eye(len(NAMES))[nearest], np.float32)
