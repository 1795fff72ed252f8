"""Work on an uploaded file that can take long. The database says what is pending, and the worker does it."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from datetime import timedelta
from pathlib import PurePosixPath

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.db import OperationalError, transaction
from django.db.models import F, Min
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import Timeout

from gallery import disk, locks, storage
from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.fields import Field
from gallery.catalogue.skos import read_concepts
from gallery.curation.forecasts import summarise
from gallery.curation.full_disk import DISK_IS_FULL, is_full_disk
from gallery.curation.receiving import add_drafts
from gallery.ingest.importer import Importer, open_catalogue
from gallery.ingest.report import Report
from gallery.ingest.sources import UnusableSource, list_files
from gallery.ingest.vocabulary import load_concepts
from gallery.models import Batch, Job, Remark, Source, Visibility

logger = logging.getLogger(__name__)
MAX_STARTS = 10
"""A file that brings the worker down must not hold up all other work for ever."""
KEPT_UNAPPLIED = timedelta(days=7)


def keep_file(job: Job, upload: "UploadedFile[bytes]") -> None:
    """Call before saving the job, so that no job lacks its file."""
    with disk.scratch_path() as copy:
        with copy.open("wb") as target:
            target.writelines(upload.chunks())
        storage.keep(copy, job.path, precious=True)


def run_next() -> bool:
    """Do the oldest job that nobody else is doing, and tell whether there was one."""
    return any(map(run, Job.objects.filter(queued=True).order_by("created_at")))


def run(job: Job) -> bool:
    """Do the job, unless it is done or being done."""
    try:
        with locks.exclusive(f"job-{job.pk}", patience=0):
            pending = Job.objects.filter(pk=job.pk, queued=True)
            if not pending.update(starts=F("starts") + 1):
                return False
            _attempt(pending.get())
            return True
    except Timeout:
        return False


def discard(job: Job) -> None:
    """Forget a catalogue that was never applied."""
    if Batch.objects.filter(jobs=job.pk, jobs__kind=Job.Kind.TRIAL).delete()[0]:
        storage.remove(job.path)


def sweep() -> None:
    """Remove the catalogues that nobody came back to, and what killed processes left behind."""
    for job in Job.objects.filter(kind=Job.Kind.TRIAL, created_at__lt=timezone.now() - KEPT_UNAPPLIED):
        discard(job)
    for lock in settings.HOME.glob("locks/job-*"):
        if not Job.objects.filter(pk=lock.name.removeprefix("job-")).exists():
            lock.unlink(missing_ok=True)
    wanted = {job.path for job in Job.objects.only("kind")}
    just_arriving = (timezone.now() - timedelta(hours=1)).timestamp()
    for kept in list(storage.under(Job.folder())):
        if kept.path not in wanted and kept.written_at < just_arriving:
            storage.remove(kept.path)


def _attempt(job: Job) -> None:
    if job.starts > MAX_STARTS:
        _finish(job, _("It was interrupted too often. What was finished is kept."))
        return
    try:
        WORK[Job.Kind(job.kind)](job)
    except (CatalogueError, UnusableSource) as error:
        _finish(job, str(error))
    except Exception as error:
        if is_full_disk(error):
            # That makes room for the message.
            storage.remove(job.path)
            _finish(job, str(DISK_IS_FULL))
        elif isinstance(error, OperationalError):
            raise
        else:
            logger.exception("The import of %s failed.", job.name)
            _finish(job, _("It failed unexpectedly; the server's log says why. What was finished is kept."))
    else:
        if job.kind != Job.Kind.TRIAL:
            _finish(job)


def _finish(job: Job, problem: str = "") -> None:
    with transaction.atomic():
        if Job.objects.filter(pk=job.pk).delete()[0]:
            remarks = job.batch.remarks
            if problem:
                remarks.create(kind=Remark.Kind.SKIPPED, about=job.name, message=problem)
            if job.starts > 1:
                firsts = remarks.values("about", "message").annotate(first=Min("pk")).values("first")
                remarks.exclude(pk__in=firsts).delete()
            Batch.objects.filter(pk=job.batch_id).update(finished_at=timezone.now())
    storage.remove(job.path)


def _progress_of(job: Job) -> Callable[[int, int], object]:
    return lambda done, total: Job.objects.filter(pk=job.pk).update(done=done, total=total)


def _import_archive(job: Job) -> None:
    source = Source.objects.get_or_create(location=f"upload:{job.pk}")[0]
    with ExitStack() as archives:
        members = list_files(storage.fetch(job.path), archives, Report())
        if not members:
            raise UnusableSource(_("The archive holds no pictures."))
        folder = PurePosixPath(job.name).parent
        files = [replace(member, path=str(folder / member.path)) for member in members]
        add_drafts(job.batch, source, files, _progress_of(job))


def _import_catalogue(job: Job, batch: Batch | None) -> Report:
    importer = Importer(batch, visibility=Visibility(job.visibility), on_progress=_progress_of(job))
    table = open_catalogue(storage.fetch(job.path))
    return importer.run(table, [Field(name) if name else None for name in job.mapping])


def _try_catalogue(job: Job) -> None:
    forecast = summarise(_import_catalogue(job, None))
    # If the mapping was corrected meanwhile, the job stays queued.
    Job.objects.filter(pk=job.pk, version=job.version).update(forecast=forecast, queued=False)


def _load_vocabulary(job: Job) -> None:
    concepts = read_concepts(storage.fetch(job.path), language=settings.LANGUAGE_CODE)
    added = load_concepts(concepts)
    counts = {"added": f"{added:,}", "known": f"{len(concepts) - added:,}"}
    message = _("subjects added: %(added)s; known already: %(known)s") % counts
    job.batch.remarks.create(kind=Remark.Kind.NOTE, about=job.name, message=message)


WORK: dict[Job.Kind, Callable[[Job], object]] = {
    Job.Kind.ARCHIVE: _import_archive,
    Job.Kind.TRIAL: _try_catalogue,
    Job.Kind.CATALOGUE: lambda job: _import_catalogue(job, job.batch),
    Job.Kind.VOCABULARY: _load_vocabulary,
}
