"""Manifests for items, and collections for categories."""

import math

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.collection import collection_for
from gallery.facets import facet_of
from gallery.iiif.addresses import collection_path
from gallery.iiif.manifests import Publisher
from gallery.iiif.responses import PRESENTATION_CONTEXT, Document, for_any_viewer, linked_data
from gallery.iiif.texts import own, plain, values
from gallery.models import Category, Item, Site
from gallery.trees import tree_of

MOST_MEMBERS = 500


@for_any_viewer
def manifest(request: HttpRequest, slug: str) -> HttpResponse:
    """A record without a picture has none, since a manifest must hold a canvas."""
    item = get_object_or_404(Item.objects.visible_to(Audience.of(request)), slug=slug)
    if not (pictures := list(item.pictures.current())):
        raise Http404
    return linked_data(request, PRESENTATION_CONTEXT, Publisher(request).manifest(item, pictures))


@for_any_viewer
def collection(request: HttpRequest, slug: str | None = None) -> HttpResponse:
    """Without a category, the top one. IIIF has no paging, so a large one is made of numbered parts."""
    publisher = Publisher(request)
    category = get_object_or_404(Category, slug=slug) if slug else None
    members = Members(publisher, category)
    name = category.name if category else Site.get().title
    whole: Document = {"id": publisher.url(collection_path(slug)), "type": "Collection", "label": plain(name)}
    parts = {
        str(number): whole | {"id": f"{whole['id']}?part={number}", "label": _part_label(name, number)}
        for number in range(1, math.ceil(members.count / MOST_MEMBERS) + 1)
    }
    if (part := request.GET.get("part")) is None:
        document = whole | {"items": list(parts.values()) if len(parts) > 1 else members.in_part(1)}
    elif part in parts:
        document = parts[part] | {"partOf": [whole], "items": members.in_part(int(part))}
    else:
        raise Http404
    if category and category.description:
        document["summary"] = values(category.description)
    homepage = publisher.homepage(category.get_absolute_url() if category else reverse("home"), name)
    document |= {"provider": publisher.provider(), "homepage": homepage}
    return linked_data(request, PRESENTATION_CONTEXT, document)


def _part_label(name: str, number: int) -> object:
    return own(_("%(name)s, part %(number)s") % {"name": name, "number": number})


class Members:
    """The categories directly under one, and then its own items. Raises Http404 for a hidden category."""

    def __init__(self, publisher: Publisher, category: Category | None) -> None:
        self._publisher = publisher
        in_use = facet_of(collection_for(publisher.audience), "category").code_of_term
        if category and category.pk not in in_use:
            raise Http404
        below = tree_of(Category).children(category.pk if category else None)
        self._categories = [node for node in below if node.id in in_use]
        visible = Item.objects.visible_to(publisher.audience)
        self._items = visible.filter(category=category, first_picture__isnull=False).order_by(
            "sequence", "pk"
        )
        self.count = len(self._categories) + self._items.count()

    def in_part(self, number: int) -> list[Document]:
        start, end = (number - 1) * MOST_MEMBERS, number * MOST_MEMBERS
        collections: list[Document] = [
            {
                "id": self._publisher.url(collection_path(node.slug)),
                "type": "Collection",
                "label": plain(node.name),
            }
            for node in self._categories[start:end]
        ]
        first, last = (max(0, place - len(self._categories)) for place in (start, end))
        # Only ids go through the sorting.
        ids = list(self._items.values_list("pk", flat=True)[first:last])
        items = self._items.filter(pk__in=ids).select_related("first_picture__item")
        return collections + list(map(self._publisher.reference, items))
