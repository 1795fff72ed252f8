"""Pairs records with files, before anything is stored."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from gallery.catalogue.records import Record
from gallery.ingest.grouping import RESTRICTED, join_rows
from gallery.ingest.matching import AmbiguousName, FileIndex, FileRef, Words, name_words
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

    @cached_property
    def import_key(self) -> str:
        return Item.key_for(self.record.identifier) or self.row_key if self.record else ""


def held_files() -> FileIndex:
    """The files that the collection has already, shown or not."""
    rows = Picture.objects.order_by().values_list("source_id", "path").distinct()
    return FileIndex(FileRef(*row) for row in rows)


def plan_records(rows: list[Record], index: FileIndex, report: Report) -> list[Work]:
    works = []
    occurrences: Counter[str] = Counter()
    records = join_rows(rows, report)
    _require_consent(records, report)
    named = {file for record in records for name in record.files for file in _find(index, name)}
    matcher = _Matcher(index, named, report)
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


def plan_files(files: list[FileRef], works: list[Work]) -> list[Work]:
    """Work for the files that no record of this import names."""
    claimed = {file for work in works for file in work.files}
    loose = [file for file in files if file not in claimed]
    if not loose:
        return []
    awaited = _awaited(FileIndex(loose))
    claimed = {file for work in awaited for file in work.files}
    restricted = [
        work for work in works if work.record and work.record.values.get("visibility") in RESTRICTED
    ]
    # One of these files may be the picture of a private record, under a name that was mistyped.
    doubtful = next((work for work in restricted if work.unmatched), None)
    reason = f"no record names it, and the restricted record {doubtful.name} lacks a file" if doubtful else ""
    names = {words: work for work in restricted for words in _names_of(work)}
    return awaited + [
        Work([file], held_back=_named_after(file, names) or reason) for file in loose if file not in claimed
    ]


def _require_consent(records: list[Record], report: Report) -> None:
    """In a column of yes and blank, a blank is no consent."""
    blank = [record for record in records if record.values.get("visibility") == ""]
    if blank and any(record.values.get("visibility") == "public" for record in records):
        for record in blank:
            record.values["visibility"] = "private"
        report.note(
            f"line {blank[0].line}", f"an empty visibility cell means private ({len(blank):,} in all)"
        )


def _names_of(work: Work) -> list[Words]:
    return [name_words(work.name), *(name_words(file.path.rpartition("/")[2]) for file in work.files)]


def _named_after(file: FileRef, names: dict[Words, Work]) -> str:
    """A master, a detail or a copy of a restricted picture tends to begin with its name."""
    words = name_words(file.path.rpartition("/")[2])
    for length in range(len(words), 0, -1):
        if work := names.get(words[:length]):
            return f"it is named like the restricted record {work.name}"
    return ""


@dataclass
class _Matcher:
    index: FileIndex
    named: set[FileRef]
    report: Report

    def match(self, work: Work, record: Record) -> None:
        for name in record.files or filter(None, [record.identifier]):
            try:
                found = self.index.named(name) if record.files else self._numbered(work, record)
            except AmbiguousName as error:
                found = [file for file in self._files_of.get(work.import_key, []) if file in error.candidates]
                if not found:
                    self.report.skip(work.name, str(error))
            work.files = list(dict.fromkeys(work.files + found))
            if not found and record.files:
                work.unmatched.append(name)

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
