"""The all-round texture vector: statistics of a surface's slopes and bends, followed through scale."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.fft import dct

from search.vision.arrays import Floats

SHRINKINGS = 2 ** (np.arange(7) / 2)
TRENDS = 4
TINY = 1e-6

USUAL = {
    "contrast": (-3.4, 0.7),
    "fineness": (0.2, 0.25),
    "saddles": (0.09, 0.03),
    "edges one way": (0.25, 0.2),
    "edges two ways": (0.15, 0.15),
    "lines one way": (0.25, 0.2),
    "lines two ways": (0.3, 0.2),
    "edges parallel nearby": (0.4, 0.15),
    "lines woven nearby": (0.4, 0.15),
    "highlights": (0.0, 0.7),
    "sparseness": (0.5, 0.15),
    "clumping": (-1.1, 0.3),
    "slopes with spots": (0.1, 0.15),
    "slopes on peaks": (0.0, 0.1),
    "lines on peaks": (0.0, 0.1),
    "slopes across lines": (0.1, 0.1),
}
"""Each statistic's usual value and spread among photographed materials, which give all an equal voice."""


def relief(grey: Floats) -> Floats:
    """Sixteen statistics over three octaves, as (4, 16): their level, slope and two further trends.

    Ignores mirroring, and nearly ignores exposure and rotation. Zooming slides the statistics along the
    scales, which moves their smooth trends only a little. Made for the cosine or the Euclidean distance.
    """
    usual, spread = np.transpose(list(USUAL.values()))
    levels = [statistics(_shrunk(grey, factor)) for factor in SHRINKINGS]
    scores = (np.array([[level[name] for name in USUAL] for level in levels]) - usual) / spread
    # No single statistic may decide, as the contrast of a blank page would.
    return np.asarray(dct(4 * np.tanh(scores / 4), axis=0, norm="ortho")[:TRENDS], np.float32)


def statistics(grey: Floats) -> dict[str, float]:
    """What the first and second derivatives say of a surface at its finest scale."""
    grey = grey / (grey.mean() + 0.02)
    smooth = _blurred(grey, 0.8)
    x, y, xx, yy, xy = (
        np.asarray(cv2.Sobel(smooth, -1, across, down, scale=2.0 ** (across + down - 4)), np.float32)
        for across, down in [(1, 0), (0, 1), (2, 0), (0, 2), (1, 1)]
    )
    # As complex numbers, a gradient turns once with the picture and a line twice.
    gradients, lines, hollows = x + 1j * y, xx - yy + 2j * xy, xx + yy
    slope, line, spot = (np.asarray(np.abs(part) + TINY, np.float32) for part in (gradients, lines, hollows))
    edges, signed_lines, weave = gradients**2 / slope, lines * np.sign(hollows), lines**2 / line
    detail = smooth - _blurred(grey, 2)
    detail /= np.abs(detail).mean() + TINY
    return {
        "contrast": np.log(slope.mean()),
        "fineness": np.log(spot.mean() / slope.mean()),
        "saddles": np.log(line.mean() / spot.mean()),
        "edges one way": abs(edges.mean()) / slope.mean(),
        "edges two ways": abs((edges**2 / slope).mean()) / slope.mean(),
        "lines one way": abs(signed_lines.mean()) / line.mean(),
        "lines two ways": abs(weave.mean()) / line.mean(),
        "edges parallel nearby": _local_agreement(edges) / slope.mean(),
        "lines woven nearby": _local_agreement(weave) / line.mean(),
        "highlights": np.arcsinh((detail * detail * detail).mean() / 2),
        "sparseness": np.log(np.square(detail).mean() + TINY),
        "clumping": np.log(np.std(cv2.blur(slope, (5, 5))) / slope.mean() + TINY),
        "slopes with spots": _correlation(slope, spot),
        "slopes on peaks": -_correlation(slope, hollows),
        "lines on peaks": -_correlation(line, hollows),
        "slopes across lines": ((edges * signed_lines.conj()).real / (slope * line)).mean(),
    }


def _shrunk(grey: Floats, factor: float) -> Floats:
    if factor == 1:
        return grey
    height, width = (round(side / factor) for side in grey.shape)
    return np.asarray(cv2.resize(_blurred(grey, 0.35 * factor), (width, height)), np.float32)


def _blurred(grey: Floats, sigma: float) -> Floats:
    return np.asarray(cv2.GaussianBlur(grey, (0, 0), sigma), np.float32)


def _local_agreement(directions: NDArray[np.complex64]) -> float:
    """The mean length of the directions' sum over each 7 x 7 neighbourhood."""
    return float(np.hypot(cv2.blur(directions.real, (7, 7)), cv2.blur(directions.imag, (7, 7))).mean())


def _correlation(first: Floats, second: Floats) -> float:
    products = (first - first.mean()) * (second - second.mean())
    return float(products.mean() / (first.std() * second.std() + TINY**2))
