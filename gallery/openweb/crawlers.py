"""robots.txt and the sitemaps. Both describe what a visitor sees, whoever asks."""

from datetime import datetime
from xml.etree.ElementTree import Element

from django.db.models import Count, F, Max, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from gallery.addresses import absolute, origin_of
from gallery.changes import until_changed
from gallery.markup import element, timestamp, xml_response
from gallery.models import Category, Creator, Publication, Subject
from gallery.oai.ledger import once_level
from gallery.openweb.facts import public_term_ids

PAGE_SIZE = 10_000
NAMESPACE = {"xmlns": "http://www.sitemaps.org/schemas/sitemap/0.9"}
IMAGE_NAMESPACE = {"xmlns:image": "http://www.google.com/schemas/sitemap-image/1.1"}
ENTRANCES = ("home", "captions", "categories", "subjects", "creators", "timeline")
TERMS: dict[str, type[Category | Subject | Creator]] = {
    "category": Category,
    "subject": Subject,
    "creator": Creator,
}


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    context = {"sitemap": absolute(request, reverse("sitemap"))}
    return render(request, "openweb/robots.txt", context, "text/plain; charset=utf-8")


@require_safe
@once_level
def sitemap_index(request: HttpRequest) -> HttpResponse:
    entries = [_entry("sitemap", absolute(request, reverse("sitemap-entrances")))]
    for page, changed in _item_pages():
        address = absolute(request, reverse("sitemap-items", args=[page]))
        entries.append(_entry("sitemap", address, element("lastmod", timestamp(changed))))
    for kind in TERMS:
        for start in range(0, len(public_term_ids(kind)), PAGE_SIZE):
            path = reverse(f"sitemap-{kind}", args=[start // PAGE_SIZE + 1])
            entries.append(_entry("sitemap", absolute(request, path)))
    return xml_response(element("sitemapindex", entries, NAMESPACE))


@require_safe
def entrances(request: HttpRequest) -> HttpResponse:
    return _url_set([_entry("url", absolute(request, reverse(name))) for name in ENTRANCES])


@require_safe
@once_level
def items(request: HttpRequest, page: int) -> HttpResponse:
    origin, prefix = origin_of(request), _prefix(request, "item")
    public = Publication.objects.filter(
        is_withdrawn=False, pk__gt=(page - 1) * PAGE_SIZE, pk__lte=page * PAGE_SIZE
    )
    entries = []
    for slug, changed, preview in public.order_by("pk").values_list("slug", "changed_at", "preview"):
        image = [element("image:image", [element("image:loc", origin + preview)])] if preview else []
        entries.append(_entry("url", prefix + slug, element("lastmod", timestamp(changed)), *image))
    return _url_set(entries)


@require_safe
def terms(request: HttpRequest, kind: str, page: int) -> HttpResponse:
    ids, prefix = (
        public_term_ids(kind)[(page - 1) * PAGE_SIZE : page * PAGE_SIZE],
        _prefix(request, kind),
    )
    slugs = TERMS[kind].objects.filter(pk__in=ids).order_by("pk").values_list("slug", flat=True)
    return _url_set([_entry("url", prefix + slug) for slug in slugs])


@until_changed()
def _item_pages() -> list[tuple[int, datetime]]:
    """Each is a range of the ledger's ids, so it costs the same wherever it lies, and has a date."""
    pages = Publication.objects.values(page=(F("pk") - 1) / PAGE_SIZE + 1).annotate(
        changed=Max("changed_at"), shown=Count("pk", filter=Q(is_withdrawn=False))
    )
    return list(pages.filter(shown__gt=0).order_by("page").values_list("page", "changed"))


def _prefix(request: HttpRequest, route: str) -> str:
    """What comes before the slug. Reversing each address would take most of a page's time."""
    return absolute(request, reverse(route, args=["slug"])).removesuffix("slug")


def _entry(name: str, address: str, *details: Element) -> Element:
    return element(name, [element("loc", address), *details])


def _url_set(entries: list[Element]) -> HttpResponse:
    if not entries:
        raise Http404
    return xml_response(element("urlset", entries, NAMESPACE | IMAGE_NAMESPACE))
