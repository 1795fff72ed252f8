import numpy as np
import pytest
from skimage.measure import regionprops

from search.vision.shape import perceptual, region
from search.vision.shape.curves import outline, resampled
from tests.search.vision.shape.samples import BAR, BOOT, SQUARE, circle, drawn, flower


def test_measurements_agree_with_scikit_image():
    mask = drawn(BOOT, 70, 20, 110 + 140j)
    (expected,) = regionprops(mask.astype(int))
    assert region.area(mask) == expected.area
    assert region.centroid(mask) == pytest.approx(expected.centroid[::-1])
    assert region.eccentricity(mask) == pytest.approx(
        expected.axis_major_length / expected.axis_minor_length, 1e-3
    )
    assert perceptual.solidity(outline(mask)) == pytest.approx(expected.solidity, abs=0.02)


@pytest.mark.parametrize("degrees", [0, 30, -60])
def test_a_bar_has_its_proportions_and_its_angle(degrees):
    mask = drawn(BAR, 110, degrees)
    assert region.elongation(mask) == pytest.approx(0.75, abs=0.01)
    assert np.degrees(region.orientation(mask)) == pytest.approx(degrees, abs=0.5)
    assert perceptual.rectangularity(outline(mask)) > 0.97


def test_a_single_pixel_is_a_square():
    assert region.eccentricity(np.ones((1, 1), bool)) == 1


@pytest.mark.parametrize(
    ("rows", "euler", "holes"),
    [("### ..# ### ..# ###", 1, 0), ("### #.# ### #.# #.#", 0, 1 / 12), ("### #.# ### #.# ###", -1, 2 / 13)],
    ids="3AB",
)
def test_euler_numbers_of_characters(rows, euler, holes):
    mask = np.array([list(row) for row in rows.split()]) == "#"
    assert region.euler_number(mask) == euler
    assert perceptual.hole_area_ratio(mask) == pytest.approx(holes)


def test_circularity_of_a_disc_and_a_square():
    assert perceptual.circularity(outline(drawn(circle()))) == pytest.approx(1, abs=0.01)
    assert perceptual.circularity(resampled(SQUARE, 128)) == pytest.approx(np.pi / 4)


def test_convexity_and_solidity_of_an_l():
    corner = np.array([0, 2, 2 + 1j, 1 + 1j, 1 + 2j, 2j])
    assert perceptual.convexity(corner) == pytest.approx((6 + np.sqrt(2)) / 8)
    assert perceptual.solidity(corner) == pytest.approx(3 / 3.5)


def test_a_circle_bends_least():
    assert perceptual.bending_energy(circle(128)) == pytest.approx(1)
    assert perceptual.bending_energy(resampled(flower(5), 128)) > 5


@pytest.mark.parametrize("measure", [region.centroid, region.on_disc, outline])
def test_an_empty_mask_is_refused(measure):
    with pytest.raises(ValueError, match="empty mask"):
        measure(np.zeros((5, 5), bool))
