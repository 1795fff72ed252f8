"""What the answers of both APIs have in common."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Concatenate, ParamSpec

from django.http import (
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    JsonResponse,
)
from django.utils.cache import patch_vary_headers
from django.views.decorators.csrf import csrf_exempt

from gallery.iiif.parameters import Refusal

P = ParamSpec("P")
Document = dict[str, object]
IMAGE_CONTEXT = "http://iiif.io/api/image/3/context.json"
PRESENTATION_CONTEXT = "http://iiif.io/api/presentation/3/context.json"
METHODS = ("GET", "HEAD", "OPTIONS")
RETRY_SECONDS = 5


def for_any_viewer(
    view: Callable[Concatenate[HttpRequest, P], HttpResponseBase],
) -> Callable[Concatenate[HttpRequest, P], HttpResponseBase]:
    """Lets other sites read every answer, refusals too. A browser gives them none that took a cookie."""

    @wraps(view)
    def answer(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        try:
            response = (
                view(request, *args, **kwargs) if request.method in ("GET", "HEAD") else _unread(request)
            )
        except Http404:
            response = _refused(Refusal("There is no such resource.", HTTPStatus.NOT_FOUND))
        except Refusal as refusal:
            response = _refused(refusal)
        response["Access-Control-Allow-Origin"] = "*"
        return response

    return csrf_exempt(answer)


def linked_data(request: HttpRequest, context: str, document: Document) -> JsonResponse:
    """JSON-LD, unless the client prefers plain JSON."""
    try:
        preferred = request.get_preferred_type(["application/ld+json", "application/json"])
    except ValueError as error:
        raise Refusal("The Accept header cannot be read.") from error
    is_plain = preferred == "application/json"
    response = JsonResponse(
        {"@context": context, **document},
        content_type="application/json" if is_plain else f'application/ld+json;profile="{context}"',
        headers={"Cache-Control": "private, no-cache"},
    )
    patch_vary_headers(response, ["Accept"])
    return response


def _unread(request: HttpRequest) -> HttpResponse:
    if request.method != "OPTIONS":
        return HttpResponseNotAllowed(METHODS)
    allowed = {"Access-Control-Allow-Methods": ", ".join(METHODS), "Access-Control-Allow-Headers": "*"}
    return HttpResponse(status=HTTPStatus.NO_CONTENT, headers=allowed)


def _refused(refusal: Refusal) -> HttpResponse:
    response = HttpResponse(f"{refusal}\n", "text/plain; charset=utf-8", refusal.status)
    response["Cache-Control"] = "no-store"
    if refusal.status == HTTPStatus.SERVICE_UNAVAILABLE:
        response["Retry-After"] = RETRY_SECONDS
    return response
