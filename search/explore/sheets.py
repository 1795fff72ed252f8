"""Sprite sheets: many small pictures in one file, each stretched to fill a square slot."""

import hashlib
import io
from collections.abc import Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path

from django.conf import settings

from gallery import disk
from gallery.audience import Audience
from gallery.models import Picture
from gallery.models.pictures import THUMBNAIL

SLOT_SIZES = (48, 96, 192)
COLUMNS = 8
MOST_SLOTS = COLUMNS * COLUMNS
QUALITY = 72
BLANK = (128, 126, 122)


class Sheet:
    """The slot of a hidden or veiled picture is as blank as that of one that never was."""

    def __init__(self, audience: Audience, picture_ids: Sequence[int], size: int) -> None:
        shown = Picture.objects.visible_to(audience).filter(item__notice="").in_bulk(picture_ids)
        self._pictures, self._size = [shown.get(pk) for pk in picture_ids], size
        contents = [picture and (picture.original_id, picture.page) for picture in self._pictures]
        self.version = hashlib.sha256(repr((contents, size)).encode()).hexdigest()[:32]

    def jpeg(self) -> bytes:
        path = _folder() / self.version[:2] / f"{self.version}.jpg"
        with suppress(FileNotFoundError):
            return path.read_bytes()
        content, is_complete = self._drawn()
        if is_complete:
            # A full disk only makes the next answer slower.
            with suppress(OSError):
                disk.write_whole(path, content)
        return content

    def _drawn(self) -> tuple[bytes, bool]:
        from PIL import Image

        from gallery.imaging import UnreadablePicture
        from gallery.renditions import rendition_of

        size, count, is_complete = self._size, len(self._pictures), True
        sheet = Image.new("RGB", (size * min(count, COLUMNS), size * ceil(count / COLUMNS)), BLANK)
        for slot, picture in enumerate(self._pictures):
            if picture is None:
                continue
            try:
                with Image.open(rendition_of(picture, THUMBNAIL)) as thumbnail:
                    # A JPEG is several times quicker to decode at a fraction of its size.
                    thumbnail.draft("RGB", (size, 1) if picture.width > picture.height else (1, size))
                    small = thumbnail.resize((size, size), Image.Resampling.BICUBIC)
            except (OSError, UnreadablePicture):
                is_complete = False
            else:
                sheet.paste(small, (size * (slot % COLUMNS), size * (slot // COLUMNS)))
        sheet.save(content := io.BytesIO(), "JPEG", quality=QUALITY)
        return content.getvalue(), is_complete


def forget_sheets(**signal: object) -> None:
    disk.remove(_folder())


def _folder() -> Path:
    return settings.HOME / "cache" / "sheets"
