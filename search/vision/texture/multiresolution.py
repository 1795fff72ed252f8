"""Texture from wavelet and curvelet subbands. Zhang, Fundamentals of Image Data Mining (2019), 5.3.3-4.

Each function takes a grey surface whose sides are multiples of 32.
"""

from functools import cache

import numpy as np
import pywt
from curvelets.numpy import UDCT

from search.vision.arrays import Floats
from search.vision.texture.sampling import magnitude_statistics

WAVELET_LEVELS = 4
CURVELET_SCALES = 4


def wavelet(grey: Floats) -> Floats:
    """The magnitudes' mean and deviation in each Daubechies-2 subband, as (4 levels, 3 directions, 2).

    Levels run from coarse to fine; the directions are horizontal, vertical and diagonal edges. The
    transform is the undecimated one, so shifting the picture changes nothing, and nor does brightness.
    """
    _, *details = pywt.swt2(grey, "db2", WAVELET_LEVELS, trim_approx=True, norm=True)
    return magnitude_statistics(np.array(details, np.float32))


def curvelet(grey: Floats) -> Floats:
    """The magnitudes' mean and deviation in the low band and in 6, 12 and 24 wedges, as (43, 2).

    The wedges of each scale are in order of angle, and are shifted together so that the strongest of the six
    sectors comes first, which makes the features ignore rotation by whole sectors.
    """
    low, *scales = _transform(grey.shape).forward(grey)
    rings = [
        np.array([magnitude_statistics(np.abs(wedge)) for wedge in [*first, *reversed(second)]])
        for first, second in scales
    ]
    sectors = [ring.reshape(len(rings[0]), -1, 2) for ring in rings]
    strongest = np.sum([ring[..., 0].mean(axis=1) for ring in sectors], axis=0).argmax()
    turned = [np.roll(ring, -strongest, axis=0).reshape(-1, 2) for ring in sectors]
    return np.vstack([magnitude_statistics(np.abs(low[0][0])), *turned]).astype(np.float32)


@cache
def _transform(shape: tuple[int, int]) -> UDCT:
    return UDCT(shape, num_scales=CURVELET_SCALES, wedges_per_direction=3)
