"""Approximate nearest neighbours by Annoy, trusted only as far as they have been measured."""

from pathlib import Path

import numpy as np
from annoy import AnnoyIndex

from search.vision.arrays import Floats, Indices, unit

FOREST, CENTRE = "forest.ann", "centre.npy"
TREES = 20
SHORTLIST = 2500
CHECKED_QUERIES = 50
CHECKED_NEIGHBOURS = 48
TRUSTED_RECALL = 0.9


class Forest:
    """Indexes the vectors less their mean, which is how examples are compared."""

    def __init__(self, folder: Path) -> None:
        self.centre: Floats = np.load(folder / CENTRE)
        self.annoy = AnnoyIndex(len(self.centre), "angular")
        self.annoy.load(str(folder / FOREST))

    def near(self, vector: Floats, count: int = SHORTLIST) -> Indices:
        """The rows that are likely to be the nearest."""
        found = self.annoy.get_nns_by_vector((vector - self.centre).tolist(), count)
        return np.array(found, np.int64)


def build_forest(vectors: Floats, folder: Path) -> float:
    """Write the forest, and return the share of the exact nearest 48 that its shortlists hold."""
    centre = vectors.mean(axis=0)
    np.save(folder / CENTRE, centre)
    annoy = AnnoyIndex(len(centre), "angular")
    annoy.set_seed(1)
    for row, vector in enumerate(vectors):
        annoy.add_item(row, (vector - centre).tolist())
    annoy.build(TREES)
    annoy.save(str(folder / FOREST))
    annoy.unload()
    return _recall(Forest(folder), vectors)


def _recall(forest: Forest, vectors: Floats) -> float:
    queries = vectors[:: len(vectors) // CHECKED_QUERIES + 1]
    directions = unit(queries - forest.centre)
    blocks = range(0, len(vectors), 10_000)
    cosines = np.vstack(
        [unit(vectors[start : start + 10_000] - forest.centre) @ directions.T for start in blocks]
    )
    wanted = min(CHECKED_NEIGHBOURS, len(vectors))
    # A shortlist of the whole of a small collection would pass whatever Annoy did.
    shortlist = min(SHORTLIST, max(wanted, len(vectors) // 4))
    found = 0
    for query, exact in zip(queries, cosines.T, strict=True):
        farthest_wanted = np.partition(exact, -wanted)[-wanted]
        found += min(
            wanted, int((exact[np.unique(forest.near(query, shortlist))] >= farthest_wanted - 1e-6).sum())
        )
    return found / (wanted * len(queries))
