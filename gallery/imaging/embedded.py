"""Catalogue fields from the XMP, IPTC and EXIF inside a file. A broken block is passed over."""

import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from charset_normalizer import from_bytes
from PIL import ExifTags, Image

Tag = ExifTags.Base
Properties = dict[str, list[str]]

# Where each field may be written, the most trusted place first. IPTC datasets go by their numbers.
FIELDS = {
    "title": ("ext:AOTitle", "dc:title", "iptc:5", "exif:XPTitle", "photoshop:Headline", "iptc:105"),
    "creators": ("ext:AOCreator", "dc:creator", "iptc:80", "exif:Artist", "exif:XPAuthor"),
    "description": ("dc:description", "iptc:120", "exif:ImageDescription", "exif:XPComment"),
    "subjects": ("dc:subject", "iptc:25", "exif:XPKeywords"),
    "credit_line": ("photoshop:Credit", "iptc:110"),
    "rights": ("dc:rights", "iptc:116", "exif:Copyright", "rights:UsageTerms"),
}
PLACE_PARTS = (
    ("core:Location", "iptc:92"),
    ("photoshop:City", "iptc:90"),
    ("photoshop:State", "iptc:95"),
    ("photoshop:Country", "iptc:101"),
)
DATES_OF_THE_WORK = ("ext:AOCircaDateCreated", "ext:AODateCreated")
DATES_OF_WORK_OR_CAPTURE = ("photoshop:DateCreated", "dc:date", "iptc:55")
CAPTURE_TIMES = ("exif:DateTimeOriginal", "exif:DateTime", "xmp:CreateDate")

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

BOILERPLATE = re.compile(
    r"""
    [\W_]* | default | untitled-\d+ | unknown | picasa | sony\ dsc | exif_jpeg\w* | created\ with\ (the\ )?gimp
    | .{0,30} digital\ (still\ )?camera | <.+> | samsung(\ camera\ pictures)? | dcim[\\/].*
    | (_?dsc|img|dji|pict)[a-z_]?\d+ | \S+\.(jpe?g|tiff?|png|psd|dng|nef|cr[23])
    | copyright,?\ ?\d* | converted\ p[bgnp]m\ file | lead\ technologies.* | processed\ with\ vsco.*
    | aperio\ image\ library.* | imagej=.* | \{".* | <\?xml.*
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


@dataclass(frozen=True)
class Metadata:
    """The blocks as a file stores them."""

    xmp: bytes = b""
    iptc: bytes = b""
    exif: dict[Tag, bytes] = field(default_factory=dict)


def read_fields(metadata: Metadata) -> dict[str, list[str]]:
    properties: Properties = defaultdict(list)
    for name, text in (*_xmp(metadata.xmp), *_iptc(metadata.iptc), *_exif(metadata.exif)):
        text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "", re.sub(r"\r\n?", "\n", text)).strip()
        if not BOILERPLATE.fullmatch(text):
            properties[name].append(text)
    fields = {name: _first(properties, places) for name, places in FIELDS.items()}
    fields["date"] = _first(properties, DATES_OF_THE_WORK) or _typed_date(properties)
    place = dict.fromkeys(part for places in PLACE_PARTS for part in _first(properties, places))
    fields["place"] = [", ".join(place)] if place else []
    return {name: values for name, values in fields.items() if values}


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


def _first(properties: Properties, names: tuple[str, ...]) -> list[str]:
    return next((list(dict.fromkeys(properties[name])) for name in names if properties[name]), [])


def _typed_date(properties: Properties) -> list[str]:
    """Software copies the capture time into "date created", so keep only a date that a person typed."""
    dates = _first(properties, DATES_OF_WORK_OR_CAPTURE)
    if not dates:
        return []
    day, time = [*re.split(r"(?<=\d)[T ](?=\d\d:)", dates[0], maxsplit=1), ""][:2]
    capture_days = {_digits(stamp)[:8] for name in CAPTURE_TIMES for stamp in properties[name]}
    has_time_of_day = any(_digits(clock)[:4].strip("0") for clock in (time, *properties["iptc:60"]))
    if has_time_of_day or _digits(day) in capture_days or not day.strip("0-:"):
        return []
    # IPTC writes CCYYMMDD, with zeros for an unknown month or day.
    return [re.sub(r"(-00)+$", "", re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", day))]


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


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
    return str(from_bytes(data, cp_isolation=["utf_8", "cp1252"], threshold=10).best() or "")
