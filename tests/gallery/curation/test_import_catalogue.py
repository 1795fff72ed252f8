import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gallery.curation import catalogues, jobs
from gallery.history import edit_all
from gallery.models import Batch, Item, Job, Subject

START = "/admin/gallery/batch/catalogue/"
TABLE = "identifier;title;date;Stuff\nA1;Port;1890;Oil\nA2;Mill;his blue period;Ink\n"
MAPPING = {"column_0": "identifier", "column_1": "title", "column_2": "date", "column_3": "medium"}


def choose(client):
    """Returns the address under which the catalogue's pages lie."""
    return client.post(START, {"file": SimpleUploadedFile("list.csv", TABLE.encode())}).url.removesuffix(
        "columns/"
    )


def forecast(client, pages, visibility="draft", **mapping):
    return client.post(f"{pages}columns/", MAPPING | mapping | {"visibility": visibility}, follow=True)


@pytest.mark.parametrize("visibility", ["draft", "public"])
def test_a_curator_corrects_the_mapping_sees_the_changes_and_applies_them(curator, item, visibility):
    edit_all([item], None, title="Quay")
    pages = choose(curator)
    columns = curator.get(f"{pages}columns/").context["form"].columns()
    assert [field.value() for field, _ in columns] == ["identifier", "title", "date", ""]
    assert columns[3][1] == ["Oil", "Ink"]

    changes = forecast(curator, pages, visibility)
    assert changes.context["forecast"]["counts"] == {"added": 1, "updated": 1, "unchanged": 0}
    assert all(text in changes.text for text in ("1887", "1890", "Quay", "his blue period"))
    assert Item.objects.get().date_text == "1887"

    curator.post(f"{pages}changes/", {"version": 1})
    records = Item.objects.order_by("pk").values_list("title", "medium", "visibility")
    assert list(records) == [("Quay", "Oil", "public"), ("Mill", "Ink", visibility)]
    assert list(Job.folder().iterdir()) == []
    assert curator.post(f"{pages}changes/", {"version": 1}).url == "/admin/gallery/batch/"


def test_a_long_catalogue_is_left_to_the_worker(curator, monkeypatch):
    monkeypatch.setattr(catalogues, "ROWS_DONE_AT_ONCE", 1)
    pages = choose(curator)
    assert "waiting for its turn" in forecast(curator, pages).text
    jobs.run_next()
    assert "In progress" in curator.post(f"{pages}changes/", {"version": 1}, follow=True).text
    assert not Item.objects.exists()
    jobs.run_next()
    assert Item.objects.count() == 2


def test_only_what_was_shown_can_be_applied(curator):
    pages = choose(curator)
    curator.post(f"{pages}changes/", {"version": 0})
    forecast(curator, pages)
    forecast(curator, pages, "public")
    assert "changed meanwhile" in curator.post(f"{pages}changes/", {"version": 1}).text
    assert not Item.objects.exists()


def test_an_impossible_mapping_is_explained(curator):
    assert "Only one column" in forecast(curator, choose(curator), column_3="identifier").text


def test_neither_an_unreadable_nor_a_discarded_file_leaves_anything(curator):
    assert "not a table" in curator.post(START, {"file": SimpleUploadedFile("a.csv", b"%PDF-1.4")}).text
    curator.post(f"{choose(curator)}discard/")
    assert (list(Job.folder().iterdir()), Batch.objects.count()) == ([], 0)


def test_a_vocabulary_is_loaded(curator):
    turtle = b'@prefix s: <http://www.w3.org/2004/02/skos/core#> . <urn:a> a s:Concept; s:prefLabel "Ships" .'
    page = curator.post("/admin/gallery/batch/vocabulary/", {"file": SimpleUploadedFile("a.ttl", turtle)}).url
    jobs.run_next()
    assert "Subjects added: 1" in curator.get(page).text
    assert Subject.objects.get().name == "Ships"


def test_it_takes_a_curator_and_the_right_method(curator, labeller):
    pages = choose(curator)
    steps = [f"{pages}{step}/" for step in ("columns", "changes", "discard")]
    for url in (START, "/admin/gallery/batch/vocabulary/", *steps):
        assert (labeller.post(url).status_code, curator.put(url).status_code) == (403, 405)
    assert curator.get(f"{pages}discard/").status_code == 405
