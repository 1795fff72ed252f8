import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gallery.harvest.images import Image, image_on, request_for
from gallery.harvest.nodes import Node
from gallery.harvest.records import record_of

V1 = {"profile": "http://library.stanford.edu/iiif/image-api/1.1/compliance.html#level1"}
V2 = {"@context": "http://iiif.io/api/image/2/context.json"}
V3 = {"type": "ImageService3", "profile": "level1"}
LARGE = {"width": 8000, "height": 4000}
SIZES = {"sizes": [{"width": width, "height": width // 2} for width in (500, 2500, 5000)]}


@pytest.mark.parametrize(
    ("info", "size", "quality"),
    [
        (V1 | LARGE, "2048,", "native"),
        (V2 | {"width": 3000, "height": 6000}, "1024,", "default"),
        (V2 | {"width": 800, "height": 600}, "full", "default"),
        (V2 | LARGE | {"profile": ["level2.json", {"maxArea": 500_000}]}, "1000,", "default"),
        (V3 | {"width": 800, "height": 600}, "max", "default"),
        (V3 | {"width": 1000, "height": 2000, "maxWidth": 800}, "400,", "default"),
        (V3 | LARGE | SIZES | {"profile": "level0"}, "2500,1250", "default"),
        (V2 | LARGE | SIZES | {"profile": ["http://iiif.io/api/image/2/level0.json"]}, "2500,", "default"),
        (V3 | LARGE | {"profile": "level0", "sizes": [{"width": 200, "height": 100}]}, "max", "default"),
    ],
)
def test_a_service_is_asked_for_a_bounded_size_that_it_supports(info, size, quality):
    assert request_for(Node(info)) == f"full/{size}/0/{quality}.jpg"


@pytest.mark.parametrize(
    ("label", "texts"),
    [
        ({"cy": ["Gardd"], "en": ["Garden", "Yard"], "none": ["Hortus"]}, ["Garden", "Yard"]),
        ({"cy": ["Gardd"], "none": ["Hortus"]}, ["Hortus"]),
        ({"cy": ["Gardd"], "nl": ["Tuin"]}, ["Gardd"]),
        ([{"@value": "Gardd", "@language": "cy"}, {"@value": "Garden", "@language": "en-US"}], ["Garden"]),
        ([{"value": "Garden", "language": "en"}], ["Garden"]),
        ("<p>A <b>garden</b><script>alert(1)</script> &amp; more</p>", ["A garden & more"]),
        (1897, ["1897"]),
    ],
)
def test_text_comes_in_the_best_language_without_html(label, texts):
    assert Node({"label": label}).texts("label") == texts


def test_the_default_of_a_choice_on_the_whole_canvas_is_taken():
    choice = {"@type": "oa:Choice", "item": [{"@id": "x-ray"}], "default": {"@id": "daylight"}}
    images = [{"on": "c#xywh=0,0,9,9", "resource": {"@id": "detail"}}, {"on": "c", "resource": choice}]
    assert image_on(Node({"images": images})) == Image("daylight", "")
    services = [{"id": "login", "type": "AuthCookieService1"}, V3 | {"id": "tiles/info.json"}]
    choice = {
        "type": "Choice",
        "items": [{"id": "film", "type": "Video"}, {"type": "Image", "service": services}],
    }
    assert image_on(Node({"items": [{"items": [{"body": choice}]}]})) == Image("", "tiles")


def test_metadata_is_mapped_as_a_catalogue_is():
    metadata = {
        "Title": "<span>The &lt;b&gt; key</span>",
        "Artist / Maker": "Ada Lund\nSwedish, 1859-1891",
        "Subjects": ["Keys, brass", "Locks"],
        "Object Number": "1926.2",
        "Status": "private",
        "Licence": "CC BY 4.0",
        "Shelf": "<i>B4</i>",
    }
    manifest = {
        "label": "MS 12",
        "metadata": [{"label": label, "value": value} for label, value in metadata.items()],
        "license": '<a href="https://creativecommons.org/licenses/by/4.0/">Some rights reserved</a>',
        "attribution": "Lent by the Town",
        "navDate": "1864-01-01T00:00:00Z",
    }
    record = record_of(Node(manifest), "address", ["Town", "Metalwork"], 1)
    assert record.identifier == "1926.2"
    assert record.extra == {"Status": ["private"], "Shelf": ["B4"], "IIIF manifest": ["address"]}
    assert record.values == {
        "title": "The <b> key",
        "creators": ["Ada Lund (Swedish, 1859-1891)"],
        "subjects": ["Keys, brass", "Locks"],
        "category": "Town > Metalwork",
        "rights": "https://creativecommons.org/licenses/by/4.0/",
        "credit_line": "Lent by the Town",
        "date_text": "1864",
        "earliest": 1864,
        "latest": 1864,
    }


NAMES = "id type label value metadata items body service rights navDate width height sizes profile Choice en"
WORDS = st.sampled_from(NAMES.split())
ANY_JSON = st.recursive(
    st.none() | st.integers() | st.floats() | WORDS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, max_examples=80)
@given(st.dictionaries(WORDS, ANY_JSON, max_size=5))
def test_json_of_any_shape_is_read_without_a_crash(properties):
    node = Node(properties)
    assert record_of(node, "address", [], 1).extra["IIIF manifest"] == ["address"]
    assert request_for(node).startswith("full/")
    assert (found := image_on(node)) is None or found.file or found.service
