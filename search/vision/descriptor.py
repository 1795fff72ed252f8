"""What every hand-made descriptor declares about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from search.vision.arrays import Floats, Pixels


@dataclass(frozen=True)
class Descriptor:
    """A way to turn a picture into a vector.

    `name` is a URL slug. `compute` takes a picture of any size, shrinks it as far as it needs, and returns
    a finite vector of a fixed length. `measures` names the distances that fit the vector, the best first.
    Raise `version` whenever the vector changes, so that stored ones are made again.
    """

    name: str
    title: str
    family: Literal["colour", "texture", "shape"]
    compute: Callable[[Pixels], Floats]
    measures: tuple[str, ...]
    version: int = 1
