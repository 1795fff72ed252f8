"""Tiled TIFFs that hold a picture at every halving, so that any part is read without the rest."""

from pathlib import Path

import pyvips

from .errors import plain_reasons
from .pictures import open_upright

TILE = 512
QUALITY = 88
"""At 90 libvips stores RGB, at thrice the size. Below it, padding can pale a level's last row and column."""


def write_pyramid(source: Path, page: int, target: Path, *, longest: int, max_pixels: int) -> None:
    with plain_reasons():
        open_upright(source, page, longest=longest, max_pixels=max_pixels).tiffsave(
            target,
            pyramid=True,
            tile=True,
            tile_width=TILE,
            tile_height=TILE,
            compression="jpeg",
            Q=QUALITY,
            bigtiff=True,
            keep="none",
        )


def open_level(pyramid: Path, most_halvings: int) -> tuple[pyvips.Image, int]:
    """The picture halved so often, or as often as the pyramid has it; and how often that is."""
    whole = pyvips.Image.tiffload(pyramid, fail_on="warning")
    halvings = min(most_halvings, whole.get_n_pages() - 1)
    return pyvips.Image.tiffload(pyramid, page=halvings, fail_on="warning") if halvings else whole, halvings
