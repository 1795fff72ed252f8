"""Score pictures by the colours that a visitor asks for."""

from collections.abc import Iterable, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax

from search.vision.arrays import Floats, Mask
from search.vision.colour.names import lab_of
from search.vision.colour.signature import Signatures, bin_colours

MOST_COLOURS = 5
TOLERANCE = 20.0
"""The CIELAB distance at which a colour is half accepted as the one asked for."""
NOTICEABLE_SHARE = 0.05


class Wanted(NamedTuple):
    colour: str
    """A code."""
    share: float | None = None
    """The part of the picture that it should fill; None for as much as possible."""


class Matches(NamedTuple):
    scores: Floats
    firm: Mask


def match_areas(areas: Floats, wanted: Sequence[Wanted], power: float = 1) -> Matches:
    """Score the `weighted_areas` of the colours from 0 to 1. One colour without a share scores its area.

    The score is a geometric mean over the colours, so plenty of one cannot make up for lacking another.
    A match is firm when each colour is noticeable or, if it has a share, within a factor of two of it.
    A tiny share beside larger ones affects only the score.
    """
    targets = target_shares(wanted)
    firm = np.ones(areas.shape[1], bool)
    for area, target, (_, share) in zip(areas, targets, wanted, strict=True):
        if share is None:
            firm &= area >= NOTICEABLE_SHARE
        elif target >= min(NOTICEABLE_SHARE, targets.max()):
            firm &= (area >= target / 2) & (area <= target * 2)
    return Matches(score_areas(areas, wanted, power), firm)


def score_areas(areas: Iterable[Floats], wanted: Sequence[Wanted], power: float) -> Floats:
    targets, factors = target_shares(wanted), []
    for area, target, (_, share) in zip(areas, targets, wanted, strict=True):
        ratios = np.maximum(area / target, 1e-30)
        fits = np.minimum(ratios, 1 if share is None else 1 / ratios, out=ratios)
        exponent = power * target / targets.sum()
        factors.append(fits if exponent == 1 else np.exp(exponent * np.log(fits)))
    return np.asarray(reduce(np.multiply, factors))


def target_shares(wanted: Sequence[Wanted]) -> Floats:
    """Colours without a share divide what is left. Shares that overfill the picture are scaled to fit."""
    if not 1 <= len(wanted) <= MOST_COLOURS:
        raise ValueError(f"Give from 1 to {MOST_COLOURS} colours, not {len(wanted)}.")
    given = [share for _, share in wanted if share is not None]
    if not all(0 < share <= 1 for share in given):
        raise ValueError("A colour's share must be more than 0 and at most 1.")
    rest = max((1 - sum(given)) / max(len(wanted) - len(given), 1), NOTICEABLE_SHARE)
    targets = np.array([max(share or rest, 1e-4) for _, share in wanted], np.float32)
    return targets / max(float(targets.sum()), 1)


def acceptance(codes: Sequence[str]) -> Floats:
    """How far each bin counts as each colour, (colours, bins). Like colours divide a bin between them.

    It never quite reaches zero, so that a colour that no picture has still ranks the nearest first.
    """
    gaps = cdist(lab_of(*codes), bin_colours())
    return np.asarray(softmax(-gaps / 2, axis=0).clip(1e-6) / (1 + (gaps / TOLERANCE) ** 10), np.float32)


def weighted_areas(signatures: Signatures, weights: Floats) -> Floats:
    """Each picture's shares summed under each row of weights, (rows, n)."""
    return np.asarray(weights / 255**2 @ np.square(signatures, dtype=np.float32).T)
