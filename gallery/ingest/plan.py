"""Pairs records with files, before anything is stored."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field

from gallery.catalogue.records import Record
from gallery.ingest.grouping import RESTRICTED, join_rows
from gallery.ingest.matching import AmbiguousName, FileIndex, FileRef
from gallery.ingest.report import Report
from gallery.models import Item, Picture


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
    """An item of an earlier import that has been waiting for these files."""
    held_back: str = ""
    """Why a new item must start out private."""

    @property
    def name(self) -> str:
        if self.record is None:
            return self.files[0].path
        return self.record.identifier or f"line {self.record.line}"

    @property
    def import_key(self) -> str:
        return Item.key_for(self.record.identifier) or self.row_key if self.record else ""


def held_files() -> FileIndex:
    """The files that the collection has already."""
    rows = Picture.objects.current().order_by().values_list("source_id", "path").distinct()
    return FileIndex(FileRef(*row) for row in rows)


def plan_records(rows: list[Record], index: FileIndex, report: Report) -> list[Work]:
    works = []
    occurrences: Counter[str] = Counter()
    records = join_rows(rows, report)
    named = {file for record in records for name in record.files for file in _find(index, name)}
    # In a column of yes and blank, a blank is no consent.
    needs_consent = any(record.values.get("visibility") == "public" for record in records)
    for record in records:
        work = Work([], record)
        for problem in record.problems:
            report.note(work.name, problem)
        _match(work, record, index, named, report)
        if not record.identifier:
            facts = record.files or [record.values.get(name) for name in ("title", "creators", "date_text")]
            digest = hashlib.sha256(repr(facts).encode()).hexdigest()[:24]
            occurrences[digest] += 1
            work.row_key = f"row:{digest}:{occurrences[digest]}"
        if needs_consent and record.values.get("visibility") == "":
            work.held_back = "its visibility cell is empty"
        works.append(work)
    return works


def plan_files(files: list[FileRef], works: list[Work]) -> list[Work]:
    """Work for the files that no record of this import names."""
    claimed = {file for work in works for file in work.files}
    loose = dict.fromkeys(file for file in files if file not in claimed)
    awaited = _awaited(FileIndex(loose)) if loose else []
    claimed = {file for work in awaited for file in work.files}
    # One of these files may be the picture of a private record, under a name that was mistyped.
    doubtful = next((work for work in works if work.unmatched and _is_restricted(work)), None)
    reason = f"no record names it, and the restricted record {doubtful.name} lacks a file" if doubtful else ""
    return awaited + [Work([file], held_back=reason) for file in loose if file not in claimed]


def _match(work: Work, record: Record, index: FileIndex, named: set[FileRef], report: Report) -> None:
    for name in record.files or filter(None, [record.identifier]):
        try:
            found = index.named(name) if record.files else [f for f in index.numbered(name) if f not in named]
        except AmbiguousName as error:
            report.skip(work.name, str(error))
            found = []
        work.files += [file for file in found if file not in work.files]
        if not found and record.files:
            work.unmatched.append(name)


def _find(index: FileIndex, name: str, *, by_number: bool = False) -> list[FileRef]:
    try:
        return index.numbered(name) if by_number else index.named(name)
    except AmbiguousName:
        return []


def _is_restricted(work: Work) -> bool:
    return bool(work.held_back) or (
        work.record is not None and work.record.values.get("visibility") in RESTRICTED
    )


def _awaited(index: FileIndex) -> list[Work]:
    waiting = Item.objects.exclude(awaited_files=[]) | Item.objects.filter(pictures=None).exclude(
        identifier=""
    )
    works = []
    for item_id, identifier, names in waiting.distinct().values_list("pk", "identifier", "awaited_files"):
        found = {name: _find(index, name) for name in names} or {"": _find(index, identifier, by_number=True)}
        if files := [file for files in found.values() for file in files]:
            works.append(Work(files, item_id=item_id, unmatched=[name for name in names if not found[name]]))
    return works
