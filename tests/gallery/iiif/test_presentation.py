import importlib
import json
import sys
from types import ModuleType

import pydantic
import pytest

from gallery.iiif import presentation_views
from gallery.models import ExtraField, Item, Site, Visibility
from search.patterns.models import Pattern, Region, Source
from search.vision.objects.shapes import WHOLE, Shape
from tests import borrowed
from tests.gallery.iiif.viewing import pixels_in
from tests.pictures import blotches, encoded

RECORD = {
    "id": "a",
    "file": "a.png",
    "title": "Harbour",
    "creator": "Ann Berg",
    "date": "1887",
    "category": "Paintings > Sea",
    "credit line": "Gift of A & B",
    "licence": "https://creativecommons.org/licenses/by-sa/4.0/deed.sv",
    "Donor": "Mrs Müller",
}


@pytest.fixture(scope="module")
def schema():
    """The classes generated from the presentation validator's schema, without the helpers that fill gaps."""
    sys.modules["prezi3"] = package = ModuleType("prezi3")
    package.__path__ = [f"{borrowed.prezi3()}/iiif_prezi3"]
    return importlib.import_module("prezi3.skeleton")


@pytest.fixture
def valid(client, schema):
    def fetch(url):
        document = (response := client.get(url)).json()
        getattr(schema, document["type"]).model_validate_json(response.content, strict=False)
        assert next(iter(document.items())) == ("@context", "http://iiif.io/api/presentation/3/context.json")
        assert document["id"].endswith(url)
        return document

    return fetch


@pytest.fixture
def item(scans):
    scans.describe(RECORD, RECORD | {"file": "back.png"}).store()
    return Item.objects.get()


def labels(collection):
    return [next(iter(member["label"].values()))[0] for member in collection["items"]]


def test_a_manifest_holds_the_record_and_every_picture(item, client, valid):
    (site := Site()).set_logo(encoded(blotches(1), "PNG"))
    site.save()
    manifest = valid("/iiif/items/a/manifest")
    assert manifest["rights"] == "http://creativecommons.org/licenses/by-sa/4.0/"
    assert manifest["requiredStatement"]["value"] == {"none": ["Gift of A & B", "CC BY-SA 4.0"]}
    assert manifest["navDate"] == "1887-01-01T00:00:00Z"
    assert {"label": {"en": ["Creator"]}, "value": {"none": ["Ann Berg"]}} in manifest["metadata"]
    assert len(manifest["items"]) == 2
    for canvas in manifest["items"]:
        for image in (canvas["items"][0]["items"][0]["body"], *canvas["thumbnail"]):
            assert pixels_in(client.get(image["id"])).shape[:2] == (image["height"], image["width"])
    for link in (
        *manifest["homepage"],
        *manifest["seeAlso"],
        *manifest["partOf"],
        *manifest["provider"][0]["logo"],
    ):
        assert client.get(link["id"]).status_code == 200


@pytest.mark.parametrize("fault", [{"label": "Harbour"}, {"navDate": "c. 1887"}, {"items": [{}]}])
def test_the_schema_would_notice_a_fault(item, client, schema, fault):
    faulty = client.get("/iiif/items/a/manifest").json() | fault
    with pytest.raises(pydantic.ValidationError):
        schema.Manifest.model_validate_json(json.dumps(faulty), strict=False)


def test_another_field_appears_once_it_is_published(item, client):
    assert "Donor" not in client.get("/iiif/items/a/manifest").text
    ExtraField.objects.update(published=True)
    assert "Donor" in client.get("/iiif/items/a/manifest").text


def test_text_that_looks_like_markup_is_escaped_where_viewers_take_html(item, valid):
    Item.objects.update(title="<b>A</b>", description="<b>B</b>\nC", credit_line="D &amp; E")
    manifest = valid("/iiif/items/a/manifest")
    assert manifest["label"] == {"none": ["<b>A</b>"]}
    assert manifest["summary"] == {"none": ["<span>&lt;b&gt;B&lt;/b&gt;<br/>C</span>"]}
    assert manifest["requiredStatement"]["value"]["none"][0] == "<span>D &amp;amp; E</span>"


def test_a_sensitive_item_warns_and_has_no_thumbnails(item, valid):
    Item.objects.update(notice="Human remains", earliest=-500)
    manifest = valid("/iiif/items/a/manifest")
    assert "Human remains" in manifest["requiredStatement"]["value"]["none"]
    assert "navDate" not in manifest
    assert "thumbnail" not in json.dumps([manifest, valid("/iiif/collection/sea")])


def test_labels_are_annotations_on_their_canvas(item, valid):
    owners = {"picture": item.first_picture, "pattern": Pattern.named("sail")}
    Region.at(Shape.of_box(0.25, 0.5, 0.5, 0.25), **owners).save()
    Region.at(Shape((0, 0.75, 0.5, 0.25), ((0, 1), (0.5, 1), (0.5, 0.75))), **owners).save()
    Region.at(WHOLE, **owners, source=Source.MODEL, confidence=0.87).save()
    Region.at(Shape.of_box(0, 0, 0.1, 0.1), **owners, source=Source.MODEL, is_firm=False).save()
    canvas = valid("/iiif/items/a/manifest")["items"][0]
    box, triangle, whole = valid(canvas["annotations"][0]["id"])["items"]
    assert box["target"] == f"{canvas['id']}#xywh=24,32,48,16"
    assert "M0.0,64.0 48.0,64.0 48.0,48.0Z" in triangle["target"]["selector"][0]["value"]
    assert whole["target"] == canvas["id"]
    assert [body["value"] for body in whole["body"]] == ["sail", "Machine, 87% sure"]


def test_collections_follow_the_categories_and_come_in_parts(scans, client, valid, monkeypatch):
    monkeypatch.setattr(presentation_views, "MOST_MEMBERS", 2)
    places = {"a": "Maps", "b": "Maps", "c": "Maps > Old", "d": "", "secret": "Vault"}
    records = [
        {"id": name, "title": name, "file": f"{name}.png", "category": at} for name, at in places.items()
    ]
    scans.describe(*records, {"id": "bare", "category": "Maps"}).store()
    Item.objects.filter(slug="secret").update(visibility=Visibility.PRIVATE)
    assert labels(valid("/iiif/collection")) == ["Maps", "d"]
    parts = valid("/iiif/collection/maps")["items"]
    assert [labels(valid(part["id"])) for part in parts] == [["Old", "a"], ["b"]]
    for absent in ("collection/vault", "collection/maps?part=3", "collection?part=x", "items/bare/manifest"):
        assert client.get(f"/iiif/{absent}").status_code == 404
