"""Reads what an address asks of /explore: a search, and how to show it."""

import re
from dataclasses import dataclass
from enum import StrEnum

from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gallery.audience import Audience
from gallery.collection import Collection, collection_for
from search.errors import Refusal
from search.explore.arrangements import ARRANGEMENTS, TITLES, Arrangement
from search.explore.exhibits import Exhibit, exhibit_of, is_search
from search.explore.fields import field_of
from search.explore.works import Tile
from search.query import Query
from search.vision.atlas.quadtree import HIGHEST_LEVEL

OWN_PARAMETERS = ("view", "arrange", "only", "centre", "at")
MOST_TILES = 64
ENOUGH_WORKS = 500
TILE = re.compile(r"([0-9]{1,2})_(-?[0-9]{1,6})_(-?[0-9]{1,6})")


class View(StrEnum):
    MAP = "map"
    SPIRAL = "spiral"
    FORCES = "forces"
    WALL = "wall"
    CYLINDER = "cylinder"
    SPHERE = "sphere"


VIEW_TITLES = {
    View.MAP: gettext_lazy("Map"),
    View.SPIRAL: gettext_lazy("Spiral"),
    View.FORCES: gettext_lazy("Web"),
    View.WALL: gettext_lazy("Wall"),
    View.CYLINDER: gettext_lazy("Cylinder"),
    View.SPHERE: gettext_lazy("Sphere"),
}


@dataclass(frozen=True)
class Wish:
    collection: Collection
    query: Query
    view: View
    arrangement: Arrangement
    is_gathered: bool
    centre: str

    @classmethod
    def of(cls, request: HttpRequest) -> "Wish":
        """Raises Refusal."""
        collection, query = collection_for(Audience.of(request)), Query.from_parameters(request.GET)
        view, arrange, only, centre = (
            request.GET.get(name, "").replace("\0", " ").strip() for name in OWN_PARAMETERS[:4]
        )
        if view and view not in VIEW_TITLES:
            raise Refusal(_("“view” is not valid: it is one of %s.") % ", ".join(View))
        try:
            arrangement = Arrangement.named(arrange) if arrange else _usual_arrangement(collection)
        except ValueError as error:
            raise Refusal(_("“arrange” is not valid: %s.") % error) from error
        shown = View(view or View.MAP)
        is_gathered = only == "1" and is_search(query) and shown is View.MAP
        return cls(collection, query, shown, arrangement, is_gathered, "" if shown is View.MAP else centre)

    def exhibit(self) -> Exhibit:
        return exhibit_of(self.collection, self.arrangement, self.query, gathered=self.is_gathered)


def tiles_of(request: HttpRequest) -> list[Tile]:
    """Raises Refusal."""
    names = request.GET.get("tiles", "").split(",")
    tiles = [
        (int(found[1]), int(found[2]), int(found[3])) for name in names if (found := TILE.fullmatch(name))
    ]
    if len(tiles) < len(names) or len(tiles) > MOST_TILES or max(tiles)[0] > HIGHEST_LEVEL:
        raise Refusal(f"“tiles” takes from 1 to {MOST_TILES} tiles, each as level_x_y.")
    return tiles


def _usual_arrangement(collection: Collection) -> Arrangement:
    """Subject, unless it is known of too few works, as without the models or early in an import."""
    for trait in TITLES:
        field = field_of(collection, arrangement := Arrangement((trait,)))
        if field.charted >= min(len(field) / 2, ENOUGH_WORKS):
            return arrangement
    return ARRANGEMENTS[0]
