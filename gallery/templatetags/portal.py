"""What the public templates need beyond Django's own tags."""

from collections.abc import Iterable
from functools import lru_cache

from django import template
from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.browse.sections import filled_sections
from gallery.cards import Preview
from gallery.collection import collection_for
from gallery.models import Picture, Site, Visibility
from gallery.models.pictures import RENDITION_SIZES

register = template.Library()
NARROWEST, WIDEST = 0.5, 3.5
PANORAMA = 2


@register.simple_tag(takes_context=True)
def site_settings(context: template.Context) -> Site:
    """The page for a server error gets no request, and must not need the database."""
    return Site.get() if "request" in context else Site()


@register.simple_tag
def sections_for(request: HttpRequest) -> frozenset[str]:
    """An error page may have no request, or one that never reached the middleware that adds the user."""
    return filled_sections(collection_for(Audience.of(request))) if hasattr(request, "user") else frozenset()


@register.filter
def ratio(picture: Picture | Preview | None) -> str:
    """The shape of a picture's place in a row, in the form that grid.css reads."""
    shape = picture.width / picture.height if picture else 0.8
    return f"{min(max(shape, NARROWEST), WIDEST):.2f}"


@register.filter
def row_source(picture: Preview) -> str:
    """The thumbnail, unless the picture is so wide that it would be blurred at the height of a row."""
    return picture.url(RENDITION_SIZES[1]) if picture.width > PANORAMA * picture.height else picture.thumbnail


@register.filter
def large_source(picture: Picture) -> str:
    return picture.url(RENDITION_SIZES[1])


@register.filter
def srcset(picture: Picture | Preview, cap: int | None = None) -> str:
    longest = max(picture.width, picture.height)
    sizes = {
        max(1, picture.width * min(size, cap or longest) // longest): size for size in RENDITION_SIZES[::-1]
    }
    return ", ".join(f"{picture.url(size)} {width}w" for width, size in sizes.items())


@register.filter
def visibility_label(visibility: str) -> str:
    return str(Visibility(visibility).label)


@register.filter
def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:.4f},{y:.4f}" for x, y in corners)


@register.filter
def grouped(count: int) -> SafeString:
    """As `intcomma`, for lists with hundreds of counts."""
    return _grouped(count, get_language())


@lru_cache(maxsize=10_000)
def _grouped(count: int, language: str) -> SafeString:
    return escape(number_format(count, force_grouping=True))


@register.filter
def year(number: int) -> str:
    return _("%d BC") % -number if number < 0 else str(number)


@register.simple_tag
def years(first: int | None, last: int | None) -> str:
    if first is None:
        return "" if last is None else _("Until %s") % year(last)
    if last is None:
        return _("From %s") % year(first)
    return year(first) if first == last else f"{year(first)}–{year(last)}"
