"""Rough products of a direction with a great many vectors, from a small part of their bytes.

The vectors are stored column by column, and a query reads only the columns that can matter most to it.
"""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np

from search.indexes.rows import Rows, blocks, mapped
from search.vision.arrays import Floats

COLUMNS_READ = 96
SAMPLE = 20_000
FEWEST_AXES = 64
# Pictures outside the sample may lie this much farther out.
HEADROOM = 1.5
ROWS_PER_SUM, ROWS_PER_WRITE = 2048, 8192


def shortlist_length(size: int) -> int:
    """How many of the best by a rough score are then scored exactly."""
    return max(size // 100, min(size // 4, 5000))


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
        sample = vectors[:: len(vectors) // SAMPLE + 1].astype(np.float32)
        centre = sample.mean(axis=0)
        sample -= centre
        axes = np.linalg.eigh(sample.T @ sample)[1].T[::-1][: max(FEWEST_AXES, len(centre) // 2)]
        steps = np.maximum(HEADROOM * np.abs(axes @ sample.T).max(axis=1, keepdims=True) / 127, 1e-9)
        columns = _new_columns(cls.path(folder, "columns"), np.int8, len(axes), len(vectors))
        lengths = np.empty(len(vectors), np.float32)
        for rows, block in blocks(vectors, ROWS_PER_WRITE):
            centred = block - centre
            columns[:, rows] = np.rint((axes / steps) @ centred.T).clip(-127, 127)
            lengths[rows] = distances(centred)
        for field, array in {"centre": centre, "axes": axes * steps, "lengths": lengths}.items():
            np.save(cls.path(folder, field), array)
        return cls.open(folder)

    def products(self, direction: Floats, origin: Floats | float = 0, share: float = 1) -> Floats:
        """Roughly `(vectors - origin) @ direction`, for this share of the usual effort."""
        weights = self.axes @ direction
        read = np.argsort(-np.abs(weights))[: round(share * COLUMNS_READ)]
        products = _sums(self.columns, read, weights[read])
        products += (self.centre - origin) @ direction
        return products


@dataclass(frozen=True, eq=False)
class Bins(Stored):
    """Histograms that hold the square roots of their shares, bin by bin."""

    columns: Rows
    largest: Floats
    """The most that any histogram has in each bin."""

    @classmethod
    def write(cls, histograms: Rows, folder: Path) -> None:
        columns = _new_columns(cls.path(folder, "columns"), np.uint8, histograms.shape[1], len(histograms))
        for rows, block in blocks(histograms, ROWS_PER_WRITE):
            columns[:, rows] = block.T
        np.save(cls.path(folder, "largest"), np.square(columns.max(axis=1) / np.float32(255)))

    def areas(self, weights: Floats) -> Floats:
        """Roughly each histogram's shares, summed under each row of weights: (histograms, rows)."""
        most = weights * self.largest
        read = np.unique(np.argsort(-most)[:, : round(COLUMNS_READ * 2 / 3 / len(weights) ** 0.5)])
        return _sums(self.columns, read, weights[:, read] / 255**2, squared=True).T


def distances(centred: Floats) -> Floats:
    return np.asarray(np.sqrt(np.maximum(np.vecdot(centred, centred), 1e-9)))


def _new_columns(path: Path, dtype: type[np.generic], count: int, length: int) -> Rows:
    """Written out first, since a full disk would otherwise kill the process that fills the mapped file."""
    with path.open("wb") as file:
        np.save(file, np.broadcast_to(np.zeros(1, dtype), (count, length)))
    return np.asarray(np.load(path, mmap_mode="r+"))


def _sums(columns: Rows, read: Rows, weights: Floats, squared: bool = False) -> Floats:
    sums = np.empty((*weights.shape[:-1], columns.shape[1]), np.float32)
    for start in range(0, columns.shape[1], ROWS_PER_SUM):
        block = columns[read, start : start + ROWS_PER_SUM].astype(np.float32)
        if squared:
            block *= block
        sums[..., start : start + ROWS_PER_SUM] = weights @ block
    return sums
