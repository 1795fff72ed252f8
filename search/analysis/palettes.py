"""A picture's palette, as a start for searches by colour."""

from dataclasses import dataclass

from django.urls import reverse

from gallery.browse.links import Address
from gallery.models import Picture
from gallery.models.pictures import THUMBNAIL
from gallery.renditions import pixels_of
from search.inference import model_turn


@dataclass(frozen=True)
class Share:
    name: str
    code: str
    percentage: int
    url: str


@dataclass(frozen=True)
class Palette:
    shares: list[Share]
    url: str


def palette_of(picture: Picture) -> Palette:
    """Raises Overloaded."""
    from search.vision.colour.dominant import palette

    with model_turn():
        swatches = palette(pixels_of(picture, THUMBNAIL))
    search = Address(reverse("search"), {})
    shares = [
        Share(
            swatch.name, swatch.code, max(1, round(100 * swatch.share)), search.adding("colour", swatch.code)
        )
        for swatch in swatches
    ]
    return Palette(shares, search.changed({"colour": [f"{s.code}:{s.percentage / 100}" for s in shares]}))
