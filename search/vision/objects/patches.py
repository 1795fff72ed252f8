"""A picture's patch vectors, kept in a tenth of their size as their principal components."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, unit

SIDE = 16
WIDTH = 384
RANK = 56
LAYOUT = np.dtype(
    [
        ("mean", "<f2", WIDTH),
        ("scales", "<f4", RANK),
        ("amounts", "i1", (SIDE * SIDE, RANK)),
        ("directions", "i1", (RANK, WIDTH)),
    ]
)


@dataclass(frozen=True)
class PatchGrid:
    """Each of the SIDE × SIDE vectors, row by row, is `mean + amounts @ directions`, and about 1 long."""

    mean: Floats
    amounts: Floats
    directions: Floats

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        [stored] = np.frombuffer(data, LAYOUT)
        return cls(
            stored["mean"].astype(np.float32),
            stored["amounts"] * stored["scales"],
            stored["directions"].astype(np.float32),
        )

    def vectors(self) -> Floats:
        return self.mean + self.amounts @ self.directions

    def project(self, weights: Floats) -> Floats:
        """`vectors() @ weights`, at a fraction of the cost."""
        return np.asarray(self.mean @ weights + self.amounts @ (self.directions @ weights))

    def pool(self, coverage: Floats) -> Floats:
        """A unit vector for each row of (n, patches), which says how much a region covers each patch."""
        shares = coverage / np.maximum(coverage.sum(axis=1, keepdims=True), 1e-9)
        return unit(self.mean + shares @ self.amounts @ self.directions)


def pack(grid: Floats) -> NDArray[np.uint8]:
    """The bytes that `PatchGrid.unpack` reads, for (SIDE, SIDE, WIDTH) vectors."""
    vectors = unit(grid.reshape(-1, WIDTH))
    mean = vectors.mean(axis=0)
    centred = vectors - mean
    amounts = np.linalg.eigh(centred @ centred.T)[1][:, : -RANK - 1 : -1].T
    directions = amounts @ centred
    amount_steps, direction_steps = (
        np.abs(rows).max(axis=1, keepdims=True).clip(1e-9) / 127 for rows in (amounts, directions)
    )
    scales = (amount_steps * direction_steps)[:, 0]
    stored = (mean, scales, np.rint(amounts / amount_steps).T, np.rint(directions / direction_steps))
    return np.array([stored], LAYOUT).view(np.uint8)
