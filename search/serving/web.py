"""Waitress, set up for the portal."""

from copy import copy

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import TcpWSGIServer

SPARE_THREADS = 8
# Room for the rest of a form, and for a file a little over the limit, which gets the portal's own message.
SLACK_BYTES = 10**7


class Parser(HTTPRequestParser):  # type: ignore[misc]
    """Waitress stores a whole body before Django sees it, so a visitor's limit has to apply here."""

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        is_api_upload = self.path.startswith("/api/items") and "AUTHORIZATION" in self.headers
        if not (self.path.startswith("/admin/") or is_api_upload):
            self.adj = copy(self.adj)  # type: ignore[has-type]
            self.adj.max_request_body_size = settings.MAX_EXAMPLE_BYTES + SLACK_BYTES


class Channel(HTTPChannel):  # type: ignore[misc]
    parser_class = Parser


class Server(TcpWSGIServer):  # type: ignore[misc]
    channel_class = Channel


def listen(host: str, port: int) -> Server:
    proxy = {
        "trusted_proxy": settings.TRUSTED_PROXY,
        "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto",
    }
    return Server(
        get_wsgi_application(),
        host=host,
        port=port,
        threads=settings.MAX_MODEL_QUERIES + SPARE_THREADS,
        connection_limit=500,
        asyncore_use_poll=True,
        max_request_body_size=settings.MAX_UPLOAD_BYTES + SLACK_BYTES,
        ident="Likeness",
        **(proxy if settings.TRUSTED_PROXY else {}),
    )
