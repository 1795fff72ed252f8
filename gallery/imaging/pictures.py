"""From a file to its pages, its captions and upright sRGB pixels."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pyvips

from .colour import opaque_tones, to_srgb
from .embedded import read_fields
from .errors import plain_reasons
from .formats import identify
from .limits import check_size
from .pixels import Pixels, fitted, resize, to_pixels
from .readers.base import Page, Source

MOST_PIXELS_TURNED_IN_MEMORY = 30_000_000


@dataclass(frozen=True)
class PictureFile:
    extension: str
    media_type: str
    pages: list[Page]
    embedded: dict[str, list[str]]


def inspect(path: Path, *, max_pixels: int) -> PictureFile:
    """Describe a file from its headers. Damage to the pixels shows only when they are decoded."""
    file_format = identify(path)
    with plain_reasons():
        reader = file_format.reader(path)
        pages = reader.pages()
        for page in pages:
            check_size(page.width, page.height, max_pixels)
            reader.check_memory(page)
        embedded = read_fields(reader.metadata())
    return PictureFile(file_format.extensions[0], file_format.media_type, pages, embedded)


def decode(source: Source, page: int = 0, *, longest: int, max_pixels: int) -> Pixels:
    """Give a page as (H, W, 3) upright sRGB on white, no longer than `longest` and never enlarged."""
    with plain_reasons():
        return to_pixels(open_upright(source, page, longest=longest, max_pixels=max_pixels))


def open_upright(source: Source, number: int, *, longest: int, max_pixels: int) -> pyvips.Image:
    """Give a page as a lazy, upright, 8-bit sRGB image, to be read once from top to bottom.

    Call it and read the image within `plain_reasons`. A page that needs turning is read at once.
    """
    reader = identify(source).reader(source)
    page = reader.page(number)
    check_size(page.width, page.height, max_pixels)
    reader.check_memory(page)
    image = opaque_tones(partial(reader.load, page, longest))
    image = to_srgb(resize(image, *fitted(page.stored_width, page.stored_height, longest)))
    if page.orientation == 1:
        return image
    image = _held(image).copy()
    image.set_type(pyvips.GValue.gint_type, "orientation", page.orientation)
    return image.autorot()


def _held(image: pyvips.Image) -> pyvips.Image:
    """A copy that can be read in any order."""
    if image.width * image.height <= MOST_PIXELS_TURNED_IN_MEMORY:
        return image.copy_memory()
    image.write(on_disk := pyvips.Image.new_temp_file("%s.v"))
    return on_disk
