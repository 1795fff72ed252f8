"""Who is looking. `Item.objects.visible_to` turns that into what they may see."""

from collections.abc import Callable
from enum import Enum

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers


class Audience(Enum):
    VISITOR = "visitor"
    CURATOR = "curator"

    @classmethod
    def of(cls, request: HttpRequest) -> "Audience":
        return cls.CURATOR if request.user.has_perm("gallery.view_item") else cls.VISITOR


def keep_staff_pages_private(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware: no cache may keep an answer that could hold unpublished material."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        if request.user.is_authenticated and "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return middleware
