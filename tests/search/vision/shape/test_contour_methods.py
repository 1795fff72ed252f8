import numpy as np
import pytest
from scipy import stats

from search.vision.shape import signatures
from search.vision.shape.context import shape_contexts
from search.vision.shape.curves import outline, resampled, sides, turns
from search.vision.shape.scale_space import arch_peaks
from tests.search.vision.shape.samples import BAR, BOOT, SQUARE, circle, drawn, flower


def test_an_outline_runs_evenly_once_round_from_the_farthest_point():
    curve = outline(drawn(BOOT))
    assert turns(curve).sum() == pytest.approx(2 * np.pi)
    assert np.abs(sides(curve)).std() < 0.05 * np.abs(sides(curve)).mean()
    assert abs(curve[0] - (128 + 128j + 90 * BOOT[0])) < 3


@pytest.mark.parametrize(
    ("signature", "value"),
    [
        (signatures.centroid_distance, 1),
        (signatures.chord_length, 2),
        (signatures.cumulative_angle, 0),
        (signatures.curvature, 1),
        (signatures.swept_area, 1),
    ],
)
def test_signatures_are_constant_on_a_circle(signature, value):
    np.testing.assert_allclose(signature(7 * circle(127) + 3j), value, atol=1e-3)


def test_chords_cross_a_bar():
    chords = signatures.chord_length(resampled(BAR, 125))
    assert chords[56] / chords[25] == pytest.approx(4)


def test_curvature_of_an_ellipse():
    ellipse = resampled(2 * circle().real + 1j * circle().imag, 256)
    bends = signatures.curvature(ellipse)
    assert bends.max() / bends.min() == pytest.approx(2**3, rel=0.03)


def test_swept_area_ignores_shear():
    curve = resampled(BOOT, 128)
    np.testing.assert_allclose(signatures.swept_area(curve + 0.8 * curve.imag), signatures.swept_area(curve))


def test_boundary_moments_agree_with_scipy():
    curve = resampled(BOOT, 128)
    radii = np.abs(curve - curve.mean())
    expected = [stats.variation(radii), stats.skew(radii), stats.kurtosis(radii, fisher=False)]
    np.testing.assert_allclose(signatures.boundary_moments(curve), expected, rtol=1e-6)


def test_the_autoregressive_model_finds_the_recurrence_of_a_wave():
    weights = signatures.autoregressive_model(flower(5, points=128), order=2)[:2]
    np.testing.assert_allclose(weights, [2 * np.cos(2 * np.pi * 5 / 128), -1])


def test_the_fourier_descriptor_counts_petals_from_any_start():
    expected = 0.15 * (np.arange(1, 25) == 5)
    np.testing.assert_allclose(signatures.fourier_descriptor(np.roll(flower(5), 37)), expected, atol=1e-9)


def test_every_point_of_a_circle_has_the_same_context_with_nothing_outside():
    contexts = shape_contexts(circle(61))
    np.testing.assert_allclose(contexts, np.broadcast_to(contexts[0], contexts.shape))
    assert contexts[0, :, :7].sum() == pytest.approx(1)


def test_scale_space_has_a_peak_for_each_hollow():
    heights, places = arch_peaks(resampled(flower(4), 128)).T
    np.testing.assert_allclose(np.sort(places), [1 / 8, 3 / 8, 5 / 8, 7 / 8], atol=0.01)
    assert heights.min() > arch_peaks(resampled(flower(4, 0.12), 128))[0, 0]
    assert len(arch_peaks(outline(drawn(SQUARE, degrees=17)))) == 0


def test_scale_space_is_the_same_at_any_size():
    curve = resampled(BOOT, 128)
    np.testing.assert_array_equal(arch_peaks(500 * curve), arch_peaks(curve))
