"""Each panel is fetched by itself, so the front page waits for none. Without JavaScript it is a page."""

import time

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from gallery.curation.pages import admin_page, curator
from search.overview import backlog
from search.overview.failures import incidents
from search.overview.work import under_way

BUSY_SECONDS, IDLE_SECONDS = 2, 10
REST_PER_SECOND = 20


def work(request: HttpRequest) -> HttpResponse:
    started = time.monotonic()
    works = under_way(curator(request))
    is_busy = any(not each.pause for each in works)
    # Where counting is slow, watching the work must not hold it up.
    rest = max(BUSY_SECONDS if is_busy else IDLE_SECONDS, REST_PER_SECOND * (time.monotonic() - started))
    return _panel(request, "work", _("Under way"), works=works, rest=round(rest))


@permission_required(["gallery.view_item", "gallery.view_batch"], raise_exception=True)
def failures(request: HttpRequest) -> HttpResponse:
    return _panel(request, "failures", _("Files that failed"), incidents=incidents())


@permission_required("gallery.view_item", raise_exception=True)
def gaps(request: HttpRequest) -> HttpResponse:
    nothing = _("No record lacks anything.")
    return _panel(request, "tallies", _("Incomplete records"), tallies=backlog.gaps(), nothing=nothing)


def review(request: HttpRequest) -> HttpResponse:
    nothing = _("Nothing waits for review.")
    return _panel(request, "tallies", _("To review"), tallies=backlog.to_review(request), nothing=nothing)


def _panel(request: HttpRequest, name: str, title: str, **context: object) -> HttpResponse:
    template = f"admin/overview/{name}.html"
    if "HX-Request" in request.headers:
        return render(request, template, context)
    return admin_page(request, "panel", title, panel=template, **context)
