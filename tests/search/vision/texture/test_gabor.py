import numpy as np
import pytest
from scipy import ndimage
from skimage.filters import gabor_kernel

from search.vision.texture import gabor
from tests.search.vision.texture.samples import as_pixels, grating, noise


@pytest.mark.parametrize("scale", range(gabor.SCALES - 1))
def test_neighbouring_filters_touch_at_half_their_peak(scale):
    frequencies = np.linspace(0, 2 * gabor.FREQUENCIES[scale], 200, dtype=np.float32)
    bank = gabor.gains(frequencies[None, :], frequencies[:, None])
    assert bank[scale, 1].max() == pytest.approx(1, abs=0.01)
    for neighbour in bank[scale + 1, 1], bank[scale, 2]:
        assert np.minimum(bank[scale, 1], neighbour).max() == pytest.approx(0.5, abs=0.015)


@pytest.mark.parametrize(("scale", "orientation"), [(0, 0), (2, 1), (3, 5), (4, 3)])
def test_a_grating_excites_the_filter_tuned_to_it(scale, orientation):
    means = gabor.gabor(grating(gabor.FREQUENCIES[scale], 30 * orientation))[..., 0]
    assert means[scale, orientation] == means.max() == pytest.approx(0.2, rel=0.1)


def test_responses_match_convolution_with_scikit_images_kernel():
    grey, frequency, ratio = noise(side=64), gabor.FREQUENCIES[3], 8**0.25
    sigma_u = (ratio - 1) / (ratio + 1) * frequency / np.sqrt(2 * np.log(2))
    sigma_v = np.tan(np.pi / 12) * np.sqrt(frequency**2 / (2 * np.log(2)) - sigma_u**2)
    sigma_x, sigma_y = 1 / (2 * np.pi * sigma_u), 1 / (2 * np.pi * sigma_v)
    kernel = gabor_kernel(frequency, np.pi / 3, sigma_x=sigma_x, sigma_y=sigma_y, n_stds=4)
    expected = np.abs(ndimage.convolve(grey - grey.mean(), kernel))
    np.testing.assert_allclose(gabor.responses(grey)[3, 2], expected, atol=1e-3)


def test_the_circular_shift_undoes_rotation():
    first, second = (grating(0.08, angle) + grating(0.24, angle + 60) / 2 for angle in (30, 90))
    assert np.abs(gabor.gabor(first) - gabor.gabor(second)).max() > 0.1
    np.testing.assert_allclose(gabor.turned_gabor(first), gabor.turned_gabor(second), atol=0.03)


def test_pictures_show_the_bank():
    kernels, tiling = gabor.kernel_pictures(48), gabor.tiling_picture(101)
    assert (kernels.shape, kernels.dtype, tiling.dtype) == ((5, 6, 48, 48), np.uint8, np.uint8)
    assert (kernels[..., 24, 24] == 255).all()
    assert (tiling[50, 50], tiling[50, 90], tiling[50, 10]) == (0, 255, 255)


def test_response_pictures_light_up_where_the_stripes_are():
    grey = grating(gabor.FREQUENCIES[2])
    grey[64:] = 0.5
    pictures = gabor.response_pictures(as_pixels(grey))
    assert pictures[2, 0, 30, 64] > 240
    assert pictures[2, 0, 100, 64] < 10 > pictures[2, 3, 30, 64]
