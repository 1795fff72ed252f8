"""The IIIF Image API 3.0, at level 2."""

import re
from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect

from gallery.addresses import absolute
from gallery.audience import Audience
from gallery.changes import until_changed
from gallery.file_views import cached_privately, find_picture
from gallery.iiif.addresses import image_identifier, image_service_path, manifest_path
from gallery.iiif.images import image_for
from gallery.iiif.parameters import MAX_SIDE, MEDIA_TYPES, QUALITIES, Refusal, Size, level_count, read_request
from gallery.iiif.responses import IMAGE_CONTEXT, Document, for_any_viewer, linked_data
from gallery.imaging.pyramids import TILE
from gallery.models import Picture
from gallery.resolution import shown_size
from gallery.rights import rights_of

IDENTIFIER = re.compile(r"([0-9]{1,18})-([0-9a-f]{8})(?:-[0-9]{1,9})?")
PROFILE_LINK = '<http://iiif.io/api/image/3/level2.json>;rel="profile"'

# A viewer asks for dozens of tiles at once, and the query would be most of the cost of a cached one.
_find_picture = until_changed(entries=64)(find_picture)


@for_any_viewer
def service(request: HttpRequest, identifier: str) -> HttpResponse:
    return _to_information(request, _find(request, identifier))


@for_any_viewer
def information(request: HttpRequest, identifier: str) -> HttpResponse:
    picture = _find(request, identifier)
    if not (audience := _audience_of_image(request, picture, identifier)):
        return _to_information(request, picture)
    full = Size(*shown_size(picture, audience))
    levels = range(level_count(full))
    document: Document = {
        "id": absolute(request, image_service_path(picture, audience)),
        "type": "ImageService3",
        "protocol": "http://iiif.io/api/image",
        "profile": "level2",
        **full._asdict(),
        "maxWidth": MAX_SIDE,
        "maxHeight": MAX_SIDE,
        "sizes": [size._asdict() for size in map(full.halved, reversed(levels)) if max(size) <= MAX_SIDE],
        "tiles": [{"width": TILE, "height": TILE, "scaleFactors": [2**level for level in levels]}],
        "extraQualities": QUALITIES[1:],
        "extraFormats": ["webp"],
        "extraFeatures": ["canonicalLinkHeader", "mirroring", "profileLinkHeader"],
        "partOf": [{"id": absolute(request, manifest_path(picture.item.slug)), "type": "Manifest"}],
    }
    if uri := rights_of(picture.item).uri:
        document["rights"] = uri
    response = linked_data(request, IMAGE_CONTEXT, document)
    response["Link"] = PROFILE_LINK
    return response


@for_any_viewer
def image(
    request: HttpRequest, identifier: str, region: str, size: str, rotation: str, file_name: str
) -> HttpResponseBase:
    picture = _find(request, identifier)
    if not (audience := _audience_of_image(request, picture, identifier)):
        raise Refusal("The picture is now given at another size. Read info.json again.", HTTPStatus.FORBIDDEN)
    wanted = read_request(Size(*shown_size(picture, audience)), region, size, rotation, file_name)
    response = cached_privately(
        request,
        # A comma would split the validator in two when it comes back.
        f"{identifier}/{wanted.canonical}".replace(",", "-"),
        lambda: HttpResponse(image_for(picture, audience, wanted), MEDIA_TYPES[wanted.format]),
    )
    canonical = absolute(request, f"{image_service_path(picture, audience)}/{wanted.canonical}")
    response["Link"] = f'{PROFILE_LINK}, <{canonical}>;rel="canonical"'
    return response


def _find(request: HttpRequest, identifier: str) -> Picture:
    if not (match := IDENTIFIER.fullmatch(identifier)):
        raise Http404
    return _find_picture(Audience.of(request), int(match[1]), match[2])


def _audience_of_image(request: HttpRequest, picture: Picture, identifier: str) -> Audience | None:
    """Whose view of the picture the identifier names, if the caller may have it. Curators may have both."""
    allowed = (Audience.VISITOR, Audience.of(request))
    return next((audience for audience in allowed if image_identifier(picture, audience) == identifier), None)


def _to_information(request: HttpRequest, picture: Picture) -> HttpResponse:
    path = f"{image_service_path(picture, Audience.of(request))}/info.json"
    return HttpResponseRedirect(absolute(request, path), status=HTTPStatus.SEE_OTHER)
