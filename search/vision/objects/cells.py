"""What the detector sees at each cell of a fine grid: a convolutional network's maps, and the patches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from search.vision.arrays import Floats, Indices, Pixels
from search.vision.objects import patches

PICTURE_SIDE = 512
SIDE = 64
ROWS, COLUMNS = np.divmod(np.arange(SIDE**2), SIDE)
CENTRES = ((np.column_stack([COLUMNS, ROWS]) + 0.5) / SIDE).astype(np.float32)

Number = TypeVar("Number", bound=np.generic)
Network = Callable[[Pixels], Sequence[Floats]]
"""Gives maps (channels, rows, columns) of a square picture of PICTURE_SIDE, at strides 4, 8 and 16."""
Maps = list[NDArray[np.float16]]
"""(rows, columns, channels), one for each of LEVELS."""


class Level(NamedTuple):
    axes: int
    """How many principal axes describe the cell itself."""
    reaches: tuple[int, ...]
    """The distances, in cells, of the neighbours that are also seen."""


LEVELS = (Level(48, (1,)), Level(80, (1, 3)), Level(96, (3,)), Level(48, ()))
NEIGHBOUR_AXES = 16
WIDTH = 1 + sum(level.axes + 4 * NEIGHBOUR_AXES * len(level.reaches) for level in LEVELS)


@dataclass(frozen=True)
class Pose:
    """A way to show the network a picture. What a squeezed picture leaves free is filled by reflection."""

    is_mirrored: bool = False
    width: float = 1
    height: float = 1

    def boxes(self, boxes: Floats) -> Floats:
        moved = boxes.copy()
        if self.is_mirrored:
            moved[:, 0] = 1 - boxes[:, 0] - boxes[:, 2]
        return moved * np.array([self.width, self.height] * 2, np.float32)

    def maps(self, pixels: Pixels, grid: patches.PatchGrid, network: Network) -> Maps:
        resized = Image.fromarray(pixels).resize(self._size(PICTURE_SIDE), Image.Resampling.BICUBIC)
        posed = self._filled(np.asarray(resized), PICTURE_SIDE)
        finest, *others = (np.sqrt(maps).transpose(1, 2, 0) for maps in network(posed))
        finest = finest.reshape(SIDE, 2, SIDE, 2, -1).swapaxes(1, 2).reshape(SIDE, SIDE, -1)
        vectors = _resized(grid.vectors().reshape(patches.SIDE, patches.SIDE, -1), self._size(patches.SIDE))
        return [maps.astype(np.float16) for maps in (finest, *others, self._filled(vectors, patches.SIDE))]

    def _size(self, side: int) -> tuple[int, int]:
        return round(side * self.width), round(side * self.height)

    def _filled(self, values: NDArray[Number], side: int) -> NDArray[Number]:
        values = values[:, ::-1] if self.is_mirrored else values
        return np.pad(values, ((0, side - values.shape[0]), (0, side - values.shape[1]), (0, 0)), "symmetric")


def learn_axes(pictures: Sequence[Maps]) -> list[Floats]:
    """For each level (channels + 1, axes): half-whitened principal axes, and then the offset."""
    learned = []
    for depth, level in enumerate(LEVELS):
        cells = np.vstack([maps[depth].reshape(-1, maps[depth].shape[2])[::7] for maps in pictures])
        cells = cells.astype(np.float32)
        variances, axes = (part[..., : -level.axes - 1 : -1] for part in np.linalg.eigh(np.cov(cells.T)))
        variances = variances.clip(variances[0] * 1e-4 + 1e-12)
        axes = axes / variances**0.25 / np.sqrt(np.sqrt(variances).mean())
        learned.append(np.vstack([axes, -cells.mean(axis=0) @ axes]).astype(np.float32))
    return learned


def describe(maps: Maps, axes: Sequence[Floats], cells: Indices, pose: Pose) -> Floats:
    """(cells, WIDTH)."""
    rows, columns = ROWS[cells], COLUMNS[cells]
    parts = [6 * CENTRES[cells, 1:] / pose.height - 3]
    for level, own, own_axes in zip(LEVELS, maps, axes, strict=True):
        reduced = _resized(own.astype(np.float32) @ own_axes[:-1] + own_axes[-1], (SIDE, SIDE))
        parts.append(reduced[rows, columns])
        for reach in level.reaches:
            for down, across in ((reach, 0), (-reach, 0), (0, reach), (0, -reach)):
                beside = (rows + down).clip(0, SIDE - 1), (columns + across).clip(0, SIDE - 1)
                parts.append(reduced[..., :NEIGHBOUR_AXES][beside])
    return np.hstack(parts, dtype=np.float32)


def _resized(maps: Floats, size: tuple[int, int]) -> Floats:
    if maps.shape[1::-1] == size:
        return maps
    # OpenCV limits the number of channels.
    fours = np.split(maps, maps.shape[2] // 4, axis=2)
    return np.dstack([cv2.resize(four, size, interpolation=cv2.INTER_CUBIC) for four in fours])
