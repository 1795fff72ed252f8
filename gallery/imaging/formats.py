"""The formats that Likeness reads, told apart by their first bytes and never by a file's name."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from gettext import gettext as _

from .errors import UNKNOWN_FORMAT, UnreadablePicture
from .readers.base import Reader, Source, open_stream
from .readers.heic import HeicReader
from .readers.jpeg2000 import Jpeg2000Reader
from .readers.pillow import BmpReader
from .readers.tiff import TiffReader
from .readers.vips import AvifReader, GifReader, JpegReader, PngReader, WebpReader


@dataclass(frozen=True)
class Format:
    extensions: tuple[str, ...]  # the canonical one first
    media_type: str
    signature: bytes
    reader: Callable[[Source], Reader]


FORMATS = (
    Format(("jpg", "jpeg", "jpe", "jfif"), "image/jpeg", rb"\xff\xd8\xff", JpegReader),
    Format(("png",), "image/png", rb"\x89PNG\r\n\x1a\n", PngReader),
    Format(("tif", "tiff", "ptif", "svs"), "image/tiff", rb"II[*+]\0|MM\0[*+]", TiffReader),
    Format(("jp2", "jpf", "jpx"), "image/jp2", rb"\0\0\0\x0cjP  \r\n\x87\n", Jpeg2000Reader),
    Format(("j2k", "j2c"), "image/j2c", rb"\xff\x4f\xff\x51", Jpeg2000Reader),
    Format(("webp",), "image/webp", rb"RIFF....WEBP", WebpReader),
    Format(("gif",), "image/gif", rb"GIF8[79]a", GifReader),
    Format(("avif",), "image/avif", rb"....ftyp(....){0,6}avi[fs]", AvifReader),
    Format(("heic", "heif", "hif"), "image/heic", rb"....ftyp(hei[cxms]|hev[cxms]|m[is]f1)", HeicReader),
    Format(("bmp",), "image/bmp", rb"BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0", BmpReader),
)

PICTURE_SUFFIXES = frozenset(f".{extension}" for known in FORMATS for extension in known.extensions)


def identify(source: Source) -> Format:
    try:
        with open_stream(source) as stream:
            start = stream.read(64)
    except OSError as error:
        raise UnreadablePicture(
            _("the file cannot be opened ({reason})").format(reason=error.strerror)
        ) from error
    if not start:
        raise UnreadablePicture(_("the file is empty"))
    for known in FORMATS:
        if re.match(known.signature, start, re.DOTALL):
            return known
    raise UnreadablePicture(UNKNOWN_FORMAT)
