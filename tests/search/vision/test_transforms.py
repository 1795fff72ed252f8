import numpy as np
import pytest

from search.vision import transforms
from search.vision.transforms import WINDOW

NOISE = np.random.default_rng(0).integers(0, 256, (15, 15), np.uint8)
PICTURES = [transforms.fourier_picture, transforms.windowed_fourier_picture, transforms.wavelet_picture]


def upright_waves(period, side=128):
    return np.tile(128 + 100 * np.cos(2 * np.pi * np.arange(side) / period), (side, 1)).astype(np.uint8)


def test_fourier_follows_its_definition():
    basis = np.exp(-2j * np.pi * np.outer(np.arange(-7, 8), np.arange(15)) / 15)
    np.testing.assert_allclose(transforms.fourier(NOISE), basis @ NOISE @ basis.T / 15, atol=1e-3)


def test_the_spectrum_ignores_a_shift_and_turns_with_the_picture():
    spectrum = abs(transforms.fourier(NOISE))
    np.testing.assert_allclose(abs(transforms.fourier(np.roll(NOISE, (3, 5), (0, 1)))), spectrum, atol=1e-3)
    np.testing.assert_allclose(abs(transforms.fourier(np.rot90(NOISE))), np.rot90(spectrum), atol=1e-3)


def test_a_wave_shows_as_two_bright_points():
    assert np.argwhere(transforms.fourier_picture(upright_waves(8)) == 255).tolist() == [[64, 48], [64, 80]]


def test_windows_tell_where_each_frequency_is():
    spectra = abs(transforms.windowed_fourier(np.hstack([upright_waves(8), upright_waves(4)])))
    assert spectra.shape == (4, 8, 2 * WINDOW, 2 * WINDOW)
    cycles = 2 + spectra[1, :, WINDOW, WINDOW + 2 :].argmax(axis=1)
    assert cycles.tolist() == [8] * 4 + [16] * 4


def test_the_mosaic_shows_each_spectrum_in_its_place():
    grey = np.hstack([upright_waves(8), np.zeros((128, 128), np.uint8)])
    mosaic = transforms.windowed_fourier_picture(grey)
    assert mosaic[WINDOW // 2, WINDOW + WINDOW // 2 + 4] > 200
    assert not mosaic[:, 128 + WINDOW :].any()


def test_haar_gives_the_books_worked_examples():
    picture = np.array([[102, 56, 68, 152], [24, 62, 46, 32], [52, 92, 72, 84], [76, 60, 92, 60]], np.uint8)
    expected = [[61, 74.5, 2, -17.5], [70, 77, -6, 5], [18, 35.5, 21, -24.5], [2, 1, -14, -11]]
    np.testing.assert_allclose(transforms.wavelet_transform(picture, 1), expected, atol=1e-4)
    signal = np.array([[11, 9, 5, 7]], np.uint8)
    np.testing.assert_allclose(transforms.wavelet_transform(signal, 2)[0], [8, 2, 1, -1], atol=1e-4)


def test_the_wavelet_picture_holds_a_small_copy_and_the_details_of_one_direction():
    picture = transforms.wavelet_picture(np.tile(np.array([50, 150], np.uint8), (16, 8)), 1)
    np.testing.assert_array_equal(picture, np.kron([[100, 255], [0, 0]], np.ones((8, 8))))


@pytest.mark.parametrize("draw", PICTURES)
@pytest.mark.parametrize("shape", [(1, 1), (1, 70), (45, 33)])
@pytest.mark.parametrize("tone", [0, 200])
@pytest.mark.filterwarnings("error")
def test_flat_pictures_of_any_size_can_be_drawn(draw, shape, tone):
    picture = draw(np.full(shape, tone, np.uint8))
    assert picture.dtype == np.uint8
    assert (np.subtract(picture.shape, shape) // WINDOW == 0).all()
    assert np.median(picture) <= tone
