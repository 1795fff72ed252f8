"""Regions as rows of numbers, and an index of those that share a label."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from search.vision.arrays import Floats, Indices

CENTRE, SIZE, DOUBT = slice(0, 2), slice(2, 4), 4
"""A row's columns. The size is logarithmic. Any further columns describe the region's appearance."""
SMALLEST_SIDE = 1e-3
Counts = NDArray[np.int16]


def rows_of(boxes: ArrayLike, confidences: ArrayLike = 1) -> Floats:
    """(n, 5) for (n, 4) boxes."""
    corners, sides = np.hsplit(np.reshape(boxes, (-1, 4)), 2)
    doubts = np.ones(len(sides)) - np.asarray(confidences)
    rows = np.column_stack([corners + sides / 2, np.log(np.maximum(sides, SMALLEST_SIDE)), doubts])
    return rows.astype(np.float32)


def boxes_of(rows: Floats) -> Floats:
    sides = np.exp(rows[..., SIZE])
    return np.concatenate([rows[..., CENTRE] - sides / 2, sides], axis=-1)


def counts_of(pictures: Indices, size: int) -> Counts:
    """How often each picture is named. They are kept for each label and picture, hence the small type."""
    return np.bincount(pictures, minlength=size).clip(max=np.iinfo(np.int16).max).astype(np.int16)


class RegionIndex:
    """The regions of one label, in pictures that are numbered from 0 up to `size`."""

    def __init__(self, pictures: Indices, rows: Floats, size: int) -> None:
        self.rows = rows[np.argsort(pictures, kind="stable")]
        self.counts = counts_of(pictures, size)
        self._starts = np.cumsum(self.counts, dtype=np.int32) - self.counts

    def of_picture(self, picture: int) -> Floats:
        return self.rows[self._starts[picture] :][: self.counts[picture]]

    def of_pictures(self, pictures: Indices) -> Floats:
        """(pictures, most regions, columns), filled up with NaN. There is always room for one region."""
        counts = self.counts[pictures]
        owners, ranks = np.nonzero(np.arange(counts.max(initial=0)) < counts[:, None])
        rows = np.full((len(pictures), counts.max(initial=1), self.rows.shape[1]), np.nan, np.float32)
        rows[owners, ranks] = self.rows[self._starts[pictures][owners] + ranks]
        return rows

    @cached_property
    def holders(self) -> Indices:
        """The pictures that have the label, those with most regions first."""
        holders = np.flatnonzero(self.counts)
        return holders[np.argsort(-self.counts[holders], kind="stable")]

    def least_costs(self, targets: Floats, weights: Floats) -> Floats:
        """(targets, holders): the weighted squared distance to each picture's nearest region."""
        factors = np.hstack([weights, -2 * weights * targets])
        least = np.full((len(targets), len(self.holders)), np.inf, np.float32)
        for layer in self._layers:
            reached = least[:, : layer.shape[1]]
            np.minimum(reached, factors @ layer, out=reached)
        least += (weights * targets**2).sum(axis=1, keepdims=True)
        return np.maximum(least, 0, out=least)

    @cached_property
    def _layers(self) -> list[Floats]:
        """Every holder's first region, then every second one, and so on, as squares and values.

        A layer's distances are then one matrix product, and its pictures are the first of the holders.
        """
        counts, starts = self.counts[self.holders], self._starts[self.holders]
        layers = (self.rows[starts[counts > rank] + rank].T for rank in range(counts.max(initial=0)))
        return [np.ascontiguousarray(np.vstack([layer**2, layer])) for layer in layers]


@dataclass(frozen=True)
class Group:
    """The objects of a sketch that share a label, with the regions that may answer them."""

    numbers: list[int]
    """Where the objects come in the sketch."""
    targets: Floats
    """A row for each object."""
    weights: Floats
    """For each object and column, the cost of a squared difference of 1."""
    index: RegionIndex

    def costs(self, regions: Floats) -> Floats:
        """(..., objects, regions), for regions (..., regions, columns)."""
        gaps = self.targets[:, None] - regions[..., None, :, :]
        return np.asarray((gaps**2 @ self.weights[..., None])[..., 0])
