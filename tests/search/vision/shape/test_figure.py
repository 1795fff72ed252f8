import numpy as np
import pytest
from scipy import ndimage

from search.vision.shape.figure import closed, silhouette
from tests.search.vision.shape.samples import BOOT, SQUARE, circle, drawn, overlap, painted

BLACK, WHITE = (0, 0, 0), (255, 255, 255)


@pytest.mark.parametrize("colours", [(WHITE, BLACK), (BLACK, WHITE), ((200, 90, 90), (125, 125, 125))])
def test_the_figure_is_found_in_any_colours_and_keeps_its_holes(colours):
    mask = drawn(BOOT) & ~drawn(circle(), 9, centre=108 + 100j)
    np.testing.assert_array_equal(silhouette(painted(mask, *colours)), mask)


def test_a_tightly_cropped_figure_may_cover_most_of_the_frame():
    mask = drawn(circle(), 152)
    assert mask[0].mean() > 0.6
    np.testing.assert_array_equal(silhouette(painted(mask)), mask)


def test_a_two_coloured_object_on_an_unevenly_lit_ground_is_whole():
    mask = drawn(BOOT)
    photo = painted(mask, (30, 30, 60), (215, 215, 210)).astype(float)
    photo[140:][mask[140:]] = (200, 150, 90)
    photo += np.linspace(-15, 15, 256)[:, None] + np.random.default_rng(0).normal(0, 3, photo.shape)
    assert overlap(silhouette(photo.astype(np.uint8)), mask) > 0.97


@pytest.mark.parametrize("broken", [False, True])
def test_a_line_drawing_is_filled(broken):
    mask = drawn(BOOT)
    strokes = mask & ~ndimage.binary_erosion(mask, iterations=2)
    if broken:
        strokes[100:104] = strokes[150:154] = False
    assert overlap(silhouette(painted(strokes, BLACK, WHITE)), mask) > 0.95


def test_a_label_beside_the_figure_is_left_out():
    mask = drawn(BOOT)
    np.testing.assert_array_equal(silhouette(painted(mask | drawn(SQUARE, 12, centre=220 + 30j))), mask)


@pytest.mark.parametrize("size", [(1, 1), (40, 3)])
def test_a_flat_picture_is_its_own_silhouette(size):
    np.testing.assert_array_equal(silhouette(np.full((*size, 3), 90, np.uint8)), np.ones(size, bool))


def test_closing_shuts_a_slit_but_not_a_bay():
    mask = drawn(SQUARE)
    mask[100:103, :128] = mask[130:170, :128] = False
    shut = closed(mask, 5)
    assert shut[101, 75:128].all()
    assert not shut[150, :125].any()
