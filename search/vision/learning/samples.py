"""What a classifier learns from, and how unequal classes are evened out."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from search.vision.arrays import Floats, Indices

Block = Literal["learned", "features", "local"]


@dataclass(frozen=True)
class Samples:
    """The descriptions of n regions."""

    learned: Floats
    """(n, d): a network's vector for each region."""
    features: Floats
    """(n, f): measurements that a person can read, in any units."""
    feature_names: tuple[str, ...]
    centres: Floats
    """(n, 2): each centroid's x and y, from 0 to 1 across its picture."""
    pictures: Indices
    """(n,): which picture each region is in."""
    local: tuple[Floats, ...] | None = None
    """For each region (m, 2 + k), with m >= 1: x and y from 0 to 1 across its box, then a local vector."""

    def __post_init__(self) -> None:
        blocks = (self.learned, self.features, self.centres)
        if any(len(block) != len(self) for block in (*blocks, self.local or self.pictures)):
            raise ValueError("Every block needs one row for each region.")
        if self.features.shape[1:] != (len(self.feature_names),):
            raise ValueError("Every feature needs one name.")
        if not all(np.isfinite(block).all() for block in blocks):
            raise ValueError("A region's description holds a value that is not a finite number.")

    def __len__(self) -> int:
        return len(self.pictures)

    def take(self, rows: Indices) -> "Samples":
        return Samples(
            self.learned[rows],
            self.features[rows],
            self.feature_names,
            self.centres[rows],
            self.pictures[rows],
            None if self.local is None else tuple(self.local[row] for row in rows),
        )


def sample_weights(codes: Indices) -> Floats:
    """Weights, averaging 1, that give each class a say in proportion to the square root of its size.

    Without them a large class drowns a small one, and with equal says the small one is seen everywhere.
    """
    weights = np.bincount(codes)[codes] ** -0.5
    return np.asarray(weights / weights.mean(), np.float32)


def thinned(codes: Indices, limit: int) -> Indices:
    """At most `limit` rows, or one a class if that is more. The largest classes are thinned first."""
    shuffled = np.random.default_rng(0).permutation(len(codes))
    turns = np.empty(len(codes), np.int64)
    for code in np.unique(codes):
        members = shuffled[codes[shuffled] == code]
        turns[members] = np.arange(len(members))
    return np.sort(np.argsort(turns, kind="stable")[: max(limit, int(codes.max()) + 1)])


def one_hot(codes: Indices) -> Floats:
    return np.eye(codes.max() + 1, dtype=np.float32)[codes]
