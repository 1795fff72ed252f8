"""The page, and what its renderer fetches."""

import re
from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.file_views import cached_privately
from search import engine
from search.errors import Refusal
from search.explore.names import names_in
from search.explore.page import page_context
from search.explore.sheets import MOST_SLOTS, SLOT_SIZES, Sheet
from search.explore.wishes import Wish, tiles_of
from search.explore.works import works_in
from search.pages.refusals import explaining_refusals
from search.query import Query

PICTURES = re.compile(rf"[0-9]{{1,18}}(,[0-9]{{1,18}}){{0,{MOST_SLOTS - 1}}}")


def _as_json(view: Callable[[HttpRequest], dict[str, object]]) -> Callable[[HttpRequest], HttpResponse]:
    @require_safe
    @gzip_page
    @cache_control(no_store=True)
    @wraps(view)
    def answering(request: HttpRequest) -> HttpResponse:
        try:
            return JsonResponse(view(request))
        except Refusal as refusal:
            return JsonResponse({"error": str(refusal)}, status=refusal.status, headers=refusal.headers)

    return answering


@require_safe
@explaining_refusals
def explore(request: HttpRequest) -> HttpResponse:
    return render(request, "explore/page.html", page_context(request, Wish.of(request)))


@_as_json
def tiles(request: HttpRequest) -> dict[str, object]:
    wanted, exhibit = tiles_of(request), Wish.of(request).exhibit()
    return {"edition": exhibit.edition, "tiles": works_in(exhibit, wanted)}


@_as_json
def names(request: HttpRequest) -> dict[str, object]:
    wanted, field = tiles_of(request), Wish.of(request).exhibit().field
    return {"tiles": [[name._asdict() for name in names_in(field, *tile)] for tile in wanted]}


@_as_json
def tally(request: HttpRequest) -> dict[str, object]:
    count = int(engine.search(Query.from_parameters(request.GET), Audience.of(request)).firm.sum())
    return {"count": count, "text": render_to_string("parts/work_count.html", {"count": count}).strip()}


@require_safe
def sheet(request: HttpRequest, size: int) -> HttpResponseBase:
    if size not in SLOT_SIZES or not PICTURES.fullmatch(ids := request.GET.get("pictures", "")):
        error = f"A sheet takes from 1 to {MOST_SLOTS} “pictures”, in one of the sizes {SLOT_SIZES}."
        return JsonResponse({"error": error}, status=400)
    found = Sheet(Audience.of(request), [int(pk) for pk in ids.split(",")], size)
    return cached_privately(
        request, found.version, lambda: HttpResponse(found.jpeg(), content_type="image/jpeg")
    )
