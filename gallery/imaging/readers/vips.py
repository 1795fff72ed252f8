"""The formats with one page that libvips reads by itself."""

import os
from gettext import gettext as _

import pyvips

from ..blocks import Metadata, parse_exif
from ..limits import check_decoded_whole
from .base import Page, Reader, Source, blob


def vips_load(loader: str, source: Source, **options: float | str) -> pyvips.Image:
    """Run one named loader: libvips never picks its own, nor looks for options in a file's name."""
    if isinstance(source, bytes):
        operation, data = f"{loader}_buffer", source
    else:
        operation, data = f"{loader}_source", pyvips.Source.new_from_file(os.fsencode(source))
    options = {"access": "sequential", "fail_on": "error", **options}
    image: pyvips.Image = pyvips.Operation.call(operation, data, **options)
    return image


class VipsReader(Reader):
    loader: str
    kind_decoded_whole: str

    def __init__(self, source: Source) -> None:
        self.source = source
        self.header = vips_load(self.loader, source)
        self.header_is_unread = True

    def pages(self) -> list[Page]:
        return [Page(0, self.header.width, self.header.height, self._number("orientation") or 1)]

    def metadata(self) -> Metadata:
        xmp, iptc, exif = (blob(self.header, f"{block}-data") for block in ("xmp", "iptc", "exif"))
        return Metadata(xmp, iptc, parse_exif(exif))

    def check_memory(self, page: Page) -> None:
        if not self._streams():
            check_decoded_whole(page.width * page.height, self.kind_decoded_whole)

    def load(self, page: Page, longest: int) -> pyvips.Image:
        halvings = page.halvings(longest)
        if self.header_is_unread and not halvings:
            self.header_is_unread = False
            return self.header
        return vips_load(self.loader, self.source, **self._reduction(halvings))

    def _streams(self) -> bool:
        return False

    def _reduction(self, halvings: int) -> dict[str, float]:
        return {}

    def _number(self, field: str) -> int:
        value = self.header.get(field) if self.header.get_typeof(field) else None
        return value if isinstance(value, int) else 0


class JpegReader(VipsReader):
    loader = "jpegload"
    kind_decoded_whole = "a progressive JPEG"

    def _streams(self) -> bool:
        return not self._number("jpeg-multiscan")

    def _reduction(self, halvings: int) -> dict[str, float]:
        return {"shrink": min(2**halvings, 8)}


class PngReader(VipsReader):
    loader = "pngload"
    kind_decoded_whole = _("an interlaced PNG")

    def _streams(self) -> bool:
        return not self._number("interlaced")


class WebpReader(VipsReader):
    loader = "webpload"
    kind_decoded_whole = "WebP"

    def _reduction(self, halvings: int) -> dict[str, float]:
        return {"scale": 0.5**halvings}


class GifReader(VipsReader):
    loader = "gifload"
    kind_decoded_whole = "GIF"


class AvifReader(VipsReader):
    loader = "heifload"
    kind_decoded_whole = "AVIF"
