"""When two labels of one pattern speak of the same thing."""

from collections.abc import Sequence

import numpy as np

from search.vision.arrays import Mask
from search.vision.objects.shapes import Shape, areas, boxes_of, overlaps, shared_areas

SAME_OVERLAP = 0.9
SETTLED_SHARE = 0.5


def is_same(shape: Shape, other: Shape) -> bool:
    """Whether a second person has merely drawn the same region again."""
    overlap = overlaps(boxes_of([shape]), boxes_of([other]))[0, 0]
    return shape.is_whole == other.is_whole and bool(overlap >= SAME_OVERLAP)


def already_said(guesses: Sequence[Shape], said: Sequence[Shape]) -> Mask:
    """Which of the machine's guesses lie mostly in, or mostly around, a place that a curator has judged."""
    boxes, judged = boxes_of(guesses), boxes_of(said)
    smaller = np.minimum(areas(boxes)[:, None], areas(judged))
    return np.asarray((shared_areas(boxes, judged) >= SETTLED_SHARE * smaller).any(axis=1))
