"""JPEG 2000. Pillow decodes it, but passes over its profile, its XMP and its number of levels."""

import math
import os
import struct
from collections.abc import Iterator
from typing import BinaryIO
from uuid import UUID

import pyvips
from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile

from ..embedded import Metadata
from ..errors import DAMAGED, UnreadablePicture
from ..limits import check_decoded_whole
from .base import Page, Reader, Source, open_stream
from .pillow import from_pillow

XMP_BOX = UUID("be7acfcb-97a9-42e8-9c71-999491e3afac").bytes
ICC_METHODS = (b"\x02", b"\x03")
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
        with open_stream(source) as stream:
            header = Jpeg2KImageFile(stream)
            self.size = header.size
            stream.seek(self._read_boxes(stream) if header.codec == "jp2" else 0)
            self.levels = _decomposition_levels(stream)

    def pages(self) -> list[Page]:
        return [Page(0, *self.size)]

    def metadata(self) -> Metadata:
        return Metadata(xmp=self.xmp)

    def check_memory(self, page: Page) -> None:
        _check_level(page, self.levels)

    def load(self, page: Page, longest: int) -> pyvips.Image:
        halvings = min(page.halvings(longest), self.levels)
        _check_level(page, halvings)
        with open_stream(self.source) as stream:
            image = ReducibleImage(stream)
            image.halve(halvings)
            return from_pillow(image, self.profile)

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
    check_decoded_whole(page.width * page.height // 4**halvings, "one resolution level of a JPEG 2000")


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


def _decomposition_levels(codestream: BinaryIO) -> int:
    codestream.seek(2, os.SEEK_CUR)
    while True:
        marker, length = struct.unpack(">HH", codestream.read(4))
        if marker == CODING_STYLE_MARKER:
            return codestream.read(6)[5]
        codestream.seek(length - 2, os.SEEK_CUR)
