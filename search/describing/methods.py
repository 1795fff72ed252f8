"""The methods whose descriptions the portal stores."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any

import numpy as np
from numpy.typing import NDArray

from search.describing.sight import USUAL_SIZE, Sight
from search.networks import dino, siglip
from search.networks.checkpoints import DINO, SIGLIP, Checkpoint
from search.networks.commonness import commonness, phrases
from search.vision.arrays import Floats, unit
from search.vision.objects import patches


class Stage(StrEnum):
    QUICK = "quick"
    """Makes a picture searchable by words and by example."""
    FULL = "full"


class IndexKind(Enum):
    """Their writers are in `search.indexes.writers`."""

    NONE = auto()
    """No query reads all the descriptions."""
    TABLE = auto()
    EMBEDDINGS = auto()
    """A table of vectors that are compared by angle, with a way to find the nearest."""
    PALETTES = auto()
    """A table of colour signatures, with a way to find those that hold a colour."""
    KEYPOINTS = auto()
    """The descriptions are no vectors: only `search.samework` can read them."""


@dataclass(frozen=True)
class Method:
    name: str
    version: str
    compute: Callable[[Sight], NDArray[Any]]
    stage: Stage = Stage.FULL
    longest: int = USUAL_SIZE
    """Above the usual size, `Sight.largest` is at least this long, if the picture is."""
    dtype: type[np.generic] = np.float16
    checkpoint: Checkpoint | None = None
    index: IndexKind = IndexKind.TABLE
    room: int = 40_000
    """How many descriptions a process may hold in memory, beside those in the index."""
    texts: Callable[[], Floats] | None = None
    """If words are compared with its vectors: the vectors of some, with which to check an index."""

    @property
    def is_indexed(self) -> bool:
        return self.index is not IndexKind.NONE

    @property
    def is_embedding(self) -> bool:
        return self.index is IndexKind.EMBEDDINGS

    def describe(self, sight: Sight) -> NDArray[Any]:
        """The description as it is stored, so that a query's is comparable to the last bit."""
        return np.asarray(self.compute(sight), self.dtype)


def _colour_signature(sight: Sight) -> NDArray[np.uint8]:
    from search.vision.colour.signature import signature

    return signature(sight.pixels)


MEANING = Method(
    "siglip",
    siglip.VERSION,
    lambda sight: sight.meaning,
    Stage.QUICK,
    checkpoint=SIGLIP,
    index=IndexKind.EMBEDDINGS,
    texts=phrases,
)
COMMONNESS = Method(
    "commonness",
    f"{siglip.VERSION}-1",
    lambda sight: commonness(sight.meaning),
    Stage.QUICK,
    checkpoint=SIGLIP,
)
LOOK = Method(
    "dino",
    dino.VERSION,
    lambda sight: unit(sight.patches.summary),
    checkpoint=DINO,
    index=IndexKind.EMBEDDINGS,
)
COLOURS = Method("colours", "1", _colour_signature, dtype=np.uint8, index=IndexKind.PALETTES)


def _colour_grid(sight: Sight) -> NDArray[np.uint16]:
    from search.vision.layout.maps import colour_grid

    return colour_grid(sight.pixels)


COLOUR_GRID = Method("colour-grid", "1", _colour_grid, dtype=np.uint16)


def _relief(sight: Sight) -> Floats:
    from search.vision.texture.relief import relief
    from search.vision.texture.sampling import surface

    return unit(relief(surface(sight.pixels)).ravel())


def _shape_spectra(sight: Sight) -> Floats:
    from search.vision.shape.figure import silhouette
    from search.vision.shape.spectra import shape_spectra

    return unit(shape_spectra(silhouette(sight.pixels)))


TEXTURE = Method("textures", "1", _relief, index=IndexKind.EMBEDDINGS)
SHAPE = Method("shapes", "1", _shape_spectra, index=IndexKind.EMBEDDINGS)


def _packed_keypoints(sight: Sight) -> NDArray[np.uint8]:
    from search.vision.keypoints.detection import STORED, find_keypoints

    return find_keypoints(sight.pixels, STORED).packed()


KEYPOINTS = Method("keypoints", "1", _packed_keypoints, dtype=np.uint8, index=IndexKind.KEYPOINTS, room=6000)


PATCHES = Method(
    "patches",
    f"{dino.VERSION}-1",
    lambda sight: patches.pack(sight.patches.grid),
    dtype=np.uint8,
    checkpoint=DINO,
    index=IndexKind.NONE,
)
"""What the pattern library learns from and labels."""


def stored_methods() -> list[Method]:
    """The defaults, and those that a curator has switched on."""
    from search.describing.choices import choices

    chosen = [choice.offer.method for choice in choices().values()]
    return [MEANING, COMMONNESS, LOOK, COLOURS, COLOUR_GRID, TEXTURE, SHAPE, KEYPOINTS, PATCHES, *chosen]
