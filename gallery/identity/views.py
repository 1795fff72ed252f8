"""The about page, and the logo and stylesheet that the settings give."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from gallery.identity.accent import stylesheet_for
from gallery.models import Site

HEADING = re.compile(r"^#+ +(.+)$", re.MULTILINE)


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    parts = ["", *(part.strip() for part in HEADING.split(Site.get().about))]
    return render(request, "identity/about.html", {"sections": zip(parts[::2], parts[1::2], strict=True)})


@require_safe
def logo(request: HttpRequest) -> HttpResponse:
    site = Site.get()
    if not site.logo_version:
        raise Http404
    return _versioned(request, bytes(site.logo), "image/png", site.logo_version)


@require_safe
def accent(request: HttpRequest) -> HttpResponse:
    if not (colour := Site.get().accent):
        raise Http404
    return _versioned(request, stylesheet_for(colour).encode(), "text/css", colour.removeprefix("#"))


def _versioned(request: HttpRequest, content: bytes, media_type: str, version: str) -> HttpResponse:
    """Pages name the version in the address, so browsers can keep it for good."""
    keeping = "public, max-age=31536000, immutable" if request.GET.get("v") == version else "no-cache"
    return HttpResponse(content, content_type=media_type, headers={"Cache-Control": keeping})
