"""Pictures whose colours are known."""

import numpy as np

RED, BLUE, OCHRE, WHITE, BLACK = "c02a26", "26349a", "cc8f33", "ffffff", "000000"


def rgb(*codes):
    return np.array([list(bytes.fromhex(code)) for code in codes], np.uint8)


def bands(shares, side=128):
    """Upright bands, from {rrggbb: share}."""
    band = np.cumsum(list(shares.values())).searchsorted((np.arange(side) + 0.5) / side)
    return np.tile(rgb(*shares)[band], (side, 1, 1))


def checks(first, second, cell, side=128):
    return rgb(first, second)[(np.indices((side, side)) // cell).sum(axis=0) % 2]


def grainy(pixels):
    return (pixels + np.random.default_rng(0).normal(0, 4, pixels.shape)).clip(0, 255).astype(np.uint8)
