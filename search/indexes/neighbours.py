"""Approximate nearest neighbours by Annoy, for collections too large to scan and too small to estimate."""

from pathlib import Path
from typing import Self

import numpy as np
from annoy import AnnoyIndex

from search.indexes.rows import Rows
from search.vision.arrays import Floats, Indices

FOREST, CENTRE = "forest.ann", "centre.npy"
TREES = 20
SHORTLIST = 2500
# By default Annoy compares as many vectors as an exact scan would at these sizes.
EFFORT = 6


class Forest:
    """Indexes the vectors less their mean, which is how examples are compared."""

    def __init__(self, folder: Path) -> None:
        self.centre: Floats = np.load(folder / CENTRE)
        self.annoy = AnnoyIndex(len(self.centre), "angular")
        self.annoy.load(str(folder / FOREST))

    @classmethod
    def write(cls, vectors: Rows, folder: Path) -> Self:
        centre = vectors.mean(axis=0, dtype=np.float32)
        np.save(folder / CENTRE, centre)
        annoy = AnnoyIndex(len(centre), "angular")
        annoy.set_seed(1)
        for row, vector in enumerate(vectors):
            annoy.add_item(row, (vector - centre).tolist())
        annoy.build(TREES)
        annoy.save(str(folder / FOREST))
        annoy.unload()
        return cls(folder)

    def near(self, vector: Floats, count: int) -> Indices:
        """The rows that are likely to be the nearest."""
        effort = max(EFFORT * count, SHORTLIST)
        found = self.annoy.get_nns_by_vector((vector - self.centre).tolist(), count, effort)
        return np.array(found, np.int64)
