"""A sketch as the pages show it, and as their addresses hold it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from django.db.models import F, Window
from django.db.models.functions import RowNumber
from django.urls import reverse
from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.browse.links import Address, Link
from gallery.models import Picture
from search.labels.details import BEST_FIRST
from search.layout.sketch import Position, Sketch, Sketched, Strictness
from search.pages.controls import Menu
from search.patterns.models import visible_regions
from search.query import Box, Query

MOST_TELLING = 8
HEADROOM = 0.08
PLACES = 3
"""Of decimals in an address."""


@dataclass(frozen=True)
class Piece:
    """An object of a sketch, or the part of a picture that answers it."""

    number: int
    box: Box
    name: str = ""
    colour: str = ""

    @property
    def percentages(self) -> list[str]:
        return [f"{side:.1%}" for side in self.box]

    @property
    def has_headroom(self) -> bool:
        """Whether its number fits above it, where it hides nothing."""
        return self.box[1] > HEADROOM


@dataclass(frozen=True)
class ShownSketch:
    pieces: list[Piece]
    tolerances: list[Menu]
    editing_url: str
    removal_url: str


def shown_sketch(query: Query, address: Address) -> ShownSketch | None:
    if not query.sketch:
        return None

    def menu(name: str, title: str, labels: Mapping[str, str]) -> Menu:
        links = [Link(labels[v], address.changed({name: v}), v == getattr(query, name)) for v in labels]
        return Menu(name, title, links)

    degrees: dict[str, str] = {
        Strictness.LOOSE: _("Loosely"),
        Strictness.NORMAL: _("Fairly"),
        Strictness.STRICT: _("Strictly"),
    }
    places: dict[str, str] = {Position.ABSOLUTE: _("As drawn"), Position.RELATIVE: _("Anywhere")}
    return ShownSketch(
        pieces_of(query.sketch),
        [menu("strictness", _("Match"), degrees), menu("position", _("Position"), places)],
        composer_url(address),
        address.changed(dict.fromkeys(("layout", "strictness", "position"))),
    )


def composer_url(address: Address) -> str:
    return replace(address, path=reverse("compose")).changed({})


def pieces_of(sketch: Sketch) -> list[Piece]:
    return [Piece(number, o.box, _name_of(o), o.colour) for number, o in enumerate(sketch, 1)]


def as_parameter(sketch: Iterable[Sketched]) -> str:
    objects = [sketched.model_dump(exclude_defaults=True) for sketched in sketch]
    return json.dumps(objects, ensure_ascii=False, separators=(",", ":"))


def sketch_of(picture: Picture, audience: Audience) -> Sketch:
    """Its most telling regions: the best of each pattern in turn, so that windows leave room for the door."""
    regions = visible_regions(audience).filter(picture=picture, is_whole=False)
    turn = Window(RowNumber(), partition_by="pattern", order_by=BEST_FIRST)
    telling = regions.annotate(turn=turn).order_by("turn", (F("width") * F("height")).desc(), "pk")
    rows = telling.values_list("pattern__name", "x", "y", "width", "height")[:MOST_TELLING]
    return tuple(
        Sketched(label=name, box=(round(x, PLACES), round(y, PLACES), _side(width), _side(height)))
        for name, x, y, width, height in rows
    )


def _side(length: float) -> float:
    return round(length, PLACES) or length


def _name_of(sketched: Sketched) -> str:
    if sketched.label or sketched.words:
        return sketched.label or f"“{sketched.words}”"
    from search.vision.colour.names import name_of

    return name_of(sketched.colour)
