"""A query's examples, for and against, as any method describes them."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from gallery.collection import Selection
from gallery.models import Picture
from gallery.renditions import pixels_of
from search.describing.methods import Method
from search.describing.sight import USUAL_SIZE, Sight
from search.examples import cropped
from search.indexes.rows import Rows, decoded
from search.indexes.space import Space
from search.inference import model_turn
from search.query import Box
from search.signals.evidence import Inquiry
from search.vision.arrays import Pixels

LARGEST_FOR_A_BOX = 2048


@dataclass(frozen=True)
class Example:
    key: tuple[object, ...]
    """The same for the same pixels."""
    load: Callable[[], Pixels]
    stored_as: int = 0
    """The picture whose stored descriptions are this example's, if there is one."""

    @classmethod
    def of_picture(cls, picture: Picture, box: Box | None = None) -> Self:
        size = min(round(USUAL_SIZE / max(box[2:])), LARGEST_FOR_A_BOX) if box else USUAL_SIZE
        key = (picture.original_id, picture.page, box)
        return cls(key, lambda: cropped(pixels_of(picture, size), box), 0 if box else picture.pk)

    @classmethod
    def of_upload(cls, pixels: Pixels, box: Box | None) -> Self:
        key = (hashlib.sha256(pixels.tobytes()).digest(), pixels.shape, box)
        return cls(key, lambda: cropped(pixels, box))

    def vector(self, method: Method, space: Space) -> Rows:
        """Raises ModelMissing or Overloaded if it has to be computed and cannot be."""
        if (stored := space.vector_of(self.stored_as)) is not None:
            return stored
        if method not in (known := _computed_for(self.key)):
            with model_turn(method.checkpoint):
                known[method] = decoded(method, method.describe(self.sight).tobytes())
        return known[method]

    @cached_property
    def sight(self) -> Sight:
        return Sight(self.load(), urgent=True)


@dataclass(frozen=True)
class Marks:
    liked: list[Example]
    unliked: list[Example]
    allowed: Selection
    """The items that may be results: the examples themselves are not."""

    @classmethod
    def of(cls, inquiry: Inquiry) -> Self:
        """A box belongs to the uploaded picture, or else to the first example."""
        query, pictures = inquiry.query, inquiry.marked
        examples = [Example.of_picture(picture) for picture in pictures]
        liked, unliked = examples[: len(query.like)], examples[len(query.like) :]
        if inquiry.stand_in:
            liked.insert(0, Example.of_picture(inquiry.stand_in))
        elif inquiry.upload is not None:
            liked.insert(0, Example.of_upload(inquiry.upload, query.box))
        elif liked and query.box:
            liked[0] = Example.of_picture(pictures[0], query.box)
        return cls(liked, unliked, inquiry.unmarked)


@lru_cache(maxsize=64)
def _computed_for(key: tuple[object, ...]) -> dict[Method, Rows]:
    """An example's vectors. They are remembered, because paging, narrowing and marking all repeat it."""
    return {}
