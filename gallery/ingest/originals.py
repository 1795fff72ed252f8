"""Copies files into the home, byte for byte, once they have proved to be pictures."""

import hashlib
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _

from gallery import disk, imaging, storage
from gallery.ingest.sources import SourceFile
from gallery.models import Original, Picture
from gallery.models.pictures import THUMBNAIL
from gallery.renditions import make_rendition

# zipfile reports a member that is encrypted, or packed in a way that it lacks, as a RuntimeError.
READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


@dataclass(frozen=True)
class StoredFile:
    original: Original
    pages: list[imaging.Page]
    source_id: int
    path: str
    stamp: str


def store(file: SourceFile, source_id: int) -> StoredFile:
    """Keep the file and a thumbnail of each page. Safe in any thread, as it leaves the database alone.

    Raises UnreadablePicture if the fault is the file's, and OSError if it is the home's, such as a full disk.
    """
    with disk.scratch_path() as copy:
        digest = hashlib.sha256()
        with copy.open("wb") as target:
            for block in _blocks(file):
                digest.update(block)
                target.write(block)
        facts = imaging.inspect(copy, max_pixels=settings.MAX_PIXELS)
        original = Original(
            sha256=digest.hexdigest(),
            size=copy.stat().st_size,
            extension=facts.extension,
            media_type=facts.media_type,
            embedded=facts.embedded,
        )
        for page in facts.pages:
            make_rendition(copy, original.sha256, page.number, THUMBNAIL)
        # Also over a stored copy, so that importing a file again mends one that has been damaged.
        storage.keep(copy, original.path, precious=True)
    return StoredFile(original, list(facts.pages), source_id, file.path, file.stamp)


def already_stored(source_id: int, path: str) -> StoredFile | None:
    """The newest version of a file that an earlier import stored."""
    pictures = list(
        Picture.objects.filter(source=source_id, path=path).select_related("original").order_by("pk")
    )
    if not pictures:
        return None
    newest = pictures[-1]
    pages = {
        picture.page: imaging.Page(picture.page, picture.width, picture.height)
        for picture in pictures
        if picture.original_id == newest.original_id
    }
    return StoredFile(newest.original, list(pages.values()), source_id, path, newest.file_stamp)


def stored_checksums() -> set[str]:
    return {name.partition(".")[0] for name in storage.names_under(settings.HOME / "originals")}


def checksum(file: SourceFile) -> str:
    digest = hashlib.sha256()
    for block in _blocks(file):
        digest.update(block)
    return digest.hexdigest()


def _blocks(file: SourceFile) -> Iterator[bytes]:
    try:
        with file.open() as stream:
            while block := stream.read(1 << 20):
                yield block
    except READ_ERRORS as error:
        cause = (
            error.strerror if isinstance(error, OSError) else _("it is damaged, or locked with a password")
        )
        raise imaging.UnreadablePicture(_("it cannot be read ({cause})").format(cause=cause)) from error
