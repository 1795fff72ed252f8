"""A method's vectors as one table: the index on disk, followed by the rows that have come since."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from search.describing.methods import Method
from search.indexes import files
from search.indexes.neighbours import TRUSTED_RECALL, Forest, build_forest
from search.models import Index
from search.vision.arrays import Indices

Rows = NDArray[Any]
VECTORS, PICTURES = "vectors.bin", "pictures.npy"


@dataclass(frozen=True, eq=False)
class VectorTable:
    pictures: Indices
    """The picture id of each row."""
    indexed: Rows
    recent: Rows
    forest: Forest | None = None

    @classmethod
    def open(cls, method: Method, index: Index | None) -> Self:
        if index is None or not index.size:
            return cls(np.empty(0, np.int64), np.empty((0, 0)), np.empty((0, 0)))
        folder = files.folder_of(index)
        forest = Forest(folder) if (index.recall or 0) >= TRUSTED_RECALL else None
        indexed = _mapped(method, index, folder)
        return cls(np.load(folder / PICTURES), indexed, indexed[:0], forest)

    def extended(self, method: Method, rows: list[tuple[int, bytes]]) -> Self:
        added = np.stack([decoded(method, data) for _, data in rows])
        return replace(
            self,
            pictures=np.append(self.pictures, [picture for picture, _ in rows]),
            recent=np.vstack([self.recent, added]) if len(self.recent) else added,
        )

    def rows_of(self, picture_ids: Indices) -> Indices:
        """The row of each picture, or -1 if it has none."""
        return self._row_of_picture[np.minimum(picture_ids, len(self._row_of_picture) - 1)]

    def take(self, rows: Indices) -> Rows:
        is_recent = rows >= len(self.indexed)
        if not len(self.recent) or not len(self.indexed):
            return (self.recent if len(self.recent) else self.indexed)[rows]
        taken = self.indexed[np.where(is_recent, 0, rows)]
        taken[is_recent] = self.recent[rows[is_recent] - len(self.indexed)]
        return taken

    def scan(self, function: Callable[[Rows], Rows]) -> Rows:
        """Apply a function that gives one result for each row it is handed. The table must have rows."""
        return np.concatenate([function(part) for part in (self.indexed, self.recent) if len(part)])

    @cached_property
    def squared_lengths(self) -> Rows:
        return self.scan(lambda vectors: np.einsum("ij,ij->i", vectors, vectors, dtype=np.float32))

    @cached_property
    def _row_of_picture(self) -> Indices:
        rows = np.full(self.pictures.max(initial=0) + 2, -1)
        rows[self.pictures] = np.arange(len(self.pictures))
        return rows


def write_vectors(method: Method, index: Index, folder: Path) -> None:
    """Copy the stored vectors into the index's folder, a few at a time."""
    stored = files.descriptions_of(method).filter(pk__lte=index.last_description)
    pictures = []
    with (folder / VECTORS).open("wb") as file:
        for picture, data in stored.values_list("picture_id", "data").iterator():
            pictures.append(picture)
            file.write(decoded(method, bytes(data)).tobytes())
    np.save(folder / PICTURES, np.array(pictures, np.int64))
    index.size = len(pictures)
    if method.is_embedding and pictures:
        index.recall = build_forest(_mapped(method, index, folder), folder)


def _mapped(method: Method, index: Index, folder: Path) -> Rows:
    dtype = decoded(method, b"").dtype
    return np.asarray(np.memmap(folder / VECTORS, dtype, mode="r")).reshape(index.size, -1)


def decoded(method: Method, data: bytes) -> Rows:
    """Half-precision floats save space in the database, but processors multiply only full ones quickly."""
    vector = np.frombuffer(data, method.dtype)
    return vector.astype(np.float32) if method.dtype is np.float16 else vector
