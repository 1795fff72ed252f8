"""Tamura's perceptual texture features. Zhang, Fundamentals of Image Data Mining (2019), 5.2.1.

Each takes a grey surface in [0, 1] and returns one number.
"""

import cv2
import numpy as np
from scipy import ndimage

from search.vision.arrays import Floats, Indices

WINDOWS = 2 ** np.arange(6)
DIRECTIONS = 16
EDGE_THRESHOLD = 12 / 255
NO_EDGE = -1


def tamura(grey: Floats) -> Floats:
    """Log coarseness, contrast, directionality, line-likeness, regularity and roughness, as (6,).

    A quarter turn or a change of brightness leaves them as they are.
    """
    grain, spread = np.log2(coarseness(grey)) / np.log2(WINDOWS[-1]), contrast(grey)
    features = [grain, spread, directionality(grey), line_likeness(grey), regularity(grey), grain + spread]
    return np.array(features, np.float32)


def coarseness(grey: Floats) -> float:
    """The mean size, in pixels, of the window that differs most from the window beside it."""
    height, width = grey.shape
    margin = int(WINDOWS[-1])
    padded = np.pad(grey, margin, mode="symmetric")
    differences = []
    for size in WINDOWS.tolist():
        means = cv2.blur(padded, (size, size))
        before, after = (margin - size // 2, margin - size // 2 + size)
        rows, columns = means[margin:-margin], means[:, margin:-margin]
        across = rows[:, after : after + width] - rows[:, before : before + width]
        down = columns[after : after + height] - columns[before : before + height]
        differences.append(np.maximum(np.abs(across), np.abs(down)))
    # At a clean edge all windows up to the element's size tie, and the largest of them is meant.
    preference = np.linspace(1, 1.01, len(WINDOWS), dtype=np.float32)[:, None, None]
    return float(WINDOWS[np.argmax(np.stack(differences).round(4) * preference, axis=0)].mean())


def contrast(grey: Floats) -> float:
    """The deviation of the grey levels over the fourth root of their kurtosis: 0.5 for black and white."""
    squares = np.square(grey - grey.mean(), dtype=np.float64)
    return float(squares.mean() / (np.square(squares).mean() ** 0.25 + 1e-6))


def directionality(grey: Floats) -> float:
    """How tightly edge directions gather round their peaks: 1 for stripes, near 0 for noise."""
    directions = _edge_directions(grey)
    counts = np.bincount(directions[directions != NO_EDGE], minlength=DIRECTIONS)
    if not counts.any():
        return 0.0
    tallest_nearby = ndimage.maximum_filter1d(counts, DIRECTIONS // 2 - 1, mode="wrap")
    peaks = np.flatnonzero((counts == tallest_nearby) & (counts >= counts.max() / 2))
    offsets = np.abs(np.arange(DIRECTIONS)[:, None] - peaks)
    squares = np.minimum(offsets, DIRECTIONS - offsets).min(axis=1) ** 2
    # The normalising factor is the scatter that an even histogram would have round the same peaks.
    return float(max(0, 1 - np.average(squares, weights=counts) / max(squares.mean(), 1e-6)))


def line_likeness(grey: Floats, reach: int = 4) -> float:
    """How well each edge agrees in direction with the one `reach` pixels along it, from -1 to 1."""
    directions = _edge_directions(grey)
    rows, columns = np.nonzero(directions != NO_EDGE)
    normals = np.arange(DIRECTIONS) * np.pi / DIRECTIONS
    down, across = np.rint(reach * np.array([np.cos(normals), -np.sin(normals)])).astype(np.int64)
    here = directions[rows, columns]
    padded = np.pad(directions, reach, constant_values=NO_EDGE)
    there = padded[rows + reach + down[here], columns + reach + across[here]]
    turns = (here - there)[there != NO_EDGE]
    return float(np.cos(2 * normals)[turns].sum() / max(len(turns), 1))


def regularity(grey: Floats) -> float:
    """1 less the variation of the other features between the picture's quarters."""
    quarters = [quarter for half in np.array_split(grey, 2) for quarter in np.array_split(half, 2, axis=1)]
    features = [
        [coarseness(part) / WINDOWS[-1], contrast(part), directionality(part), line_likeness(part)]
        for part in quarters
    ]
    return float(1 - np.std(features, axis=0).mean())


def _edge_directions(grey: Floats) -> Indices:
    """Each pixel's Prewitt gradient direction as a bin of the half circle, or NO_EDGE."""
    across, down = ndimage.prewitt(grey, axis=1), ndimage.prewitt(grey, axis=0)
    bins = np.rint(np.arctan2(down, across) * (DIRECTIONS / np.pi)).astype(np.int64) % DIRECTIONS
    return np.where((np.abs(across) + np.abs(down)) / 2 > EDGE_THRESHOLD, bins, NO_EDGE)
