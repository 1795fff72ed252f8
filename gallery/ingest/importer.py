"""Runs an import: files are stored on every core while their records are written, a few to a transaction."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from gallery import disk, wakeups
from gallery.catalogue import exported
from gallery.catalogue.errors import CatalogueError
from gallery.catalogue.fields import Field
from gallery.catalogue.mapping import Mapping, guess_mapping
from gallery.catalogue.records import Record, read_records
from gallery.catalogue.tables import Table, read_table
from gallery.imaging import TooManyPixels, UnreadablePicture
from gallery.ingest import ordering, originals, plan, returning
from gallery.ingest.filing import Filer, Group
from gallery.ingest.known_sources import source_for
from gallery.ingest.matching import FileIndex, FileRef
from gallery.ingest.originals import StoredFile
from gallery.ingest.plan import Work
from gallery.ingest.report import Outcome, Report
from gallery.ingest.sources import SourceFile
from gallery.models import Batch, Picture, Remark, Visibility

READ_AHEAD = 64
WORKS_PER_TRANSACTION = 50
SECONDS_PER_TRANSACTION = 1.0

Storing = dict[FileRef, Future[StoredFile]]


def open_catalogue(path: Path) -> Table:
    table = read_table(path, encodings=settings.CATALOGUE_ENCODINGS, max_rows=settings.MAX_CATALOGUE_ROWS)
    # With an export that failed, the pictures of private records would come in as public.
    if not table.rows:
        raise CatalogueError(gettext("The catalogue has column names, but no records."))
    return table


@dataclass
class Importer:
    """Imports the files of one source, a catalogue, or both. Running it again skips what is done.

    Without a batch it is a dry run, which reports on a catalogue and changes nothing. `visibility` is that
    of new items whose record gives none; PRIVATE overrules the records too, and hides earlier items.
    """

    batch: Batch | None
    location: str = ""
    files: Sequence[SourceFile] = ()
    visibility: Visibility = Visibility.PUBLIC
    report: Report = field(default_factory=Report)
    on_progress: Callable[[int, int], object] = lambda done, total: None

    def guess_mapping(self, table: Table) -> Mapping:
        # Among pictures that did not come with the catalogue, one may bear a record's number by chance.
        least_matches = 1 if self.location else min(3, len(table.rows))
        if mapping := exported.mapping_of(table.headers):
            return mapping
        return guess_mapping(table, self._index.has if self._index.files else None, least_matches)

    def run(self, table: Table | None = None, mapping: Mapping | None = None) -> Report:
        if table is None:
            return self.run_records([], set())
        mapping = mapping or self.guess_mapping(table)
        if Field.ADDRESS not in mapping:
            return self.run_records(read_records(table, mapping), set(table.headers))
        if self.batch:
            returning.add_other_fields(table, mapping)
        works = returning.plan_export(table, mapping, self._index, self.report, bool(self.location))
        return self._carry_out(works, set(exported.other_fields(table.headers, mapping)))

    def run_records(self, records: list[Record], columns: set[str]) -> Report:
        """Other fields that are among the `columns` are cleared where a record lacks them."""
        if not records:
            return self._carry_out([], columns)
        works = plan.plan_records(records, self._index, self.report, comes_alone=not self.location)
        return self._carry_out(works, columns)

    def _carry_out(self, works: list[Work], columns: set[str]) -> Report:
        disk.sweep_scratch()
        named = {file for work in works for file in work.files}
        keys = {work.import_key for work in works}
        filer = Filer(self.batch, self.report, self.visibility, columns, named, keys, self._vanished())
        withdrawals = plan.plan_withdrawals(works, named)
        due = (self._changed.keys() | self._to_hide()) - withdrawals.keys()
        loose = plan.plan_files([file for file in self._files if file in due], works, self._earlier)
        works = filer.unsettled(works, self._changed.keys()) + loose + list(withdrawals.values())
        self.report.counts[Outcome.UNCHANGED] += len(self._files.keys() - due - named - withdrawals.keys())

        done = 0
        for group in _in_groups(self._stored(works)):
            done += len(group)
            self._file(filer, group)
            self.on_progress(done, len(works))
            self._save_progress(done, len(works))
        if self.batch:
            if filer.recorded:
                ordering.follow_catalogue(filer.recorded)
            self.batch.finished_at = timezone.now()
            self._save_progress(done, len(works))
        return self.report

    @cached_property
    def _files(self) -> dict[FileRef, SourceFile]:
        if not self.files:
            return {}
        source, files = source_for(self.location, self.files)
        return {FileRef(source.pk, file.path): file for file in files}

    @cached_property
    def _index(self) -> FileIndex:
        return FileIndex(self._files) if self.location else plan.held_files()

    @cached_property
    def _earlier(self) -> dict[FileRef, tuple[str, str]]:
        """The stamp and the checksum with which each of the source's files was last imported."""
        pictures = Picture.objects.filter(source__in={file.source_id for file in self._files}).order_by("pk")
        rows = pictures.values_list("source_id", "path", "file_stamp", "original_id")
        return {FileRef(source_id, path): (stamp, sha256) for source_id, path, stamp, sha256 in rows}

    @cached_property
    def _changed(self) -> dict[FileRef, SourceFile]:
        """The files to read: those that are new or different, or whose stored copy is gone."""
        stored = originals.stored_checksums() if self._earlier else set()
        stamps = {ref: stamp for ref, (stamp, sha256) in self._earlier.items() if sha256 in stored}
        return {
            ref: file for ref, file in self._files.items() if not file.stamp or file.stamp != stamps.get(ref)
        }

    def _vanished(self) -> dict[str, list[FileRef]]:
        places: dict[str, list[FileRef]] = {}
        for ref, (_, sha256) in self._earlier.items():
            if ref not in self._files:
                places.setdefault(sha256, []).append(ref)
        return places

    def _to_hide(self) -> set[FileRef]:
        """A private import also concerns the files that came in before, if they are not private."""
        if self.visibility is not Visibility.PRIVATE:
            return set()
        pictures = Picture.objects.current().exclude(item__visibility=Visibility.PRIVATE)
        return {FileRef(*row) for row in pictures.values_list("source_id", "path")} & self._files.keys()

    def _stored(self, works: list[Work]) -> Iterator[tuple[Work, list[StoredFile]]]:
        pool = ThreadPoolExecutor(os.cpu_count())
        ahead: deque[tuple[Work, Storing]] = deque()
        try:
            for work in works:
                changed = [file for file in work.files if file in self._changed]
                storing = {
                    ref: pool.submit(originals.store, self._changed[ref], ref.source_id) for ref in changed
                }
                ahead.append((work, storing))
                if len(ahead) > READ_AHEAD:
                    yield self._collect(*ahead.popleft())
            while ahead:
                yield self._collect(*ahead.popleft())
        finally:
            pool.shutdown(cancel_futures=True)

    def _collect(self, work: Work, storing: Storing) -> tuple[Work, list[StoredFile]]:
        files = []
        for file in work.files:
            try:
                stored = storing[file].result() if file in storing else originals.already_stored(*file)
            except UnreadablePicture as error:
                self.report.skip(self._changed[file].known_as or file.path, str(error))
                self.report.has_oversized |= isinstance(error, TooManyPixels)
                work.unmatched.append(file.path)
            else:
                files += [stored] if stored else []
        return work, files

    def _file(self, filer: Filer, group: Group) -> None:
        with transaction.atomic():
            filer.file(group)
            transaction.set_rollback(self.batch is None)
        if self.batch is None:
            # The database will give the ids of the rows just rolled back to the next new items.
            filer.recorded.clear()

    def _save_progress(self, done: int, total: int) -> None:
        if self.batch:
            fresh = list(takewhile(lambda remark: remark.pk is None, reversed(self.report.remarks)))[::-1]
            for remark in fresh:
                remark.batch = self.batch
            Remark.objects.bulk_create(fresh)
            self.batch.done, self.batch.total = done, total
            self.batch.save(update_fields=["done", "total", "active_at", "finished_at"])
            wakeups.wake_a_worker()


def _in_groups(ready: Iterable[tuple[Work, list[StoredFile]]]) -> Iterator[Group]:
    """Small enough that other writers soon get their turn, and that slow files show progress."""
    group, started = [], time.monotonic()
    for entry in ready:
        group.append(entry)
        if len(group) >= WORKS_PER_TRANSACTION or time.monotonic() - started > SECONDS_PER_TRANSACTION:
            yield group
            group, started = [], time.monotonic()
    if group:
        yield group
