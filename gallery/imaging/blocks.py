"""The XMP, IPTC and EXIF blocks inside a file, as named texts. A broken block is passed over."""

import math
import re
import struct
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from charset_normalizer import from_bytes
from PIL import ExifTags, Image

Tag = ExifTags.Base

XMP_PREFIXES = {
    "http://purl.org/dc/elements/1.1/": "dc",
    "http://ns.adobe.com/photoshop/1.0/": "photoshop",
    "http://ns.adobe.com/xap/1.0/": "xmp",
    "http://ns.adobe.com/xap/1.0/rights/": "rights",
    "http://iptc.org/std/Iptc4xmpCore/1.0/xmlns/": "core",
    "http://iptc.org/std/Iptc4xmpExt/2008-02-29/": "ext",
}
RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
WINDOWS_TAGS = (Tag.XPTitle, Tag.XPAuthor, Tag.XPComment, Tag.XPKeywords)
EXIF_TAGS = (Tag.ImageDescription, Tag.Artist, Tag.Copyright, Tag.DateTime, *WINDOWS_TAGS)


@dataclass(frozen=True)
class Metadata:
    """The blocks as a file stores them."""

    xmp: bytes = b""
    iptc: bytes = b""
    exif: dict[Tag, bytes] = field(default_factory=dict)

    def texts(self) -> list[tuple[str, str]]:
        """Pairs of a name, such as "dc:title", "iptc:5" or "exif:Artist", and one of its values."""
        return [*_xmp(self.xmp), *_iptc(self.iptc), *_exif(self.exif)]


def parse_exif(block: bytes) -> dict[Tag, bytes]:
    """The stored bytes of the EXIF tags that matter here."""
    if not block:
        return {}
    exif = Image.Exif()
    try:
        exif.load(block)
        values = {tag: exif.get(tag) for tag in EXIF_TAGS}
        values[Tag.DateTimeOriginal] = exif.get_ifd(ExifTags.IFD.Exif).get(Tag.DateTimeOriginal)
    except (SyntaxError, ValueError, TypeError, OSError, struct.error):
        return {}
    # Pillow reads text as Latin-1, whatever it was.
    stored = {
        tag: value.encode("latin-1") if isinstance(value, str) else value for tag, value in values.items()
    }
    return {tag: value for tag, value in stored.items() if isinstance(value, bytes)}


def _xmp(packet: bytes) -> Iterator[tuple[str, str]]:
    try:
        root = ElementTree.fromstring(packet[packet.find(b"<") : packet.rfind(b">") + 1])
    except (ElementTree.ParseError, LookupError, ValueError):
        return
    # Only the picture's own properties: those nested deeper describe layers and source files.
    rdf = next(root.iter(f"{RDF}RDF"), root)
    holders = rdf.findall(f"{RDF}Description")
    for artworks in rdf.iterfind("*/{*}ArtworkOrObject"):
        holders += artworks.iter()
    for holder in holders:
        for tag, text in holder.items():
            yield _prefixed(tag), text
        for element in holder:
            yield from ((_prefixed(element.tag), text) for text in _xmp_values(element))


def _prefixed(tag: str) -> str:
    namespace, _, name = tag.lstrip("{").partition("}")
    return f"{XMP_PREFIXES.get(namespace)}:{name}"


def _xmp_values(element: ElementTree.Element) -> list[str]:
    if translations := element.findall(f"{RDF}Alt/{RDF}li"):
        items = [min(translations, key=lambda item: (not item.text, item.get(LANGUAGE) != "x-default"))]
    else:
        items = element.findall(f"*/{RDF}li") or [element]
    return [item.text or "" for item in items]


def _iptc(block: bytes) -> Iterator[tuple[str, str]]:
    """Read the datasets of record 2, which may be wrapped in Photoshop's image resource 0x0404."""
    position = 0
    if not block.startswith(b"\x1c") and (resource := re.search(rb"8BIM\x04\x04(.)", block, re.DOTALL)):
        padded_name = resource[1][0] | 1
        position = resource.end() + padded_name + 4
    while position + 5 <= len(block):
        marker, record, dataset, length = struct.unpack_from(">BBBH", block, position)
        position += 5 + length
        if marker != 0x1C or position > len(block):
            return
        if record == 2 and dataset:
            yield f"iptc:{dataset}", _text(block[position - length : position])


def _exif(tags: dict[Tag, bytes]) -> Iterator[tuple[str, str]]:
    for tag, value in tags.items():
        text = value.decode("utf-16-le", "ignore") if tag in WINDOWS_TAGS else _text(value.strip(b"\0"))
        is_list = tag in (Tag.Artist, Tag.XPAuthor, Tag.XPKeywords)
        yield from ((f"exif:{tag.name}", part) for part in re.split("[;\0]" if is_list else "\0", text))


def _text(data: bytes) -> str:
    """A caption is too short to judge by its language, so UTF-8 wins wherever it is valid."""
    readings = from_bytes(data, cp_isolation=["utf_8", "cp1252"], threshold=math.inf)
    return min(map(str, readings), key=len, default="")
