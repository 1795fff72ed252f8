"""What every registered descriptor must do."""

import re
from functools import cache

import numpy as np
import pytest
from skimage import draw

from search.vision import colour, shape, texture
from search.vision.measures import MEASURES
from search.vision.registry import DESCRIPTORS

every_descriptor = pytest.mark.parametrize("name", DESCRIPTORS)


def figure(corners, paint, grain):
    """A polygon on white, with a grain of the given size in pixels."""
    noise = np.random.default_rng(grain).integers(0, 60, (120, 160)).repeat(grain, 0).repeat(grain, 1)
    painted = np.add(paint, noise[:120, :160, None])
    pixels = np.where(draw.polygon2mask((120, 160), corners)[..., None], painted, 255).astype(np.uint8)
    pixels.setflags(write=False)
    return pixels


UNLIKE = [
    figure([(10, 20), (15, 60), (70, 55), (75, 140), (110, 150), (105, 15)], (170, 20, 20), 1),
    figure(
        [(8, 80), (50, 95), (55, 150), (80, 100), (112, 110), (85, 70), (60, 10), (48, 65)], (0, 40, 160), 3
    ),
    figure([(30, 10), (10, 150), (110, 90), (60, 75), (100, 30)], (30, 120, 30), 8),
]
NOISE = np.random.default_rng(0).integers(0, 256, (300, 300, 3), np.uint8)
AWKWARD = {
    "one pixel": NOISE[:1, :1],
    "one row": NOISE[:1],
    "two columns": NOISE[:, :2],
    "black": np.zeros((40, 30, 3), np.uint8),
    "white": np.full((40, 30, 3), 255, np.uint8),
    "a turned view of noise": np.rot90(NOISE[:50, :70]),
}


@cache
def vectors(name):
    return np.stack([DESCRIPTORS[name].compute(picture) for picture in UNLIKE])


def test_names_are_slugs_and_none_hides_another():
    assert len(DESCRIPTORS) == sum(len(family.DESCRIPTORS) for family in (colour, texture, shape))
    assert all(re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) for name in DESCRIPTORS)


@every_descriptor
@pytest.mark.filterwarnings("error")
def test_any_picture_gives_a_finite_vector_of_one_length(name):
    for kind, picture in AWKWARD.items():
        vector = DESCRIPTORS[name].compute(picture)
        assert (vector.shape, vector.dtype) == ((vectors(name).shape[1],), np.float32), kind
        assert np.isfinite(vector).all(), kind


@every_descriptor
def test_the_same_picture_gives_the_same_vector(name):
    np.testing.assert_array_equal(vectors(name)[0], DESCRIPTORS[name].compute(UNLIKE[0]))


def distance_table(name, measure):
    distance = MEASURES[measure].fit(vectors(name))
    return np.stack([distance(query, vectors(name)) for query in vectors(name)])


@every_descriptor
def test_unlike_pictures_stand_apart_by_the_best_measure(name):
    table = distance_table(name, DESCRIPTORS[name].measures[0])
    np.testing.assert_array_equal(table > table.diagonal()[:, None], ~np.eye(len(UNLIKE), dtype=bool))


@every_descriptor
def test_by_each_measure_nothing_is_nearer_to_a_picture_than_itself(name):
    for measure in DESCRIPTORS[name].measures:
        table = distance_table(name, measure)
        np.testing.assert_array_equal(table.diagonal(), table.min(axis=1), measure)
        assert table.max() > table.diagonal().max(), measure
