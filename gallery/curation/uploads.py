"""The upload page. Its script posts one file at a time; the plain form posts them all together."""

from pathlib import PurePosixPath
from typing import Literal, NotRequired, TypedDict

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from gallery.curation import jobs
from gallery.curation.full_disk import DISK_IS_FULL
from gallery.curation.pages import admin_page, curator
from gallery.curation.receiving import add_drafts, as_source_file, new_source
from gallery.curation.widgets import over_the_limit
from gallery.ingest.report import Outcome
from gallery.ingest.sources import is_archive, is_passed_over
from gallery.models import Batch, Job, Remark, Visibility

CATALOGUE_SUFFIXES = {".csv", ".tsv", ".xlsx", ".xls", ".ods"}


class Result(TypedDict):
    state: Literal["added", "queued", "noted", "skipped", "clutter"]
    message: str
    is_draft: NotRequired[bool]
    url: NotRequired[str]
    thumbnail: NotRequired[str]


@require_http_methods(["GET", "HEAD", "POST"])
@permission_required("gallery.add_item", raise_exception=True)
def upload(request: HttpRequest) -> HttpResponse:
    if files := request.FILES.getlist("files"):
        batch, folder = _batch_of(request), request.POST.get("folder", "")
        results = [_receive(batch, file, _path(folder, str(file.name))) for file in files]
        page = reverse("admin:gallery_batch_change", args=[batch.pk])
        if request.get_preferred_type(["text/html", "application/json"]) != "application/json":
            return redirect(page)
        publish = reverse("admin:publish-batch", args=[batch.pk])
        return JsonResponse({"batch": batch.pk, "page": page, "publish": publish, "results": results})
    if request.method == "POST":
        messages.error(request, _("Choose at least one file."))
    return admin_page(
        request,
        "upload",
        _("Upload pictures"),
        max_bytes=settings.MAX_UPLOAD_BYTES,
        max_megabytes=settings.MAX_UPLOAD_BYTES // 10**6,
        max_files=settings.DATA_UPLOAD_MAX_NUMBER_FILES,
        too_large=over_the_limit(),
        disk_is_full=DISK_IS_FULL,
    )


def _batch_of(request: HttpRequest) -> Batch:
    """The batch that this page's earlier files went into, or a new one."""
    user, earlier = curator(request), request.POST.get("batch", "")
    if earlier.isdecimal() and (batch := Batch.objects.filter(pk=earlier, user=user).first()):
        return batch
    name = _("Upload of %(time)s") % {"time": date_format(timezone.localtime(), "DATETIME_FORMAT")}
    return Batch.objects.create(name=name, user=user, finished_at=timezone.now())


def _path(folder: str, name: str) -> str:
    return "/".join(part for part in (*folder.split("/"), name) if part not in ("", ".", ".."))


def _receive(batch: Batch, file: "UploadedFile[bytes]", path: str) -> Result:
    *folders, name = path.split("/")
    if any(map(is_passed_over, folders)) or is_passed_over(name):
        if PurePosixPath(name.lower()).suffix in CATALOGUE_SUFFIXES and not name.startswith((".", "~")):
            message = _("it is a catalogue: bring it in with “Import a catalogue”")
            batch.remarks.create(kind=Remark.Kind.NOTE, about=path, message=message)
            return Result(state="noted", message=message)
        return Result(state="clutter", message="")
    if (file.size or 0) > settings.MAX_UPLOAD_BYTES:
        batch.remarks.create(kind=Remark.Kind.SKIPPED, about=path, message=over_the_limit())
        return Result(state="skipped", message=over_the_limit())
    if is_archive(name):
        job = Job(batch=batch, kind=Job.Kind.ARCHIVE, name=path, queued=True)
        jobs.keep_file(job, file)
        job.save()
        return Result(state="queued", message=_("it is being unpacked in the background"))
    return _add_picture(batch, file, path)


def _add_picture(batch: Batch, file: "UploadedFile[bytes]", path: str) -> Result:
    report = add_drafts(batch, new_source(), [as_source_file(file, path)])
    remarks = "; ".join(remark.message for remark in report.remarks)
    if (item := report.last_item) is None:
        return Result(state="skipped" if report.skipped else "noted", message=remarks)
    is_new = bool(report.counts[Outcome.ADDED])
    return Result(
        state="added",
        message=remarks or (_("added as a draft") if is_new else _("added to the record “%s”") % item),
        is_draft=is_new and item.visibility == Visibility.DRAFT,
        url=reverse("admin:gallery_item_change", args=[item.pk]),
        thumbnail=item.first_picture.thumbnail_url if item.first_picture else "",
    )
