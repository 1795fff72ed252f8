"""Compresses text, which makes a page of results a tenth of the size. Pictures are compressed already."""

from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

TEXT_TYPES = ("text/", "application/json", "application/ld+json", "application/xml", "image/svg+xml")


class CompressText(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_text = response.status_code == 200 and response.get("Content-Type", "").startswith(TEXT_TYPES)
        return super().process_response(request, response) if is_text else response
