"""The labels on one picture, grouped by pattern."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gallery import sample
from gallery.audience import Audience
from gallery.models import Picture
from search.patterns.models import Pattern, Region, Source, visible_regions
from search.studio.crops import Crop

MOST_DRAWN, MOST_LISTED = 300, 12
"""For each pattern."""
PLACES = (
    (gettext_lazy("upper left"), gettext_lazy("top"), gettext_lazy("upper right")),
    (gettext_lazy("left"), gettext_lazy("centre"), gettext_lazy("right")),
    (gettext_lazy("lower left"), gettext_lazy("bottom"), gettext_lazy("lower right")),
)


@dataclass(frozen=True)
class Outline:
    region: Region
    picture: Picture

    @property
    def is_machines(self) -> bool:
        return self.region.source == Source.MODEL

    @property
    def crop(self) -> Crop:
        return Crop(self.picture, self.region.shape)

    @property
    def url(self) -> str:
        """The item's page, turned to this picture and with this pattern outlined."""
        item, parameters = self.picture.item, {"label": self.region.pattern.slug}
        if self.picture.pk != item.first_picture_id:
            parameters["picture"] = str([*item.pictures.current(), self.picture].index(self.picture) + 1)
        return f"{item.get_absolute_url()}?{urlencode(parameters)}"

    @property
    def place(self) -> str:
        if self.region.is_whole:
            return _("somewhere in the picture")
        x, y, width, height = self.region.box
        return str(PLACES[min(2, int(3 * (y + height / 2)))][min(2, int(3 * (x + width / 2)))])

    @property
    def credit(self) -> str:
        if self.is_machines:
            return _("Machine, %d%% sure") % min(99, round(100 * self.region.confidence))
        if self.region.made_by_id is None and self.picture.source.location == sample.LOCATION:
            return _("From the drawing program")
        return _("Curator")


@dataclass(frozen=True)
class Group:
    pattern: Pattern
    outlines: list[Outline]
    """Surest first."""

    @property
    def drawn(self) -> list[Outline]:
        return [outline for outline in self.outlines if not outline.region.is_whole][:MOST_DRAWN]

    @property
    def listed(self) -> list[Outline]:
        return self.outlines[:MOST_LISTED]

    @property
    def unlisted(self) -> int:
        return len(self.outlines[MOST_LISTED:])

    @property
    def has_machines(self) -> bool:
        return any(outline.is_machines for outline in self.outlines)


def groups_on(picture: Picture, audience: Audience) -> list[Group]:
    """The pattern with the largest region comes first, so that small ones are drawn on top."""
    regions = visible_regions(audience).filter(picture=picture).defer("features").prefetch_related("pattern")
    outlines = defaultdict(list)
    for region in regions.order_by("-confidence", "y", "x"):
        outlines[region.pattern].append(Outline(region, picture))
    groups = [Group(pattern, own) for pattern, own in outlines.items()]
    return sorted(groups, key=lambda group: -max(o.region.width * o.region.height for o in group.outlines))
