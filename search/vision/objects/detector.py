"""Boxes small objects. Each cell says whether it is near an object's centre, and where that object's box is.

After FCOS (Tian et al. 2019, doi:10.1109/ICCV.2019.00972), on frozen features, so a few pictures suffice.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from search.vision.arrays import Floats, Indices, Mask
from search.vision.objects import cells, network
from search.vision.objects.cells import CENTRES, SIDE, Network, Pose
from search.vision.objects.lessons import Find, Lesson, View
from search.vision.objects.shapes import Shape, areas, boxes_of, overlaps

SMALL_AREA = 0.015
"""About four patches. The locator cannot box anything smaller."""
WORTHWHILE_EXAMPLES, LEAST_EXAMPLES = 20, 8
MOST_PICTURES = 30
PLAIN, MIRRORED = Pose(), Pose(is_mirrored=True)
POSES = (PLAIN, MIRRORED, Pose(width=11 / 16), Pose(is_mirrored=True, height=11 / 16))
HIDDEN = (192, 96)
STEPS_PER_PICTURE = 100
CORE = 0.5
"""The share of a box's width and height whose cells count as its centre."""
USUAL_LOGIT, USUAL_LOG_SIDE = -3, -2.8
FAINTEST_CELL, FAINTEST = 0.1, 0.2
MOST_BOXES = 300


@dataclass(frozen=True)
class Detector:
    patterns: Indices
    axes: list[Floats]
    layers: network.Layers
    """For each pattern they give a logit, the way to the box's centre, and the logarithms of its sides."""

    def find(self, view: View, maps_of: Network) -> list[Find]:
        pixels, outputs = view.pixels(2 * cells.PICTURE_SIDE), []
        for pose in (PLAIN, MIRRORED):
            seen = cells.describe(pose.maps(pixels, view.grid, maps_of), self.axes, np.arange(SIDE**2), pose)
            outputs.append(network.run(self.layers, seen).reshape(SIDE, SIDE, -1, 5))
        mean = (outputs[0] + outputs[1][:, ::-1] * np.array([1, -1, 1, 1, 1], np.float32)) / 2
        return [
            Find(pattern, shape, confidence)
            for column, pattern in enumerate(self.patterns.tolist())
            for shape, confidence in _boxes(mean[:, :, column].reshape(-1, 5))
        ]


def small_patterns(lessons: Sequence[Lesson], count: int) -> list[int]:
    """The patterns that need a detector, and are taught well enough for one."""
    examples = {}
    for pattern in range(count):
        shapes = [
            shape
            for lesson in lessons
            for own, shape in lesson.labels
            if own == pattern and not shape.is_whole
        ]
        is_opposed = any(lesson.rules_out_the_rest(pattern) for lesson in lessons)
        if is_opposed and len(shapes) >= LEAST_EXAMPLES and np.median(areas(boxes_of(shapes))) < SMALL_AREA:
            examples[pattern] = len(shapes)
    return list(examples) if max(examples.values(), default=0) >= WORTHWHILE_EXAMPLES else []


def most_instructive(lessons: Sequence[Lesson], patterns: Sequence[int]) -> list[Lesson]:
    """Each pattern in turn takes its best picture: fully labelled first, and then by how much is said."""
    queues = []
    for pattern in patterns:
        merits = [
            (
                lesson.rules_out_the_rest(pattern),
                sum(own == pattern for own, _ in lesson.labels + lesson.rejections),
            )
            for lesson in lessons
        ]
        # A picture that lacks the pattern teaches it less than one that is partly labelled.
        ranks = [(is_complete + 1.5 * bool(said), said) for is_complete, said in merits]
        queues.append(
            [row for row in sorted(range(len(ranks)), key=ranks.__getitem__, reverse=True) if ranks[row][0]]
        )
    turns = sorted((turn, row) for queue in queues for turn, row in enumerate(queue))
    return [lessons[row] for row in list(dict.fromkeys(row for _, row in turns))[:MOST_PICTURES]]


def learn(
    lessons: Sequence[Lesson], patterns: Sequence[int], maps_of: Network
) -> Generator[None, None, Detector]:
    """Pauses about every second, so that the caller can give up."""
    plain = []
    for lesson in lessons:
        plain.append(PLAIN.maps(lesson.view.pixels(2 * cells.PICTURE_SIDE), lesson.view.grid, maps_of))
        yield
    axes, dice, batches = cells.learn_axes(plain), np.random.default_rng(0), []
    for lesson in lessons:
        pixels = lesson.view.pixels(2 * cells.PICTURE_SIDE)
        for pose in POSES:
            maps = plain.pop(0) if pose is PLAIN else pose.maps(pixels, lesson.view.grid, maps_of)
            targets, says, odds = _targets(lesson, patterns, pose)
            kept = np.flatnonzero(dice.random(SIDE**2) < odds)
            batches.append(
                (cells.describe(maps, axes, kept, pose).astype(np.float16), targets[kept], says[kept])
            )
            yield
    inputs, targets, says = map(np.concatenate, zip(*batches, strict=True))
    batches.clear()

    def slope(outputs: Floats, rows: Indices) -> Floats:
        """Of cross-entropy for the logit, and of Huber's loss for the box."""
        outputs, wanted = outputs.reshape(len(rows), -1, 5), targets[rows]
        slopes = (5 * (outputs - wanted)).clip(-1, 1) * wanted[..., :1]
        slopes[..., 0] = expit(outputs[..., 0] + USUAL_LOGIT) - wanted[..., 0]
        return np.asarray(slopes * says[rows][..., None]).reshape(len(rows), -1)

    layers = network.new_layers([cells.WIDTH, *HIDDEN, 5 * len(patterns)])
    yield from network.descend(layers, inputs, slope, STEPS_PER_PICTURE * max(len(lessons), 3))
    return Detector(np.array(patterns), axes, layers)


def _targets(lesson: Lesson, patterns: Sequence[int], pose: Pose) -> tuple[Floats, Floats, Floats]:
    """The outputs wanted (cells, patterns, 5), how much each counts, and each cell's odds of being used."""
    targets = np.zeros((SIDE**2, len(patterns), 5), np.float32)
    says, is_near = np.zeros(targets.shape[:2], np.float32), np.zeros(SIDE**2, np.bool_)
    for column, pattern in enumerate(patterns):
        boxes, rejected = (
            pose.boxes(boxes_of(shape for own, shape in said if own == pattern and not shape.is_whole))
            for said in (lesson.labels, lesson.rejections)
        )
        says[:, column] = lesson.rules_out_the_rest(pattern)
        for box in (*rejected, *boxes):
            says[_within(box, 1), column] = 1
            is_near |= _within(box, 1, margin=1 / SIDE)
        for box in boxes[np.argsort(-areas(boxes))]:
            core = _within(box, CORE)
            says[core, column] = np.sqrt(6 / max(core.sum(), 2))
            targets[core, column] = [1, 0, 0, *np.log(box[2:]) - USUAL_LOG_SIDE]
            targets[core, column, 1:3] = 2 * (box[:2] + box[2:] / 2 - CENTRES[core]) / box[2:]
    odds = np.where(targets[..., 0].any(axis=1), 1, np.where(is_near, 0.5, 0.25))
    return (
        targets,
        says,
        odds * says.any(axis=1) * (np.array([pose.width, pose.height]) > CENTRES).all(axis=1),
    )


def _within(box: Floats, share: float, margin: float = 0) -> Mask:
    """The cells in the middle part of a box. There is always one."""
    reach = np.maximum(share * box[2:] / 2 + margin, 0.55 / SIDE)
    across, down = np.abs(CENTRES[:SIDE, 0] - (box[:2] + box[2:] / 2)[:, None]) <= reach[:, None]
    return np.outer(down, across).ravel()


def _boxes(outputs: Floats) -> list[tuple[Shape, float]]:
    """Cells that agree on a box are averaged, and the more of its centre agrees, the surer it is."""
    chances = expit(outputs[:, 0] + USUAL_LOGIT)
    voters = np.argsort(-chances)[: np.count_nonzero(chances > FAINTEST_CELL)]
    chances, sides = chances[voters], np.exp(outputs[voters, 3:] + USUAL_LOG_SIDE).clip(0.002, 1)
    centres = (CENTRES[voters] + outputs[voters, 1:3] * sides / 2).clip(0, 1)
    boxes, found = np.hstack([centres - sides / 2, sides]), list[tuple[Shape, float]]()
    while len(boxes) and len(found) < MOST_BOXES:
        agrees = overlaps(boxes[:1], boxes)[0] > 0.4
        box = np.average(boxes[agrees], 0, chances[agrees] ** 2)
        support = chances[agrees].sum() / np.maximum(CORE * SIDE * box[2:], 1).prod()
        if (confidence := float(np.sqrt(chances[0] * min(support, 1)))) >= FAINTEST:
            found.append((Shape.of_box(*box.tolist()), confidence))
        left = ~agrees & (overlaps(box[None], boxes)[0] < 0.15)
        boxes, chances = boxes[left], chances[left]
    return found
