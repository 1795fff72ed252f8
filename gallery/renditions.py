"""The copies that visitors see, made from the originals and holding nothing but pixels."""

from itertools import product
from pathlib import Path

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from gallery import disk, imaging, storage
from gallery.models import Picture
from gallery.models.pictures import THUMBNAIL


def rendition_path(sha256: str, page: int, size: int) -> Path:
    return settings.HOME / "renditions" / sha256[:2] / f"{sha256}-{page}-{size}.jpg"


def pyramid_path(picture: Picture, longest: int) -> Path:
    sha256 = picture.original_id
    return settings.HOME / "pyramids" / sha256[:2] / f"{sha256}-{picture.page}-{longest}.tif"


def tile_folder(sha256: str) -> Path:
    return settings.HOME / "cache" / "tiles" / sha256[:2] / sha256


def make_rendition(master: Path, sha256: str, page: int, size: int) -> Path:
    """Raises UnreadablePicture."""
    return _keep_shrunk(master, page, size, rendition_path(sha256, page, size))


def rendition_of(picture: Picture, size: int) -> Path:
    path = storage.fetch(rendition_path(picture.original_id, picture.page, size))
    if path.exists() and path.stat().st_size:
        return path
    return _keep_shrunk(*quickest_source(picture), size, path)


def quickest_source(picture: Picture) -> tuple[Path, int]:
    """A file and page to make smaller copies from: the picture's pyramid if it has one, else the original."""
    pyramid = storage.fetch(pyramid_path(picture, picture.longest))
    return (pyramid, 0) if pyramid.exists() else (picture.original.fetch(), picture.page)


def pixels_of(picture: Picture, longest: int) -> NDArray[np.uint8]:
    """The upright sRGB picture. The thumbnail stands in for a far larger master, which is slow to decode."""
    if longest <= THUMBNAIL and picture.longest > 2 * THUMBNAIL:
        return imaging.decode(
            rendition_of(picture, THUMBNAIL), longest=longest, max_pixels=settings.MAX_PIXELS
        )
    return imaging.decode(
        picture.original.fetch(), picture.page, longest=longest, max_pixels=settings.MAX_PIXELS
    )


def remove_renditions(checksums: set[str]) -> None:
    """With their pyramids and tiles."""
    for kind, start in product(("renditions", "pyramids"), {sha256[:2] for sha256 in checksums}):
        for kept in list(storage.under(settings.HOME / kind / start)):
            if kept.path.name.partition("-")[0] in checksums:
                storage.remove(kept.path)
    for sha256 in checksums:
        disk.remove(tile_folder(sha256))


def _keep_shrunk(source: Path, page: int, size: int, target: Path) -> Path:
    pixels = imaging.decode(source, page, longest=size, max_pixels=settings.MAX_PIXELS)
    storage.keep_bytes(imaging.encode_jpeg(pixels), target)
    return target
