"""Lets cards and an item's page show layouts."""

from django import template
from django.http import HttpRequest
from django.urls import reverse

from gallery.audience import Audience
from gallery.browse.links import Address
from gallery.models import Picture
from search.composer.sketches import Piece, as_parameter, sketch_of
from search.query import Box

register = template.Library()


@register.simple_tag
def layout_url(request: HttpRequest, picture: Picture) -> str:
    """The composer with this picture's regions on the canvas. Empty if it has none."""
    sketch = sketch_of(picture, Audience.of(request))
    return Address(reverse("compose"), {}).changed({"layout": as_parameter(sketch)}) if sketch else ""


@register.filter
def numbered(answers: list[Box | None]) -> list[Piece]:
    return [Piece(number, box) for number, box in enumerate(answers, 1) if box]
