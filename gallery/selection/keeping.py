"""Reads and writes a selection: item ids in order, joined by hyphens."""

import re
from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from gallery.audience import Audience
from gallery.models import Item

COOKIE = "selection"
LIFETIME = timedelta(days=365)
MOST_WORKS = 200
"""Keeps a cookie well under 4,096 bytes, and a link under 2,000."""


def written(item_ids: Iterable[int]) -> str:
    return "-".join(map(str, item_ids))


def read(request: HttpRequest, text: str) -> list[int]:
    """Each work once. Whatever this visitor may not see drops out, just as an unknown one does."""
    named = list(dict.fromkeys(map(int, re.findall(r"\b[0-9]{1,15}\b", text))))[:MOST_WORKS]
    if not named:
        return []
    visible = Item.objects.visible_to(Audience.of(request)).filter(pk__in=named)
    found = set(visible.values_list("pk", flat=True))
    return [item_id for item_id in named if item_id in found]


def collected(request: HttpRequest) -> list[int]:
    return read(request, request.COOKIES.get(COOKIE, ""))


def in_view(request: HttpRequest) -> list[int]:
    """The selection that the address shares, or else the visitor's own."""
    return read(request, request.GET["works"]) if "works" in request.GET else collected(request)


def keep(response: HttpResponse, item_ids: list[int]) -> None:
    if item_ids:
        response.set_cookie(
            COOKIE, written(item_ids), LIFETIME, secure=settings.BEHIND_HTTPS, httponly=True, samesite="Lax"
        )
    else:
        response.delete_cookie(COOKIE, samesite="Lax")


def for_templates(request: HttpRequest) -> dict[str, object]:
    """A context processor. It costs one query, and none for a visitor who has collected nothing."""
    return {"collected": SimpleLazyObject(lambda: collected(request))}
