"""Pixels that Pillow decodes, handed over to libvips; and BMP, which needs nothing more."""

import numpy as np
import pyvips
from PIL import Image
from PIL.BmpImagePlugin import BmpImageFile

from ..blocks import Metadata
from ..limits import MAX_PIXELS_DECODED_WHOLE, check_decoded_whole
from .base import Page, Reader, Source, open_stream, with_profile

Image.MAX_IMAGE_PIXELS = MAX_PIXELS_DECODED_WHOLE

INTERPRETATIONS = {"L": "b-w", "LA": "b-w", "RGB": "srgb", "RGBA": "srgb", "CMYK": "cmyk"}


def from_pillow(image: Image.Image, profile: bytes) -> pyvips.Image:
    if image.mode == "LAB":
        signed = pyvips.Image.new_from_array(np.asarray(image).view(np.int8)[..., 1:])
        lightness = pyvips.Image.new_from_array(np.asarray(image.getchannel("L"))) * (100 / 255)
        return lightness.bandjoin(signed).copy(interpretation="lab")
    if image.mode.startswith("I;16"):
        converted = pyvips.Image.new_from_array(np.asarray(image, np.uint16), interpretation="grey16")
    elif image.mode in ("I", "F"):
        converted = pyvips.Image.new_from_array(np.asarray(image), interpretation="b-w")
    else:
        if image.mode not in INTERPRETATIONS:
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        converted = pyvips.Image.new_from_array(np.asarray(image), interpretation=INTERPRETATIONS[image.mode])
    return with_profile(converted, profile)


class BmpReader(Reader):
    def __init__(self, source: Source) -> None:
        self.source = source

    def pages(self) -> list[Page]:
        with open_stream(self.source) as stream:
            return [Page(0, *BmpImageFile(stream).size)]

    def metadata(self) -> Metadata:
        return Metadata()

    def check_memory(self, page: Page) -> None:
        check_decoded_whole(page.width * page.height, "BMP")

    def load(self, page: Page, longest: int) -> pyvips.Image:
        with open_stream(self.source) as stream:
            return from_pillow(BmpImageFile(stream), b"")
