import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from search.vision.arrays import unit
from search.vision.objects.feature_names import FEATURES
from search.vision.objects.features import measure
from search.vision.objects.masks import coverage, drawn, outlines
from search.vision.objects.patches import SIDE, WIDTH, PatchGrid, pack
from search.vision.objects.shapes import Shape, boxes_of, overlaps
from search.vision.shape.moments import zernike_moments

WHITE = np.full((200, 200, 3), 255, np.uint8)
TRIANGLE = np.array([(0.1, 0.1), (0.5, 0.2), (0.2, 0.4)])
ZERNIKE = [place for place, name in enumerate(FEATURES) if name.startswith("Zernike")]


def features(pixels, shape):
    return dict(zip(FEATURES, measure(pixels, [shape])[0], strict=True))


def test_a_red_frame_with_two_panes():
    pixels = WHITE.copy()
    pixels[20:180, 40:120] = 200, 0, 0
    pixels[40:80, 60:100] = pixels[120:160, 60:100] = 0, 0, 90
    measured = features(pixels, Shape.of_box(0.2, 0.1, 0.4, 0.8))
    expected = {
        "area": 0.32,
        "x": 0.4,
        "y": 0.5,
        "orientation": 90,
        "Euler number": -1,
        "eccentricity": 0.866,
    }
    assert {name: measured[name] for name in expected} == pytest.approx(expected, abs=0.005)
    assert measured["redness"] > 40
    assert measured["inertia down"] > 3 * measured["inertia across"]


def test_zernike_moments_ignore_place_size_and_turn_and_agree_with_the_finer_measure():
    shapes = [*map(Shape.of_outline, (TRIANGLE, 1 - 1.5 * TRIANGLE[:, ::-1])), Shape.of_box(0, 0, 0.5, 0.5)]
    triangle, turned, square = measure(WHITE, shapes)[:, ZERNIKE]
    assert np.abs(triangle - turned).max() < 0.04 < 0.1 < np.abs(triangle - square).max()
    finer = zernike_moments(drawn(shapes[0], 400))
    assert triangle == pytest.approx(finer[2:12] / finer[0] / np.pi, abs=0.04)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(*[st.floats(-0.5, 1.5)] * 2), min_size=3, max_size=6))
def test_any_outline_with_an_area_can_be_measured(corners):
    assume(np.ptp(np.clip(corners, 0, 1), axis=0).min() > 2e-5)
    shape = Shape.of_outline(corners)
    assert np.isfinite(measure(WHITE, [shape])).all()
    assert coverage([shape], SIDE).max() > 0


def test_an_outline_survives_being_drawn_and_traced():
    shape = Shape.of_outline(TRIANGLE)
    [traced] = outlines(drawn(shape, 100), least_area=0.001)
    assert overlaps(boxes_of([shape]), boxes_of([traced]))[0, 0] > 0.9
    assert coverage([shape], SIDE).mean() == pytest.approx(0.055, rel=0.2)


def test_packed_patches_are_small_and_nearly_the_same():
    dice = np.random.default_rng(0)
    grid = (dice.normal(size=(SIDE, SIDE, 30)) @ dice.normal(size=(30, WIDTH))).astype(np.float32)
    packed = pack(grid).tobytes()
    unpacked, weights = PatchGrid.unpack(packed), grid[0].T
    assert len(packed) < 40_000
    assert (unpacked.vectors() * unit(grid.reshape(-1, WIDTH))).sum(axis=1).min() > 0.99
    assert unpacked.project(weights) == pytest.approx(unpacked.vectors() @ weights, abs=0.01)
