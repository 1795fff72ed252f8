"""Folders and catalogues change between imports, and the collection follows."""

import shutil
import zipfile
from pathlib import Path

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gallery.history import edit_all, editing
from gallery.ingest import pictures
from gallery.ingest.matching import FileIndex, FileRef
from gallery.ingest.report import Outcome
from gallery.models import Item, Picture
from tests.conftest import Scans
from tests.gallery.ingest.test_records import files_of, import_catalogue
from tests.pictures import blotches, encoded


def test_a_renamed_folder_keeps_its_items_and_their_edits(scans):
    scans.add("Box 1/a.jpg", "Box 1/b.jpg").store()
    edit_all(Item.objects.filter(slug="a"), None, title="Curated")
    (scans.folder / "Box 1").rename(scans.folder / "Letters")
    scans.store()
    assert [(str(item), item.category.name) for item in Item.objects.order_by("slug")] == [
        ("Curated", "Letters"),
        ("b", "Letters"),
    ]
    assert Picture.objects.count() == 2
    assert scans.store().counts == {Outcome.UNCHANGED: 2}


def test_a_copy_is_not_a_move(scans):
    scans.add("a.jpg").store()
    shutil.copy(scans.folder / "a.jpg", scans.folder / "b.jpg")
    assert scans.store().counts == {Outcome.ADDED: 1, Outcome.UNCHANGED: 1}


def test_a_record_does_not_show_a_renamed_file_twice_nor_one_that_a_curator_removed(scans):
    scans.add("Old/a.jpg", "Old/b.jpg").describe({"id": "1", "files": "a.jpg; b.jpg"}).store()
    with editing(item := Item.objects.get(), None):
        pictures.retire(item.pictures.filter(path="Old/b.jpg"))
    (scans.folder / "Old").rename(scans.folder / "New")
    scans.store()
    assert files_of("1") == ["New/a.jpg"]


def test_the_pictures_follow_the_file_cell(scans):
    scans.add("a.jpg", "b.jpg", "c.jpg").store()
    for names in ("ab", "cb", "bc", "b", "ab"):
        files = [f"{name}.jpg" for name in names]
        import_catalogue(scans.describe({"id": "1", "files": "; ".join(files)}))
        assert files_of("1") == files


def test_a_second_delivery_adds_to_a_record(scans, tmp_path):
    scans.describe({"id": "1", "file": "front.jpg"}).store()
    Scans(tmp_path / "later").describe({"id": "1", "file": "back.jpg"}).store()
    assert files_of("1") == ["front.jpg", "back.jpg"]


def test_an_update_without_file_names_leaves_the_pictures_alone(scans):
    scans.describe({"id": "1", "file": "2.jpg"}, {"id": "2", "file": "1.jpg"}).store()
    import_catalogue(scans.describe({"id": "1", "title": "A"}, {"id": "2", "title": "B"}))
    assert (files_of("1"), files_of("2")) == (["2.jpg"], ["1.jpg"])


def test_an_update_without_identifiers_finds_its_records_by_their_pictures(scans):
    scans.describe({"id": "1", "title": "Old", "file": "a.jpg"}).store()
    import_catalogue(scans.describe({"title": "New", "file": "a.jpg"}))
    assert Item.objects.values_list("identifier", "title").get() == ("1", "New")


def test_a_name_that_two_deliveries_use_means_the_records_own_file(scans, tmp_path):
    scans.describe({"id": "A", "file": "001.jpg"}).store()
    Scans(tmp_path / "later").describe({"id": "B", "file": "001.jpg"}).store()
    assert "0 added, 0 updated, 1 unchanged, 0 skipped" in import_catalogue(scans)


def test_a_second_import_asks_no_more_of_the_database_for_more_records(scans):
    def queries(count):
        scans.describe(*({"id": f"A{n}", "artist": "Lund", "file": f"{n}.png"} for n in range(count))).store()
        with CaptureQueriesContext(connection) as asked:
            assert scans.store().counts == {Outcome.UNCHANGED: count}
        return len(asked)

    assert queries(2) == queries(12)


def test_names_that_recur_in_every_box_are_told_apart_by_their_folders():
    index = FileIndex(FileRef(1, f"Box {box}/tiff/001.tif") for box in range(3))
    for name in ("Box 1/tiff/001.tif", r"D:\Scans\box 1\TIFF\001", "gift/Box 1/tiff/001.jpg"):
        assert index.named(name) == [FileRef(1, "Box 1/tiff/001.tif")]
    assert index.named("Box 9/tiff/001.tif") == []


def test_a_zip_from_a_mac_keeps_its_accents(scans):
    with zipfile.ZipFile(gift := scans.folder / "Gift.zip", "w") as archive:
        archive.writestr("Notes.md/XXby.jpg", encoded(blotches(1)))
    gift.write_bytes(gift.read_bytes().replace(b"XXby", "Åby".encode()))
    scans.describe({"id": "1", "filename": "Åby.jpg"}).store()
    assert files_of("1") == ["Gift.zip/Notes.md/Åby.jpg"]


def test_a_dry_run_prints_every_note(scans):
    scans.describe(*({"id": n, "title": "A", "date": f"lilac time {n}"} for n in range(30)))
    assert import_catalogue(scans, "--dry-run").count("cannot be read") == 30


def test_a_changed_file_stays_with_its_record_though_it_bears_anothers_number(scans):
    scans.describe({"id": "1", "file": "2.jpg"}, {"id": "2", "file": ""}).store()
    scans.catalogue = None
    scans.add("2.jpg", image=blotches(5)).store()
    assert (files_of("1"), files_of("2"), Picture.objects.count()) == (["2.jpg"], [], 2)


def test_a_reference_code_finds_its_file_whatever_stands_for_the_slashes():
    index = FileIndex([file := FileRef(1, "Box/MS_1_2.tif")])
    assert index.has("MS/1/2")
    assert index.numbered("MS/1/2") == [file]


def test_a_source_of_one_file_may_have_its_folder_renamed(scans):
    scans.add("Box 1/a.jpg").store()
    (scans.folder / "Box 1").rename(scans.folder / "Letters")
    scans.store()
    assert Item.objects.get().category.name == "Letters"


@pytest.mark.parametrize("order", [1, -1])
def test_an_archive_with_a_top_folder_and_that_folder_are_one_source(scans, tmp_path, order):
    archive = Scans(tmp_path / "downloads")
    scans.add("a.jpg", "Box/b.jpg")
    archive.folder = Path(shutil.make_archive(archive.folder / "sent", "zip", tmp_path, "scans"))
    first, second = [archive, scans][::order]
    first.store()
    assert second.store().counts == {Outcome.UNCHANGED: 2}
    assert Item.objects.count() == 2


def test_a_catalogue_ahead_of_its_pictures_takes_none_from_an_earlier_delivery(scans, tmp_path):
    scans.describe({"id": "old", "file": "001.jpg"}).store()
    import_catalogue(later := Scans(tmp_path / "later").describe({"id": "new", "file": "001.jpg"}))
    assert files_of("new") == []
    later.catalogue = None
    later.store()
    assert sorted(Picture.objects.values_list("item__identifier", "source__location")) == [
        ("new", str(later.folder)),
        ("old", str(scans.folder)),
    ]
