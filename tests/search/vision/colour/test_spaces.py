import colorsys

import numpy as np
import pytest
from PIL import Image

from search.vision.colour import spaces
from tests.search.vision.colour.paint import rgb

COLOURS = np.random.default_rng(0).integers(0, 256, (200, 3), np.uint8)


@pytest.mark.parametrize(
    ("space", "red", "white"),
    [
        ("XYZ", [0.4124, 0.2126, 0.0193], [0.9505, 1, 1.0888]),
        ("Lab", [53.24, 80.09, 67.2], [100, 0, 0]),
        ("LUV", [53.24, 175.01, 37.76], [100, 0, 0]),
        ("HSV", [0, 1, 1], [0, 0, 1]),
        ("HSL", [0, 1, 0.5], [0, 0, 1]),
        ("HSI", [0, 1, 1 / 3], [0, 0, 1]),
        ("YCbCr", [76.245, 85, 255.45], [255, 128, 128]),
    ],
)
def test_published_values(space, red, white):
    found = spaces.SPACES[space](rgb("ff0000", "ffffff", "000000")[None])
    assert (found.shape, found.dtype) == ((1, 3, 3), np.float32)
    assert np.isfinite(found).all()
    np.testing.assert_allclose(found[0, :2], [red, white], atol=0.01, rtol=1e-3)


def test_hsv_and_hsl_agree_with_the_standard_library():
    hsv = np.array([colorsys.rgb_to_hsv(*colour) for colour in COLOURS / 255])
    hls = np.array([colorsys.rgb_to_hls(*colour) for colour in COLOURS / 255])
    np.testing.assert_allclose(spaces.to_hsv(COLOURS) / [360, 1, 1], hsv, atol=1e-4)
    np.testing.assert_allclose(spaces.to_hsl(COLOURS) / [360, 1, 1], hls[:, [0, 2, 1]], atol=1e-4)


def test_dimming_changes_only_the_intensity():
    np.testing.assert_allclose(
        spaces.to_hsi(rgb("c86428", "643214")), [[22.5, 11 / 17, 4 / 9], [22.5, 11 / 17, 2 / 9]], 1e-4
    )


def test_ycbcr_agrees_with_pillow():
    expected = np.asarray(Image.fromarray(COLOURS[None]).convert("YCbCr"))[0]
    np.testing.assert_allclose(spaces.to_ycbcr(COLOURS), expected, atol=1.1)


def test_lab_goes_there_and_back():
    np.testing.assert_array_equal(spaces.from_lab(spaces.to_lab(COLOURS)), COLOURS)
