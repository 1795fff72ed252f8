"""A method's vectors as one table: the index on disk, followed by the rows that have come since."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np

from search.describing.methods import IndexKind, Method
from search.indexes import files
from search.indexes.columns import Bins, Components
from search.indexes.neighbours import FOREST, Forest
from search.indexes.recall import TRUSTED_RECALL
from search.indexes.rows import BLOCK_NUMBERS, Rows, mapped, spans, widened
from search.models import Index
from search.vision.arrays import Indices

VECTORS, ROWS = "vectors.bin", "rows.npy"


@dataclass(frozen=True, eq=False)
class VectorTable:
    row_of_picture: Rows
    """By picture id. It has -1 for a picture without a row, and ends in one."""
    indexed: Rows
    buffer: Rows
    """The recent rows, and room for more. Later tables fill that, so no row is copied often."""
    size: int = 0
    forest: Forest | None = None
    components: Components | None = None
    bins: Bins | None = None

    @classmethod
    def open(cls, method: Method, index: Index | None) -> Self:
        if index is None or not index.size:
            nothing = np.empty((0, 0), method.dtype)
            return cls(np.full(1, -1, np.int32), nothing, nothing)
        folder = files.folder_of(index)
        indexed = mapped_vectors(method, index, folder)
        table = cls(mapped(folder / ROWS), indexed, indexed[:0], index.size)
        if (index.recall or 0) < TRUSTED_RECALL:
            return table
        if FOREST in index.checksums:
            return replace(table, forest=Forest(folder))
        bins = Bins.open(folder) if method.index is IndexKind.PALETTES else None
        return replace(table, components=Components.open(folder), bins=bins)

    def extended(self, method: Method, rows: list[tuple[int, bytes]]) -> Self:
        pictures, added = stacked(method, rows)
        held, buffer = self.size - len(self.indexed), self.buffer
        if held + len(added) > len(buffer):
            buffer = np.empty((2 * (held + len(added)), added.shape[1]), method.dtype)
            buffer[:held] = self.recent.reshape(held, added.shape[1])
        buffer[held : held + len(added)] = added
        row_of_picture = np.full(max(len(self.row_of_picture), pictures.max() + 2), -1, np.int32)
        row_of_picture[: len(self.row_of_picture)] = self.row_of_picture
        row_of_picture[pictures] = self.size + np.arange(len(added))
        return replace(self, row_of_picture=row_of_picture, buffer=buffer, size=self.size + len(added))

    @property
    def recent(self) -> Rows:
        return self.buffer[: self.size - len(self.indexed)]

    def rows_of(self, picture_ids: Indices) -> Indices:
        """The row of each picture, or -1 if it has none."""
        return self.row_of_picture.take(picture_ids, mode="clip")

    def take(self, rows: Indices) -> Rows:
        if not len(self.recent) or not len(self.indexed):
            return widened((self.recent if len(self.recent) else self.indexed).take(rows, axis=0))
        taken, is_recent = self.indexed.take(rows, axis=0, mode="clip"), rows >= len(self.indexed)
        taken[is_recent] = self.recent[rows[is_recent] - len(self.indexed)]
        return widened(taken)

    def apply(self, function: Callable[[Rows], Rows], rows: Indices) -> Rows:
        """The results of a function that gives one for each row it is handed."""
        length = BLOCK_NUMBERS // max(self.indexed.shape[1], self.buffer.shape[1], 1) + 1
        return np.concatenate([function(self.take(rows[span])) for span in spans(len(rows) or 1, length)])


def stacked(method: Method, rows: list[tuple[int, bytes]]) -> tuple[Indices, Rows]:
    """The picture ids and the vectors of some (picture id, description) rows."""
    pictures, descriptions = zip(*rows, strict=True)
    return np.array(pictures), np.frombuffer(b"".join(descriptions), method.dtype).reshape(len(rows), -1)


def mapped_vectors(method: Method, index: Index, folder: Path) -> Rows:
    return np.asarray(np.memmap(folder / VECTORS, method.dtype, mode="r")).reshape(index.size, -1)
