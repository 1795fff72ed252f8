"""JPEG 2000. Pillow decodes it, but passes over its profile, its XMP and its number of levels."""

import math
import os
import struct
from collections.abc import Iterator
from gettext import gettext
from typing import BinaryIO
from uuid import UUID

import numpy as np
import pyvips
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile

from ..blocks import Metadata
from ..errors import DAMAGED, UnreadablePicture
from ..limits import check_decoded_whole
from .base import Page, Reader, Source, open_stream, with_profile
from .pillow import from_pillow

XMP_BOX = UUID("be7acfcb-97a9-42e8-9c71-999491e3afac").bytes
ICC_METHODS = (b"\x02", b"\x03")
SIZE_MARKER = 0xFF51
CODING_STYLE_MARKER = 0xFF52


class ReducibleImage(Jpeg2KImageFile):
    def halve(self, times: int) -> None:
        """Pillow's own `reduce` rounds the size to the nearest, and then fails where OpenJPEG rounds up."""
        self._size = (math.ceil(self.width / 2**times), math.ceil(self.height / 2**times))
        tile = self.tile[0]
        assert isinstance(tile.args, tuple)
        codec, _, *others = tile.args
        self.tile = [tile._replace(extents=(0, 0, *self.size), args=(codec, times, *others))]


class Jpeg2000Reader(Reader):
    def __init__(self, source: Source) -> None:
        self.source = source
        self.profile = self.xmp = b""
        self.decoded: dict[int, pyvips.Image] = {}
        with open_stream(source) as stream:
            header = Jpeg2KImageFile(stream)
            self.size = header.size
            stream.seek(self._read_boxes(stream) if header.codec == "jp2" else 0)
            self.bits, self.levels = _depth_and_levels(stream)

    def pages(self) -> list[Page]:
        return [Page(0, *self.size)]

    def metadata(self) -> Metadata:
        return Metadata(xmp=self.xmp)

    def check_memory(self, page: Page) -> None:
        _check_level(page, self.levels)

    def load(self, page: Page, longest: int) -> pyvips.Image:
        halvings = min(page.halvings(longest), self.levels)
        if halvings not in self.decoded:
            self.decoded[halvings] = self._decode(page, halvings)
        return self.decoded[halvings]

    def _decode(self, page: Page, halvings: int) -> pyvips.Image:
        _check_level(page, halvings)
        with open_stream(self.source) as stream:
            image = ReducibleImage(stream)
            image.halve(halvings)
            decoded = from_pillow(image, self.profile)
        # Pillow rounds deep colour to 8 bits, which wraps white round to 0 and leaves a 12-bit scan dark.
        if self.bits > 8 and image.mode in ("RGB", "RGBA") and (decoded.min() == 0 or decoded.max() <= 16):
            return self._decode_deep_colour(page)
        return decoded

    def _decode_deep_colour(self, page: Page) -> pyvips.Image:
        """OpenCV keeps every bit, but decodes only at full size."""
        import cv2

        check_decoded_whole(page.width * page.height, gettext("a JPEG 2000 in 16-bit colour"))
        with open_stream(self.source) as stream:
            samples = cv2.imdecode(np.frombuffer(stream.read(), np.uint8), cv2.IMREAD_UNCHANGED)
        if samples is None:
            raise UnreadablePicture(DAMAGED)
        blue, green, red, *alpha = pyvips.Image.new_from_array(samples).bandsplit()
        image = (red.bandjoin([green, blue, *alpha]) << (16 - self.bits)).cast("ushort")
        return with_profile(image.copy(interpretation="rgb16"), self.profile)

    def _read_boxes(self, stream: BinaryIO) -> int:
        """Note the profile and the XMP, and give the position of the codestream."""
        codestreams = []
        for kind, length in _boxes(stream):
            if kind == b"jp2c":
                codestreams.append(stream.tell())
            elif kind == b"colr" and stream.read(3)[:1] in ICC_METHODS:
                self.profile = stream.read(length - 3)
            elif kind == b"uuid" and stream.read(16) == XMP_BOX:
                self.xmp = stream.read(length - 16)
        return codestreams[0]


def _check_level(page: Page, halvings: int) -> None:
    check_decoded_whole(
        page.width * page.height // 4**halvings, gettext("one resolution level of a JPEG 2000")
    )


def _boxes(stream: BinaryIO) -> Iterator[tuple[bytes, int]]:
    """Stop at the content of each box, and of each box in the header box; give its type and length."""
    start, file_end = 0, stream.seek(0, os.SEEK_END)
    while start + 8 <= file_end:
        stream.seek(start)
        length, kind = struct.unpack(">I4s", stream.read(8))
        if length == 1:
            length = int.from_bytes(stream.read(8))
        content, end = stream.tell(), start + length if length else file_end
        if not content <= end <= file_end:
            raise UnreadablePicture(DAMAGED)
        yield kind, end - content
        start = content if kind == b"jp2h" else end


def _depth_and_levels(codestream: BinaryIO) -> tuple[int, int]:
    """Read the bits in a sample and the number of wavelet decompositions (ITU-T T.800, A.5.1 and A.6.1)."""
    codestream.seek(2, os.SEEK_CUR)
    segments: dict[int, bytes] = {}
    while CODING_STYLE_MARKER not in segments:
        marker, length = struct.unpack(">HH", codestream.read(4))
        segments[marker] = codestream.read(length - 2)
    return (segments[SIZE_MARKER][36] & 0x7F) + 1, segments[CODING_STYLE_MARKER][5]
