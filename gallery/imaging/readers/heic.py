"""HEIC, for which libvips' wheel has no decoder."""

from typing import Any

import pillow_heif
import pyvips

from ..blocks import Metadata, parse_exif
from ..limits import check_decoded_whole, check_page_count
from .base import Page, Reader, Source
from .pillow import from_pillow


class HeicReader(Reader):
    """libheif turns a picture as its container says; the EXIF orientation only repeats that."""

    def __init__(self, source: Source) -> None:
        images = pillow_heif.open_heif(source)
        check_page_count(len(images))
        self.images = sorted(images, key=lambda image: not image.info["primary"])

    def pages(self) -> list[Page]:
        return [Page(number, *image.size) for number, image in enumerate(self.images)]

    def metadata(self) -> Metadata:
        info: dict[str, Any] = self.images[0].info
        iptc = b"".join(block["data"] for block in info["metadata"] if block["type"] == "iptc")
        return Metadata(info.get("xmp") or b"", iptc, parse_exif(info.get("exif") or b""))

    def check_memory(self, page: Page) -> None:
        check_decoded_whole(page.width * page.height, "HEIC")

    def load(self, page: Page, longest: int) -> pyvips.Image:
        image = self.images[page.number].to_pillow()
        return from_pillow(image, image.info.get("icc_profile", b""))
