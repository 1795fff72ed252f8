"""An item's page: one of its pictures, and its record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.browse.links import paged
from gallery.cards import example_name
from gallery.models import Category, ExtraField, Item
from gallery.resolution import longest_side, may_download
from gallery.rights import rights_of
from gallery.trees import tree_of


@require_safe
def item(request: HttpRequest, slug: str) -> HttpResponse:
    audience = Audience.of(request)
    found = get_object_or_404(Item.objects.visible_to(audience).select_related("first_picture"), slug=slug)
    pictures = list(found.pictures.current().select_related("original"))
    _, pager = paged(request, len(pictures), 1, "picture")
    picture = pictures[pager.number - 1] if pictures else None
    context = {
        "item": found,
        "pictures": pictures,
        "picture": picture,
        "pager": pager,
        "example_name": example_name(slug, pager.number),
        "attributions": list(found.attributions.select_related("creator")),
        "subjects": [link.subject for link in found.taggings.select_related("subject")],
        "categories": tree_of(Category).lineage(found.category_id),
        # As pairs: a template would take a column named "items" for the method.
        "other_fields": list(ExtraField.shown_of(found, audience).items()),
        "may_download": picture and may_download(picture, audience),
        "longest_side": picture and longest_side(picture, audience),
        "rights": rights_of(found),
    }
    return render(request, "browse/item.html", context)
