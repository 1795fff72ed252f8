"""Addresses for the things that a page lists by the hundred, where `reverse` would be a fifth of the work."""

from functools import cache

from django.urls import reverse

PLACEHOLDER = "987654321"


def address_of(name: str, *parts: str | int) -> str:
    """As `reverse`, for parts that need no quoting, such as slugs and numbers."""
    return _form_of(name, len(parts)).format(*parts)


@cache
def _form_of(name: str, count: int) -> str:
    return reverse(name, args=[PLACEHOLDER] * count).replace(PLACEHOLDER, "{}")
