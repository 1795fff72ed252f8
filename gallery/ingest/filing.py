"""Files each piece of work: finds or makes its item, and brings that up to date."""

from collections.abc import Set
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from django.utils.translation import gettext as _

from gallery import storage
from gallery.catalogue.fields import ORIGIN_FIELD
from gallery.export.rows import added_at
from gallery.history import Value, differences, snapshot
from gallery.ingest import fields, pictures, shortcuts
from gallery.ingest.matching import FileIndex, FileRef
from gallery.ingest.originals import StoredFile
from gallery.ingest.plan import Work
from gallery.ingest.report import Outcome, Report
from gallery.ingest.vocabulary import Vocabulary
from gallery.ingest.withholding import hidden_before, is_public, may_be_seen
from gallery.models import Batch, Item, Revision, Visibility

Group = list[tuple[Work, list[StoredFile]]]


@dataclass
class Filer:
    """Serves one import."""

    batch: Batch | None
    report: Report
    visibility: Visibility
    columns: set[str]
    named_files: set[FileRef]
    record_keys: set[str]
    vanished: dict[str, list[FileRef]]
    """The files that are no longer where an earlier import found them, by checksum."""
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    recorded: dict[int, int] = field(default_factory=dict)
    """The items that records were filed under, with their lines in the catalogue."""

    def unsettled(self, works: list[Work], changed_files: Set[FileRef]) -> list[Work]:
        """Count the records that have nothing new to say, and return the others."""
        pending = {work.import_key: work for work in works}
        candidates = [work for work in works if changed_files.isdisjoint(work.files)]
        for work, item, shown in shortcuts.with_items(candidates):
            if work.import_key in pending and self._is_settled(item, work, shown):
                del pending[work.import_key]
                self._note_filed(item, work)
                self.report.count(Outcome.UNCHANGED, item, {})
        return list(pending.values())

    def file(self, group: Group) -> None:
        """Works within the caller's transaction."""
        self.vocabulary = Vocabulary()
        traces = [shortcuts.traces_of(*entry) for entry in group]
        known = shortcuts.known_among(set().union(*traces))
        for (work, files), own in zip(group, traces, strict=True):
            if gone := [file for file in files if storage.written_at(file.original.path) is None]:
                self.report.skip(gone[0].path, _("its stored copy is missing; import the file again"))
            elif work.record or files:
                is_new = work.item_id is None and known.isdisjoint(own)
                self._note_filed(self._add(work, files) if is_new else self._merge(work, files), work)
                known |= own

    def _is_settled(self, item: Item, work: Work, shown: list[FileRef]) -> bool:
        if work.record and work.is_returning and (work.record.values or work.record.pages):
            return False
        return (
            fields.says_nothing_new(item, self._given(work, item))
            and (self.visibility is not Visibility.PRIVATE or item.visibility == Visibility.PRIVATE)
            and item.awaited_files == work.unmatched
            and set(work.files) <= set(shown)
            and pictures.wanted(item, work, shown, self.named_files) == shown
        )

    def _note_filed(self, item: Item, work: Work) -> None:
        if work.record:
            self.recorded[item.pk] = work.record.line
            if item.awaited_files and self.named_files:
                self.report.note(
                    work.name,
                    _("no picture was imported for {names}").format(names=", ".join(item.awaited_files)),
                )

    def _merge(self, work: Work, files: list[StoredFile]) -> Item:
        holders = pictures.holders_of(work.files) or pictures.holders_of(self._former_places(files))
        items = self._items_of(work, holders)
        for item in items:
            self._update(item, work, files, holders)
        return items[0] if items else self._add(work, files, hidden_before(work, files))

    def _former_places(self, files: list[StoredFile]) -> list[FileRef]:
        return [places.pop(0) for file in files if (places := self.vanished.get(file.original.sha256))]

    def _items_of(self, work: Work, holders: list[Item]) -> list[Item]:
        if work.is_returning and work.item_id:
            return list(Item.objects.filter(pk=work.item_id))
        if work.record is None:
            waiting = Item.objects.filter(pk=work.item_id).first() if work.item_id else None
            would_publish_draft = waiting and self.visibility is Visibility.DRAFT and is_public(waiting)
            return [waiting] if waiting and not would_publish_draft else holders
        same_key = Item.objects.filter(import_key=work.import_key)
        if work.record.key:
            return list(same_key[:1])
        if identifier := work.record.identifier:
            namesakes = Item.objects.filter(identifier=identifier)
            if work.files and not any(ORIGIN_FIELD in item.extra for item in holders):
                # It has pictures of its own, so a manifest's number may be another institution's.
                namesakes = namesakes.exclude(extra__has_key=ORIGIN_FIELD)
            if known := same_key.first() or namesakes.first():
                return [known]
            holders = [item for item in holders if not _is_numbered(item)]
        for item in holders:
            is_anothers = item.import_key != work.import_key and item.import_key in self.record_keys
            if not is_anothers and item.pk not in self.recorded:
                return [item]
        # If it has other pictures already, it is another delivery's record, with the same file names.
        return list((same_key.filter(pictures=None) if work.files else same_key)[:1])

    def _given(self, work: Work, item: Item) -> dict[str, Value]:
        if not (record := work.record):
            return {}
        if work.is_returning:
            return dict(record.values)
        cleared: dict[str, list[str]] = {column: [] for column in item.extra if column in self.columns}
        given: dict[str, Value] = {"identifier": record.identifier, **record.values}
        for name in ("identifier", "visibility"):
            if not given.get(name):
                given.pop(name, None)
        return given | {"extra": cleared | record.extra}

    def _add(self, work: Work, files: list[StoredFile], withdrawn: str = "") -> Item:
        item = Item(batch=self.batch, import_key=work.import_key, visibility=self.visibility)
        item.imported = given = self._given(work, item)
        item.awaited_files = work.unmatched
        name = given.get("identifier") or (PurePosixPath(files[0].path).stem if files else given.get("title"))
        item.choose_slug(str(name or ""), files[0].path if files and not _is_numbered(item) else "")
        address = work.record.address if work.record else None
        may_fill = files and not address
        offered = fields.values_from_file(item, files[0].path, files[0].original, given) if may_fill else {}
        if address and not Item.objects.filter(slug=address.slug).exists():
            item.slug = address.slug
        fields.set_fields(item, given | offered, self.vocabulary)
        if self.visibility is Visibility.PRIVATE:
            item.visibility = Visibility.PRIVATE
        elif item.visibility != Visibility.PRIVATE and (withdrawn or work.held_back):
            item.visibility, item.edited_fields = Visibility.PRIVATE, ["visibility"] if withdrawn else []
            self.report.note(
                work.name,
                _("added as private, because {reason}").format(reason=withdrawn or work.held_back),
            )
        item.save()
        fields.write_lists(item, given | offered, self.vocabulary, is_new=True)
        if added := [
            page for place, file in enumerate(files, 1) for page in pictures.attach(item, file, place)
        ]:
            item.first_picture = added[0]
            item.save(update_fields=["first_picture", "filing_title"])
        if work.record and address:
            pictures.choose_pages(item, work.record.pages)
            item.refresh_first_picture()
            item.created_at = added_at(address)
            item.save()
        self.report.count(Outcome.ADDED, item, {})
        return item

    def _update(self, item: Item, work: Work, files: list[StoredFile], holders: list[Item]) -> None:
        before, memory, former_category = snapshot(item), _memory_of(item), item.category
        # An export's values are no catalogue's, so they are neither compared with the last nor remembered.
        last = {} if work.is_returning else item.imported
        changed = fields.changed_values(item, self._given(work, item), last, before, self.report)
        self._write(item, changed)
        last |= changed
        if self.visibility is Visibility.PRIVATE:
            self._hide(item, work)
        elif work.withdrawal:
            self._hide(item, work)
            self.report.note(work.name, _("made private, because {reason}").format(reason=work.withdrawal))
        if work.record and not work.is_returning and not _is_numbered(item):
            item.import_key = work.import_key
        for file in files:
            if not pictures.has_file(item, file):
                self._take(item, file, work, holders)
        if work.record:
            shown = pictures.shown_by(item)
            for file_ref in pictures.arrange(
                item, shown, pictures.wanted(item, work, shown, self.named_files)
            ):
                self.report.note(
                    work.name,
                    _("{path} is no longer shown, as its record does not name it").format(path=file_ref.path),
                )
            pictures.choose_pages(item, work.record.pages)
        if work.record or work.item_id:
            own = FileIndex(FileRef(*row) for row in item.pictures.values_list("source_id", "path"))
            item.awaited_files = [name for name in work.unmatched if not own.has(name)]
        item.refresh_first_picture()
        if (first := item.first_picture) and not work.is_returning:
            self._write(item, fields.values_from_file(item, first.path, first.original, {}))
        changes = differences(before, snapshot(item))
        if changes or memory != _memory_of(item):
            item.save()
        if "category" in changes and is_public(item):
            fields.forward_category(former_category, item.category)
        if changes:
            Revision.objects.create(item=item, batch=self.batch, changes=changes)
            if item.binned_at:
                self.report.note(work.name, _("it is in the bin, and stays there"))
        self.report.count(Outcome.UPDATED if changes else Outcome.UNCHANGED, item, changes)

    def _write(self, item: Item, values: dict[str, Value]) -> None:
        fields.set_fields(item, values, self.vocabulary)
        fields.write_lists(item, values, self.vocabulary, is_new=False)

    def _hide(self, item: Item, work: Work) -> None:
        if "visibility" not in item.edited_fields:
            item.visibility = Visibility.PRIVATE
        elif item.visibility != Visibility.PRIVATE:
            self.report.conflict(
                work.name,
                _("not made private, because a curator made it {visibility}").format(
                    visibility=item.visibility
                ),
            )

    def _take(self, item: Item, file: StoredFile, work: Work, holders: list[Item]) -> None:
        """Give the item the file, and dissolve any item made for it before a record named it."""
        if former_path := pictures.follow_move(item, file, work.files):
            fields.leave_folder(item, former_path)
            return
        others = [other for other in holders if other.pk and other != item and not other.import_key]
        bare = [other for other in others if work.record and other.pictures.filter(path=file.path).exists()]
        if any(other.binned_at for other in bare) or (
            may_be_seen(item) and (not all(map(is_public, bare)) or hidden_before(work, [file], item))
        ):
            self.report.note(
                file.path, _("not joined to {item}, because it is not published").format(item=item)
            )
            return
        for other in bare:
            pictures.absorb(item, other)
        if not pictures.has_file(item, file):
            if item.pictures.current().filter(path=file.path).exists():
                self.report.note(
                    file.path, _("it has changed, and replaces the picture of {item}").format(item=item)
                )
            pictures.attach(item, file)


def _memory_of(item: Item) -> tuple[object, ...]:
    """What an import may change that is no part of the item's history."""
    return dict(item.imported), item.import_key, item.awaited_files, item.first_picture_id


def _is_numbered(item: Item) -> bool:
    return item.import_key.startswith("id:")
