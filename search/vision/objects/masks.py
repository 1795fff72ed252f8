"""From shapes to masks, and back."""

from collections.abc import Sequence

import cv2
import numpy as np

from search.vision.arrays import Floats, Mask
from search.vision.objects.shapes import EVERYTHING, Box, Shape, boxes_of

SUBPIXEL_BITS = 4
TOLERANCE = 0.006
"""How far a simplified outline may stray, as a share of the mask's longer side."""


def outlines(mask: Mask, least_area: float) -> list[Shape]:
    """The outline of each piece that covers at least this share of the mask."""
    # Traced at twice the size, since a contour runs through the centres of the outermost pixels.
    doubled = mask.astype(np.uint8).repeat(2, axis=0).repeat(2, axis=1)
    last = np.array(doubled.shape[::-1]) - 1
    shapes = []
    for contour in cv2.findContours(doubled, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(contour) >= least_area * doubled.size:
            corners = cv2.approxPolyDP(contour, TOLERANCE * max(doubled.shape), closed=True)
            if len(corners) >= 3:
                shapes.append(Shape.of_outline((corners[:, 0] / last).round(3).tolist()))
    return shapes


def drawn(shape: Shape, side: int, within: Box = EVERYTHING) -> Mask:
    """The shape on a square of pixels that is stretched over a box."""
    corners = (np.array(shape.corners) - within[:2]) / within[2:] * side - 0.5
    canvas = np.zeros((side, side), np.uint8)
    cv2.fillPoly(canvas, [np.rint(corners * 2**SUBPIXEL_BITS).astype(np.int32)], [1], shift=SUBPIXEL_BITS)
    return canvas.view(np.bool_)


def coverage(shapes: Sequence[Shape], side: int) -> Floats:
    """(n, side²): how much of each cell of a square grid each shape covers, row by row."""
    boxes, edges = boxes_of(shapes) * side, np.arange(side, dtype=np.float32)
    starts, ends = boxes[:, :2, None], (boxes[:, :2] + boxes[:, 2:])[..., None]
    spans = (np.minimum(ends, edges + 1) - np.maximum(starts, edges)).clip(0)
    cells = spans[:, 1, :, None] * spans[:, 0, None, :]
    for covered, shape in zip(cells, shapes, strict=True):
        if shape.outline:
            fine = drawn(shape, 4 * side).astype(np.float32)
            covered[:] = np.minimum(
                covered, cv2.resize(fine, (side, side), interpolation=cv2.INTER_AREA) + 1e-6
            )
    return np.asarray(cells.reshape(len(shapes), side * side), np.float32)
