import cv2
import numpy as np
import pytest

from search.vision.texture.dct import ZIGZAG, block_spectra, dct_mixture
from search.vision.texture.multiresolution import curvelet, wavelet
from tests.search.vision.texture.samples import as_pixels, grating, noise


def test_block_spectra_match_opencvs_transform():
    grey = noise()
    first = block_spectra(np.dstack([grey] * 3))[0]
    np.testing.assert_allclose(first[:10], [cv2.dct(grey[:8, :8])[place] for place in ZIGZAG], atol=1e-5)
    np.testing.assert_allclose(first[10:], [4, 0, 0] * 2, atol=1e-5)


def test_the_mixture_runs_from_calm_blocks_to_busy_ones():
    grey = noise()
    grey[:64] = 0.2
    (calm_means, calm_spread), *_, (_, busy_spread) = dct_mixture(as_pixels(grey)).reshape(8, 2, 16)
    assert calm_means[0] == pytest.approx(8 * 0.2, abs=0.01)
    assert busy_spread[1:10].mean() > 10 * calm_spread[1:10].mean()


@pytest.mark.parametrize(("frequency", "degrees", "band"), [(0.4, 0, (3, 1)), (0.09, 90, (1, 0))])
def test_a_grating_falls_in_one_wavelet_band(frequency, degrees, band):
    means = wavelet(grating(frequency, degrees))[..., 0]
    assert means[band] == means.max()


def test_wavelet_features_ignore_shifts_and_brightness():
    grey = noise(1) / 2
    np.testing.assert_allclose(wavelet(np.roll(grey, (3, 5), (0, 1)) + 0.2), wavelet(grey), atol=1e-6)


@pytest.mark.parametrize(
    ("frequency", "wedges"), [(0.09, range(1, 7)), (0.18, range(7, 19)), (0.4, range(19, 43))]
)
def test_a_grating_falls_in_the_first_sector_of_one_curvelet_scale(frequency, wedges):
    strongest = 1 + curvelet(grating(frequency, 65))[1:, 0].argmax()
    assert strongest in wedges[: len(wedges) // 6]


def test_curvelet_features_ignore_a_quarter_turn():
    grey = noise(0.7) + grating(0.09, 30) / 4 + grating(0.2, 70) / 8
    np.testing.assert_allclose(curvelet(np.rot90(grey))[:, 0], curvelet(grey)[:, 0], rtol=0.12)
