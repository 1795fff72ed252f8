"""The methods whose descriptions the portal stores."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from search.networks import siglip
from search.networks.checkpoints import SIGLIP, Checkpoint
from search.vision.arrays import Pixels


class Stage(StrEnum):
    QUICK = "quick"
    """Makes a picture searchable by words and by example."""
    FULL = "full"


@dataclass(frozen=True)
class Method:
    name: str
    version: str
    compute: Callable[[Pixels], NDArray[Any]]
    stage: Stage = Stage.FULL
    longest: int = 512
    """The size of picture that `compute` wants."""
    dtype: type[np.generic] = np.float16
    checkpoint: Checkpoint | None = None
    is_embedding: bool = False
    """Its vectors are compared by angle, so Annoy can index them."""

    def describe(self, pixels: Pixels) -> NDArray[Any]:
        """The description as it is stored, so that a query's is comparable to the last bit."""
        return np.asarray(self.compute(pixels), self.dtype)


MEANING = Method(
    "siglip", siglip.VERSION, siglip.embed_picture, Stage.QUICK, checkpoint=SIGLIP, is_embedding=True
)


def stored_methods() -> list[Method]:
    return [MEANING]
