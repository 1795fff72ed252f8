import numpy as np
import pytest

from search.vision.texture import DESCRIPTORS
from search.vision.texture.sampling import surface
from tests.search.vision.texture.samples import as_pixels, grating, noise

each_descriptor = pytest.mark.parametrize("descriptor", DESCRIPTORS, ids=lambda descriptor: descriptor.name)


@each_descriptor
def test_two_samples_of_one_texture_are_nearer_than_another_texture(descriptor):
    cloths = [(noise(1, seed) + grating(0.15)) / 2 for seed in (1, 2)]
    first, second, other = (descriptor.compute(as_pixels(grey)) for grey in [*cloths, noise(5)])
    assert 2 * np.abs(first - second).sum() < np.abs(first - other).sum()


@pytest.mark.parametrize(
    ("given", "expected"), [((1, 1), (64, 64)), ((200, 130), (192, 128)), ((3, 2000), (64, 256))]
)
def test_a_surface_has_handy_sides(given, expected):
    grey = surface(np.full((*given, 3), 51, np.uint8))
    np.testing.assert_allclose(grey, np.full(expected, 0.2), atol=1e-6)
