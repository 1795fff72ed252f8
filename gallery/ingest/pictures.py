"""Gives an item the pictures in a stored file."""

from django.db.models import Max, QuerySet
from django.utils import timezone

from gallery.ingest.matching import FileRef
from gallery.ingest.originals import StoredFile
from gallery.models import Item, Original, Picture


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


def attach(item: Item, file: StoredFile, position: int | None = None) -> list[Picture]:
    """Add the file's pages: in the place of an earlier file of the same path, which is kept, or else last."""
    if position is None:
        replaced = item.pictures.current().filter(path=file.path)
        position = replaced.values_list("position", flat=True).first()
        retire(replaced)
    if position is None:
        position = (item.pictures.aggregate(last=Max("position"))["last"] or 0) + 1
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


def retire(pictures: QuerySet[Picture]) -> None:
    pictures.update(retired_at=timezone.now())


def absorb(item: Item, bare: Item) -> None:
    """Move over the pictures of an item that was made for a file before any record named it."""
    last = item.pictures.aggregate(last=Max("position"))["last"] or 0
    bare.pictures.update(item=item, position=last + 1)
    if bare.edited_fields:
        bare.first_picture, bare.binned_at = None, timezone.now()
        bare.save()
    else:
        bare.delete()
