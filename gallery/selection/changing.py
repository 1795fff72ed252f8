"""Adds works to a visitor's selection, removes them, and moves them about."""

from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from gallery.selection.keeping import MOST_WORKS, collected, keep, read, written


@csrf_exempt
@never_cache
@require_http_methods(["GET", "POST"])
def collect(request: HttpRequest) -> HttpResponse:
    """For the button on any work. The visitor stays where they are. A GET only gives the count."""
    _refuse_other_sites(request)
    added, removed = _posted(request, "add"), _posted(request, "remove")
    works = _changed(collected(request), added, removed)
    is_htmx = "HX-Request" in request.headers
    if len(works) > MOST_WORKS:
        full = reverse("selection", query={"full": 1})
        return HttpResponseClientRedirect(full) if is_htmx else redirect(full)
    if is_htmx:
        context = {"collected": works, "added": added, "removed": removed}
        response = render(request, "selection/collected.html", context)
    else:
        response = redirect(_way_back(request, added + removed))
    if added or removed:
        keep(response, works)
    return response


@csrf_exempt
@require_POST
def arrange(request: HttpRequest) -> HttpResponse:
    """For the buttons on the selection's own pages, which lead to the selection."""
    _refuse_other_sites(request)
    removed = _posted(request, "remove")
    works = _changed(collected(request), _posted(request, "add"), removed)
    if len(works) > MOST_WORKS:
        return redirect(reverse("selection", query={"full": 1}))
    match _posted(request, "move"):
        case [moved, displaced] if moved in works and displaced in works:
            works.insert(works.index(displaced), works.pop(works.index(moved)))
    response = redirect(reverse("selection", query={"removed": written(removed)} if removed else None))
    keep(response, works)
    return response


def _posted(request: HttpRequest, name: str) -> list[int]:
    return read(request, request.POST.get(name, ""))


def _changed(works: list[int], added: list[int], removed: list[int]) -> list[int]:
    return [work for work in dict.fromkeys(works + added) if work not in removed]


def _refuse_other_sites(request: HttpRequest) -> None:
    """Takes the place of Django's token, which would need a cookie on every page."""
    origin = request.headers.get("Origin")
    if origin is not None and origin not in (f"{request.scheme}://{request.get_host()}", settings.PUBLIC_URL):
        raise PermissionDenied


def _way_back(request: HttpRequest, works: list[int]) -> str:
    page = request.headers.get("Referer", "")
    if not url_has_allowed_host_and_scheme(page, request.get_host()) or not urlsplit(page).netloc:
        return reverse("selection")
    return f"{page}#collect-{works[0]}" if works else page
