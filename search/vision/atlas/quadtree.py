"""Finds what lies in a part of the grid, at any scale.

At *level* n, a square is 2**n cells wide and one picture stands for it. A *tile* is 8 squares wide.
"""

import numpy as np

from search.vision.arrays import Floats, Indices

TILE_LEVELS = 3
HIGHEST_LEVEL = 16
REACH = 1 << (HIGHEST_LEVEL + TILE_LEVELS)
"""Coordinates lie within this distance of zero."""


class Quadtree:
    """Holds the cells in Z order, in which every square and every tile is one unbroken run."""

    def __init__(self, cells: Indices) -> None:
        codes = _z_order(cells)
        self._order = np.argsort(codes)
        self._codes = codes[self._order]

    def in_tile(self, level: int, x: int, y: int) -> Indices:
        """The rows of the cells that lie in a tile."""
        return self._order[self._run(level, x, y)]

    def leaders(self, level: int, tile: tuple[int, int], merits: Floats) -> tuple[Indices, Indices]:
        """For each occupied square of a tile, its row of the highest merit, and how many rows it holds.

        Whatever leads a square also leads a quarter of it, so nothing vanishes as the view comes closer.
        """
        run = self._run(level, *tile)
        rows, squares = self._order[run], self._codes[run] >> (2 * level)
        starts = np.flatnonzero(np.diff(squares, prepend=-1))
        groups = np.split(rows, starts)[1:]
        leaders = np.array([group[merits[group].argmax()] for group in groups], np.int64)
        return leaders, np.diff(starts, append=len(rows))

    def spread(self, count: int, merits: Floats) -> Indices:
        """So many of the rows that have a merit, from all over the grid, each the best of an equal share."""
        shares = np.array_split(self._order[self._order < len(merits)], count)
        return np.array([share[merits[share].argmax()] for share in shares if len(share)], np.int64)

    def _run(self, level: int, x: int, y: int) -> slice:
        side = 1 << (level + TILE_LEVELS)
        if not all(-REACH <= side * part < REACH for part in (x, y)):
            return slice(0)
        first = _z_order(np.array([[x, y]]) * side)[0]
        return slice(*np.searchsorted(self._codes, [first, first + side * side]))


def _z_order(cells: Indices) -> Indices:
    """Interleaves the bits of x and y."""
    bits = cells.astype(np.int64) + REACH
    for step, mask in (
        (16, 0x0000FFFF0000FFFF),
        (8, 0x00FF00FF00FF00FF),
        (4, 0x0F0F0F0F0F0F0F0F),
        (2, 0x3333333333333333),
        (1, 0x5555555555555555),
    ):
        bits = (bits | bits << step) & mask
    return bits[:, 0] | bits[:, 1] << 1
