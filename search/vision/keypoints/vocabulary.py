"""Turns a SIFT descriptor into ten bytes: a visual word, and a signature of where it lies within that word.

A word is a pair of centroids, one for each half of the vector (Babenko and Lempitsky 2012,
doi:10.1109/CVPR.2012.6248038), so 512 centroids make 65,536 words. The signature has one bit for each
dimension (Jégou, Douze and Schmid 2008, doi:10.1007/978-3-540-88682-2_24).
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, Indices, unit

DIMENSIONS, CENTROIDS = 64, 256
WORDS = CENTROIDS**2
SHIPPED = Path(__file__).with_name("vocabulary.npz")
NEAR_CENTROIDS = 5

Signatures = NDArray[np.uint64]


def root_sift(descriptors: NDArray[np.uint8]) -> Floats:
    """Arandjelović and Zisserman 2012, doi:10.1109/CVPR.2012.6248018."""
    return unit(np.sqrt(descriptors, dtype=np.float32))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    mean: Floats
    projection: Floats
    """(128, DIMENSIONS)."""
    centroids: Floats
    """(2, CENTROIDS, DIMENSIONS / 2)."""
    deviation: Floats
    """How far a vector typically lies from its word, along each dimension."""

    def embed(self, descriptors: NDArray[np.uint8]) -> Floats:
        """Unit vectors for (n, 128) SIFT descriptors."""
        return unit((root_sift(descriptors) - self.mean) @ self.projection)

    def nearest_words(self, vectors: Floats, count: int) -> Indices:
        """(n, count) words, the nearest first."""
        halves = vectors.reshape(-1, 2, DIMENSIONS // 2).transpose(1, 0, 2)
        distances = (self.centroids**2).sum(axis=2)[:, None] - 2 * halves @ self.centroids.transpose(0, 2, 1)
        near = np.argpartition(distances, NEAR_CENTROIDS)[..., :NEAR_CENTROIDS]
        first, second = np.take_along_axis(distances, near, axis=2)
        pairs = (len(vectors), NEAR_CENTROIDS**2)
        words = (near[0, :, :, None] * CENTROIDS + near[1, :, None, :]).reshape(pairs)
        order = np.argsort((first[:, :, None] + second[:, None, :]).reshape(pairs))
        return np.take_along_axis(words, order[:, :count], axis=1)

    def signatures(self, vectors: Floats, words: Indices) -> Signatures:
        """On which side of its word each vector lies, along each dimension."""
        return np.packbits(vectors > self.centres(words), axis=-1).view("<u8")[..., 0]

    def restore(self, words: Indices, signatures: Signatures) -> Floats:
        """Nearly the vectors that these words and signatures came from."""
        bits = np.unpackbits(signatures.astype("<u8").view(np.uint8)).reshape(-1, DIMENSIONS)
        return unit(self.centres(words) + (2 * bits.astype(np.float32) - 1) * self.deviation)

    def centres(self, words: Indices) -> Floats:
        first, second = np.divmod(words, CENTROIDS)
        return np.concatenate([self.centroids[0][first], self.centroids[1][second]], axis=-1)


@cache
def vocabulary() -> Vocabulary:
    """The one that `benchmarks/train_vocabulary.py` made. Stored keypoints mean nothing under another."""
    with np.load(SHIPPED) as arrays:
        return Vocabulary(**{name: array.astype(np.float32) for name, array in arrays.items()})
