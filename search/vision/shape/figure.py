"""Telling the figure from the ground."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from search.vision.arrays import Floats, Grey, Mask, Pixels

FAINTEST_FIGURE = 6
"""A figure differs from the ground by at least this much, in 8-bit Lab units."""

PLAIN = 0.12
"""The ground is plain if it varies by less than this share of the figure's difference from it."""

GAPS = (0.01, 0.02, 0.04)
"""Radii for joining broken strokes, as shares of the picture's longest side."""

WHOLE = 0.8
"""A piece is the figure once it holds this share of everything that is not ground."""

HOLLOW = 0.4
"""A figure that covers less than this share of what it encloses is a drawn outline."""

SCENE_SIDE = 96
COLOUR_BINS = 32


def silhouette(pixels: Pixels) -> Mask:
    """The picture's main figure, in one piece and never empty, as (height, width).

    On a plain ground of any colour, it is what differs from the ground: broken strokes are joined and a drawn
    outline is filled, but a solid figure keeps its holes. In a painting or a scene, it is the mass whose
    colours belong to the middle and not to the edges. A flat picture is its own silhouette.
    """
    lab = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2Lab), np.uint8)
    difference = _difference_from_ground(lab)
    # The root draws an object's pale and dark parts together, so that Otsu's threshold falls below both.
    roots = cv2.LUT(difference, np.sqrt(np.arange(256) * 255).astype(np.uint8))
    _, marks = cv2.threshold(roots, 0, 1, cv2.THRESH_OTSU)
    marked = (marks > 0) & (difference >= FAINTEST_FIGURE)
    if marked.all() or not marked.any():
        return np.ones(marked.shape, bool)
    if np.median(difference[~marked][::7]) > PLAIN * difference[marked].mean():
        return _subject_of_scene(lab)
    return _figure_on_plain_ground(marked)


def filled(mask: Mask) -> Mask:
    """The mask with its holes filled."""
    flooded = np.pad(mask, 1).astype(np.uint8)
    cv2.floodFill(flooded, None, (0, 0), (2,))
    return np.asarray(flooded[1:-1, 1:-1] != 2)


def closed(mask: Mask, radius: float) -> Mask:
    """The mask with every gap shut that a disc of this radius cannot enter."""
    margin = int(radius) + 2
    grown = depth(~np.pad(mask, margin)) <= radius
    return np.asarray(depth(grown)[margin:-margin, margin:-margin] > radius) | mask


def depth(mask: Mask) -> Floats:
    """Each pixel's distance from the nearest pixel outside the mask."""
    return np.asarray(cv2.distanceTransform(mask.astype(np.uint8), cv2.DIST_L2, cv2.DIST_MASK_5), np.float32)


def _difference_from_ground(lab: NDArray[np.uint8]) -> Grey:
    sides = [lab[0], lab[-1], lab[:, 0], lab[:, -1]]
    # A tightly cropped figure reaches the middle of a side far more often than a corner.
    weights = np.concatenate([np.linspace(-1, 1, len(side)) ** 2 / len(side) for side in sides])
    ground = np.quantile(np.concatenate(sides), 0.5, axis=0, weights=weights, method="inverted_cdf")
    lightness, green_red, blue_yellow = (
        cv2.absdiff(channel, np.full_like(channel, level))
        for channel, level in zip(cv2.split(lab), ground, strict=True)
    )
    # Colour counts double, since a shadow on the ground differs in lightness alone.
    chroma = cv2.max(green_red, blue_yellow)
    return np.asarray(cv2.max(lightness, cv2.add(chroma, chroma)), np.uint8)


def _figure_on_plain_ground(marked: Mask) -> Mask:
    largest = _largest_piece(marked)
    enough = WHOLE * np.count_nonzero(marked)
    for gap in GAPS:
        sealed = _sealed(marked, gap * max(marked.shape))
        within = np.count_nonzero(sealed & marked)
        if within >= enough:
            is_solid = np.count_nonzero(largest) >= max(enough, HOLLOW * np.count_nonzero(sealed))
            return largest if is_solid else sealed
    return largest


def _sealed(marked: Mask, radius: float) -> Mask:
    """The largest area that the marks enclose, once gaps of up to twice the radius are bridged."""
    # Closing would not join thin strokes end to end, so the marks shrink back only after filling.
    grown = filled(_largest_piece(depth(~marked) <= radius))
    return _largest_piece((depth(grown) > radius) | (grown & marked))


def _subject_of_scene(lab: NDArray[np.uint8]) -> Mask:
    """Start from an oval, and move its edge to where the colours inside and outside differ most."""
    small = cv2.resize(lab, (SCENE_SIDE, SCENE_SIDE), interpolation=cv2.INTER_AREA).reshape(-1, 3)
    # Hues lie close together in Lab, so their axes get finer bins than lightness.
    cells = np.clip((small - np.median(small, axis=0)) / [12, 3, 3] + COLOUR_BINS / 2, 0, COLOUR_BINS - 1)
    cube = (COLOUR_BINS,) * 3
    colours = np.ravel_multi_index(tuple(cells.astype(np.int64).T), cube).reshape(SCENE_SIDE, SCENE_SIDE)
    offsets = np.linspace(-1, 1, SCENE_SIDE) ** 2
    centrality = 0.55 - np.add.outer(offsets, offsets)

    def density(where: Mask) -> Floats:
        counts = np.bincount(colours[where], minlength=COLOUR_BINS**3).astype(np.float32).reshape(cube)
        shares = ndimage.gaussian_filter(counts / max(where.sum(), 1), 0.8, radius=1)
        return np.asarray(shares.ravel()[colours] + 1e-5, np.float32)

    odds = centrality
    for _ in range(3):
        odds = ndimage.gaussian_filter(np.log(density(odds > 0) / density(odds <= 0)) + 1.2 * centrality, 1.5)
    full = cv2.resize(odds.astype(np.float32), lab.shape[1::-1])
    return filled(_largest_piece(full >= min(0, full.max())))


def _largest_piece(mask: Mask) -> Mask:
    _, labels, statistics, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    return np.asarray(labels == 1 + statistics[1:, cv2.CC_STAT_AREA].argmax())
