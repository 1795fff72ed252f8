"""Knows a request by its API token."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from gallery.models import ApiToken

API = "/api/"
LINKED_FROM_API = ("/pictures/", "/iiif/")


def token_of(request: HttpRequest) -> ApiToken | None:
    return getattr(request, "api_token", None)


def act_as_token_holder(
    respond: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware: a token stands for its user in the API, and for the pictures that the API links to."""

    def middleware(request: HttpRequest) -> HttpResponse:
        scheme, _space, secret = request.META.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
        if scheme.lower() != "bearer" or not request.path.startswith((API, *LINKED_FROM_API)):
            return respond(request)
        if token := _valid_token(secret.strip()):
            request.user, request.api_token = token.user, token  # type: ignore[attr-defined]
            patch_cache_control(response := respond(request), private=True, no_store=True)
            return response
        # A IIIF viewer may send along a token that is meant for another server.
        return _refusal() if request.path.startswith(API) else respond(request)

    return middleware


def _valid_token(secret: str) -> ApiToken | None:
    tokens = ApiToken.objects.filter(digest=ApiToken.digest_of(secret))
    token = tokens.filter(user__is_active=True).select_related("user").first()
    if token and token.used_on != timezone.localdate():
        tokens.update(used_on=timezone.localdate())
    return token


def _refusal() -> JsonResponse:
    message = _("The token is not valid: it is mistyped or revoked, or its account is switched off.")
    return JsonResponse(
        {"error": message}, status=401, headers={"WWW-Authenticate": 'Bearer error="invalid_token"'}
    )
