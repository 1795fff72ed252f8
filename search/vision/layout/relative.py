"""Finds a sketch's arrangement anywhere in a picture, at any size, mirrored or turned.

Points are complex numbers. Two objects and two regions fix a pose, which lays the picture over the sketch.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from search.vision.arrays import Floats, Indices, Mask
from search.vision.layout.matching import POSITION_TOLERANCE, assign, object_count
from search.vision.layout.regions import CENTRE, SIZE, Group, boxes_of

Points = NDArray[np.complex64]
Anchor = tuple[Floats, Floats]
"""An object's row, and the rows of the regions that may answer it."""

ANCHOR_PAIRS = 2
LEAST_SPAN = 0.1
"""Objects nearer each other than this say too little about scale and direction."""
LIKELY_POSES, SOLVED_POSES = 150, 4


class Poses(NamedTuple):
    """Each mirrors a point or not, multiplies it by `turns`, which also scales, and adds `shifts`."""

    is_mirrored: Mask
    turns: Points
    shifts: Points

    def take(self, chosen: Indices) -> "Poses":
        return Poses(self.is_mirrored[chosen], self.turns[chosen], self.shifts[chosen])

    def centres(self, regions: Floats) -> Points:
        """(poses, regions)."""
        points = _mirrored(_points(regions), self.is_mirrored[:, None])
        return self.turns[:, None] * points + self.shifts[:, None]

    def apply(self, regions: Floats) -> Floats:
        """(poses, regions, columns)."""
        posed, centres = np.repeat(regions[None], len(self.turns), axis=0), self.centres(regions)
        posed[..., CENTRE] = np.stack([centres.real, centres.imag], axis=-1)
        posed[..., SIZE] = _turned_sizes(regions, self.turns[:, None])
        return posed


def pair_anywhere(groups: Sequence[Group], picture: int) -> tuple[float, dict[int, Floats]]:
    """The mean likeness in the best pose found, and the box that answers each object, by its number."""
    present = [(group, group.index.of_picture(picture)) for group in groups if group.index.counts[picture]]
    if not present:
        return 0, {}
    poses = _likely_poses([(target, regions) for group, regions in present for target in group.targets])
    nearness = np.zeros(len(poses.turns))
    for group, regions in present:
        gaps = np.abs(poses.centres(regions).T[..., None] - _points(group.targets)).min(axis=0)
        nearness += (1 / (1 + (gaps / POSITION_TOLERANCE) ** 2)).sum(axis=1)
    poses = poses.take(np.argsort(-nearness, kind="stable")[:SOLVED_POSES])

    solved = [assign(group, poses.apply(regions)) for group, regions in present]
    totals = np.hstack([pairs.likenesses for pairs in solved]).sum(axis=1)
    best, answers = totals.argmax(), dict[int, Floats]()
    for (group, regions), (likenesses, chosen) in zip(present, solved, strict=True):
        boxes = boxes_of(regions[chosen[best]])
        answers |= {group.numbers[each]: boxes[each] for each in np.flatnonzero(likenesses[best])}
    return float(totals[best]) / object_count(groups), answers


def _likely_poses(anchors: Sequence[Anchor]) -> Poses:
    """Those that best keep the sizes of the anchors, which are far apart and have few regions to try."""
    points = _points(np.array([target for target, _ in anchors])).tolist()
    merits = {
        (a, b): span**2 / np.sqrt(len(anchors[a][1]) * len(anchors[b][1]))
        for a, b in combinations(range(len(anchors)), 2)
        if (span := abs(points[a] - points[b])) >= LEAST_SPAN
    }
    pairs = sorted(merits, key=lambda ends: -merits[ends])[:ANCHOR_PAIRS]
    tried = [_through_two(anchors[a], anchors[b]) for a, b in pairs]
    if not any(len(misfits) for _, misfits in tried):
        tried = [_through_one(min(anchors, key=lambda anchor: len(anchor[1])))]
    poses = Poses(*map(np.concatenate, zip(*(poses for poses, _ in tried), strict=True)))
    return poses.take(np.argsort(np.concatenate([misfits for _, misfits in tried]))[:LIKELY_POSES])


def _through_two(first: Anchor, second: Anchor) -> tuple[Poses, Floats]:
    lines = _points(second[1]) - _points(first[1])[:, None]
    flips, starts, ends = np.nonzero(np.stack([np.abs(lines) > 1e-3] * 2))
    turns = (_points(second[0]) - _points(first[0])) / _mirrored(lines[starts, ends], flips > 0)
    poses, misfits = _pinned(first[0], first[1][starts], flips > 0, turns)
    return poses, misfits + _misfits(second[0], second[1][ends], turns)


def _through_one(anchor: Anchor) -> tuple[Poses, Floats]:
    """One object gives the scale by its size, and is tried at every quarter turn."""
    target, regions = anchor
    flips, quarters, chosen = np.indices((2, 4, len(regions))).reshape(3, -1)
    scales = np.exp((target[SIZE] - regions[chosen, SIZE]).mean(axis=1))
    return _pinned(target, regions[chosen], flips > 0, (scales * 1j**quarters).astype(np.complex64))


def _pinned(target: Floats, regions: Floats, is_mirrored: Mask, turns: Points) -> tuple[Poses, Floats]:
    """The poses that put each region's centre on the target's, and how far their sizes then differ."""
    shifts = _points(target) - turns * _mirrored(_points(regions), is_mirrored)
    return Poses(is_mirrored, turns, shifts), _misfits(target, regions, turns)


def _misfits(target: Floats, regions: Floats, turns: Points) -> Floats:
    gaps = _turned_sizes(regions, turns) - target[SIZE]
    return gaps[:, 0] ** 2 + gaps[:, 1] ** 2


def _turned_sizes(regions: Floats, turns: Points) -> Floats:
    """Those of the box around the ellipse that fills each region's box."""
    width, height = np.exp(2 * regions[:, SIZE].T)
    along, across = turns.real**2, turns.imag**2
    squares = np.stack([along * width + across * height, across * width + along * height], axis=-1)
    return np.asarray(np.log(squares) / 2)


def _points(rows: Floats) -> Points:
    return np.asarray(rows[..., 0] + 1j * rows[..., 1], np.complex64)


def _mirrored(points: Points, is_mirrored: Mask) -> Points:
    return np.where(is_mirrored, points.conjugate(), points)
