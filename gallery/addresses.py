"""Makes the portal's addresses."""

from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

PLACEHOLDER = "987654321"


def absolute(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def origin_of(request: HttpRequest) -> str:
    return absolute(request, "/").removesuffix("/")


def address_of(name: str, *parts: str | int) -> str:
    """As `reverse`, for parts that need no quoting, such as slugs and numbers.

    On a page that lists things by the hundred, `reverse` would be a fifth of the work.
    """
    return _form_of(name, len(parts)).format(*parts)


@cache
def _form_of(name: str, count: int) -> str:
    return reverse(name, args=[PLACEHOLDER] * count).replace(PLACEHOLDER, "{}")
