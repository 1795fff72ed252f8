"""Sketches to begin with, for the visitor who meets an empty canvas."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.browse.links import Address
from gallery.models import Picture
from search.composer.palette import shelves_for
from search.composer.sketches import Piece, as_parameter, pieces_of, sketch_of
from search.layout.sketch import Sketch, Sketched

MOST_PICTURES = 3
MOST_BORROWED = 4
"""Objects from each."""


@dataclass(frozen=True)
class Starter:
    title: str
    url: str
    pieces: list[Piece]
    picture: Picture | None


def starters_for(audience: Audience, address: Address) -> list[Starter]:
    def starter(title: str, sketch: Sketch, picture: Picture | None = None) -> Starter:
        return Starter(title, address.changed({"layout": as_parameter(sketch)}), pieces_of(sketch), picture)

    pictures = dict.fromkeys(cover.picture for shelf in shelves_for(audience) for cover in shelf.covers)
    borrowed = [
        starter(_("Like “%s”") % picture.item, sketch_of(picture, audience)[:MOST_BORROWED], picture)
        for picture in list(pictures)[:MOST_PICTURES]
    ]
    return borrowed + [starter(title, sketch) for title, sketch in _of_colours().items()]


def _of_colours() -> dict[str, Sketch]:
    """These need no labels."""
    return {
        _("Blue sky over green land"): (
            Sketched(colour="pale blue", box=(0, 0, 1, 0.35)),
            Sketched(colour="moss green", box=(0, 0.7, 1, 0.3)),
        ),
        _("A light in the dark"): (
            Sketched(colour="black", box=(0, 0, 0.25, 1)),
            Sketched(colour="buff", box=(0.38, 0.2, 0.24, 0.35)),
            Sketched(colour="black", box=(0.75, 0, 0.25, 1)),
        ),
        _("Red at the centre"): (Sketched(colour="red", box=(0.35, 0.3, 0.3, 0.4)),),
    }
