import numpy as np
import pytest

from search.vision.texture import tamura
from tests.search.vision.texture.samples import checks, grating, noise


def test_coarseness_grows_with_the_size_of_the_elements():
    fine, medium, coarse = (tamura.coarseness(checks(cell)) for cell in (2, 8, 32))
    assert 1.5 * fine < medium < coarse / 1.5


def test_contrast_is_the_deviation_over_the_fourth_root_of_the_kurtosis():
    assert tamura.contrast(checks(8)) == pytest.approx(0.5, abs=1e-4)
    assert tamura.contrast(grating(1 / 16)) == pytest.approx(0.4 / np.sqrt(2) / 1.5**0.25, abs=1e-4)


@pytest.mark.parametrize("degrees", [0, 5, 45, 90, 175])
def test_stripes_are_directional_and_line_like_at_any_angle(degrees):
    assert tamura.directionality(grating(0.08, degrees)) > 0.95
    assert tamura.line_likeness(grating(0.08, degrees)) > 0.95


def test_noise_is_neither_directional_nor_line_like():
    assert tamura.directionality(noise()) < 0.15
    assert abs(tamura.line_likeness(noise())) < 0.1


def test_a_patchwork_is_less_regular_than_its_patches():
    patchwork = np.hstack([grating(0.1)[:, :64], noise()[:, :64]])
    assert tamura.regularity(patchwork) < min(map(tamura.regularity, (grating(0.1), noise()))) - 0.1


def test_a_quarter_turn_and_brightness_change_nothing():
    grey = noise((1, 3)) / 2
    np.testing.assert_allclose(tamura.tamura(np.rot90(grey) + 0.3), tamura.tamura(grey), atol=0.02)
