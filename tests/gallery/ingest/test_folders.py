import shutil
import zipfile
from contextlib import ExitStack

import pytest
from PIL import Image

from gallery.audience import Audience
from gallery.ingest.report import Outcome, Report
from gallery.ingest.sources import UnusableSource, list_files
from gallery.models import Category, Item, Original, Picture, Visibility
from tests.conftest import Scans
from tests.pictures import blotches, encoded


def contents(folder):
    return {
        path: (path.read_bytes(), path.stat().st_mtime_ns) for path in folder.rglob("*") if path.is_file()
    }


def test_originals_are_kept_byte_for_byte_and_the_source_is_untouched(scans):
    before = contents(scans.add("a.jpg", "b.png").folder)
    scans.store()
    assert contents(scans.folder) == before
    for picture in Picture.objects.all():
        assert picture.original.path.read_bytes() == (scans.folder / picture.path).read_bytes()


def test_subfolders_become_categories_in_natural_order(scans):
    scans.add("Maps/Box 1/10.jpg", "Maps/Box 1/2.jpg", "Prints/Box 1/1.jpg", "loose.jpg").store()
    box = Category.objects.get(name="Box 1", parent__name="Maps")
    assert [str(item) for item in box.items.order_by("sequence")] == ["2", "10"]
    assert Category.objects.count() == 4
    assert Item.objects.get(slug="loose").category is None


def test_bad_files_are_named_and_the_rest_go_in(scans):
    scans.add("it's [a] (copy).jpg", "Öl & ägg.JPG")
    (scans.folder / "cut.jpg").write_bytes(encoded(blotches(1, (900, 600)))[:3000])
    (scans.folder / "empty.jpg").touch()
    (scans.folder / "text.jpg").write_text("not a picture")
    (scans.folder / "gone.jpg").symlink_to("nowhere")
    report = scans.store()
    assert {remark.about for remark in report.skipped} == {"cut.jpg", "empty.jpg", "text.jpg", "gone.jpg"}
    assert Item.objects.count() == Original.objects.count() == 2

    scans.add("cut.jpg")
    assert scans.store().counts == {Outcome.ADDED: 1, Outcome.UNCHANGED: 2}


def test_clutter_is_passed_over_quietly(scans):
    scans.add("a.jpg", "@eaDir/a.jpg", ".thumbnails/a.jpg")
    for name in ("Thumbs.db", "._a.jpg", ".DS_Store", "a.xmp", "readme.txt"):
        (scans.folder / name).write_text("clutter")
    (scans.folder / "loop").symlink_to(scans.folder)
    assert scans.store().remarks == []
    assert Item.objects.count() == 1


def test_identical_files_are_stored_once_and_stay_separate_items(scans):
    scans.add("a.png", "b.png", image=blotches(1)).store()
    assert (Item.objects.count(), Original.objects.count()) == (2, 1)


def test_the_pages_of_a_file_are_one_item(scans):
    pages = [blotches(seed).convert("1") for seed in range(9)]
    pages[0].save(scans.folder / "ledger.tif", save_all=True, append_images=pages[1:], compression="group4")
    scans.store()
    assert [picture.page for picture in Item.objects.get().pictures.all()] == list(range(9))


def test_a_second_run_reads_nothing(scans):
    scans.add("a.jpg", "b.jpg").store()
    before = contents(Original.objects.first().path.parents[2])
    assert scans.store().counts == {Outcome.UNCHANGED: 2}
    assert contents(Original.objects.first().path.parents[2]) == before


def test_a_replaced_file_gets_a_new_address_and_its_master_is_kept(scans, client):
    scans.add("a.png", image=Image.new("RGB", (40, 40), "red")).store()
    red = Item.objects.get().first_picture
    etag = client.get(red.thumbnail_url)["ETag"]
    scans.add("a.png", image=Image.new("RGB", (40, 40), "blue")).store()
    blue = Item.objects.get().first_picture
    assert client.get(blue.thumbnail_url, headers={"If-None-Match": etag}).status_code == 200
    assert client.get(red.thumbnail_url).status_code == 404
    assert Image.open(red.original.path).getpixel((0, 0)) == (255, 0, 0)

    scans.add("a.png", image=Image.new("RGB", (40, 40), "red")).store()
    assert Picture.objects.current().get().original == red.original


def test_a_moved_folder_is_known_again(scans, tmp_path):
    scans.add("a.jpg", "b.jpg", "c.jpg").store()
    scans.folder = shutil.move(scans.folder, tmp_path / "moved")
    scans.add("c.jpg")
    assert scans.store().counts == {Outcome.UNCHANGED: 2, Outcome.UPDATED: 1}


def test_another_folder_with_the_same_names_replaces_nothing(scans, tmp_path):
    other = Scans(tmp_path / "other")
    for folder in (scans, other):
        folder.add("001.jpg", "002.jpg").add("colour-chart.png", image=blotches(0)).store()
    assert Picture.objects.current().count() == Item.objects.count() == 6


def test_a_lost_original_comes_back_with_the_next_import(scans):
    scans.add("a.jpg").store()
    Original.objects.get().path.unlink()
    scans.store()
    assert Original.objects.get().path.exists()
    assert Picture.objects.count() == 1


def test_private_hides_and_a_later_plain_run_does_not_publish(scans):
    scans.add("a.jpg").store(Visibility.PRIVATE)
    scans.store()
    assert not Item.objects.visible_to(Audience.VISITOR).exists()


def test_embedded_metadata_fills_only_what_the_catalogue_leaves_empty(scans):
    xmp = """<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description xmlns:dc="http://purl.org/dc/elements/1.1/">
        <dc:title><rdf:Alt><rdf:li xml:lang="x-default">From the file</rdf:li></rdf:Alt></dc:title>
        <dc:subject><rdf:Bag><rdf:li>boats</rdf:li></rdf:Bag></dc:subject>
        </rdf:Description></rdf:RDF></x:xmpmeta>"""
    blotches(1).save(scans.folder / "a.jpg", xmp=xmp.encode())
    scans.describe({"file": "a.jpg", "title": "From the catalogue", "subjects": ""}).store()
    item = Item.objects.get()
    assert (item.title, item.subjects.get().name) == ("From the catalogue", "boats")


def test_zip_files_import_like_folders(scans):
    with zipfile.ZipFile(scans.folder / "Gift.zip", "w") as archive:
        archive.writestr("Letters/a.jpg", encoded(blotches(1)))
        archive.writestr("../../b.jpg", encoded(blotches(2)))
        archive.writestr("__MACOSX/Letters/._a.jpg", "clutter")
    (scans.folder / "broken.zip").write_text("not an archive")
    assert [remark.about for remark in scans.store().skipped] == ["broken.zip"]
    assert {item.slug: item.category.name for item in Item.objects.all()} == {"a": "Letters", "b": "Gift"}


def test_an_archive_that_expands_too_far_is_refused_by_its_declared_size(settings, tmp_path):
    settings.MAX_ARCHIVE_BYTES = 2 * 10**6
    with zipfile.ZipFile(tmp_path / "bomb.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.tif", bytes(3 * 10**6))
    with (
        ExitStack() as archives,
        pytest.raises(UnusableSource, match=r"unpacks to 3 MB; the limit .* is 2 MB"),
    ):
        list_files(tmp_path / "bomb.zip", archives, Report())


def test_a_scan_past_the_pixel_limit_is_skipped_by_name(scans, settings):
    settings.MAX_PIXELS = 10**6
    scans.add("small.jpg").add("huge.png", image=Image.new("1", (2000, 1000)))
    (skipped,) = scans.store().skipped
    assert skipped.about == "huge.png"
    assert "limit" in skipped.message
    assert Item.objects.get().slug == "small"
