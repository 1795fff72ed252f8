"""Brings uploaded pictures into the collection as drafts, so that none replaces another."""

import io
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO

from django.core.files.uploadedfile import TemporaryUploadedFile, UploadedFile
from django.utils.translation import gettext as _

from gallery.imaging import UnreadablePicture
from gallery.ingest.importer import Importer
from gallery.ingest.originals import checksum
from gallery.ingest.report import Report
from gallery.ingest.sources import SourceFile
from gallery.models import Batch, Picture, Source, Visibility


def new_source() -> Source:
    """Files replace their namesakes only within one source, so each upload is a source of its own."""
    return Source.objects.create(location=f"upload:{secrets.token_hex(12)}")


def as_source_file(upload: "UploadedFile[bytes]", path: str) -> SourceFile:
    # Readers close what they open, and closing an upload would delete it.
    def reopen() -> IO[bytes]:
        if isinstance(upload, TemporaryUploadedFile):
            return Path(upload.temporary_file_path()).open("rb")
        upload.seek(0)
        return io.BytesIO(upload.read())

    return SourceFile(path, "", reopen)


def add_drafts(
    batch: Batch,
    source: Source,
    files: Sequence[SourceFile],
    on_progress: Callable[[int, int], object] = lambda done, total: None,
) -> Report:
    """A file that the collection has already, under the same path, is noted and not added again."""
    report, fresh = Report(), []
    for file in files:
        if twin := _twin_of(file, source):
            where = (
                _("it is in the bin, as “%s”") if twin.item.binned_at else _("it is here already, as “%s”")
            )
            report.note(file.path, where % twin.item)
        else:
            fresh.append(file)
    return Importer(batch, source.location, fresh, Visibility.DRAFT, report, on_progress).run()


def _twin_of(file: SourceFile, source: Source) -> Picture | None:
    namesakes = Picture.objects.current().filter(path=file.path).exclude(source=source)
    try:
        return namesakes.filter(original=checksum(file)).first() if namesakes.exists() else None
    except UnreadablePicture:
        return None
