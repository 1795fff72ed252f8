"""Pairs records with files, before anything is stored."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Q
from django.utils.translation import gettext as _

from gallery.catalogue.records import Record
from gallery.ingest.grouping import RESTRICTED, join_rows
from gallery.ingest.lookalikes import Lookalikes, Restricted
from gallery.ingest.matching import AmbiguousName, FileIndex, FileRef
from gallery.ingest.report import Report
from gallery.models import Item, Picture, Visibility


@dataclass
class Work:
    """All that the import holds for one item: a record, files, or both."""

    files: list[FileRef]
    record: Record | None = None
    row_key: str = ""
    """How to know a record again that has neither an identifier nor a picture."""
    unmatched: list[str] = field(default_factory=list)
    """File names in the record that no file answers to."""
    item_id: int | None = None
    """The item that has been waiting for these files, or from which this record was exported."""
    held_back: str = ""
    """Why a new item must start out private."""
    withdrawal: str = ""
    """Why the item that was made for this file earlier must become private."""

    @property
    def name(self) -> str:
        if self.record is None:
            return self.files[0].path
        return self.record.identifier or _("line {line}").format(line=self.record.line)

    @property
    def is_returning(self) -> bool:
        """Whether the record was exported from here. It then holds only the values that differ."""
        return bool(self.record and self.item_id)

    @cached_property
    def import_key(self) -> str:
        record = self.record
        return record.key or Item.key_for(record.identifier) or self.row_key if record else ""


def held_files() -> FileIndex:
    """The files that the collection has already, shown or not."""
    rows = Picture.objects.order_by().values_list("source_id", "path").distinct()
    return FileIndex(FileRef(*row) for row in rows)


def plan_records(
    rows: list[Record], index: FileIndex, report: Report, *, comes_alone: bool = False
) -> list[Work]:
    """If the catalogue `comes_alone`, the index is of earlier deliveries, and its own may be yet to come."""
    works = []
    occurrences: Counter[str] = Counter()
    records = join_rows(rows, report)
    _require_consent(records, report)
    named = {file for record in records for name in record.files for file in _find(index, name)}
    numbers = {Item.key_for(record.identifier) for record in records} if comes_alone else None
    matcher = _Matcher(index, named, report, numbers)
    for record in records:
        work = Work([], record)
        if not record.identifier:
            facts = record.files or [record.values.get(name) for name in ("title", "creators", "date_text")]
            digest = hashlib.sha256(repr(facts).encode()).hexdigest()[:24]
            occurrences[digest] += 1
            work.row_key = f"row:{digest}:{occurrences[digest]}"
        for problem in record.problems:
            report.note(work.name, problem)
        matcher.match(work, record)
        works.append(work)
    return works


def plan_files(files: list[FileRef], works: list[Work], earlier: Container[FileRef]) -> list[Work]:
    """Work for the files that no record of this import names. The `earlier` ones have their items."""
    claimed = {file for work in works for file in work.files}
    loose = [file for file in files if file not in claimed]
    new = [file for file in loose if file not in earlier]
    awaited, waiting = _awaited(FileIndex(new)) if new else ([], [])
    claimed = {file for work in awaited for file in work.files}
    restricted = _restricted(works) if loose else []
    # If records were waiting for some of these files, the others came with the same catalogue.
    lookalikes = Lookalikes(restricted + (waiting if awaited else []))
    return awaited + [Work([file], held_back=lookalikes.doubt(file)) for file in loose if file not in claimed]


def plan_withdrawals(works: list[Work], named: Container[FileRef]) -> dict[FileRef, Work]:
    """Work for pictures that were published before their catalogue, and resemble a restricted record."""
    restricted = _restricted(works)
    if not (sources := {file.source_id for record in restricted for file in record.files}):
        return {}
    lookalikes = Lookalikes(restricted)
    bare = Picture.objects.current().filter(
        source__in=sources, item__import_key="", item__visibility=Visibility.PUBLIC
    )
    withdrawals = {}
    for source_id, path, edited in bare.values_list("source_id", "path", "item__edited_fields"):
        file = FileRef(source_id, path)
        if file not in named and "visibility" not in edited and (reason := lookalikes.resemblance(file)):
            withdrawals[file] = Work([file], withdrawal=reason)
    return withdrawals


def _restricted(works: list[Work]) -> list[Restricted]:
    return [
        Restricted(work.name, work.files, bool(work.unmatched))
        for work in works
        if work.record and work.record.values.get("visibility") in RESTRICTED
    ]


def _require_consent(records: list[Record], report: Report) -> None:
    """In a column of yes and blank, a blank is no consent."""
    blank = [record for record in records if record.values.get("visibility") == ""]
    if blank and any(record.values.get("visibility") == "public" for record in records):
        for record in blank:
            record.values["visibility"] = "private"
        report.note(
            _("line {line}").format(line=blank[0].line),
            _("an empty visibility cell means private ({count:,} in all)").format(count=len(blank)),
        )


@dataclass
class _Matcher:
    index: FileIndex
    named: set[FileRef]
    report: Report
    numbers: set[str] | None
    """The import keys of a catalogue that came alone."""

    def match(self, work: Work, record: Record) -> None:
        for name in record.files or filter(None, [record.identifier]):
            try:
                found = self.index.named(name) if record.files else self._numbered(work, record)
            except AmbiguousName as error:
                found = [file for file in self._files_of.get(work.import_key, []) if file in error.candidates]
                if not found:
                    self.report.skip(work.name, str(error))
            if record.files and record.identifier and found and self._are_others(found):
                message = _("{name} belongs to a record of another catalogue, so this one waits for its own")
                self.report.note(work.name, message.format(name=name))
                found = []
            work.files = list(dict.fromkeys(work.files + found))
            if not found and record.files:
                work.unmatched.append(name)

    def _are_others(self, files: list[FileRef]) -> bool:
        """Deliveries reuse names such as 001.jpg."""
        return self.numbers is not None and all(
            file in self._taken and file not in self._shown_by_catalogue for file in files
        )

    @cached_property
    def _shown_by_catalogue(self) -> set[FileRef]:
        return {file for key in self.numbers or () for file in self._files_of.get(key, [])}

    def _numbered(self, work: Work, record: Record) -> list[FileRef]:
        """A file may bear a record's number by chance, so one that another record has is left to that."""
        own = self._files_of.get(work.import_key, [])
        return [
            file
            for file in self.index.numbered(record.identifier)
            if file not in self.named and (file in own or record.parent or file not in self._taken)
        ]

    @cached_property
    def _files_of(self) -> dict[str, list[FileRef]]:
        """The files that numbered records show, by their import keys."""
        files = defaultdict(list)
        pictures = Picture.objects.current().filter(item__import_key__startswith="id:")
        for key, source_id, path in pictures.values_list("item__import_key", "source_id", "path"):
            files[key].append(FileRef(source_id, path))
        return dict(files)

    @cached_property
    def _taken(self) -> set[FileRef]:
        return {file for files in self._files_of.values() for file in files}


def _find(index: FileIndex, name: str, *, by_number: bool = False) -> list[FileRef]:
    try:
        return index.numbered(name) if by_number else index.named(name)
    except AmbiguousName:
        return []


def _awaited(index: FileIndex) -> tuple[list[Work], list[Restricted]]:
    """Work for the items that wait for some of these files, and all the waiting items that are restricted."""
    waiting = Item.objects.filter(~Q(awaited_files=[]) | (Q(pictures=None) & ~Q(identifier=""))).distinct()
    works, restricted = [], []
    rows = waiting.values_list("pk", "identifier", "title", "visibility", "awaited_files")
    for item_id, identifier, title, visibility, names in rows:
        found = {name: _find(index, name) for name in names} or {"": _find(index, identifier, by_number=True)}
        unmatched = [name for name in names if not found[name]]
        if files := [file for files in found.values() for file in files]:
            works.append(Work(files, item_id=item_id, unmatched=unmatched))
        if visibility in RESTRICTED:
            restricted.append(Restricted(identifier or title, files, bool(unmatched)))
    return works, restricted
