"""Finds patterns by scoring each patch, with the whole picture as context. It learns in under a second."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np
from scipy.special import expit

from search.vision.arrays import Floats
from search.vision.objects import logistic
from search.vision.objects.lessons import Find, Lesson, View
from search.vision.objects.masks import coverage, outlines
from search.vision.objects.patches import SIDE
from search.vision.objects.shapes import WHOLE, Shape, boxes_of

NEGATIVES = 15
"""The weight of a pattern's known negatives, once there are many, against that of its examples."""
MANY_NEGATIVES = 500
ROWS, ROWS_PER_PATTERN = 4000, 150
CONTEXT = 0.5
CAUTION, CAUTION_UNOPPOSED = 0.25, 2.0
"""Taken off every logit, and more so while nothing is known of what a pattern is not."""
MOST_PEAKS = 6
FAINTEST = -3.0
EDGE = -1.0
MAP_SIDE = 64
MOST_PIECES = 12


@dataclass(frozen=True)
class Locator:
    """Every array has a column for each pattern."""

    patch_weights: Floats
    context_weights: Floats
    peaks: Floats
    """How many of a picture's best patches speak for it. 0 for a pattern that only whole pictures have."""

    @classmethod
    def learn(cls, lessons: Sequence[Lesson], ordinary: Sequence[View], count: int) -> Self:
        """`ordinary` is a sample of the collection. Only its mean is used, so it may hold the patterns."""
        usual = np.vstack([view.grid.vectors()[:: SIDE // 3] for view in ordinary])
        yes, no, peaks = _patch_targets(lessons, usual.mean(axis=0), count)
        yes /= np.sqrt(yes.sum(axis=1, keepdims=True) + 1)
        yes /= yes.sum(axis=(0, 1)) + 1e-9
        opposed = no.sum(axis=(0, 1)) / (no.sum(axis=(0, 1)) + MANY_NEGATIVES)
        no *= NEGATIVES / (no.sum(axis=(0, 1)) + MANY_NEGATIVES)

        # Patches are sampled by how much they say, and the kept ones stand in for the rest.
        is_judged = no.any(axis=2)
        odds = ROWS_PER_PATTERN * (yes + no).sum(axis=2, where=(yes > 0) | (no > 0.01))
        odds = np.minimum(odds + is_judged * ROWS / (is_judged.sum() + 1), 1).astype(np.float32)
        kept = np.random.default_rng(0).random(odds.shape) < odds
        vectors = np.vstack(
            [lesson.view.grid.vectors()[own] for lesson, own in zip(lessons, kept, strict=True)]
        )
        says = 1 / odds[kept][:, None]
        weights = logistic.fit(vectors, yes[kept] * says, no[kept] * says, usual, prior=-5, penalty=0.001)
        weights[-1] -= CAUTION + CAUTION_UNOPPOSED * (1 - opposed)
        return cls(weights, _context_weights(lessons, ordinary, peaks), peaks)

    def confidences(self, view: View) -> Floats:
        """How likely the picture is to hold each pattern."""
        return np.asarray(expit(self._logits(view)[1]), np.float32)

    def find(self, view: View, patterns: Sequence[int]) -> list[Find]:
        maps, logits = self._logits(view)
        finds = []
        for pattern in patterns:
            if logits[pattern] >= FAINTEST:
                pieces = _pieces(maps[:, pattern]) if self.peaks[pattern] else [(WHOLE, 0.0)]
                finds += [
                    Find(pattern, shape, float(expit(logits[pattern] - shortfall)))
                    for shape, shortfall in pieces
                    if logits[pattern] - shortfall >= FAINTEST
                ]
        return finds

    def _logits(self, view: View) -> tuple[Floats, Floats]:
        """For each patch, and for the picture."""
        maps = view.grid.project(self.patch_weights[:-1]) + self.patch_weights[-1]
        counts = np.where(self.peaks, self.peaks, MOST_PEAKS).astype(np.int64)
        sums = np.sort(maps, axis=0)[::-1][:MOST_PEAKS].cumsum(axis=0)
        logits = sums[counts - 1, np.arange(len(counts))] / counts
        if view.meaning is not None and len(self.context_weights):
            logits += view.meaning @ self.context_weights[:-1] + self.context_weights[-1]
        return maps, logits


def _pieces(logits: Floats) -> list[tuple[Shape, float]]:
    """The outlines around a map's peaks, each with how far its evidence falls short of the best one's."""
    grid = logits.reshape(SIDE, SIDE)
    enlarged = cv2.resize(grid, (MAP_SIDE, MAP_SIDE))
    shapes = outlines(enlarged > min(EDGE, enlarged.max() - 2), least_area=0.5 / SIDE**2)
    if len(shapes) < 2:
        return [(shape, 0.0) for shape in shapes or [WHOLE]]
    boxes = boxes_of(shapes)
    heights = np.where(coverage([Shape(shape.box) for shape in shapes], SIDE) > 0.25, logits, FAINTEST).max(
        axis=1
    )
    merits = heights + np.log(np.minimum(boxes[:, 2] * boxes[:, 3] * SIDE**2, MOST_PEAKS))
    return [(shapes[row], merits.max() - merits[row]) for row in np.argsort(-merits)[:MOST_PIECES]]


def _patch_targets(lessons: Sequence[Lesson], usual: Floats, count: int) -> tuple[Floats, Floats, Floats]:
    """How surely each patch is, and is not, each pattern, as (lessons, patches, patterns). Then the peaks."""
    yes, no = np.zeros((2, len(lessons), SIDE**2, count), np.float32)
    drawn = [[(own, shape) for own, shape in lesson.labels if not shape.is_whole] for lesson in lessons]
    covers = [coverage([shape for _, shape in labels], SIDE) for labels in drawn]
    owners = [np.array([own for own, _ in labels], np.int64) for labels in drawn]
    all_owners, all_sizes = np.concatenate(owners), np.concatenate([cover.sum(axis=1) for cover in covers])
    sizes = np.zeros(count, np.float32)
    for pattern in np.unique(all_owners):
        sizes[pattern] = np.median(all_sizes[all_owners == pattern])

    for row, (lesson, cover, own) in enumerate(zip(lessons, covers, owners, strict=True)):
        is_of = np.eye(count, dtype=np.float32)[own]
        yes[row] = np.minimum((cover * (cover > cover.max(axis=1, keepdims=True) / 2)).T @ is_of, 1)
        # Another pattern's region is not this one, unless it has room to hold it, as a wall holds windows.
        no[row] = cover.T @ (cover.sum(axis=1, keepdims=True) < 3 * sizes) > 0.5
        for pattern, shape in lesson.rejections:
            if not shape.is_whole:
                [rejected] = coverage([shape], SIDE)
                no[row, rejected > rejected.max() / 2, pattern] = 1
        no[row][:, [lesson.rules_out_the_rest(pattern) for pattern in range(count)]] = 1
        no[row][cover.T @ is_of > 0.05] = 0
    for pattern in range(count):
        _guess_places(lessons, usual, pattern, yes[..., pattern], no[..., pattern])
    return yes, no, np.where(sizes, np.clip(np.rint(sizes / 2), 1, MOST_PEAKS), 0).astype(np.float32)


def _guess_places(lessons: Sequence[Lesson], usual: Floats, pattern: int, yes: Floats, no: Floats) -> None:
    """Where a whole picture is labelled, take its patches that are most like the pattern's other pictures."""
    rows = [row for row, lesson in enumerate(lessons) if (pattern, WHOLE) in lesson.labels]
    if not rows:
        return
    marked = np.flatnonzero(yes.any(axis=1)).tolist()
    examples = [lessons[row].view.grid.pool(yes[row][None])[0] for row in marked]
    direction = np.mean(examples or [lessons[row].view.grid.mean for row in rows], axis=0) - usual
    for row in rows:
        likeness = lessons[row].view.grid.project(direction)
        yes[row], no[row] = np.maximum(yes[row], likeness >= np.quantile(likeness, 0.85)), 0


def _context_weights(lessons: Sequence[Lesson], ordinary: Sequence[View], peaks: Floats) -> Floats:
    usual = [view.meaning for view in ordinary if view.meaning is not None]
    known = [(lesson, lesson.view.meaning) for lesson in lessons if lesson.view.meaning is not None]
    if not usual or not known:
        return np.empty((0, len(peaks)), np.float32)
    yes, no = np.zeros((2, len(known), len(peaks)), np.float32)
    for row, (lesson, _) in enumerate(known):
        yes[row, [pattern for pattern, _ in lesson.labels]] = 1
        no[row] = [lesson.rules_out_the_rest(pattern) for pattern in range(len(peaks))] * (1 - yes[row])
    absences = no.sum(axis=0)
    meanings = np.array([meaning for _, meaning in known])
    weights = logistic.fit(
        meanings,
        yes / yes.sum(axis=0).clip(1),
        3 * no / (absences + 3),
        np.array(usual),
        prior=-2,
        penalty=0.003,
    )
    # Context says little about a part that every picture may have, until some are known to lack it.
    return np.asarray(weights * CONTEXT * np.where(peaks, absences / (absences + 3), 2), np.float32)
