"""Puts the operations together."""

from typing import Any

from django.http import HttpRequest
from ninja import NinjaAPI, errors
from ninja.parser import Parser
from pydantic_core import from_json

from search.api import items, searching
from search.api.replies import refuse

INTRODUCTION = """
Search the collection and read its records as JSON, with no key. You get what a visitor's browser would see.

Uploading and editing need a token, which a curator makes in the admin. Send it as
`Authorization: Bearer TOKEN`. It acts with its user's role, and so also reads hidden items.

A box is `x`, `y`, width and height, as fractions of the upright picture, from its top left corner.
"""


class StrictJson(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        """Unlike the standard library, this refuses NaN, endless nesting, and text that is not Unicode."""
        return from_json(request.body, allow_inf_nan=False)


api = NinjaAPI(
    title="Likeness API",
    version="1",
    description=INTRODUCTION.strip(),
    urls_namespace="api",
    docs_url=None,
    parser=StrictJson(),
)
api.add_router("", searching.router)
api.add_router("", items.router)
for kind in (Exception, errors.HttpError, errors.ValidationError):
    api.add_exception_handler(kind, refuse)
