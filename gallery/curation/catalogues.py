"""Importing a catalogue in the browser: choose the file, check its columns, see what would change, apply."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from gallery import storage
from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.fields import EXPORTED_ONLY, Field
from gallery.curation import jobs
from gallery.curation.pages import admin_page, curator
from gallery.curation.widgets import LimitedFileField
from gallery.ingest.importer import Importer, open_catalogue
from gallery.models import Batch, Job, Visibility

PREVIEW_ROWS = 3
ROWS_DONE_AT_ONCE = 200
"""A catalogue this short does not wait its turn with the worker."""
ONE_COLUMN_ONLY = (Field.IDENTIFIER, Field.PARENT, Field.DATE_EARLIEST, Field.DATE_LATEST)

may_import = permission_required(["gallery.add_item", "gallery.change_item"], raise_exception=True)
is_form_page = require_http_methods(["GET", "HEAD", "POST"])


class FileForm(forms.Form):
    file = LimitedFileField(label=_("File"))


class MappingForm(forms.Form):
    visibility = forms.ChoiceField(
        label=_("New records are"),
        choices=[(Visibility.DRAFT, _("Drafts, until you publish them")), (Visibility.PUBLIC, _("Public"))],
        widget=forms.RadioSelect,
        help_text=_("Where the catalogue itself gives a record's visibility, that is followed."),
    )

    def __init__(self, job: Job, data: Any) -> None:
        super().__init__(data, initial={"visibility": job.visibility})
        fields = [field for field in Field if field not in EXPORTED_ONLY or field in job.mapping]
        choices = [("", _("Other field (staff only)")), *((field, field.label) for field in fields)]
        self.cells = {}
        for number, (header, *cells) in enumerate(job.preview["columns"]):
            self.cells[f"column_{number}"] = cells
            self.fields[f"column_{number}"] = forms.ChoiceField(
                label=header, choices=choices, initial=job.mapping[number], required=False
            )

    def columns(self) -> list[tuple[forms.BoundField, list[str]]]:
        return [(self[name], cells) for name, cells in self.cells.items()]

    def mapping(self) -> list[str]:
        return [self.cleaned_data.get(name, "") for name in self.cells]

    def clean(self) -> None:
        mapping = self.mapping()
        if not any(mapping):
            self.add_error(None, gettext("Choose a field for at least one column."))
        for field in ONE_COLUMN_ONLY:
            if mapping.count(field) > 1:
                self.add_error(None, gettext("Only one column can be “%s”.") % field.label)


@is_form_page
@may_import
def choose_catalogue(request: HttpRequest) -> HttpResponse:
    form = _file_form(request)
    if form.is_valid():
        job = Job(kind=Job.Kind.TRIAL, visibility=Visibility.DRAFT)
        jobs.keep_file(job, form.cleaned_data["file"])
        try:
            _preview(job)
        except CatalogueError as error:
            storage.remove(job.path)
            form.add_error("file", str(error))
        else:
            _save_with_batch(job, request, form.cleaned_data["file"])
            return redirect("admin:catalogue-columns", job.pk)
    return admin_page(request, "catalogue_file", gettext("Import a catalogue"), form=form, step=1)


@is_form_page
@may_import
def check_columns(request: HttpRequest, job_id: UUID) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id, kind=Job.Kind.TRIAL)
    form = MappingForm(job, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return admin_page(request, "catalogue_columns", job.name, job=job, form=form, step=2)
    choices = {"mapping": form.mapping(), "visibility": form.cleaned_data["visibility"]}
    _queue(job, forecast=None, version=F("version") + 1, **choices)
    return redirect("admin:catalogue-changes", job.pk)


@is_form_page
@may_import
def review_changes(request: HttpRequest, job_id: UUID) -> HttpResponse:
    job = Job.objects.filter(pk=job_id, kind=Job.Kind.TRIAL).first()
    if job is None:
        messages.info(request, gettext("That catalogue is no longer waiting. Its import tells how it went."))
        return redirect("admin:gallery_batch_changelist")
    if job.forecast is None and not job.queued:
        return redirect("admin:catalogue-columns", job.pk)
    if request.method == "POST":
        if job.forecast and request.POST.get("version") == str(job.version):
            _queue(job, kind=Job.Kind.CATALOGUE)
            return redirect("admin:gallery_batch_change", job.batch_id)
        messages.warning(request, gettext("The columns were changed meanwhile. Please look again."))
    return admin_page(request, "catalogue_changes", job.name, job=job, forecast=job.forecast, step=3)


@require_POST
@may_import
def discard(request: HttpRequest, job_id: UUID) -> HttpResponse:
    jobs.discard(get_object_or_404(Job, pk=job_id, kind=Job.Kind.TRIAL))
    messages.success(request, gettext("The catalogue was discarded, and nothing has changed."))
    return redirect("admin:import-catalogue")


@is_form_page
@permission_required("gallery.add_subject", raise_exception=True)
def load_vocabulary(request: HttpRequest) -> HttpResponse:
    if not (form := _file_form(request)).is_valid():
        return admin_page(request, "vocabulary", gettext("Load a vocabulary"), form=form)
    job = Job(kind=Job.Kind.VOCABULARY, queued=True)
    jobs.keep_file(job, form.cleaned_data["file"])
    _save_with_batch(job, request, form.cleaned_data["file"])
    return redirect("admin:gallery_batch_change", job.batch_id)


def _file_form(request: HttpRequest) -> FileForm:
    return FileForm(request.POST, request.FILES) if request.method == "POST" else FileForm()


def _preview(job: Job) -> None:
    table = open_catalogue(storage.fetch(job.path))
    job.mapping = [field or "" for field in Importer(None).guess_mapping(table)]
    rows = [[Truncator(cell).chars(120) for cell in row.cells] for row in table.rows[:PREVIEW_ROWS]]
    columns = list(zip(table.headers, *rows, strict=True))
    job.preview = {"columns": columns, "notes": table.notes, "rows": len(table.rows)}


@transaction.atomic
def _save_with_batch(job: Job, request: HttpRequest, file: "UploadedFile[bytes]") -> None:
    job.name = str(file.name)
    job.batch = Batch.objects.create(name=job.name, user=curator(request))
    job.save()


def _queue(job: Job, **changes: object) -> None:
    """Does nothing if another request has changed or applied the job since it was read."""
    unchanged = Job.objects.filter(pk=job.pk, kind=Job.Kind.TRIAL, version=job.version)
    unchanged.update(queued=True, starts=0, done=0, total=0, **changes)
    if job.preview["rows"] <= ROWS_DONE_AT_ONCE:
        jobs.run(job)
