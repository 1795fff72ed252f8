"""Gives an item the pictures in a stored file."""

from collections.abc import Sequence

from django.db.models import Max, QuerySet
from django.utils import timezone

from gallery.ingest.matching import FileIndex, FileRef
from gallery.ingest.originals import StoredFile
from gallery.ingest.plan import Work
from gallery.models import FormerAddress, Item, Original, Picture


def holders_of(files: list[FileRef]) -> list[Item]:
    """The items that show one of the files, or from which a curator has removed it."""
    pictures = Picture.objects.select_related("item").order_by("pk")
    holders = (
        picture.item
        for file in files
        for picture in pictures.filter(source=file.source_id, path=file.path)
        if picture.retired_at is None or "pictures" in picture.item.edited_fields
    )
    return list(dict.fromkeys(holders))


def has_file(item: Item, file: StoredFile) -> bool:
    """Whether the item's last file of this path had these bytes. A picture that a curator removed counts."""
    namesakes = item.pictures.filter(path=file.path).order_by("pk")
    # A curator may have replaced the file with an upload of the same name.
    newest = namesakes.filter(source=file.source_id).last() or namesakes.last()
    if newest is None or newest.original_id != file.original.sha256:
        return False
    if newest.retired_at and "pictures" not in item.edited_fields:
        return False
    if newest.file_stamp != file.stamp and newest.source_id == file.source_id:
        item.pictures.filter(path=file.path, original=file.original.sha256).update(file_stamp=file.stamp)
    return True


def next_position(item: Item) -> int:
    return (item.pictures.aggregate(last=Max("position"))["last"] or 0) + 1


def attach(item: Item, file: StoredFile, position: int | None = None) -> list[Picture]:
    """Add the file's pages: in the place of an earlier file of the same path, which is kept, or else last."""
    if position is None:
        replaced = item.pictures.current().filter(path=file.path)
        position = replaced.values_list("position", flat=True).first()
        retire(replaced)
    if position is None:
        position = next_position(item)
    Original.objects.bulk_create([file.original], ignore_conflicts=True)
    return Picture.objects.bulk_create(
        Picture(
            item=item,
            position=position,
            original=file.original,
            page=page.number,
            width=page.width,
            height=page.height,
            source_id=file.source_id,
            path=file.path,
            file_stamp=file.stamp,
        )
        for page in file.pages
    )


def follow_move(item: Item, file: StoredFile, named: list[FileRef]) -> str:
    """If the item has these bytes under a name that is no longer given, rename them and return that name."""
    if item.pictures.filter(path=file.path).exists():
        return ""
    twins = item.pictures.filter(original=file.original.sha256)
    if "pictures" not in item.edited_fields:
        twins = twins.current()
    for source_id, path in twins.values_list("source_id", "path"):
        if FileRef(source_id, path) not in named:
            moved = twins.filter(source=source_id, path=path)
            moved.update(source=file.source_id, path=file.path, file_stamp=file.stamp)
            return path
    return ""


def shown_by(item: Item) -> list[FileRef]:
    rows = item.pictures.current().values_list("source_id", "path")
    return list(dict.fromkeys(FileRef(*row) for row in rows))


def wanted(item: Item, work: Work, shown: list[FileRef], named: set[FileRef]) -> list[FileRef]:
    """The files that the item should go on showing, in order. `named` are all the records' files."""
    own = set(work.files)
    kept = [file for file in shown if file in own or file not in named]
    is_whole_list = work.record and work.record.files and not work.unmatched and own <= set(shown)
    if not is_whole_list or "pictures" in item.edited_fields:
        return kept
    # A record speaks only for the sources that it draws on: not for another delivery, or an upload.
    sources = {file.source_id for file in own}
    kept = [file for file in kept if file in own or file.source_id not in sources]
    return work.files if set(kept) == own else kept


def arrange(item: Item, shown: list[FileRef], files: list[FileRef]) -> list[FileRef]:
    """Show these files in this order, and return those that had to go."""
    dropped = [file for file in shown if file not in files]
    for file in dropped:
        retire(item.pictures.current().filter(source=file.source_id, path=file.path))
    if files != [file for file in shown if file in files]:
        for position, file in enumerate(files, 1):
            item.pictures.current().filter(source=file.source_id, path=file.path).update(position=position)
    return dropped


def choose_pages(item: Item, pages: Sequence[tuple[str, int]]) -> None:
    """Show only these pages of these files, in this order, as a curator had chosen before an export."""
    if not pages or "pictures" in item.edited_fields:
        return
    current = list(item.pictures.current())
    index = FileIndex(dict.fromkeys(FileRef(picture.source_id, picture.path) for picture in current))
    places = {(file, page): place for place, (name, page) in enumerate(pages, 1) for file in index.find(name)}
    if not places:
        return
    for picture in current:
        place = places.get((FileRef(picture.source_id, picture.path), picture.page))
        picture.position, picture.retired_at = (place, None) if place else (0, timezone.now())
    Picture.objects.bulk_update(current, ["position", "retired_at"])
    item.edited_fields = sorted([*item.edited_fields, "pictures"])


def retire(pictures: QuerySet[Picture]) -> None:
    pictures.update(retired_at=timezone.now())


def absorb(item: Item, bare: Item) -> None:
    """Move over the pictures of an item that was made for a file before any record named it."""
    bare.pictures.update(item=item, position=next_position(item))
    item.notice = item.notice or bare.notice
    item.size_cap = min(filter(None, (item.size_cap, bare.size_cap)), default=None)
    FormerAddress.leave("item", bare.slug, item.slug)
    if bare.edited_fields:
        bare.first_picture, bare.binned_at = None, timezone.now()
        bare.save()
    else:
        bare.delete()
