"""An outline cut into primitives. Zhang, Fundamentals of Image Data Mining (2019), 6.3.8 to 6.3.11.

Strings of primitives differ in length, so each method also has a histogram, which an index can compare.
"""

from collections.abc import Callable

import cv2
import numpy as np

from search.vision.arrays import Indices, Mask
from search.vision.shape.curves import (
    TINY,
    Curve,
    Reals,
    as_curve,
    as_points,
    boundary,
    cross,
    perimeter,
    resampled,
    sides,
    smoothed,
    turns,
)
from search.vision.shape.region import averaged, on_disc
from search.vision.shape.signatures import curvature

TOLERANCE = 0.006
"""How far a polygon may stray from the outline, as a share of the perimeter."""

CORNER = 3.0
"""The curvature, in units of a circle's, at which a smooth piece ends."""

ALPHABET = "vcsra"
"""A notch, a concave arc, a straight run, a round arc and an apex."""

LETTER_EDGES = np.radians([-35, -5, 5, 35])
LENGTH_EDGES = np.array([0, 0.025, 0.05, 0.1, 0.2, 1])


def chain_code(mask: Mask) -> Indices:
    """Freeman's eight directions round the boundary pixels: 0 is east and 2 is north.

    The walk is clockwise on the screen, from the pixel that makes the code the smallest number.
    """
    code = (np.rint(np.angle(sides(boundary(mask))) * -4 / np.pi).astype(np.int64) % 8).tolist()
    return np.array(min(code[start:] + code[:start] for start in range(len(code))))


def chain_code_histogram(mask: Mask) -> Reals:
    """The shares of each direction and of each change of direction, on a 64-cell grid, as (2, 8).

    Both rows ignore place and size, and the second ignores quarter turns too.
    """
    coverage = averaged(on_disc(mask), 64)
    code = chain_code(coverage >= coverage.max() / 2)
    changes = (code - np.roll(code, 1)) % 8
    return np.array([np.bincount(row, minlength=8) for row in (code, changes)]) / (2 * len(code))


def split_polygon(curve: Curve) -> Curve:
    """The corners left by splitting each side at its farthest point until all lie close to the outline."""
    return as_curve(cv2.approxPolyDP(as_points(curve), TOLERANCE * perimeter(curve), closed=True))


def merged_polygon(curve: Curve) -> Curve:
    """The corners left by extending each side, point by point, until it strays from the outline."""
    ring, limit = np.append(curve, curve[0]), TOLERANCE * perimeter(curve)
    corners = [0]
    while True:
        chords = ring[corners[-1] + 1 :] - ring[corners[-1]]
        errors = np.tril(np.abs(cross(chords[:, None], chords))).max(axis=1) / (np.abs(chords) + TINY)
        strays = (errors > limit) | (np.abs(chords) < np.maximum.accumulate(np.abs(chords)) - limit)
        if not strays.any():
            return ring[corners]
        corners.append(corners[-1] + int(strays.argmax()))


def polygon_histogram(approximate: Callable[[Curve], Curve], curve: Curve) -> Reals:
    """The share of the perimeter by length of side and by the turn at either end, as (5, 7).

    Ignores place, size, rotation and mirroring.
    """
    corners = approximate(curve)
    lengths, angles = np.tile(np.abs(sides(corners)) / perimeter(corners), 2), turns(corners)
    ends = np.append(angles, np.roll(angles, -1))
    edges = [LENGTH_EDGES, np.linspace(-np.pi, np.pi, 8)]
    return np.histogramdd(np.column_stack([lengths, ends]), edges, weights=lengths / 2)[0]


def smooth_pieces(curve: Curve) -> Reals:
    """Cut the outline at its sharp bends. Each row is a piece's length, curvature and orientation.

    Length is a share of the perimeter, curvature is the greatest in the piece's middle half, and
    orientation is the angle between its chord and the spoke from the shape's centre, up to a right angle.
    """
    bends = curvature(curve)
    sharpness = np.abs(bends)
    is_cut = (
        (sharpness > CORNER) & (sharpness >= np.roll(sharpness, 1)) & (sharpness > np.roll(sharpness, -1))
    )
    starts = np.flatnonzero(is_cut) if is_cut.any() else np.array([0])
    rows = []
    for start, length in zip(starts, np.diff(starts, append=starts[0] + len(curve)), strict=True):
        piece = np.arange(start, start + length + 1) % len(curve)
        middle = bends[piece[length // 4 : length - length // 4 + 1]]
        slant = (curve[piece[-1]] - curve[start]) * np.conj(curve[piece[length // 2]] - curve.mean())
        angle = np.arctan2(abs(slant.imag), abs(slant.real))
        rows.append([length / len(curve), middle[np.abs(middle).argmax()], angle])
    return np.array(rows)


def smooth_piece_histogram(curve: Curve) -> Reals:
    """The share of the perimeter by the length, curvature and orientation of its pieces, as (5, 5, 2)."""
    pieces = smooth_pieces(curve)
    edges = [LENGTH_EDGES, np.array([-np.inf, -3, -0.7, 0.7, 3, np.inf]), np.array([0, np.pi / 4, np.pi])]
    return np.histogramdd(pieces, edges, weights=pieces[:, 0])[0]


def sentence(curve: Curve, length: int = 48) -> str:
    """Spell the outline in `ALPHABET`, one letter for each equal step. Read it as a ring."""
    letters = np.digitize(turns(resampled(smoothed(curve, 1), length)), LETTER_EDGES)
    return "".join(ALPHABET[letter] for letter in letters)


def syllable_histogram(curve: Curve) -> Reals:
    """The share of each run of three letters in `sentence`, read both ways, as (5, 5, 5).

    One edit alters at most three runs, so the city-block distance bounds the edit distance from below.
    """
    letters = np.array([ALPHABET.index(letter) for letter in sentence(curve)])
    counts = np.zeros((len(ALPHABET),) * 3)
    np.add.at(counts, (letters, np.roll(letters, -1), np.roll(letters, -2)), 1)
    return (counts + counts.T) / (2 * len(letters))
