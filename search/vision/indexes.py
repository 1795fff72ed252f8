"""Exact indexes of feature vectors: the list and the k-d tree (Zhang 2019, section 11.1).

Both answer `nearest(query, count)` with row numbers and distances, the nearest first.
"""

import numpy as np
from scipy.spatial import KDTree

from search.vision.arrays import Floats, Indices
from search.vision.measures import MEASURES

MINKOWSKI_ORDERS = {"city-block": 1, "euclidean": 2, "chebyshev": np.inf}


class ListIndex:
    """Compares the query with every vector, by any measure. Ties keep the order of the rows."""

    def __init__(self, vectors: Floats, measure: str) -> None:
        self.vectors = vectors
        self.distance = MEASURES[measure].fit(vectors)

    def nearest(self, query: Floats, count: int) -> tuple[Indices, Floats]:
        distances = self.distance(query, self.vectors)
        rows = np.argsort(distances, kind="stable")[:count]
        return rows, distances[rows]


class TreeIndex:
    """Halves the vectors at a median again and again, and skips the halves that cannot hold a neighbour.

    It beats the list for short vectors only. Bentley 1975, doi:10.1145/361002.361007.
    """

    def __init__(self, vectors: Floats, measure: str) -> None:
        if measure not in MINKOWSKI_ORDERS:
            raise ValueError(f"A k-d tree needs one of {', '.join(MINKOWSKI_ORDERS)}, not {measure}.")
        self.order = MINKOWSKI_ORDERS[measure]
        self.tree = KDTree(vectors)

    def nearest(self, query: Floats, count: int) -> tuple[Indices, Floats]:
        count = min(count, self.tree.n)
        if not count:
            return np.empty(0, np.int64), np.empty(0, np.float32)
        distances, rows = self.tree.query(query, k=range(1, count + 1), p=self.order)
        return rows.astype(np.int64), distances.astype(np.float32)
