import io
import json
import re

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from gallery.accounts.roles import Role
from gallery.models import ApiToken, Creator, Item, Revision
from tests.pictures import blotches

pytestmark = pytest.mark.usefixtures("no_models")


def jpeg(seed, name="scan.jpg"):
    blotches(seed).save(content := io.BytesIO(), "JPEG")
    return SimpleUploadedFile(name, content.getvalue())


def patch(client, changes, slug="a"):
    return client.patch(f"/api/items/{slug}", changes, content_type="application/json")


@pytest.fixture
def item(scans):
    record = {"title": "Quay", "artist": "Ada Lund (after)", "subjects": "Water > Harbours", "date": "1850"}
    scans.describe(record | {"id": "a", "file": "a.jpg", "donor": "X", "rights": "CC0"}, {"id": "b"}).store()
    return Item.objects.get(slug="a")


def test_an_item_links_to_its_iiif_resources_and_its_rights(item, client):
    record = client.get("/api/items/a").json()
    assert client.get(record["manifest"]).json()["type"] == "Manifest"
    assert client.get(f"{record['image_service']}/info.json").json()["width"] == record["width"]
    assert record["rights_uri"] == "http://creativecommons.org/publicdomain/zero/1.0/"
    assert "access" not in record
    assert client.get("/api/items/b").json()["image_service"] is None
    assert client.head("/api/items/a").status_code == client.head("/api/search").status_code == 200


def test_an_upload_is_a_draft_that_only_the_token_shows(script, client):
    response = script.post("/api/items", {"file": jpeg(1)})
    assert (response.status_code, response.json()["access"]["visibility"]) == (201, "draft")
    for url in (response["Location"], response.json()["thumbnail"], response.json()["manifest"]):
        assert client.get(url).status_code == 404
        assert (seen := script.get(url)).status_code == 200
        assert {"private", "no-store"} <= set(seen["Cache-Control"].split(", "))
    assert [who.get("/api/search").json()["total"] for who in (script, client)] == [1, 0]
    assert script.post("/api/items", {"file": jpeg(1)}).status_code == 409

    record = json.dumps({"title": "Mill", "visibility": "public"})
    made = script.post("/api/items", {"file": jpeg(2), "record": record}).json()
    assert client.get(f"/api/items/{made['id']}").json()["title"] == "Mill"
    added = script.post(f"/api/items/{made['id']}/pictures", {"file": jpeg(3)})
    assert len({picture["thumbnail"] for picture in added.json()["pictures"]}) == 2
    assert "pictures" in Revision.objects.first().changes


def test_a_refused_upload_adds_nothing(script, settings):
    def refusal(**form):
        response = script.post("/api/items", form)
        return f"{response.status_code} {response.json()['error']}"

    assert refusal().startswith("400 “file”")
    assert refusal(file=SimpleUploadedFile("a.jpg", b"text")).startswith("400 The picture was not added")
    assert refusal(file=jpeg(1), record='{"visibility": "embargoed"}').startswith("400 “embargo_until”")
    settings.MAX_PIXELS = 100
    assert re.match("413 .*limit", refusal(file=jpeg(1)))
    settings.MAX_UPLOAD_BYTES = 100
    assert re.match("413 .*limit", refusal(file=jpeg(1)))
    assert not Item.objects.exists()


def test_an_edit_changes_only_what_it_names_and_outlasts_an_import(item, script, scans):
    assert (
        patch(script, {"creators": ["Ada Lund"], "subjects": ["Harbours"], "title": "Quay"}).status_code
        == 200
    )
    assert not item.revisions.exists()
    changes = {
        "creators": ["Bo Ek (engraver)", "Ada Lund"],
        "date": {"text": "1920s"},
        "category": "Prints > Maps",
    }
    record = patch(script, changes | {"other_fields": {"Donor": ["Y"]}, "visibility": "private"}).json()
    assert (record["date"]["latest"], record["category"], record["other_fields"]) == (
        1929,
        "Maps",
        {"donor": ["Y"]},
    )
    assert list(item.attributions.values_list("role", flat=True)) == ["engraver", "after"]
    revision = item.revisions.get()
    assert revision.user.username == Role.CURATOR
    assert set(revision.changes) == {
        "creators",
        "date_text",
        "earliest",
        "latest",
        "category",
        "extra",
        "visibility",
    }
    scans.store()
    assert script.get("/api/items/a").json() == record

    dating = {"text": "Victorian", "earliest": 1920, "latest": 1929}
    record = patch(script, {"date": dating, "category": None, "creators": []}).json()
    assert (record["date"], record["category"], record["creators"]) == (dating, None, [])
    assert script.delete("/api/items/a").status_code == 204
    assert script.get("/api/items/a").status_code == patch(script, {}).status_code == 404
    assert Item.objects.get(slug="a").binned_at


def test_a_refused_edit_names_the_field_and_changes_nothing(item, script):
    for changes, field in [
        ({"identifier": "b"}, "identifier"),
        ({"date": {"text": "Victorian"}}, "date"),
        ({"date": {"earliest": 1900}}, "latest"),
        ({"titel": "Typo"}, "titel"),
        ({"type": "x" * 501}, "type"),
    ]:
        response = patch(script, changes | {"creators": ["Someone New"]})
        assert (response.status_code, response.json()["error"].split()[0]) == (400, f"“{field}”")
    assert patch(script, '{"title": "\\ud800"}').status_code == 400
    assert patch(script, {"title": "x" * 3_000_000}).status_code == 413
    assert (item.revisions.count(), Creator.objects.count()) == (0, 1)


def test_only_a_live_token_of_the_right_role_may_write(item, script, secret_for, admin_client):
    def statuses(client):
        uploads = (client.post(url, {"file": jpeg(1)}) for url in ("/api/items", "/api/items/a/pictures"))
        return {
            one.status_code
            for one in (patch(client, {"title": "New"}), client.delete("/api/items/a"), *uploads)
        }

    assert statuses(Client()) == statuses(admin_client) == {401}
    assert statuses(Client(headers={"Authorization": f"Bearer {secret_for(Role.LABELLER)}"})) == {403}
    assert script.get("/admin/gallery/item/").status_code == 302
    User.objects.filter(username=Role.CURATOR).update(is_active=False)
    assert statuses(script) == {script.get("/api/search").status_code} == {401}
    assert not item.revisions.exists()


def test_a_token_is_shown_once_and_revoked_by_its_owner_or_an_administrator(script, client, admin_client):
    page = "/admin/gallery/apitoken/"
    shown = admin_client.post(page, {"name": "Scanner"})
    secret = re.search(r"likeness_\w{48}", shown.text)[0]
    assert "no-store" in shown["Cache-Control"]
    assert secret not in admin_client.get(page).text + str(list(ApiToken.objects.values()))
    assert Client().get("/api/search", headers={"Authorization": f"Bearer {secret}"}).status_code == 200

    curators, administrators = ApiToken.objects.order_by("pk")
    client.force_login(curators.user, "django.contrib.auth.backends.ModelBackend")
    assert "Scanner" not in client.get(page).text
    assert client.post(f"{page}{administrators.pk}/revoke/").status_code == 404
    admin_client.post(f"{page}{curators.pk}/revoke/")
    assert script.get("/api/search").status_code == 401
