from math import factorial

import numpy as np
import pytest
from skimage.measure import regionprops

from search.vision.shape import moments, profiles, region
from tests.search.vision.shape.samples import BAR, BOOT, circle, drawn, flower


def polar_pixels(mask):
    """Each pixel's radius and angle on the unit disc, and its area there."""
    spokes = np.argwhere(mask) @ [1j, 1] - complex(*region.centroid(mask))
    reach = np.abs(spokes).max() + 0.5
    return np.abs(spokes) / reach, np.angle(spokes), reach**-2


def zernike_polynomial(n, m, radii):
    return sum(
        (-1) ** s
        * factorial(n - s)
        / (factorial(s) * factorial((n + m) // 2 - s) * factorial((n - m) // 2 - s))
        * radii ** (n - 2 * s)
        for s in range((n - m) // 2 + 1)
    )


def test_geometric_moments_of_a_rectangle():
    wide, _, _, _, _, _, tall, *_ = moments.geometric_moments(np.ones((50, 200), bool))
    assert (wide, tall) == pytest.approx((4 / 12, 1 / 48), rel=1e-3)


def test_hu_moments_agree_with_scikit_image_and_show_mirroring():
    mask = drawn(BOOT)
    invariants = moments.hu_moments(mask)
    np.testing.assert_allclose(invariants, regionprops(mask.T.astype(int))[0].moments_hu, rtol=1e-6)
    np.testing.assert_allclose(moments.hu_moments(mask[::-1]), invariants * [1, 1, 1, 1, 1, 1, -1], rtol=1e-6)


def test_zernike_moments_agree_with_the_sum_over_pixels():
    radii, angles, pixel = polar_pixels(drawn(BOOT))
    expected = [
        (n + 1) / np.pi * pixel * abs(np.sum(zernike_polynomial(n, m, radii) * np.exp(-1j * m * angles)))
        for n, m in moments.ZERNIKE_ORDERS
    ]
    assert len(expected) == 36
    np.testing.assert_allclose(moments.zernike_moments(drawn(BOOT)), expected, atol=0.004)


def test_the_angular_radial_transform_agrees_with_the_sum_over_pixels():
    radii, angles, _ = polar_pixels(drawn(BOOT))
    radial = [1, 2 * np.cos(np.pi * radii), 2 * np.cos(2 * np.pi * radii)]
    expected = [abs(np.mean(wave * np.exp(1j * m * angles))) for wave in radial for m in range(12)]
    np.testing.assert_allclose(moments.angular_radial_transform(drawn(BOOT)), expected[1:], atol=0.004)


def test_the_generic_fourier_descriptor_counts_petals():
    features = moments.generic_fourier(drawn(flower(7)))
    assert features[0, 0] == pytest.approx(1 / 1.3, abs=0.01)
    assert features[0, 1:].argmax() + 1 == 7


def test_shape_matrices_of_a_disc_and_a_ring():
    disc = drawn(circle())
    assert profiles.shape_matrix(disc).mean() == pytest.approx(np.pi / 4, abs=0.03)
    rings = profiles.polar_shape_matrix(disc & ~drawn(circle(), 45))
    assert not rings[:4].any()
    assert rings[4:].all()


def test_projections_count_columns_and_rows():
    columns, rows, _, _ = 4 * profiles.projections(np.tri(32, dtype=bool))
    np.testing.assert_allclose([columns[::-1], rows], [np.arange(1, 33) / 528] * 2, rtol=1e-5)


def test_the_sinogram_keeps_the_mass_and_peaks_along_a_bar():
    sinogram = profiles.sinogram(drawn(BAR / 2 + BAR.real / 2, degrees=60))
    np.testing.assert_allclose(sinogram.sum(axis=0), sinogram.sum(axis=0).mean(), rtol=0.02)
    assert np.square(sinogram).sum(axis=0).argmax() * 180 / profiles.RADON_ANGLES == 30
