"""Regions as the classifiers of `search.vision.learning` take them."""

from collections.abc import Sequence

import numpy as np

from search.vision.arrays import Floats
from search.vision.learning.samples import Samples
from search.vision.objects.feature_names import FEATURES
from search.vision.objects.lessons import Lesson, View
from search.vision.objects.masks import coverage
from search.vision.objects.patches import SIDE
from search.vision.objects.shapes import Shape, areas, boxes_of, shared_areas

CENTRE = [FEATURES.index("x"), FEATURES.index("y")]
LOCAL_PATCHES = 12
DECOY_TRIES = 12


def samples_of(view: View, shapes: Sequence[Shape], features: Floats, with_local: bool) -> Samples:
    cover = coverage(shapes, SIDE)
    local = None
    if with_local:
        vectors = view.grid.vectors()
        local = tuple(_local(vectors, own, shape) for own, shape in zip(cover, shapes, strict=True))
    return Samples(
        view.grid.pool(cover), features, FEATURES, features[:, CENTRE], np.full(len(shapes), view.id), local
    )


def measured_samples(features: Floats) -> Samples:
    """For what reads nothing but the named features."""
    return Samples(
        features[:, :0], features, FEATURES, features[:, CENTRE], np.zeros(len(features), np.int64)
    )


def joined(parts: Sequence[Samples]) -> Samples:
    return Samples(
        np.vstack([part.learned for part in parts]),
        np.vstack([part.features for part in parts]),
        FEATURES,
        np.vstack([part.centres for part in parts]),
        np.concatenate([part.pictures for part in parts]),
        tuple(rows for part in parts for rows in part.local or ()) or None,
    )


def counter_examples(lesson: Lesson, models: Sequence[Shape], count: int) -> list[Shape]:
    """Regions that are none of the patterns.

    They are the rejected ones, and in a picture that is fully labelled for all `count` patterns also decoys:
    shapes like the models, moved to where nothing is labelled.
    """
    shapes = [shape for _, shape in lesson.rejections]
    if all(map(lesson.rules_out_the_rest, range(count))):
        dice = np.random.default_rng(lesson.view.id)
        shapes += [_moved(models[row], dice) for row in dice.integers(len(models), size=DECOY_TRIES)]
    boxes = boxes_of(shapes)
    labelled = shared_areas(boxes, boxes_of(shape for _, shape in lesson.labels)).sum(axis=1) / areas(boxes)
    return [shape for shape, share in zip(shapes, labelled, strict=True) if share < 0.25]


def _moved(shape: Shape, dice: np.random.Generator) -> Shape:
    x, y, width, height = shape.box
    left, top = dice.random() * (1 - width), dice.random() * (1 - height)
    return Shape((left, top, width, height), tuple((u + left - x, v + top - y) for u, v in shape.outline))


def _local(vectors: Floats, cover: Floats, shape: Shape) -> Floats:
    inside = np.flatnonzero(cover >= cover.max() / 2)
    inside = inside[:: -(-len(inside) // LOCAL_PATCHES)]
    places = (np.column_stack(np.divmod(inside, SIDE)[::-1]) + 0.5) / SIDE
    return np.hstack(
        [((places - shape.box[:2]) / shape.box[2:]).clip(0, 1), vectors[inside]], dtype=np.float32
    )
