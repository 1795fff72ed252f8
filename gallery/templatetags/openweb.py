"""The parts of a page that are for crawlers, link previews and citing."""

from django import template
from django.db.models import prefetch_related_objects
from django.http import HttpRequest
from django.utils.http import urlencode

from gallery.addresses import absolute, origin_of
from gallery.citations import citation_of
from gallery.models import Item, Site
from gallery.openweb import enquiries
from gallery.openweb.facts import PREVIEW_SIZE, as_script_text, linked_data, preview_of

register = template.Library()
# These choose other content. The rest only reorder it, or track the visitor.
CONTENT_PARAMETERS = {"letter": "", "from": "", "to": "", "page": "1", "picture": "1"}


@register.inclusion_tag("openweb/head.html")
def page_head(request: HttpRequest, title: str = "", description: str = "") -> dict[str, object]:
    kept = {
        name: value
        for name, default in CONTENT_PARAMETERS.items()
        if (value := request.GET.get(name)) and value != default
    }
    site = Site.get().title
    url = f"{absolute(request, request.path)}?{urlencode(kept)}".removesuffix("?")
    return {"url": url, "site": site, "title": title or site, "description": " ".join(description.split())}


@register.inclusion_tag("openweb/head.html")
def item_head(request: HttpRequest, item: Item) -> dict[str, object]:
    prefetch_related_objects([item], "attributions__creator", "taggings__subject")
    origin, picture = origin_of(request), preview_of(item)
    byline = ", ".join(filter(None, [*map(str, item.attributions.all()), item.date_text, item.medium]))
    return page_head(request, str(item), item.notice or item.description or byline) | {
        "image": picture and origin + picture.url(PREVIEW_SIZE),
        "has_notice": bool(item.notice),
        "linked_data": as_script_text(linked_data(item, origin, Site.get().enquiry_url)),
    }


@register.inclusion_tag("openweb/citation.html")
def citation(request: HttpRequest, item: Item) -> dict[str, object]:
    url = absolute(request, item.get_absolute_url())
    return {
        "citation": citation_of(item, url),
        "reproduction": enquiries.reproduction_link(item, url),
        "takedown": enquiries.takedown_link(item, url),
        "may_set_contact": request.user.has_perm("gallery.change_site"),
    }
