"""Made-up patch vectors, in which a boat is always on water, but water is also found without boats."""

from functools import cache

import numpy as np

from search.vision.objects import patches

BOAT, WATER, LAND = np.eye(3, patches.WIDTH, dtype=np.float32)
BOAT_CORNERS = [(9, 1), (9, 9), (1, 1), (1, 9)]
"""The row and column at which the boat, six cells square, begins in each of the first scenes."""
SCENES = 12


@cache
def packed_scene(number):
    grid = np.tile(LAND if number >= 8 else WATER, (patches.SIDE, patches.SIDE, 1))
    if number < len(BOAT_CORNERS):
        row, column = BOAT_CORNERS[number]
        grid[row : row + 6, column : column + 6] = BOAT
    return patches.pack(
        grid + np.random.default_rng(number).normal(0, 0.01, grid.shape).astype("f")
    ).tobytes()
