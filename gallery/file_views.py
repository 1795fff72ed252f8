"""Serves renditions and originals, to those who may see them."""

from collections.abc import Callable

from django.http import FileResponse, Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.models import Picture
from gallery.models.pictures import RENDITION_SIZES
from gallery.renditions import rendition_of
from gallery.resolution import capped, may_download


def find_picture(audience: Audience, picture_id: int, checksum: str) -> Picture:
    # Curators also look into the bin, and at masters that were replaced.
    pictures = Picture.objects.all() if audience is Audience.CURATOR else Picture.objects.visible_to(audience)
    picture = get_object_or_404(pictures.select_related("original", "item"), pk=picture_id)
    if picture.original_id[:8] != checksum:
        raise Http404
    return picture


def cached_privately(
    request: HttpRequest, version: str, make: Callable[[], HttpResponseBase]
) -> HttpResponseBase:
    """What `make` gives, unless the browser has this version already."""
    etag = f'"{version}"'
    response = get_conditional_response(request, etag=etag) or make()
    response["ETag"] = etag
    # A shared cache would go on serving a picture after it is withdrawn.
    is_curator = Audience.of(request) is Audience.CURATOR
    response["Cache-Control"] = "private, no-cache" if is_curator else "private, max-age=3600"
    return response


@require_safe
def rendition(request: HttpRequest, picture_id: int, checksum: str, size: int) -> HttpResponseBase:
    if size not in RENDITION_SIZES:
        raise Http404
    audience = Audience.of(request)
    picture = find_picture(audience, picture_id, checksum)
    size = capped(size, picture, audience)
    return cached_privately(
        request,
        f"{checksum}-{picture.page}-{size}",
        lambda: FileResponse(rendition_of(picture, size).open("rb"), filename=f"{picture_id}-{size}.jpg"),
    )


@require_safe
def original(request: HttpRequest, picture_id: int, checksum: str) -> FileResponse:
    audience = Audience.of(request)
    picture = find_picture(audience, picture_id, checksum)
    if not may_download(picture, audience):
        raise Http404
    return FileResponse(
        picture.original.fetch().open("rb"),
        as_attachment=True,
        filename=picture.name,
        content_type=picture.original.media_type,
        headers={"Cache-Control": "private, no-store"},
    )
