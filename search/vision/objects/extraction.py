"""Cuts a picture into regions that may be objects."""

import cv2
import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import ward_tree
from sklearn.feature_extraction.image import grid_to_graph

from search.vision.arrays import Floats, Mask, Pixels
from search.vision.objects.masks import outlines
from search.vision.objects.patches import SIDE, PatchGrid
from search.vision.objects.shapes import Shape, areas, boxes_of, overlaps
from search.vision.segmentation import WORKING_SIDE, segment

LEAST_AREA = 0.001
MOST_REGIONS = 80
CUTS = (2, 4, 8, 16, 32)
"""Patches are grouped into this many parts in turn, so that both a house and its roof are offered."""
SAME_OVERLAP = 0.85


def extract(pixels: Pixels, grid: PatchGrid | None, segmenter: str) -> list[Shape]:
    """Outlines, largest first. The segmenter is "patches" or a key of `segmentation.SEGMENTERS`."""
    scale = WORKING_SIDE / max(pixels.shape[:2])
    size = [max(round(side * scale), SIDE) for side in pixels.shape[1::-1]]
    small = np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)
    if segmenter == "patches" and grid:
        masks = _patch_groups(small, grid)
    else:
        labels = segment(small, "jseg" if segmenter == "patches" else segmenter)
        masks = [labels == label for label in range(labels.max() + 1)]
    shapes = [shape for mask in masks for shape in outlines(mask, LEAST_AREA)]
    shapes = [shapes[row] for row in np.argsort(-areas(boxes_of(shapes)), kind="stable")]
    repeats = np.triu(overlaps(boxes_of(shapes), boxes_of(shapes)) > SAME_OVERLAP, 1).any(axis=0)
    return [shapes[row] for row in np.flatnonzero(~repeats).tolist()[:MOST_REGIONS]]


def _patch_groups(pixels: Pixels, grid: PatchGrid) -> list[Mask]:
    """Join neighbouring patches by Ward's method, and move the borders on to the picture's edges."""
    count = SIDE * SIDE
    joins = ward_tree(grid.vectors(), connectivity=grid_to_graph(SIDE, SIDE))[0]
    groups, masks = np.arange(count), []
    for turn, pair in enumerate(joins):
        groups[np.isin(groups, pair)] = count + turn
        if count - turn - 1 in CUTS:
            members = (np.unique(groups)[:, None] == groups).reshape(-1, SIDE, SIDE).astype(np.float32)
            winners = np.argmax([_guided(member, pixels) for member in members], axis=0)
            masks += [winners == label for label in range(len(members))]
    return masks


def _guided(coarse: Floats, pixels: Pixels) -> Floats:
    """Enlarge a map so that its steps follow those of each colour channel (He et al. 2013, guided filter)."""

    def blur(values: NDArray[np.floating]) -> Floats:
        return np.asarray(cv2.blur(values, (WORKING_SIDE // 8 + 1,) * 2), np.float32)

    guide = pixels.astype(np.float32) / 255
    values = np.asarray(cv2.resize(coarse, pixels.shape[1::-1]), np.float32)[..., None].repeat(3, axis=2)
    guide_mean, mean = blur(guide), blur(values)
    slope = (blur(guide * values) - guide_mean * mean) / (blur(guide * guide) - guide_mean**2 + 1e-3)
    return np.asarray((blur(slope) * guide + blur(mean - slope * guide_mean)).sum(axis=2))
