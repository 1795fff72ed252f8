"""Where a region lies."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from gettext import gettext as _
from math import isfinite
from typing import Self

import numpy as np

from search.vision.arrays import Floats

Box = tuple[float, float, float, float]
"""x, y, width and height."""
Point = tuple[float, float]

EVERYTHING: Box = (0.0, 0.0, 1.0, 1.0)
MOST_CORNERS = 2000
DIGITS = 5


@dataclass(frozen=True)
class Shape:
    """A box, with or without an outline inside it. The constructors cut off what lies outside the picture."""

    box: Box
    outline: tuple[Point, ...] = ()
    is_whole: bool = False
    """Stands for “somewhere in this picture”."""

    @classmethod
    def of_box(cls, x: float, y: float, width: float, height: float) -> Self:
        """Raises ValueError."""
        (left, top), (right, bottom) = _inside([(x, y), (x + width, y + height)])
        if right <= left or bottom <= top:
            raise ValueError(_("A region must have an area within the picture."))
        return cls((left, top, round(right - left, DIGITS), round(bottom - top, DIGITS)))

    @classmethod
    def of_outline(cls, corners: Sequence[Sequence[float]]) -> Self:
        """Raises ValueError."""
        if not 3 <= len(corners) <= MOST_CORNERS:
            raise ValueError(
                _("An outline must have from 3 to {limit:,} corners.").format(limit=MOST_CORNERS)
            )
        outline = _inside(corners)
        xs, ys = zip(*outline, strict=True)
        return cls(cls.of_box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).box, outline)

    @property
    def corners(self) -> tuple[Point, ...]:
        x, y, width, height = self.box
        return self.outline or ((x, y), (x + width, y), (x + width, y + height), (x, y + height))


WHOLE = Shape(EVERYTHING, is_whole=True)


def boxes_of(shapes: Iterable[Shape]) -> Floats:
    return np.array([shape.box for shape in shapes], np.float32).reshape(-1, 4)


def shared_areas(boxes: Floats, others: Floats) -> Floats:
    """(n, m), for boxes (n, 4) and (m, 4)."""
    a, b = boxes[:, None], others[None]
    sides = np.minimum(a[..., :2] + a[..., 2:], b[..., :2] + b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    return np.asarray(sides[..., 0].clip(0) * sides[..., 1].clip(0))


def areas(boxes: Floats) -> Floats:
    return boxes[:, 2] * boxes[:, 3]


def overlaps(boxes: Floats, others: Floats) -> Floats:
    """Intersection over union, (n, m)."""
    shared = shared_areas(boxes, others)
    return np.asarray(shared / (areas(boxes)[:, None] + areas(others) - shared), np.float32)


def _inside(points: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    def held(value: float) -> float:
        if not isfinite(value):
            raise ValueError(_("A region's corners must be finite numbers."))
        return round(min(max(float(value), 0.0), 1.0), DIGITS)

    return tuple((held(x), held(y)) for x, y in points)
