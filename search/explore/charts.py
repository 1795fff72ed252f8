"""A chart gives each work a cell for good: newcomers take free ones, and nobody else moves."""

import io
from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np

from search.vision.arrays import Floats, Indices


@dataclass(frozen=True, eq=False)
class Chart:
    """It keeps the cells of works that have left, so a hidden work leaves the same trace as a deleted one."""

    keys: Indices
    cells: Indices
    merits: Floats
    """How well each work stands for those around it, from 0 to 1."""
    founders: int
    """How many of the first works were laid out together."""

    @classmethod
    def empty(cls) -> "Chart":
        return cls(np.empty(0, np.int64), np.empty((0, 2), np.int64), np.empty(0, np.float32), 0)

    @classmethod
    def unpacked(cls, data: bytes) -> "Chart":
        with np.load(io.BytesIO(data)) as stored:
            return cls(stored["keys"], stored["cells"], stored["merits"], int(stored["founders"]))

    def packed(self) -> bytes:
        np.savez_compressed(data := io.BytesIO(), **asdict(self))
        return data.getvalue()

    def joined(self, keys: Indices, cells: Indices, merits: Floats) -> "Chart":
        return Chart(
            np.append(self.keys, keys),
            np.vstack([self.cells, cells]),
            np.append(self.merits, merits),
            self.founders,
        )

    def rows_of(self, keys: Indices) -> Indices:
        """The row of each key, or -1."""
        rows = np.append(self._order, -1)[np.searchsorted(self.keys[self._order], keys)]
        return np.where(np.append(self.keys, -1)[rows] == keys, rows, -1)

    @cached_property
    def _order(self) -> Indices:
        return np.argsort(self.keys)
