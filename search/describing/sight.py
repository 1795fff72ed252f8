"""One picture as the methods see it."""

# Before Python 3.12, the one in functools has a lock that lets only one picture be described at a time.
from django.utils.functional import cached_property

from gallery.imaging import shrink
from search.networks import dino, siglip
from search.vision.arrays import Floats, Pixels

USUAL_SIZE = 512


class Sight:
    """What several methods need is computed once. For a visitor's query it is urgent, and uses every core."""

    def __init__(self, pixels: Pixels, urgent: bool = False) -> None:
        self.largest, self.urgent = pixels, urgent

    @cached_property
    def pixels(self) -> Pixels:
        return shrink(self.largest, USUAL_SIZE)

    @cached_property
    def meaning(self) -> Floats:
        return siglip.embed_picture(self.pixels, self.urgent)

    @cached_property
    def patches(self) -> dino.Patches:
        return dino.embed_patches(self.pixels, urgent=self.urgent)
