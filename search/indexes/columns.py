"""Rough products of a direction with a great many vectors, from a small part of their bytes.

The vectors are stored column by column, and a query reads only the columns that can matter most to it.
"""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np

from gallery.sequences import thinned
from search.indexes.rows import Rows, blocks, mapped, spans
from search.vision.arrays import Floats, Indices

COLUMNS_READ, BINS_READ = 80, 40
SAMPLE = 20_000
FEWEST_AXES = 64
# Pictures outside the sample may lie this much farther out.
HEADROOM = 1.5
ZERO = 128
ROWS_PER_SUM, ROWS_PER_WRITE = 100_000, 8192


def shortlist_length(size: int) -> int:
    """How many of the best by a rough score are then scored exactly."""
    return max(size // 250, min(size // 4, 4000))


@dataclass(frozen=True, eq=False)
class Stored:
    """Arrays that each have a file."""

    @classmethod
    def open(cls, folder: Path) -> Self:
        return cls(*(mapped(cls.path(folder, field.name)) for field in fields(cls)))

    @classmethod
    def path(cls, folder: Path, field: str) -> Path:
        return folder / f"{cls.__name__.lower()}-{field}.npy"


@dataclass(frozen=True, eq=False)
class Components(Stored):
    """Vectors along their principal axes, in a byte each. Half the axes hold nearly all that differs."""

    centre: Floats
    axes: Floats
    """(axes, width), each as long as one step of its column."""
    columns: Rows
    lengths: Floats
    """Each vector's distance from the centre."""

    @classmethod
    def write(cls, vectors: Rows, folder: Path) -> Self:
        sample = thinned(vectors, SAMPLE).astype(np.float32)
        centre = sample.mean(axis=0)
        sample -= centre
        axes = np.linalg.eigh(sample.T @ sample)[1].T[::-1][: max(FEWEST_AXES, len(centre) // 2)]
        steps = np.maximum(HEADROOM * np.abs(axes @ sample.T).max(axis=1, keepdims=True) / 127, 1e-9)
        columns = _new_columns(cls.path(folder, "columns"), len(axes), len(vectors))
        lengths = np.empty(len(vectors), np.float32)
        for rows, block in blocks(vectors, ROWS_PER_WRITE):
            centred = block - centre
            columns[:, rows] = np.rint((axes / steps) @ centred.T).clip(-127, 127) + ZERO
            lengths[rows] = distances(centred)
        for field, array in {"centre": centre, "axes": axes * steps, "lengths": lengths}.items():
            np.save(cls.path(folder, field), array)
        return cls.open(folder)

    def products(self, direction: Floats, origin: Floats | float = 0, share: float = 1) -> Floats:
        """Roughly `(vectors - origin) @ direction`, for this share of the usual effort."""
        weights = self.axes @ direction
        read = np.argsort(-np.abs(weights))[: round(share * COLUMNS_READ)]
        products = _weighted_sums(self.columns, read, weights[read])
        products += (self.centre - origin) @ direction - ZERO * weights[read].sum()
        return products


@dataclass(frozen=True, eq=False)
class Bins(Stored):
    """Histograms that hold the square roots of their shares, bin by bin."""

    columns: Rows
    largest: Floats
    """The most that any histogram has in each bin."""

    @classmethod
    def write(cls, histograms: Rows, folder: Path) -> None:
        columns = _new_columns(cls.path(folder, "columns"), histograms.shape[1], len(histograms))
        for rows, block in blocks(histograms, ROWS_PER_WRITE):
            columns[:, rows] = block.T
        np.save(cls.path(folder, "largest"), np.square(columns.max(axis=1) / np.float32(255)))

    def areas(self, weights: Floats) -> Floats:
        """Roughly each histogram's shares, summed under these positive weights."""
        read = np.argsort(-weights * self.largest)[:BINS_READ]
        return _weighted_squares(self.columns, read, weights[read] / np.float32(255**2))


def distances(centred: Floats) -> Floats:
    return np.asarray(np.sqrt(np.maximum(np.vecdot(centred, centred), 1e-9)))


def _new_columns(path: Path, count: int, length: int) -> Rows:
    """Written out first, since a full disk would otherwise kill the process that fills the mapped file."""
    with path.open("wb") as file:
        np.save(file, np.broadcast_to(np.zeros(1, np.uint8), (count, length)))
    return np.asarray(np.load(path, mmap_mode="r+"))


def _weighted_sums(columns: Rows, read: Indices, weights: Floats) -> Floats:
    """`weights @ columns[read]`, as a running mean: OpenCV keeps one twice as fast as NumPy multiplies."""
    import cv2

    # The mean starts as a zero, with enough weight to keep every total positive.
    totals = np.cumsum([1 + np.abs(weights).sum(), *weights], dtype=np.float64)
    means = np.zeros((1, columns.shape[1]), np.float32)
    for span in spans(columns.shape[1], ROWS_PER_SUM):
        for column, share in zip(read, weights / totals[1:], strict=True):
            cv2.accumulateWeighted(columns[column, None, span], means[:, span], share)
    means *= np.float32(totals[-1])
    return np.asarray(means[0])


def _weighted_squares(columns: Rows, read: Indices, weights: Floats) -> Floats:
    """`weights @ columns[read] ** 2`, by Horner's rule."""
    import cv2

    ratios = weights / np.append(weights[1:], np.float32(1))
    sums = np.zeros((1, columns.shape[1]), np.float32)
    for span in spans(columns.shape[1], ROWS_PER_SUM):
        for column, ratio in zip(read, ratios, strict=True):
            cv2.accumulateSquare(columns[column, None, span], sums[:, span])
            sums[:, span] *= ratio
    return np.asarray(sums[0])
