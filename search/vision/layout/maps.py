"""Maps say, from 0 to 1, how far each cell of a picture shows something: (pictures, SIDE²), row by row."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from search.vision.arrays import Floats, Indices, Pixels
from search.vision.colour.quantise import nearest, sample
from search.vision.colour.search import acceptance
from search.vision.colour.signature import bin_colours
from search.vision.colour.spaces import to_lab
from search.vision.objects.masks import coverage
from search.vision.objects.patches import SIDE
from search.vision.objects.shapes import Box, Shape

CELL_SAMPLES = 4
SOFTENING = 0.25
"""A colour is remembered less exactly in a sketch than it is picked in a search by colour."""
SHOWN = 0.5
LEAST_CELLS = 2


def colour_grid(pixels: Pixels) -> NDArray[np.uint16]:
    """(SIDE²,): the colour signature's bin for each cell's median colour."""
    lab = to_lab(sample(pixels, SIDE * CELL_SAMPLES)).reshape(SIDE, CELL_SAMPLES, SIDE, CELL_SAMPLES, 3)
    return nearest(np.median(lab, axis=(1, 3)), bin_colours()).ravel().astype(np.uint16)


def bin_likenesses(code: str) -> Floats:
    """How like the colour each bin is. Indexing this with colour grids gives maps."""
    return np.asarray(acceptance([code])[0] ** SOFTENING)


def cells_under(boxes: list[Box]) -> Floats:
    """(boxes, SIDE²). A box covers at least a cell's worth, however small it is."""
    corners, sides = np.hsplit(np.array(boxes), 2)
    grown = sides.clip(1 / SIDE, 1)
    moved = np.hstack([(corners + (sides - grown) / 2).clip(0, 1 - grown), grown])
    return coverage([Shape((x, y, width, height)) for x, y, width, height in moved.tolist()], SIDE)


def fits(maps: Floats, cells: Floats, spill_weight: float) -> Floats:
    """(pictures, boxes): how well the thing fills each box, less for the share of it outside them all."""
    spill = 1 - maps @ cells.max(axis=0) / np.maximum(maps.sum(axis=1), 1e-9)
    return np.asarray(maps @ cells.T / cells.sum(axis=1) * (1 - spill_weight * spill.clip(0, 1))[:, None])


def parts_shown(maps: Floats) -> tuple[Indices, Floats, Floats]:
    """The connected parts of the maps: the picture, the box and the mean strength of each."""
    grids, within_picture = maps.reshape(-1, SIDE, SIDE), np.zeros((3, 3, 3), bool)
    within_picture[1] = True
    parts, count = ndimage.label(grids >= SHOWN, within_picture)
    extents = ndimage.find_objects(parts) if count else []
    ends = [(own.start, xs.start, ys.start, xs.stop, ys.stop) for own, ys, xs in extents]
    table, sizes = np.array(ends, np.int64).reshape(-1, 5), np.bincount(parts.ravel())[1:]
    boxes = np.hstack([table[:, 1:3], table[:, 3:] - table[:, 1:3]]) / SIDE
    strengths, kept = np.bincount(parts.ravel(), grids.ravel())[1:] / sizes, sizes >= LEAST_CELLS
    return table[kept, 0], boxes[kept].astype(np.float32), strengths[kept].astype(np.float32)
