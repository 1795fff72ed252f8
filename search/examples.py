"""The pictures that a query gives as examples: works in the collection, and visitors' own."""

import re
import secrets
import time
from pathlib import Path

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext as _

from gallery import imaging, storage
from gallery.audience import Audience
from gallery.models import Item, Picture
from search.errors import Refusal, TooLarge, UnknownExample
from search.inference import model_turn
from search.query import Box
from search.vision.arrays import Pixels

UPLOAD_SIZE = 1024
MOST_KEPT = 5000
TOKEN = re.compile("[0-9a-f]{32}")
NUMBERED = re.compile(r"(.*)~([1-9][0-9]{0,5})")


def example_picture(audience: Audience, name: str) -> Picture:
    """The picture that `like` or `unlike` names. A hidden item is refused exactly as an unknown one is."""
    slug, number = numbered.groups() if (numbered := NUMBERED.fullmatch(name)) else (name, "1")
    item_id = Item.objects.visible_to(audience).filter(slug=slug).values_list("pk", flat=True).first()
    if item_id is None:
        raise UnknownExample(_("The collection has no item with the id given as an example."))
    for picture in Picture.objects.current().filter(item=item_id)[int(number) - 1 : int(number)]:
        return picture
    raise Refusal(_("“%s” has no such picture, so it cannot serve as an example.") % name)


def cropped(pixels: Pixels, box: Box | None) -> Pixels:
    if box is None:
        return pixels
    height, width = pixels.shape[:2]
    left, top = min(int(box[0] * width), width - 1), min(int(box[1] * height), height - 1)
    return pixels[
        top : top + max(1, round(box[3] * height)), left : left + max(1, round(box[2] * width))
    ].copy()


def read_upload(upload: "UploadedFile[bytes]") -> Pixels:
    if (upload.size or 0) > settings.MAX_EXAMPLE_BYTES:
        raise TooLarge(
            _("The picture is larger than the limit of %d MB.") % (settings.MAX_EXAMPLE_BYTES // 10**6)
        )
    try:
        with model_turn():
            return imaging.decode(upload.read(), longest=UPLOAD_SIZE, max_pixels=settings.MAX_EXAMPLE_PIXELS)
    except imaging.UnreadablePicture as error:
        refusal = TooLarge if isinstance(error, imaging.TooManyPixels) else Refusal
        raise refusal(_("The picture cannot be used: %s.") % error) from error


def keep_upload(pixels: Pixels) -> str:
    """Keep a copy without metadata for a while, so that the search has an address. Returns its token."""
    expire_uploads()
    token = secrets.token_hex(16)
    storage.keep_bytes(imaging.encode_jpeg(pixels, quality=92), _folder() / f"{token}.jpg")
    return token


def kept_upload(token: str) -> Path:
    path = _folder() / f"{token}.jpg"
    if not TOKEN.fullmatch(token) or _has_expired(storage.written_at(path)):
        raise UnknownExample(_("The uploaded picture has expired. Please upload it again."))
    return storage.fetch(path)


def kept_pixels(token: str) -> Pixels:
    return imaging.decode(kept_upload(token), longest=UPLOAD_SIZE, max_pixels=settings.MAX_EXAMPLE_PIXELS)


def expire_uploads() -> None:
    for rank, kept in enumerate(sorted(storage.under(_folder()), key=lambda kept: -kept.written_at)):
        if rank >= MOST_KEPT or _has_expired(kept.written_at):
            storage.remove(kept.path)


def _has_expired(written_at: float | None) -> bool:
    return written_at is None or time.time() - written_at > settings.EXAMPLE_LIFETIME_HOURS * 3600


def _folder() -> Path:
    return settings.HOME / "examples"
