"""Shape context. Zhang, Fundamentals of Image Data Mining (2019), 6.3.2."""

import numpy as np

from search.vision.shape.curves import Curve, Reals, tangents

RING_EDGES = np.geomspace(1 / 4, 3 / 2, 4)
"""Where one ring ends and the next starts, in mean distances between points."""

RINGS = len(RING_EDGES) + 1
SECTORS = 12
HARMONICS = 4


def shape_contexts(curve: Curve) -> Reals:
    """For each point, the share of the others in each log-polar cell, as (points, rings, sectors).

    Angles are taken from the point's tangent, so place, size and rotation do not matter.
    """
    count = len(curve)
    origins, others = np.nonzero(~np.eye(count, dtype=bool))
    vectors = curve[others] - curve[origins]
    rings = np.digitize(np.abs(vectors) / np.abs(vectors).mean(), RING_EDGES)
    angles = np.angle(vectors * tangents(curve)[origins].conj())
    # Sectors are centred on the tangent, or a straight side would flicker between two of them.
    sectors = np.rint(angles * SECTORS / (2 * np.pi)).astype(np.int64) % SECTORS
    counts = np.bincount((origins * RINGS + rings) * SECTORS + sectors, minlength=count * RINGS * SECTORS)
    return counts.reshape(count, RINGS, SECTORS) / (count - 1)


def context_spectrum(curve: Curve) -> Reals:
    """How each cell of the context varies round the outline, as (4 harmonics, rings, sectors).

    Magnitudes do not depend on the starting point, so two shapes compare without pairing their points.
    """
    return np.sqrt(np.abs(np.fft.rfft(shape_contexts(curve), axis=0, norm="forward")[:HARMONICS]))
