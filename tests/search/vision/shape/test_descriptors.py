import numpy as np
import pytest

from search.vision.shape import DESCRIPTORS
from tests.search.vision.shape.samples import BOOT, drawn, flower, painted

SEE_ROTATION = {"chain-code", "geometric-moments", "projections"}
SEE_MIRRORING = SEE_ROTATION | {"shape-context", "shape-matrix", "polar-shape-matrix"}


def all_but(names):
    chosen = [descriptor for descriptor in DESCRIPTORS if descriptor.name not in names]
    return pytest.mark.parametrize("descriptor", chosen, ids=lambda descriptor: descriptor.name)


def change(descriptor, mask):
    """How far the vector moves from the boot's, as a share of the way to a flower's."""
    boot, changed, other = (descriptor.compute(painted(m)) for m in (drawn(BOOT), mask, drawn(flower(5))))
    return np.abs(boot - changed).sum() / np.abs(boot - other).sum()


@all_but(())
def test_place_and_size_do_not_matter(descriptor):
    assert change(descriptor, drawn(BOOT, 65, centre=100 + 150j)) < 0.25


@all_but(SEE_ROTATION)
def test_rotation_does_not_matter(descriptor):
    assert change(descriptor, drawn(BOOT, degrees=127)) < 0.25


@all_but(SEE_MIRRORING)
def test_mirroring_does_not_matter(descriptor):
    assert change(descriptor, drawn(BOOT)[:, ::-1]) < 0.25


@all_but(())
def test_specks_and_hairlines_have_vectors(descriptor):
    speck, hairline = np.zeros((2, 300, 300), bool)
    speck[5, 5] = hairline[7, 2:-2] = True
    vectors = [descriptor.compute(painted(mask)) for mask in (speck, hairline, np.eye(300, dtype=bool))]
    assert np.isfinite(np.stack(vectors)).all()
