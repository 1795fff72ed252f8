"""From a file's own depth, transparency and colour space to 8-bit sRGB."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import product

import numpy as np
import pyvips
from numpy.typing import NDArray

from .readers.base import PROFILE, blob, with_profile

Load = Callable[[], pyvips.Image]

FULL_SCALE = {"uchar": 255, "ushort": 65535, "short": 32767}
INTERPRETATIONS = {(1, "uchar"): "b-w", (3, "uchar"): "srgb", (1, "ushort"): "grey16", (3, "ushort"): "rgb16"}
TWELVE_BIT_WHITE = 4095
STRIP_ROWS = 64
TRACE_OF_INK = 0.125
D50_WHITE = [96.422, 100.0, 82.521]
# XYZ under D50 to linear sRGB, with Bradford adaptation (Lindbloom).
D50_TO_LINEAR_SRGB = [
    [3.1338561, -1.6168667, -0.4906146],
    [-0.9787684, 1.9161415, 0.0334540],
    [0.0719453, -0.2289914, 1.4052427],
]


def opaque_tones(load: Load) -> pyvips.Image:
    """Load a picture as grey, RGB or CMYK on white paper, using the full range of 8 or 16 bits.

    Some files must be looked through before their numbers can be understood, and a file is read
    only from top to bottom, so `load` may be called again.
    """
    image = load()
    channels = _colour_channels(image)
    colour = _full_range(image[:channels] if image.bands > channels else image, load)
    full = FULL_SCALE[colour.format]
    if image.bands > channels:
        alpha = image[channels]
        if alpha.format != colour.format:
            alpha = (alpha * (full / FULL_SCALE.get(alpha.format, 1))).cast(colour.format)
        colour = colour.bandjoin(alpha).flatten(background=[0 if channels == 4 else full], max_alpha=full)
    if channels == 4 and not blob(image, PROFILE) and not _separated_for_press(load()):
        paper = colour.invert()
        return (paper[:3] * paper[3]).linear(255 / full**2, 0.5, uchar=True).copy(interpretation="srgb")
    return colour


def to_srgb(image: pyvips.Image) -> pyvips.Image:
    """Bring grey, RGB or CMYK to 8-bit sRGB by its profile. CMYK without one gets libvips' press profile."""
    profile = blob(image, PROFILE)
    if image.bands == 4 or (profile and _changes_colours(profile, image.bands)):
        return _apply_profile(image)
    return image if image.interpretation == "srgb" else image.colourspace("srgb")


def _colour_channels(image: pyvips.Image) -> int:
    if image.interpretation == "cmyk":
        return 4
    return 3 if image.bands >= 3 else 1


def _full_range(colour: pyvips.Image, load: Load) -> pyvips.Image:
    if colour.interpretation in ("lab", "labs"):
        light = colour.colourspace("lab").Lab2XYZ(temp=D50_WHITE).recomb(D50_TO_LINEAR_SRGB) / 100
        colour = light.copy(interpretation="scrgb")
    if colour.interpretation == "scrgb":
        return with_profile(colour.colourspace("srgb"), b"")
    if colour.format == "ushort":
        if colour.bands < 4 and all(strip.max() <= TWELVE_BIT_WHITE for strip in _strips(load())):
            colour = (colour << 4).cast("ushort")
    elif colour.format != "uchar":
        # Signed and floating-point samples are measurements, with no agreed black and white.
        statistics = load()[: colour.bands].stats()
        lowest, highest = statistics(0, 0)[0], statistics(1, 0)[0]
        colour = ((colour - lowest) * (255 / ((highest - lowest) or 1))).cast("uchar")
    interpretation = INTERPRETATIONS.get((colour.bands, colour.format), "cmyk")
    return colour if colour.interpretation == interpretation else colour.copy(interpretation=interpretation)


def _separated_for_press(cmyk: pyvips.Image) -> bool:
    """A separation for the press uses black ink; CMYK made by inverting RGB has none."""
    return any(strip[..., 3].max() > TRACE_OF_INK * FULL_SCALE[cmyk.format] for strip in _strips(cmyk))


def _strips(image: pyvips.Image) -> Iterator[NDArray[np.generic]]:
    region = pyvips.Region.new(image)
    for top in range(0, image.height, STRIP_ROWS):
        data = region.fetch(0, top, image.width, min(STRIP_ROWS, image.height - top))
        samples = np.frombuffer(data, np.uint8 if image.format == "uchar" else np.uint16)
        yield samples.reshape(-1, image.width, image.bands)[..., : _colour_channels(image)]


def _apply_profile(image: pyvips.Image) -> pyvips.Image:
    return image.icc_transform(
        "srgb", embedded=True, intent="relative", black_point_compensation=True, depth=8
    )


@lru_cache(maxsize=16)
def _changes_colours(profile: bytes, bands: int) -> bool:
    """Most profiles are sRGB under some name, and applying one costs more than decoding a small JPEG."""
    patches = np.array([list(product(range(0, 256, 51), repeat=bands))], np.uint8)
    chart = pyvips.Image.new_from_array(patches, interpretation=INTERPRETATIONS[bands, "uchar"])
    converted = _apply_profile(with_profile(chart, profile))
    return bool((converted - chart).abs().max() > 1)
