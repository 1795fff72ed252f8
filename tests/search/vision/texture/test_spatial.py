import numpy as np
import pytest

from search.vision.texture import spatial
from tests.search.vision.texture.samples import grating, noise


def test_haralick_features_match_pairs_counted_directly():
    grey = noise((1, 2))
    levels = np.minimum(grey * 32, 31).astype(int)
    left, right = levels[:, :-1].ravel(), levels[:, 1:].ravel()
    first, second = np.append(left, right), np.append(right, left)
    shares = np.bincount(32 * first + second) / len(first)
    expected = [np.sum(shares**2), np.mean((left - right) ** 2), np.corrcoef(first, second)[0, 1]]
    np.testing.assert_allclose(spatial.co_occurrence(grey)[:3, 0, 0], expected, rtol=1e-5)


def test_co_occurrence_sees_no_contrast_along_stripes():
    across, _, along, _ = spatial.co_occurrence(grating(0.1))[1, 0]
    assert along == 0 < across


def test_autoregression_recovers_the_weights_of_a_markov_field():
    down, across = np.meshgrid(*[2 * np.pi * np.fft.fftfreq(256)] * 2, indexing="ij")
    power = 1 / (1 - 2 * 0.35 * np.cos(down) - 2 * 0.1 * np.cos(across))
    field = np.fft.ifft2(np.fft.fft2(np.random.default_rng(0).normal(size=(256, 256))) * np.sqrt(power)).real
    fitted = spatial.autoregression((0.5 + 0.05 * field).astype(np.float32))
    np.testing.assert_allclose(fitted, [0, 0.35, 0, 0.1, 0.05], atol=0.01)


def test_markov_weights_ignore_lighting():
    grey = noise(1)
    dim, bright = spatial.markov_field(grey / 3 + 0.1), spatial.markov_field(grey)
    np.testing.assert_allclose(dim[:, :4], bright[:, :4], atol=1e-3)


def test_fractal_dimension_runs_from_a_plane_to_noise():
    assert spatial.fractal_dimension(np.full((64, 96), 0.3, np.float32)) == pytest.approx(2)
    assert 2 < spatial.fractal_dimension(noise(4)) < spatial.fractal_dimension(noise(1)) < 2.7
    assert 2.75 < spatial.fractal_dimension(noise()) <= 3


def test_smoothing_across_stripes_lowers_their_dimension():
    whole, _, _, across, along, _ = spatial.fractal_dimensions(grating(0.25))
    assert across < along == pytest.approx(whole, abs=0.01)
