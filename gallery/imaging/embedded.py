"""Catalogue fields from the captions that people have saved inside a file."""

import re
from collections import defaultdict

from .blocks import Metadata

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

BOILERPLATE = re.compile(
    r"""
    [\W_]* | default | untitled-\d+ | copyright,?\ ?\d*
    # cameras
    | (?-i:[A-Z ]*DIGITAL\ (STILL\ )?CAMERA) | <[^<>]+> | sony\ dsc | samsung(\ camera\ pictures)?
    | exif_jpeg\w*
    # file names
    | dcim[\\/].* | (_?dsc|img|dji|pict)[a-z_]?\d+ | \S+\.(jpe?g|tiff?|png|psd|dng|nef|cr[23])
    # software
    | picasa | created\ with\ (the\ )?gimp | file\ written\ by\ adobe.* | converted\ p[bgnp]m\ file
    | lead\ technologies\ inc.* | processed\ with\ vsco.* | aperio\ image\ library.* | imagej=.*
    | \{".* | <\?xml.*
    """,
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)


def read_fields(metadata: Metadata) -> dict[str, list[str]]:
    properties: Properties = defaultdict(list)
    for name, text in metadata.texts():
        text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", "", re.sub(r"\r\n?", "\n", text)).strip()
        if not BOILERPLATE.fullmatch(text):
            properties[name].append(text)
    fields = {name: _first(properties, places) for name, places in FIELDS.items()}
    fields["date"] = _first(properties, DATES_OF_THE_WORK) or _typed_date(properties)
    place = dict.fromkeys(part for places in PLACE_PARTS for part in _first(properties, places))
    fields["place"] = [", ".join(place)] if place else []
    return {name: values for name, values in fields.items() if values}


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
