"""What the machine offers a curator who is labelling."""

from django.db.models import F, QuerySet, Window
from django.db.models.functions import Abs, RowNumber

from gallery.audience import Audience
from gallery.models import Picture
from gallery.renditions import pixels_of
from search.describing.methods import PATCHES
from search.describing.sight import USUAL_SIZE
from search.models import Description
from search.patterns.models import Pattern, Region, Source, visible_regions
from search.vision.objects.patches import PatchGrid
from search.vision.objects.shapes import Shape

SEGMENTERS = ("patches", "jseg", "k-means")
MOST_TELLING = 0.6
"""The confidence at which an answer teaches most: unsure, yet more often right than wrong."""


def proposals(picture: Picture, segmenter: str = SEGMENTERS[0]) -> list[Shape]:
    """Outlines to click on, largest first, so that small ones can be drawn on top. Raises UnreadablePicture.

    A picture without patch vectors is cut by JSEG.
    """
    from search.vision.objects.extraction import extract

    stored = Description.objects.filter(picture=picture, method=PATCHES.name, version=PATCHES.version).first()
    grid = PatchGrid.unpack(bytes(stored.data)) if stored and stored.data else None
    return extract(pixels_of(picture, USUAL_SIZE), grid, segmenter)


def suggestions(pattern: Pattern, audience: Audience = Audience.CURATOR) -> QuerySet[Region]:
    """The machine's labels, firm or not, most useful to judge first, and one from each picture in turn."""
    doubt = Abs(F("confidence") - MOST_TELLING)
    return (
        visible_regions(audience, with_doubtful=True)
        .filter(pattern=pattern, source=Source.MODEL)
        .annotate(turn=Window(RowNumber(), partition_by="picture", order_by=doubt))
        .select_related("picture__item", "pattern")
        .order_by("turn", doubt, "pk")
    )
