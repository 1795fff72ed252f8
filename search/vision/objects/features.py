"""Jaworska's feature vector, for many regions of a picture at once. The names are in `feature_names`."""

from collections.abc import Sequence
from math import hypot

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.special import eval_jacobi

from search.vision.arrays import Floats, Mask, Pixels
from search.vision.colour.spaces import converted
from search.vision.objects.feature_names import FEATURES, ZERNIKE_ORDERS
from search.vision.objects.masks import drawn
from search.vision.objects.shapes import Shape, areas, boxes_of

SURFACE_SIDE = 128
SAMPLES = 20
"""Each region is sampled on a grid of this side, stretched over its box."""
ALIKE = 20
"""The Euler number is that of the part within this CIELAB distance of the region's median colour."""
STEPS = (np.arange(SAMPLES, dtype=np.float32) + 0.5) / SAMPLES
ACROSS, DOWN = (steps.ravel() for steps in np.meshgrid(STEPS, STEPS))


def measure(pixels: Pixels, shapes: Sequence[Shape]) -> Floats:
    """(n, len(FEATURES)). `search.vision.shape` measures a single mask more finely, but far more slowly."""
    if not shapes:
        return np.empty((0, len(FEATURES)), np.float32)
    boxes = boxes_of(shapes)
    inside = np.array([_inside(shape) for shape in shapes])
    shares = inside / inside.sum(axis=1, keepdims=True, dtype=np.float32)
    xs, ys = boxes[:, :1] + boxes[:, 2:3] * ACROSS, boxes[:, 1:2] + boxes[:, 3:] * DOWN
    columns, rows = (
        (places * SURFACE_SIDE).astype(np.int64).clip(0, SURFACE_SIDE - 1) for places in (xs, ys)
    )
    surface = _surface(pixels)[rows, columns]
    x, y = ((shares * places).sum(axis=1, keepdims=True) for places in (xs, ys))
    aspect = pixels.shape[1] / pixels.shape[0]
    radii = [
        max(hypot((u - middle[0]) * aspect, v - middle[1]) for u, v in shape.corners)
        for shape, middle in zip(shapes, np.hstack([x, y]).tolist(), strict=True)
    ]
    spokes = ((xs - x) * aspect + 1j * (ys - y)) / np.array(radii, np.float32)[:, None]
    measured = [
        (shares[:, None] @ surface)[:, 0],
        areas(boxes) * inside.mean(axis=1),
        x,
        y,
        boxes[:, 2:],
        *_axes(spokes, shares),
        [_euler_number(mask, colours[:, :3]) for mask, colours in zip(inside, surface, strict=True)],
        *_moments(spokes, shares),
    ]
    return np.column_stack(measured).astype(np.float32)


def _surface(pixels: Pixels) -> Floats:
    """For each pixel: CIELAB, the local deviation of lightness, and its change across and down."""
    small = cv2.resize(pixels, (SURFACE_SIDE, SURFACE_SIDE), interpolation=cv2.INTER_AREA)
    lab = converted(np.asarray(small, np.uint8), cv2.COLOR_RGB2Lab)
    lightness = lab[..., 0].copy()
    variance = cv2.blur(lightness**2, (3, 3)) - cv2.blur(lightness, (3, 3)) ** 2
    down, across = np.abs(np.gradient(lightness))
    return np.dstack([lab, np.sqrt(variance.clip(0)), across, down])


def _inside(shape: Shape) -> Mask:
    # Drawn larger and then sampled, since drawing takes in every pixel that the outline touches.
    mask = (
        drawn(shape, 5 * SAMPLES, shape.box)[2::5, 2::5].ravel() if shape.outline else np.zeros(0, np.bool_)
    )
    return mask if mask.any() else np.ones(SAMPLES**2, np.bool_)


def _axes(spokes: NDArray[np.complex64], shares: Floats) -> list[Floats]:
    """Eccentricity from 0 (round) to 1 (a line), and the long axis's angle from the level, up to 90°."""
    stretch, spread = (shares * spokes**2).sum(axis=1), (shares * np.abs(spokes) ** 2).sum(axis=1)
    eccentricity = np.sqrt(2 * np.abs(stretch) / (spread + np.abs(stretch) + 1e-9))
    return [eccentricity, np.abs(np.angle(stretch, deg=True)) / 2]


def _euler_number(inside: Mask, colours: Floats) -> int:
    gaps = colours - np.sort(colours[inside], axis=0)[inside.sum() // 2]
    body = (inside & ((gaps * gaps).sum(axis=1) < ALIKE**2)).reshape(SAMPLES, SAMPLES)
    nesting = cv2.findContours(body.view(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)[1]
    return 0 if nesting is None else int(np.where(nesting[0, :, 3] < 0, 1, -1).sum())


def _moments(spokes: NDArray[np.complex64], shares: Floats) -> list[Floats]:
    """Moments of inertia and Zernike magnitudes, of the region scaled to the unit disc and to unit mass."""
    terms = [spokes.real**2, spokes.imag**2, spokes.real * spokes.imag]
    moments = [(shares * term).sum(axis=1) for term in terms]
    stretched = 2 * (terms[0] + terms[1]) - 1
    for order, turns in ZERNIKE_ORDERS:
        # Zernike's radial polynomials are Jacobi's in 2r² - 1.
        basis = spokes**turns * eval_jacobi((order - turns) // 2, 0, turns, stretched)
        moments.append((order + 1) / np.pi * np.abs((shares * basis).sum(axis=1)))
    return moments
