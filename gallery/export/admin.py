"""Exporting from the admin: the whole catalogue, or the selected items."""

from tempfile import TemporaryFile

from django.conf import settings
from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from gallery.audience import Audience
from gallery.catalogue import writing
from gallery.catalogue.errors import CatalogueError
from gallery.export.rows import table_of
from gallery.models import Item

MOST_IN_WORKBOOK = 50_000
"""No byte of a workbook can be sent before it is complete, and proxies do not wait for long."""


@admin.action(description=_("Export as CSV"), permissions=["view"])
def export_csv(model_admin: object, request: HttpRequest, items: QuerySet[Item]) -> HttpResponseBase:
    headers = {"Content-Disposition": str(content_disposition_header(True, _file_name("csv")))}
    return StreamingHttpResponse(writing.csv_chunks(table_of(items)), writing.CSV_TYPE, headers=headers)


@admin.action(description=_("Export as xlsx"), permissions=["view"])
def export_xlsx(model_admin: object, request: HttpRequest, items: QuerySet[Item]) -> HttpResponseBase:
    scratch = settings.HOME / "scratch"
    file = TemporaryFile(dir=scratch)  # noqa: SIM115 (the response closes it)
    try:
        if items.count() > MOST_IN_WORKBOOK:
            message = gettext("A workbook made here holds %s items. Choose CSV, or run export_catalogue.")
            raise CatalogueError(message % f"{MOST_IN_WORKBOOK:,}")
        writing.write_xlsx(table_of(items), file, scratch)
    except CatalogueError as error:
        file.close()
        messages.error(request, str(error))
        return redirect("admin:gallery_item_changelist")
    file.seek(0)
    return FileResponse(file, content_type=writing.XLSX_TYPE, as_attachment=True, filename=_file_name("xlsx"))


@require_safe
@permission_required("gallery.view_item", raise_exception=True)
def export_all(request: HttpRequest, kind: str) -> HttpResponseBase:
    export = export_xlsx if kind == "xlsx" else export_csv
    return export(None, request, Item.objects.visible_to(Audience.CURATOR))


def _file_name(extension: str) -> str:
    return f"catalogue-{timezone.localdate()}.{extension}"
