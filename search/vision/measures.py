"""Distances between feature vectors (Zhang 2019, section 12.2).

distance = MEASURES["mahalanobis"].fit(stored)
distances = distance(query, stored)  # (d,) and (n, d) give (n,); less is more alike
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from gettext import gettext as _

import numpy as np
from scipy.spatial.distance import cdist

from search.vision.arrays import Floats, unit

Distance = Callable[[Floats, Floats], Floats]

BLOCK_ROWS = 2048
LEARNING_ROWS = 4096
TINY = np.float32(1e-12)
COLOUR_REACH = 12.0
"""The CIELAB distance over which two palette colours stop counting as the same."""


@dataclass(frozen=True)
class Measure:
    title: str
    learn: Callable[[Floats], Distance]

    def fit(self, stored: Floats) -> Distance:
        """Learn from an even sample of a collection (n, d), and return a distance for rows of its kind."""
        if not len(stored):
            stored = np.zeros((1, stored.shape[1]), np.float32)
        distance = self.learn(stored[:: -(-len(stored) // LEARNING_ROWS)])

        def in_blocks(query: Floats, rows: Floats) -> Floats:
            distances = np.empty(len(rows), np.float32)
            for start in range(0, len(rows), BLOCK_ROWS):
                distances[start : start + BLOCK_ROWS] = distance(query, rows[start : start + BLOCK_ROWS])
            return distances

        return in_blocks


def fixed(title: str, distance: Distance) -> Measure:
    """A measure with nothing to learn."""
    return Measure(title, lambda stored: distance)


def minkowski(metric: str, query: Floats, rows: Floats) -> Floats:
    return np.asarray(cdist(query[None], rows, metric)[0], np.float32)


def cosine(query: Floats, rows: Floats) -> Floats:
    """One less the cosine of the angle, so blind to the vectors' lengths."""
    return np.maximum(1 - unit(rows) @ unit(query), 0)


def chi_squared(query: Floats, rows: Floats) -> Floats:
    """The squared departure of two histograms from their mean, in proportion to that mean."""
    return np.asarray(((rows - query) ** 2 / (2 * (np.abs(rows) + np.abs(query)) + TINY)).sum(axis=1))


def intersection(query: Floats, rows: Floats) -> Floats:
    """The part of the smaller histogram that the other does not cover."""
    smaller = np.minimum(rows.sum(axis=1), query.sum())
    return np.asarray((smaller - np.minimum(rows, query).sum(axis=1)).clip(0) / (smaller + TINY))


def between_palettes(query: Floats, rows: Floats) -> Floats:
    """The quadratic distance between lists of (L*, a*, b*, share), whose colours and order may differ.

    Colours count as alike by a Gaussian of their distance, which keeps the form from going negative.
    """

    def agreement(first: Floats, second: Floats) -> Floats:
        gaps = sum((first[:, :, None, axis] - second[:, None, :, axis]) ** 2 for axis in range(3))
        alike = np.exp(np.maximum(gaps / (-2 * COLOUR_REACH**2), -40))
        return np.asarray((first[:, None, :, 3] @ alike @ second[:, :, 3, None]).ravel())

    asked, others = query.reshape(1, -1, 4), rows.reshape(len(rows), -1, 4)
    squared = agreement(asked, asked) + agreement(others, others) - 2 * agreement(asked, others)
    return np.asarray(np.sqrt(squared.clip(0)))


def spreads(stored: Floats) -> Floats:
    """Each feature's standard deviation, or 1 where it varies by no more than rounding."""
    spread = stored.std(axis=0, dtype=np.float64)
    return np.where(spread > 1e-6 * np.abs(stored).max(axis=0) + TINY, spread, 1).astype(np.float32)


def correlations(stored: Floats) -> Floats:
    scores = (stored - stored.mean(axis=0, dtype=np.float64)) / spreads(stored)
    matrix = np.asarray(scores.T @ scores / len(stored), np.float32)
    np.fill_diagonal(matrix, 1)
    return matrix


def euclidean_after(transform: Floats) -> Distance:
    return lambda query, rows: np.linalg.norm((rows - query) @ transform, axis=1)


def matrix_power(symmetric: Floats, power: float) -> Floats:
    values, vectors = np.linalg.eigh(symmetric)
    return np.asarray(vectors * values.clip(1e-6) ** power @ vectors.T, np.float32)


def standardised(stored: Floats) -> Distance:
    """Euclidean distance in standard deviations, for features of unlike scales."""
    spread = spreads(stored)
    return lambda query, rows: np.linalg.norm((rows - query) / spread, axis=1)


def mahalanobis(stored: Floats) -> Distance:
    """Euclidean distance after whitening. Correlations are trusted as far as there are rows to show them."""
    count, length = stored.shape
    trust = count / (count + length)
    shrunk = trust * correlations(stored) + (1 - trust) * np.eye(length, dtype=np.float32)
    return euclidean_after(matrix_power(shrunk, -0.5) / spreads(stored)[:, None])


def quadratic(stored: Floats) -> Distance:
    """A quadratic form in which bins that fill together in the collection can stand in for each other."""
    return euclidean_after(matrix_power(np.exp(4 * (correlations(stored) - 1)), 0.5))


def mass(stored: Floats) -> Distance:
    """The share of the collection that lies between two vectors, as a root mean square over the features.

    Blind to any rising function of a feature. A vector is nearest to itself, though not at zero.
    Aryal et al. 2014, doi:10.1109/ICDM.2014.33.
    """
    columns = np.sort(stored.T, axis=1)

    def distance(query: Floats, rows: Floats) -> Floats:
        between = [
            column.searchsorted(high, "right") - column.searchsorted(low, "left")
            for column, low, high in zip(
                columns, np.minimum(rows, query).T, np.maximum(rows, query).T, strict=True
            )
        ]
        return np.asarray(np.sqrt(np.mean(np.square(between), axis=0)) / len(stored), np.float32)

    return distance


MEASURES: dict[str, Measure] = {
    "city-block": fixed(_("City block"), partial(minkowski, "cityblock")),
    "euclidean": fixed(_("Euclidean"), partial(minkowski, "euclidean")),
    "chebyshev": fixed(_("Chebyshev"), partial(minkowski, "chebyshev")),
    "standardised": Measure(_("Standardised Euclidean"), standardised),
    "cosine": fixed(_("Cosine"), cosine),
    "chi-squared": fixed(_("Chi-squared"), chi_squared),
    "intersection": fixed(_("Histogram intersection"), intersection),
    "quadratic": Measure(_("Quadratic form"), quadratic),
    "mahalanobis": Measure(_("Mahalanobis"), mahalanobis),
    "mass": Measure(_("Mass-based"), mass),
    "palette": fixed(_("Quadratic form between palettes"), between_palettes),
}
