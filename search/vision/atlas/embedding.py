"""From vectors to points in a plane or on a line. A few *anchors* are laid out, and the rest follow them."""

import numpy as np

from search.vision.arrays import Floats, Indices, unit

DIMENSIONS = 48
NEIGHBOURS = 6
SOFTNESS = 0.05
BLOCK_ROWS = 1024
FEWEST_FOR_TSNE = 30


def evenly(rows: Indices, most: int) -> Indices:
    """All of the rows, or an even spread of them if they are too many."""
    return rows if len(rows) <= most else rows[np.arange(most) * len(rows) // most]


class Anchors:
    def __init__(self, vectors: Floats) -> None:
        self._mean = vectors.mean(axis=0)
        centred = vectors - self._mean
        axes = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :DIMENSIONS]
        # An axis has no direction of its own, and the map must not flip when a picture is added.
        self._axes = axes * np.where(((centred @ axes) ** 3).sum(axis=0) < 0, -1, 1).astype(np.float32)
        self._vectors = self._reduced(vectors)

    def plane(self, *, quickly: bool) -> Floats:
        """A point (x, y) for each anchor: by t-SNE, or quickly by the two principal components."""
        if quickly or len(self._vectors) < FEWEST_FOR_TSNE:
            return self._vectors[:, :2]
        from sklearn.manifold import TSNE

        start = 1e-4 * self._vectors[:, :2] + np.random.default_rng(0).normal(
            0, 1e-6, (len(self._vectors), 2)
        )
        perplexity = min(25, len(self._vectors) / 5)
        tsne = TSNE(perplexity=perplexity, init=start, max_iter=500, angle=0.7, random_state=0)
        return np.asarray(tsne.fit_transform(self._vectors), np.float32)

    def line(self) -> Floats:
        """A position (x,) for each anchor, such that every cluster, large or small, is an unbroken run."""
        from scipy.cluster.hierarchy import leaves_list, ward

        order = leaves_list(ward(self._vectors)) if len(self._vectors) > 1 else [0]
        return np.argsort(order).astype(np.float32)[:, None]

    def follow(self, points: Floats, vectors: Floats) -> tuple[Floats, Floats]:
        """Given the anchors' points, a point for each vector, and how typical it is of its surroundings."""
        count = min(NEIGHBOURS, len(points))
        reach = 0.1 * float(points.std(axis=0).mean()) + 1e-6
        found, typicality = [], []
        for start in range(0, len(vectors), BLOCK_ROWS):
            cosines = self._reduced(vectors[start : start + BLOCK_ROWS]) @ self._vectors.T
            nearest = np.argpartition(cosines, -count, axis=1)[:, -count:]
            best = points[cosines.argmax(axis=1)]
            cosines = np.take_along_axis(cosines, nearest, axis=1)
            # Neighbours in another part of the map are ignored, or the mean would lie among strangers.
            detours = np.square((points[nearest] - best[:, None]) / reach).sum(axis=2)
            weights = np.exp((cosines - cosines.max(axis=1, keepdims=True)) / SOFTNESS - detours) + 1e-12
            found.append(
                np.einsum("nk,nkd->nd", weights / weights.sum(axis=1, keepdims=True), points[nearest])
            )
            typicality.append(cosines.min(axis=1))
        return np.concatenate(found), np.concatenate(typicality)

    def _reduced(self, vectors: Floats) -> Floats:
        return unit((vectors - self._mean) @ self._axes)


def nearest_pairs(vectors: Floats, each: int) -> list[tuple[int, int, float]]:
    """Joins each vector to its few nearest: the two rows, and their cosine about the mean."""
    if len(vectors) < 2:
        return []
    centred = unit(vectors - vectors.mean(axis=0))
    cosines = centred @ centred.T
    np.fill_diagonal(cosines, -2)
    nearest = np.argsort(-cosines, axis=1, kind="stable")[:, : min(each, len(vectors) - 1)]
    pairs = {(min(a, b), max(a, b)) for a, row in enumerate(nearest.tolist()) for b in row}
    return [(a, b, float(cosines[a, b])) for a, b in sorted(pairs)]
