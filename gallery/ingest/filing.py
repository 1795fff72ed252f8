"""Files one piece of work: finds or makes its item, and brings that up to date."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from gallery.history import Value, differences, snapshot
from gallery.ingest import fields, pictures
from gallery.ingest.matching import FileIndex, FileRef
from gallery.ingest.originals import StoredFile
from gallery.ingest.plan import Work
from gallery.ingest.report import Outcome, Report
from gallery.ingest.vocabulary import Vocabulary
from gallery.ingest.withholding import hidden_before, is_public
from gallery.models import Batch, Item, Revision, Visibility


@dataclass
class Filer:
    """Serves one import. Works within the caller's transaction, and needs a new vocabulary for each."""

    batch: Batch | None
    report: Report
    visibility: Visibility
    named_files: set[FileRef]
    columns: set[str]
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    recorded: dict[int, None] = field(default_factory=dict)
    """The items that records were filed under, in the catalogue's order."""

    def file(self, work: Work, files: list[StoredFile]) -> None:
        if work.record is None and not files:
            return
        holders = pictures.holders_of(work.files)
        items = self._items_of(work, holders)
        for item in items:
            self._update(item, work, files, holders)
        item = items[0] if items else self._add(work, files)
        if work.record:
            self.recorded[item.pk] = None

    def _items_of(self, work: Work, holders: list[Item]) -> list[Item]:
        if work.record is None:
            waiting = Item.objects.filter(pk=work.item_id).first() if work.item_id else None
            would_publish_draft = waiting and self.visibility is Visibility.DRAFT and is_public(waiting)
            return [waiting] if waiting and not would_publish_draft else holders
        if identifier := work.record.identifier:
            known = Item.objects.filter(import_key=work.import_key).first()
            if known := known or Item.objects.filter(identifier=identifier).first():
                return [known]
        unnumbered = [item for item in holders if not item.import_key.startswith("id:")]
        if free := [item for item in unnumbered if item.pk not in self.recorded]:
            return free[:1]
        same_row = Item.objects.filter(import_key=work.import_key)
        # If it has other pictures already, it is another delivery's record, with the same file names.
        return list((same_row.filter(pictures=None) if work.files else same_row)[:1])

    def _given(self, work: Work, item: Item) -> dict[str, Value]:
        given: dict[str, Value] = {}
        if record := work.record:
            cleared: dict[str, list[str]] = {column: [] for column in item.extra if column in self.columns}
            given = {**record.values, "identifier": record.identifier, "extra": cleared | record.extra}
            for name in ("identifier", "visibility"):
                if not given.get(name):
                    given.pop(name, None)
        if self.visibility is Visibility.PRIVATE:
            given["visibility"] = Visibility.PRIVATE.value
        return given

    def _add(self, work: Work, files: list[StoredFile]) -> Item:
        item = Item(batch=self.batch, import_key=work.import_key, visibility=self.visibility)
        item.imported = given = self._given(work, item)
        withdrawn = hidden_before(work, files)
        name = given.get("identifier") or (PurePosixPath(files[0].path).stem if files else given.get("title"))
        item.choose_slug(str(name or ""))
        item.save()
        added = [page for place, file in enumerate(files, 1) for page in pictures.attach(item, file, place)]
        offered = fields.values_from_file(item, added[0], given) if added else {}
        fields.write_values(item, given | offered, self.vocabulary, is_new=True)
        if item.visibility != Visibility.PRIVATE and (withdrawn or work.held_back):
            item.visibility, item.edited_fields = Visibility.PRIVATE, ["visibility"] if withdrawn else []
            self.report.note(work.name, f"added as private, because {withdrawn or work.held_back}")
        item.first_picture = added[0] if added else None
        item.awaited_files = self._missing_files(item, work)
        item.save()
        self.report.count(Outcome.ADDED, item, {})
        return item

    def _update(self, item: Item, work: Work, files: list[StoredFile], holders: list[Item]) -> None:
        changed = fields.changed_values(item, self._given(work, item), self.report)
        new_files = [file for file in files if not pictures.has_file(item, file)]
        awaited = self._missing_files(item, work) if work.record or work.item_id else item.awaited_files
        if not changed and not new_files and awaited == item.awaited_files:
            self.report.count(Outcome.UNCHANGED, item, {})
            return
        before = snapshot(item)
        fields.write_values(item, changed, self.vocabulary, is_new=False)
        item.imported |= changed
        item.awaited_files, item.import_key = awaited, work.import_key or item.import_key
        item.save()
        if work.record and new_files:
            self._give_up_reassigned(item, work)
        for file in new_files:
            self._join(item, file, holders if work.record else [])
        item.refresh_first_picture()
        if item.first_picture:
            offered = fields.values_from_file(item, item.first_picture, {})
            fields.write_values(item, offered, self.vocabulary, is_new=False)
        item.save()
        if changes := differences(before, snapshot(item)):
            Revision.objects.create(item=item, batch=self.batch, changes=changes)
            if item.binned_at:
                self.report.note(work.name, "it is in the bin, and stays there")
        self.report.count(Outcome.UPDATED if changes else Outcome.UNCHANGED, item, changes)

    def _join(self, item: Item, file: StoredFile, holders: list[Item]) -> None:
        """Give the item the file, and dissolve any item made for it before a record named it."""
        for bare in holders:
            if (
                bare.pk
                and bare != item
                and not bare.import_key
                and bare.pictures.filter(path=file.path).exists()
            ):
                if bare.binned_at or (is_public(item) and not is_public(bare)):
                    self.report.note(file.path, f"not joined to {item}, because it is not published")
                    return
                pictures.absorb(item, bare)
        if not pictures.has_file(item, file):
            pictures.attach(item, file)

    def _give_up_reassigned(self, item: Item, work: Work) -> None:
        """If the catalogue now gives one of the item's files to another record, the link was a mistake."""
        for source_id, path in item.pictures.current().values_list("source_id", "path"):
            if FileRef(source_id, path) in self.named_files and FileRef(source_id, path) not in work.files:
                pictures.retire(item.pictures.current().filter(path=path))

    def _missing_files(self, item: Item, work: Work) -> list[str]:
        if not work.unmatched:
            return []
        own = FileIndex(FileRef(*row) for row in item.pictures.values_list("source_id", "path"))
        missing = [name for name in work.unmatched if not own.has(name)]
        if missing and work.record and self.named_files:
            self.report.note(work.name, f"no picture was imported for {', '.join(missing)}")
        return missing
