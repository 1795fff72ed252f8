"""A picture's own main colours (Zhang 2019, sections 4.4.1.3 and 4.4.3)."""

from dataclasses import dataclass

import numpy as np

from search.vision.arrays import Floats, Pixels
from search.vision.colour.names import name_of
from search.vision.colour.quantise import distinct_colours, k_means, nearest, sample, shares_of
from search.vision.colour.search import MOST_COLOURS
from search.vision.colour.spaces import from_lab, to_lab


@dataclass(frozen=True)
class Swatch:
    code: str
    """sRGB as rrggbb."""
    share: float
    name: str


def with_shares(centres: Floats, lab: Floats) -> Floats:
    """Rows of (L*, a*, b*, share of the pixels nearest to it), the largest share first."""
    shares = shares_of(nearest(lab, centres), len(centres))
    return np.column_stack([centres, shares])[np.argsort(-shares, kind="stable")]


def main_colours(pixels: Pixels, most: int) -> Floats:
    lab = to_lab(sample(pixels, 48))
    return with_shares(distinct_colours(lab, most), lab)


def dominant_histogram(pixels: Pixels) -> Floats:
    """A histogram over 24 colours chosen for this picture, as 24 x (L*, a*, b*, share): (96,)."""
    lab = to_lab(sample(pixels, 48))
    return with_shares(k_means(lab, 24), lab).ravel()


def dominant_colours(pixels: Pixels) -> Floats:
    """Up to eight distinct colours, as 8 x (L*, a*, b*, share) with zeros for those not needed: (32,).

    Deng et al. 2001, doi:10.1109/83.892450.
    """
    colours = main_colours(pixels, 8)
    return np.pad(colours, [(0, 8 - len(colours)), (0, 0)]).ravel()


def palette(pixels: Pixels) -> list[Swatch]:
    """The main colours, the largest first, and no more than a colour search takes. Their shares sum to 1."""
    colours = main_colours(pixels, MOST_COLOURS)
    codes = [rgb.tobytes().hex() for rgb in from_lab(colours[:, :3])]
    shares = colours[:, 3].tolist()
    return [Swatch(code, share, name_of(code)) for code, share in zip(codes, shares, strict=True) if share]
