"""Which labels a pattern's page shows, and in what order."""

from django.db.models import F, QuerySet, Window
from django.db.models.functions import RowNumber

from gallery.audience import Audience
from gallery.models import Item
from search.patterns.models import Region, visible_regions

BEST_FIRST = ("-confidence", (F("width") * F("height")).desc(), "pk")


def showable_regions(audience: Audience, pattern_id: int) -> QuerySet[Region]:
    """Without those of sensitive items."""
    regions = visible_regions(audience).filter(pattern=pattern_id, picture__item__in=Item.objects.showable())
    return regions.select_related("pattern", "picture__item__first_picture", "picture__source")


def in_turns(regions: QuerySet[Region]) -> QuerySet[Region]:
    """One from each picture in turn, so that no one facade fills a page with its windows."""
    turn = Window(RowNumber(), partition_by="picture", order_by=BEST_FIRST)
    return regions.annotate(turn=turn).order_by("turn", *BEST_FIRST)
