"""The JPEGs that visitors see, made from the originals and holding nothing but pixels."""

from pathlib import Path

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from gallery import imaging, storage
from gallery.models import Picture
from gallery.models.pictures import THUMBNAIL


def rendition_path(sha256: str, page: int, size: int) -> Path:
    return settings.HOME / "renditions" / sha256[:2] / f"{sha256}-{page}-{size}.jpg"


def make_rendition(master: Path, sha256: str, page: int, size: int) -> Path:
    """Raises UnreadablePicture."""
    pixels = imaging.decode(master, page, longest=size, max_pixels=settings.MAX_PIXELS)
    storage.keep_bytes(imaging.encode_jpeg(pixels), target := rendition_path(sha256, page, size))
    return target


def rendition_of(picture: Picture, size: int) -> Path:
    path = storage.fetch(rendition_path(picture.original_id, picture.page, size))
    if path.exists() and path.stat().st_size:
        return path
    return make_rendition(picture.original.fetch(), picture.original_id, picture.page, size)


def pixels_of(picture: Picture, longest: int) -> NDArray[np.uint8]:
    """The upright sRGB picture. The thumbnail stands in for a far larger master, which is slow to decode."""
    if longest <= THUMBNAIL and max(picture.width, picture.height) > 2 * THUMBNAIL:
        return imaging.decode(
            rendition_of(picture, THUMBNAIL), longest=longest, max_pixels=settings.MAX_PIXELS
        )
    return imaging.decode(
        picture.original.fetch(), picture.page, longest=longest, max_pixels=settings.MAX_PIXELS
    )


def remove_renditions(checksums: set[str]) -> None:
    for folder in {rendition_path(sha256, 0, THUMBNAIL).parent for sha256 in checksums}:
        for kept in list(storage.under(folder)):
            if kept.path.name.partition("-")[0] in checksums:
                storage.remove(kept.path)
