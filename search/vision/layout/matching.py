"""Pairs a sketch's objects with each picture's regions, and finds the pictures that pair best."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from search.vision.arrays import Floats, Indices
from search.vision.layout.regions import DOUBT, Group, boxes_of

POSITION_TOLERANCE = 0.13
"""A pair is half alike when its centres are this far apart, as a share of the picture's side..."""
SIZE_TOLERANCE = 0.55
"""...or when the logarithms of its widths, or of its heights, are."""
DOUBT_TOLERANCE = 1.5
COMPANY_WEIGHT = 0.2
BATCH = 256

Likeness = Callable[[Floats], Floats]
"""Turns costs into values from 1 down to 0."""


class Pairs(NamedTuple):
    likenesses: Floats
    """(pictures, objects), with 0 for an object that no region answers."""
    chosen: Indices
    """Which of its picture's regions answers each of the other objects."""


def gently(costs: Floats) -> Floats:
    """It never reaches 0, so an object in the wrong place counts for more than a missing one."""
    return np.reciprocal(1 + costs, dtype=np.float32)


def plain_weights(leniency: float = 1) -> Floats:
    tolerances = np.array([POSITION_TOLERANCE] * 2 + [SIZE_TOLERANCE] * 2 + [DOUBT_TOLERANCE], np.float32)
    tolerances[:DOUBT] *= leniency
    return np.asarray(tolerances**-2, np.float32)


def object_count(groups: Sequence[Group]) -> int:
    return sum(len(group.numbers) for group in groups)


def signature_overlap(groups: Sequence[Group]) -> Indices:
    """How many of the objects each picture has a region for. What it holds besides does not count."""
    return np.asarray(sum(np.minimum(group.index.counts, len(group.numbers)) for group in groups))


def company(overlap: Indices, totals: Indices) -> Floats:
    """A factor just under 1: of equal matches, the picture that the sketch accounts for best leads."""
    unexplained = (1 - overlap / np.maximum(totals, 1)).clip(0)
    return np.asarray(1 - COMPANY_WEIGHT * unexplained, np.float32)


def upper_bounds(groups: Sequence[Group], likeness: Likeness = gently) -> Floats:
    """Each picture's mean likeness if objects could share a region. No assignment does better."""
    bounds = np.zeros(len(groups[0].index.counts), np.float32)
    for group in groups:
        holders = group.index.holders
        nearest = likeness(group.index.least_costs(group.targets, group.weights))
        bounds[holders] += np.minimum(nearest.sum(axis=0), nearest.max(axis=0) * group.index.counts[holders])
    return np.asarray(bounds / object_count(groups))


def mean_likenesses(groups: Sequence[Group], pictures: Indices, likeness: Likeness = gently) -> Floats:
    """Under the best assignment in each picture."""
    parts = [assign(group, group.index.of_pictures(pictures), likeness).likenesses for group in groups]
    return np.asarray(np.hstack(parts).mean(axis=1))


def answering_boxes(group: Group, pictures: Indices, likeness: Likeness = gently) -> Floats:
    """(pictures, objects, 4), with NaN for an object that no region answers."""
    regions = group.index.of_pictures(pictures)
    likenesses, chosen = assign(group, regions, likeness)
    boxes = np.take_along_axis(boxes_of(regions), chosen[..., None], axis=1)
    boxes[likenesses == 0] = np.nan
    return boxes


def assign(group: Group, regions: Floats, likeness: Likeness = gently) -> Pairs:
    """The Hungarian method, run only for the pictures in which two objects want the same region."""
    table = np.nan_to_num(likeness(group.costs(regions)))
    chosen, is_answered = table.argmax(axis=2), np.ones(table.shape[:2], bool)
    for picture in np.flatnonzero((np.diff(np.sort(chosen)) == 0).any(axis=1)):
        objects, answers = linear_sum_assignment(table[picture], maximize=True)
        is_answered[picture] = False
        chosen[picture, objects], is_answered[picture, objects] = answers, True
    likenesses = np.take_along_axis(table, chosen[..., None], axis=2)[..., 0] * is_answered
    return Pairs(likenesses, chosen)


def rank(groups: Sequence[Group], factors: Floats, exact: int, likeness: Likeness = gently) -> Floats:
    """Each picture's mean likeness times its factor. The `exact` best, at least, are solved.

    Pictures are solved in the order of their bounds, until no other can be among those. The rest keep their
    bounds as scores.
    """
    scores = upper_bounds(groups, likeness) * factors
    waiting, solved = np.flatnonzero(scores), np.empty(0, np.float32)
    while len(waiting):
        batch = leading(scores, waiting, max(BATCH, len(solved) // 2))
        scores[batch] = mean_likenesses(groups, batch, likeness) * factors[batch]
        solved = np.sort(np.append(solved, scores[batch]))
        waiting = waiting[~np.isin(waiting, batch)]
        if len(solved) >= exact:
            waiting = waiting[scores[waiting] > solved[-exact]]
    return scores


def leading(scores: Floats, among: Indices, count: int) -> Indices:
    """Those with the highest scores, in the order of their numbers."""
    return np.sort(among[np.argpartition(-scores[among], count)[:count]]) if len(among) > count else among
