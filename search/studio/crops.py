"""A region shown close up, as an SVG view of a rendition that is served anyway."""

from dataclasses import dataclass
from typing import Self

from gallery.models import Picture
from gallery.models.pictures import RENDITION_SIZES
from search.patterns.models import Region
from search.vision.objects.shapes import Shape

SURROUNDINGS = 1.4
"""The side of the view, relative to the region's longer side."""
LEAST_PIXELS = 96


@dataclass(frozen=True)
class Crop:
    picture: Picture
    shape: Shape

    @classmethod
    def of(cls, region: Region) -> Self:
        return cls(region.picture, region.shape)

    @property
    def view_box(self) -> str:
        """A square about the region, moved to stay within the picture where it can."""
        x, y, width, height = self.shape.box
        left = self._start((x + width / 2) * self.picture.width, self.picture.width)
        top = self._start((y + height / 2) * self.picture.height, self.picture.height)
        return f"{left:.1f} {top:.1f} {self._side:.1f} {self._side:.1f}"

    @property
    def points(self) -> str:
        width, height = self.picture.width, self.picture.height
        return " ".join(f"{x * width:.1f},{y * height:.1f}" for x, y in self.shape.corners)

    @property
    def source(self) -> str:
        """The smallest rendition in which the region can be made out."""
        sharp = (size for size in RENDITION_SIZES if size * self._side / self._longest >= LEAST_PIXELS)
        return self.picture.url(next(sharp, RENDITION_SIZES[-1]))

    @property
    def _longest(self) -> int:
        return max(self.picture.width, self.picture.height)

    @property
    def _side(self) -> float:
        width, height = self.shape.box[2:]
        longer = max(width * self.picture.width, height * self.picture.height)
        return min(SURROUNDINGS * longer, self._longest)

    def _start(self, middle: float, length: int) -> float:
        if self._side >= length:
            return (length - self._side) / 2
        return min(max(middle - self._side / 2, 0), length - self._side)
