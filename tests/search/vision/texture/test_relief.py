import numpy as np
import pytest
from scipy import ndimage

from search.vision.texture.relief import relief, statistics
from tests.search.vision.texture.samples import grating, noise

CLOTH = (noise(1.5, side=320) + grating(0.07, 10, 320) + grating(0.07, 100, 320)) / 3
CHANGES = {
    "exposure": lambda grey: grey * 0.6,
    "mirroring": np.fliplr,
    "rotation": lambda grey: ndimage.rotate(grey, 35, reshape=False),
    "zoom": lambda grey: ndimage.zoom(grey, 1.15),
}


def middle(grey):
    start = len(grey) // 2 - 96
    return relief(grey[start : start + 192, start : start + 192])


@pytest.mark.parametrize("change", CHANGES)
def test_a_cloth_photographed_anew_stays_near_itself(change):
    cloth, again, other = map(middle, (CLOTH, CHANGES[change](CLOTH), noise(1.5, side=320)))
    assert np.linalg.norm(cloth - again) < 0.3 * np.linalg.norm(cloth - other)


def test_stripes_run_one_way_and_a_weave_two():
    stripes, weave, sand = map(statistics, (grating(0.07, 20), CLOTH, noise(1)))
    assert stripes["lines one way"] > 0.9
    assert weave["lines one way"] < 0.1 < 0.5 < weave["lines two ways"]
    assert sand["lines two ways"] < weave["lines two ways"] / 3


def test_sparkles_and_pores_differ_in_sign():
    specks = (noise() > 0.99).astype(np.float32) / 2
    assert statistics(0.5 + specks)["highlights"] > 1 > -1 > statistics(0.5 - specks)["highlights"]
