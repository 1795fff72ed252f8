import numpy as np
import pytest

from search.vision.shape.spectra import SPANS, shape_spectra, triangles
from tests.search.vision.shape.samples import BOOT, circle, drawn, flower


def test_triangles_on_a_circle():
    angles = 2 * np.pi * SPANS / 128
    expected = np.array([1 - np.cos(angles), np.sin(angles), 0 * angles]) / angles
    np.testing.assert_allclose(triangles(5 * circle(128))[..., 17], expected, atol=1e-3)


def star(bend=0.0):
    points = flower(5, 0.5)
    return points * np.exp(1j * bend * np.abs(points) ** 2 * np.sin(np.angle(points)))


@pytest.mark.parametrize("variant", [star(0.25), star() - 0.15 * star().real], ids=["limbs bent", "squeezed"])
def test_a_deformed_star_is_nearer_to_itself_than_to_other_figures(variant):
    original, *others = (shape_spectra(drawn(figure)) for figure in (star(), variant, flower(4, 0.5), BOOT))
    deformed, *unlike = np.linalg.norm(others - original, axis=1)
    assert deformed < 0.7 * min(unlike)


def test_holes_do_not_matter():
    pierced = drawn(star()) & ~drawn(circle(), 15)
    np.testing.assert_array_equal(shape_spectra(pierced), shape_spectra(drawn(star())))
