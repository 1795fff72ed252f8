"""Tells a curator that the disk is full, in place of a server error."""

import errno
from http import HTTPStatus

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext_lazy as _

from gallery.curation.pages import admin_page

POSTGRESQL_DISK_FULL = "53100"
DISK_IS_FULL = _("The server's disk is full. What was finished is kept. Free some space, then try again.")


def is_full_disk(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return isinstance(error, OperationalError) and (
        "disk is full" in str(error) or getattr(error.__cause__, "sqlstate", None) == POSTGRESQL_DISK_FULL
    )


class ExplainFullDisk(MiddlewareMixin):
    """Stands before the CSRF middleware, which would otherwise be the first to read an upload."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if _is_for_admin(request):
            try:
                request.FILES  # noqa: B018
            except OSError as error:
                if response := self.process_exception(request, error):
                    return response
                raise
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not (_is_for_admin(request) and is_full_disk(error)):
            return None
        response = admin_page(request, "problem", _("The disk is full"), problem=DISK_IS_FULL)
        response.status_code = HTTPStatus.INSUFFICIENT_STORAGE
        return response


def _is_for_admin(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.app_name == "admin"
