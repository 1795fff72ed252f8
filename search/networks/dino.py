"""DINOv2: a vector for a picture's look, and one for each of its patches."""

from typing import TYPE_CHECKING, NamedTuple

from PIL.Image import Resampling

from search.networks.checkpoints import DINO
from search.networks.loading import once
from search.networks.pictures import resized
from search.vision.arrays import Floats, Pixels

if TYPE_CHECKING:
    from search.networks.engine import Network

VERSION = f"{DINO.name}-{DINO.revision[:7]}-1"
PATCH = 14


class Patches(NamedTuple):
    summary: Floats
    """The class token, (384,)."""
    grid: Floats
    """(rows, columns, 384)."""


def embed_patches(pixels: Pixels, size: tuple[int, int] = (224, 224), urgent: bool = False) -> Patches:
    """Describe the whole picture, stretched to (height, width). An urgent call uses every core.

    Each size is compiled and kept as a network of its own, so use only a few.
    """
    if any(side < PATCH or side % PATCH for side in size):
        raise ValueError(f"need a size in multiples of {PATCH}; got {size}")
    rows, columns = size[0] // PATCH, size[1] // PATCH
    [tokens] = _network(size, (rows, columns), urgent)(resized(pixels, size, Resampling.BICUBIC))
    return Patches(tokens[0], tokens[1:].reshape(rows, columns, -1))


@once
def _network(size: tuple[int, int], grid: tuple[int, int], urgent: bool) -> "Network":
    from search.networks import cache, engine
    from search.networks.graphs import dino

    graph = cache.converted(DINO, f"{size[0]}x{size[1]}", lambda: dino.build(size, grid))
    return engine.Network(graph, urgent)
