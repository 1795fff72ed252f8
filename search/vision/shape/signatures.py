"""An outline as a function of the way round it, and what can be drawn from such functions.

Zhang, Fundamentals of Image Data Mining (2019), 6.3.1, 6.3.3, 6.3.4 and 6.3.6. A signature has one value for
each point of the curve and ignores place and size. All but `position` ignore rotation too.
"""

import numpy as np

from search.vision.shape.curves import TINY, Curve, Reals, cross, sides, smoothed, tangents, turns

SMOOTHING = 1.5


def position(curve: Curve) -> Curve:
    """The points about their centre, at a mean distance of 1."""
    spokes = curve - curve.mean()
    return np.asarray(spokes / np.abs(spokes).mean())


def centroid_distance(curve: Curve) -> Reals:
    return np.abs(position(curve))


def chord_length(curve: Curve) -> Reals:
    """The way across the shape from each point, at right angles to the outline."""
    points = position(curve)
    inward = 1j * np.exp(1j * np.angle(tangents(points)))
    # Row i holds the outline as seen from point i, with the inward normal as the real axis.
    starts = (points - points[:, None]) / inward[:, None]
    ends = np.roll(starts, -1, axis=1)
    crosses = starts.imag * ends.imag < 0
    hits = cross(starts, ends) / np.where(crosses, ends.imag - starts.imag, 1)
    nearest = np.where(crosses & (hits > TINY), hits, np.inf).min(axis=1)
    return np.where(np.isfinite(nearest), nearest, 0)


def cumulative_angle(curve: Curve) -> Reals:
    """How much more the tangent has turned since the start than it would have on a circle."""
    angles = np.unwrap(np.angle(tangents(curve)))
    return np.asarray(angles - angles[0] - np.linspace(0, 2 * np.pi, len(curve), endpoint=False))


def curvature(curve: Curve, sigma: float = SMOOTHING) -> Reals:
    """The curvature after smoothing over `sigma` points: 1 all round a circle, negative in a hollow."""
    smooth = smoothed(curve, sigma)
    steps = np.abs(sides(smooth))
    lengths = (steps + np.roll(steps, 1)) / 2
    return np.asarray(turns(smooth) / (lengths + TINY) * steps.sum() / (2 * np.pi))


def swept_area(curve: Curve) -> Reals:
    """The triangle between the centre and each step, over the mean one. Affine maps leave it unchanged."""
    points = position(curve)
    triangles = np.abs(cross(points, sides(points)))
    return np.asarray(triangles / triangles.mean())


def signature_histograms(curve: Curve, bins: int = 12) -> Reals:
    """The share of the outline at each value of five signatures, as (5, bins). The start does not matter."""
    angles = cumulative_angle(curve)
    ranged = [
        (centroid_distance(curve), 0, 2.2),
        (chord_length(curve), 0, 3.2),
        (np.abs(angles - angles.mean()), 0, np.pi),
        (np.arcsinh(curvature(curve)), -3.5, 4),
        (swept_area(curve), 0, 2.6),
    ]
    counts = [np.histogram(np.clip(values, low, high), bins, (low, high))[0] for values, low, high in ranged]
    return np.asarray(counts / np.sum(counts))


def boundary_moments(curve: Curve) -> Reals:
    """The variation, skewness and kurtosis of the centroid distance, as (3,)."""
    deviations = centroid_distance(curve) - 1
    spread = deviations.std()
    standard = deviations / (spread + TINY)
    return np.array([spread, np.mean(standard**3), np.mean(standard**4)])


def autoregressive_model(curve: Curve, order: int = 6) -> Reals:
    """Predict each centroid distance from those before it, by least squares.

    Returns (order + 1,): the weights, then the constant term over the error's deviation.
    """
    radii = centroid_distance(curve)
    earlier = np.column_stack([*(np.roll(radii, lag) for lag in range(1, order + 1)), np.ones(len(radii))])
    *weights, constant = fit = np.linalg.lstsq(earlier, radii)[0]
    return np.array([*weights, constant / (np.std(radii - earlier @ fit) + TINY)])


def fourier_descriptor(curve: Curve, harmonics: int = 24) -> Reals:
    """The centroid distance's first harmonics over its mean. The start and mirroring do not matter."""
    magnitudes = np.abs(np.fft.rfft(centroid_distance(curve)))
    return np.asarray(magnitudes[1 : harmonics + 1] / magnitudes[0])
