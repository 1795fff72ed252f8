import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from gallery.imaging.blocks import Metadata, parse_exif
from gallery.imaging.embedded import read_fields
from gallery.imaging.readers.jpeg2000 import XMP_BOX
from tests.gallery.imaging.samples import chart, saved, tiff, with_box

Tag = ExifTags.Base


def xmp(elements="", attributes=""):
    return f"""<?xpacket begin="\ufeff"?><x:xmpmeta xmlns:x="adobe:ns:meta/">
    <rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
    <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:ps="http://ns.adobe.com/photoshop/1.0/"
      xmlns:xmp="http://ns.adobe.com/xap/1.0/" xmlns:mm="http://ns.adobe.com/xap/1.0/mm/"
      xmlns:ext="http://iptc.org/std/Iptc4xmpExt/2008-02-29/" {attributes}>{elements}</rdf:Description>
    </rdf:RDF></x:xmpmeta><?xpacket end="w"?>""".encode()


def iptc(*datasets, encoding="utf-8"):
    encoded = [(number, text.encode(encoding)) for number, text in datasets]
    return b"".join(struct.pack(">BBBH", 0x1C, 2, number, len(data)) + data for number, data in encoded)


def jpeg_with_iptc(block):
    segment = b"Photoshop 3.0\x008BIM\x04\x04\0\0" + len(block).to_bytes(4) + block
    return b"\xff\xd8\xff\xed" + (len(segment) + 2).to_bytes(2) + segment + saved(chart(), "JPEG")[2:]


def exif(tags):
    block = Image.Exif()
    block.update(tags)
    return block.tobytes()


CAPTIONS = xmp(
    """<dc:title><rdf:Alt><rdf:li xml:lang="sv">Hamnen</rdf:li>
      <rdf:li xml:lang="x-default">Harbour &amp; quay</rdf:li></rdf:Alt></dc:title>
    <dc:creator><rdf:Seq><rdf:li>Åberg, Eva</rdf:li><rdf:li>Lind, Per</rdf:li></rdf:Seq></dc:creator>
    <dc:subject><rdf:Bag><rdf:li>ships</rdf:li><rdf:li> </rdf:li><rdf:li>ships</rdf:li></rdf:Bag></dc:subject>
    <dc:description>Seen from the east</dc:description><dc:rights>Public domain</dc:rights>""",
    'ps:City="Göteborg" ps:Country="Sweden" ps:Credit="City archive" ps:DateCreated="1923"',
)
FIELDS = {
    "title": ["Harbour & quay"],
    "creators": ["Åberg, Eva", "Lind, Per"],
    "subjects": ["ships"],
    "description": ["Seen from the east"],
    "rights": ["Public domain"],
    "place": ["Göteborg, Sweden"],
    "credit_line": ["City archive"],
    "date": ["1923"],
}


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "AVIF", "HEIC"])
def test_xmp_fills_the_fields(kind, inspect):
    assert inspect(saved(chart(), kind, xmp=CAPTIONS)).embedded == FIELDS


def test_xmp_in_tiff_and_jpeg_2000(inspect):
    in_tiff = tiff((chart(), {"extratags": [(Tag.XMLPacket, "B", len(CAPTIONS), CAPTIONS)]}))
    in_jp2 = with_box(saved(chart(), "JPEG2000"), b"uuid", XMP_BOX + CAPTIONS)
    assert inspect(in_tiff).embedded == inspect(in_jp2).embedded == FIELDS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_iptc_fills_the_fields(encoding, inspect):
    datasets = [(5, "Café"), (25, "å"), (25, "£5"), (116, "© 2018"), (120, "One\rTwo"), (55, "19230500")]
    assert inspect(jpeg_with_iptc(iptc(*datasets, encoding=encoding))).embedded == {
        "title": ["Café"],
        "subjects": ["å", "£5"],
        "rights": ["© 2018"],
        "description": ["One\nTwo"],
        "date": ["1923-05"],
    }


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "HEIC"])
def test_exif_gives_captions_but_no_position_or_time(kind, inspect):
    description = "Skerries" if kind == "TIFF" else "Skärgård"  # Pillow writes only ASCII in a TIFF
    tags = {
        Tag.ImageDescription: description.encode(),
        Tag.Artist: "Eva; Per",
        Tag.XPKeywords: "sea;rocks\0".encode("utf-16-le"),
        Tag.DateTime: "2019:03:04 10:11:12",
        Tag.GPSInfo: {ExifTags.GPS.GPSLatitude: (57.0, 42.0, 0.0)},
    }
    found = inspect(saved(chart(), kind, exif=exif(tags))).embedded
    assert found == {"description": [description], "creators": ["Eva", "Per"], "subjects": ["sea", "rocks"]}


@pytest.mark.parametrize(
    "text", ["   ", "OLYMPUS DIGITAL CAMERA ", "SONY DSC", "DCIM\\100GOPRO", "IMG_0042", "Created with GIMP"]
)
def test_boilerplate_is_dropped(text):
    assert read_fields(Metadata(iptc=iptc((120, text)))) == {}


@pytest.mark.parametrize("text", ["An early digital camera", "<i>Vasa</i>", "Untitled", "1914", "北京"])
def test_real_captions_are_kept(text):
    assert read_fields(Metadata(iptc=iptc((120, text)))) == {"description": [text]}


def test_xmp_comes_before_iptc_which_fills_its_gaps():
    both = Metadata(xmp("<dc:title>New</dc:title><dc:rights/>"), iptc((5, "Old"), (116, "CC0")))
    assert read_fields(both) == {"title": ["New"], "rights": ["CC0"]}


@pytest.mark.parametrize(
    "metadata",
    [
        Metadata(xmp(attributes='ps:DateCreated="2019-03-04T10:11:12+01:00"')),
        Metadata(xmp(attributes='ps:DateCreated="2019-03-04" xmp:CreateDate="2019-03-04T10:11:12"')),
        Metadata(iptc=iptc((55, "20190304"), (60, "101112+0000"))),
        Metadata(iptc=iptc((55, "20190304")), exif={Tag.DateTimeOriginal: b"2019:03:04 10:11:12"}),
        Metadata(iptc=iptc((55, "00000000"))),
    ],
)
def test_the_capture_time_is_not_the_date_of_the_work(metadata):
    assert read_fields(metadata) == {}


def test_the_artwork_comes_before_its_photograph():
    artwork = """<dc:creator>The photographer</dc:creator><ext:ArtworkOrObject><rdf:Bag>
    <rdf:li rdf:parseType="Resource"><ext:AOCircaDateCreated>c. 1650</ext:AOCircaDateCreated>
    <ext:AOCreator><rdf:Seq><rdf:li>The painter</rdf:li></rdf:Seq></ext:AOCreator></rdf:li>
    </rdf:Bag></ext:ArtworkOrObject>"""
    assert read_fields(Metadata(xmp(artwork))) == {"creators": ["The painter"], "date": ["c. 1650"]}


def test_the_captions_of_placed_files_are_not_the_pictures():
    pantry = '<mm:Pantry><rdf:Bag><rdf:li><rdf:Description dc:title="Logo"/></rdf:li></rdf:Bag></mm:Pantry>'
    assert read_fields(Metadata(xmp(pantry))) == {}


@pytest.mark.filterwarnings("ignore::UserWarning")
@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.integers(0, 1000), st.binary(max_size=12))
def test_broken_blocks_are_passed_over(position, junk):
    def broken(block):
        cut = position % len(block)
        return block[:cut] + junk + block[cut + 3 :]

    tags = parse_exif(broken(exif({Tag.Artist: "Eva", Tag.ExifOffset: {Tag.DateTimeOriginal: "2019:03:04"}})))
    fields = read_fields(Metadata(broken(CAPTIONS), broken(iptc((5, "Café"), (55, "19230501"))), tags))
    assert fields.keys() <= FIELDS.keys()
    assert all(text.strip() and "\0" not in text for texts in fields.values() for text in texts)
