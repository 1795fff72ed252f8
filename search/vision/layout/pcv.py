"""Jaworska's published comparison: triples of two labels and an angle, and their principal component."""

import numpy as np

from search.vision.arrays import Floats, Indices

WHOLLY_UNLIKE = 25
"""The cost at which a pair's likeness reaches 0."""


def triples(labels: Indices, centres: Floats) -> Floats:
    """For every two objects: the lower label, the higher, and their line's angle to the reference line.

    The reference joins the farthest two objects of different labels, or of any if all are alike. Angles run
    from 0 to 180 degrees, so turning, mirroring, moving or scaling the whole changes nothing.
    """
    order = np.argsort(labels, kind="stable")
    first, second = (order[ends] for ends in np.triu_indices(len(labels), 1))
    lines = (centres[second] - centres[first]) @ np.array([1, 1j])
    differ = labels[first] != labels[second]
    reference = lines[np.argmax(np.abs(lines) * (differ if differ.any() else 1))]
    angles = np.abs(np.angle(lines * reference.conjugate(), deg=True))
    # Two objects of one label have no order, so their line has no direction.
    angles = np.where(differ, angles, np.minimum(angles, 180 - angles))
    return np.column_stack([labels[first], labels[second], angles]).astype(np.float32)


def principal_vector(labels: Indices, centres: Floats) -> Floats:
    """The PCV, with its largest part positive. Fewer than three objects have none, and get NaN."""
    if len(labels) < 3:
        return np.full(3, np.nan, np.float32)
    vector = np.linalg.eigh(np.cov(triples(labels, centres).T))[1][:, -1]
    return np.asarray(vector * np.sign(vector[np.abs(vector).argmax()]), np.float32)


def spatial_similarity(vector: Floats, others: Floats) -> Floats:
    """1 less the distance to each of (n, 3). What has no PCV cannot be told apart, and gets 1."""
    return np.asarray(1 - np.nan_to_num(np.linalg.norm(others - vector, axis=1)))


def linearly(costs: Floats) -> Floats:
    """The published likeness of two objects: 1 less their distance, kept within 0 and 1."""
    return np.asarray(1 - np.sqrt(np.minimum(costs / WHOLLY_UNLIKE, 1)))
