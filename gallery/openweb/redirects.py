"""Sends visitors on from the address of something that has been merged or moved."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import reverse

from gallery.audience import Audience
from gallery.collection import collection_for
from gallery.facets import facet_of
from gallery.models import Category, FormerAddress, Item, Subject

KIND_OF_ROUTE = {
    **dict.fromkeys(("item", "analysis", "api-item", "iiif-manifest"), "item"),
    **dict.fromkeys(("category", "iiif-category"), "category"),
    "subject": "subject",
}
MAX_SUCCESSORS = 20


def follow_former_addresses(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware. It steps in only after a 404, so an address that is in use again wins."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response, match = respond(request), request.resolver_match
        if response.status_code != 404 or request.method not in ("GET", "HEAD") or not match:
            return response
        kind = KIND_OF_ROUTE.get(match.url_name or "")
        former = next(iter(match.kwargs.values()), "")
        if not kind or not (slug := _successor(kind, former, Audience.of(request))):
            return response
        path = reverse(match.view_name, args=[slug], query=request.GET)
        # A browser would otherwise keep the redirect for good.
        headers = {"Cache-Control": "private, max-age=3600", "Access-Control-Allow-Origin": "*"}
        return HttpResponsePermanentRedirect(path, headers=headers)

    return middleware


def _successor(kind: str, start: str, audience: Audience) -> str | None:
    """The first in the line of successors that the audience may see."""
    slug = start
    for _ in range(MAX_SUCCESSORS):
        former = FormerAddress.objects.filter(kind=kind, slug=slug).first()
        if former is None or (slug := former.successor) == start:
            return None
        if _is_shown(kind, slug, audience):
            return slug
    return None


def _is_shown(kind: str, slug: str, audience: Audience) -> bool:
    if kind == "item":
        return Item.objects.visible_to(audience).filter(slug=slug).exists()
    term = (Category if kind == "category" else Subject).objects.filter(slug=slug).first()
    return term is not None and term.pk in facet_of(collection_for(audience), kind).code_of_term
