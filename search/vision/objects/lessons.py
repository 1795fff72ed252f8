"""What curators have said about a picture. Patterns are numbered from 0."""

from collections.abc import Callable
from dataclasses import dataclass

from search.vision.arrays import Floats, Pixels
from search.vision.objects.patches import PatchGrid
from search.vision.objects.shapes import Shape


@dataclass(frozen=True)
class View:
    """A picture as the learners see it."""

    id: int
    grid: PatchGrid
    meaning: Floats | None
    """A vector for the whole picture, if there is one."""
    pixels: Callable[[int], Pixels]
    """Decodes the picture, no longer than this."""


@dataclass(frozen=True)
class Lesson:
    view: View
    labels: list[tuple[int, Shape]]
    rejections: list[tuple[int, Shape]]
    complete: set[int]
    """The patterns of which every instance is labelled. Of the others, unlabelled parts say nothing."""

    def rules_out_the_rest(self, pattern: int) -> bool:
        """Whether all that lies outside the pattern's outlines is known not to be it."""
        if any(own == pattern and shape.is_whole for own, shape in self.labels):
            return False
        return pattern in self.complete or any(own == pattern and s.is_whole for own, s in self.rejections)


@dataclass(frozen=True)
class Find:
    pattern: int
    shape: Shape
    confidence: float
