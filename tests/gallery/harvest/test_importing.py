import io

import pytest
from django.core.management import CommandError, call_command

from gallery.ingest.importer import Importer
from gallery.models import Change, Item, Picture, Visibility
from search import upkeep
from search.management.commands.serve import _first_import
from tests.gallery.harvest.library import image, jpeg, reply
from tests.gallery.ingest.test_records import import_catalogue


@pytest.fixture
def run(home, monkeypatch):
    """The command, less the describing of pictures. Gives its exit status and what it printed."""
    monkeypatch.setattr(upkeep, "finish", lambda stages, warnings: None)

    def import_images(*arguments):
        try:
            call_command("import_images", *arguments, stdout=(out := io.StringIO()))
        except SystemExit as stop:
            return stop.code, out.getvalue()
        return 0, out.getvalue()

    return import_images


def filed():
    return {item.title: item.category and item.category.path for item in Item.objects.all()}


def test_nested_collections_become_categories_and_a_second_run_changes_nothing(library, run):
    pages = [image("unused") | {"service": [library.service(page)]} for page in ("recto", "verso")]
    letter = library.manifest("Letter", *pages, metadata={"Shelfmark": ["MS 1"]})
    letters = library.collection("Letters", letter, f"{library.url}/Town")
    town = library.collection("Town", letter, library.manifest("Map"), letters)

    assert run(town) == (0, "2 added, 0 updated, 0 unchanged, 0 skipped.\n")
    assert filed() == {"Letter": "Town > Letters", "Map": "Town"}
    stored = [picture.original.path.read_bytes() for picture in Item.objects.get(slug="ms-1").pictures.all()]
    assert stored == [jpeg("recto"), jpeg("verso")]

    library.asked.clear()
    changes = list(Change.objects.values_list("pk", "stamp"))
    assert run(town) == (0, "0 added, 0 updated, 2 unchanged, 0 skipped.\n")
    assert run(letter) == (0, "0 added, 0 updated, 1 unchanged, 0 skipped.\n")
    assert library.pictures_asked() == []
    assert list(Change.objects.values_list("pk", "stamp")) == changes


def test_the_pages_of_a_version_2_collection_are_followed(library, run):
    def page(number, following):
        canvas = {"images": [{"resource": {"@id": library.picture(f"p{number}"), "@type": "dctypes:Image"}}]}
        manifest = {"@type": "sc:Manifest", "label": f"Plate {number}", "sequences": [{"canvases": [canvas]}]}
        members = [{"@id": library.publish(f"/m{number}", manifest), "@type": "sc:Manifest"}]
        document = {"@type": "sc:Collection", "label": "A page", "manifests": members, "next": following}
        return library.publish(f"/page{number}", document)

    first = page(1, page(2, f"{library.url}/page1"))
    run(library.publish("/top", {"@type": "sc:Collection", "label": "Plates", "first": first}), "--private")
    assert filed() == {"Plate 1": "Plates", "Plate 2": "Plates"}
    assert set(Item.objects.values_list("visibility", flat=True)) == {Visibility.PRIVATE}


def test_what_is_bad_is_named_and_the_next_run_fetches_only_that(library, intranet, run):
    bodies = [
        image(library.picture("good")),
        image(library.publish("/late.jpg", reply(503))),
        image(library.publish("/text.jpg", b"not a picture")),
        image(intranet.picture("secret")) | {"service": [intranet.service("secret")]},
        {"id": "film", "type": "Video"},
    ]
    album, page = library.manifest("Album", *bodies), library.publish("/page", b"<!doctype html>")
    town = library.collection("Town", page, intranet.manifest("Secret"), album)
    status, printed = run(town)

    assert (status, Picture.objects.count(), intranet.asked) == (3, 1, [])
    assert f"{page}: it is a web page" in printed
    assert "/Secret/manifest.json: 127.0.0.1 is a private address" in printed
    for number, reason in enumerate(["503", "not a picture", "private address", "no still picture"], 2):
        assert any(f"canvas {number} of {album}" in line and reason in line for line in printed.splitlines())

    library.picture("late")
    library.asked.clear()
    run(town)
    assert (Item.objects.count(), Picture.objects.count()) == (1, 2)
    assert sorted(library.pictures_asked()) == ["/late.jpg", "/text.jpg"]


def test_an_interrupted_import_asks_for_no_document_again(library, run, monkeypatch):
    town = library.collection("Town", library.manifest("Map"))
    with monkeypatch.context() as patch:
        patch.setattr(Importer, "run_records", lambda *args, **options: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            run(town)
    library.asked.clear()
    run(town)
    assert (library.asked, filed()) == (["/Map.jpg"], {"Map": "Town"})


def test_an_item_keeps_its_address_when_its_title_and_picture_change(library, run):
    run(library.manifest("Map"))
    slug = Item.objects.get().slug
    run(library.manifest("Map", image(library.picture("better")), label="Plan"))
    item = Item.objects.get()
    assert (item.slug, item.title, item.pictures.current().count()) == (slug, "Plan", 1)
    assert item.first_picture.original.path.read_bytes() == jpeg("better")


def test_a_broken_service_gives_way_to_the_named_file(library, run):
    service = {"id": f"{library.url}/gone", "type": "ImageService3"}
    assert run(library.manifest("Map", image(library.picture("copy")) | {"service": [service]}))[0] == 0
    assert Picture.objects.get().original.path.read_bytes() == jpeg("copy")


def test_manifests_that_share_a_number_stay_apart(library, run):
    mill, quay, barn = (library.manifest(name, metadata={"Call number": ["Box 4"]}) for name in "ABC")
    run(mill)
    run(library.collection("Box", quay, barn))
    for address in (mill, barn):
        assert "0 added, 0 updated, 1 unchanged" in run(address)[1]
    assert [(item.title, item.identifier, item.pictures.count()) for item in Item.objects.order_by("pk")] == [
        (name, "Box 4", 1) for name in "ABC"
    ]


def test_a_manifest_cannot_publish_a_private_record(library, scans, run):
    scans.describe({"id": "MS 1", "title": "Letter", "public": "no"}).store()
    run(library.manifest("Letter", metadata={"Shelfmark": ["MS 1"], "Visibility": ["public"]}))
    assert set(Item.objects.values_list("visibility", flat=True)) == {Visibility.PRIVATE}


def held():
    return [(item.title, item.pictures.current().count()) for item in Item.objects.order_by("pk")]


@pytest.mark.parametrize("ours_first", [True, False])
def test_a_manifest_and_a_local_record_of_one_number_stay_apart(library, scans, run, ours_first):
    scans.describe({"id": "1942.51", "title": "Ours", "file": "ours.jpg"})
    theirs = library.manifest("Theirs", metadata={"Accession number": ["1942.51"]})
    for step in [scans.store, lambda: run(theirs)][:: 1 if ours_first else -1] * 2:
        step()
    assert sorted(held()) == [("Ours", 1), ("Theirs", 1)]


def test_a_manifest_is_known_by_its_address_and_not_by_its_number_or_title(library, run):
    metadata = {"Shelfmark": ["1"], "IIIF manifest": [f"{library.url}/B/manifest.json"]}
    for name in "AB":
        run(library.manifest(name, label="Untitled", metadata=metadata))
    assert held() == [("Untitled", 1)] * 2
    canvas = {"id": "another", "items": [{"items": [{"body": image(library.picture("better"))}]}]}
    run(library.manifest("B", label="Quay", metadata={"Shelfmark": ["2"]}, items=[canvas]))
    assert held() == [("Untitled", 1), ("Quay", 1)]


def test_a_catalogue_adds_to_the_records_of_manifests(library, scans, run):
    run(address := library.manifest("Letter", metadata={"Shelfmark": ["MS 1"]}))
    import_catalogue(scans.describe({"id": "MS 1", "medium": "Ink"}))
    run(address)
    assert (held(), Item.objects.get().medium) == ([("Letter", 1)], "Ink")


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (reply(403), "403 Forbidden"),
        (b"[" * 5000, "not valid JSON"),
        ({"type": "ImageService3"}, "not a IIIF manifest or collection"),
        ({"type": "Collection"}, "holds no manifests"),
    ],
)
def test_an_address_that_gives_nothing_is_an_error(library, run, answer, reason):
    with pytest.raises(CommandError, match=reason):
        run(library.publish("/a", answer))


def test_serve_hands_an_address_on_as_it_is(library):
    assert _first_import(f"{library.url}/a", None, sample=True) == ["import_images", f"{library.url}/a"]
