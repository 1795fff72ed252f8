"""No import publishes what should stay hidden."""

import shutil

import pytest
from django.core.management import call_command

from gallery import recycling
from gallery.audience import Audience
from gallery.catalogue.errors import CatalogueError
from gallery.history import edit_all
from gallery.models import Item, Picture, Visibility
from tests.conftest import Scans


def public():
    return sorted(Item.objects.visible_to(Audience.VISITOR).values_list("slug", flat=True))


def test_the_visibility_column_is_honoured_and_a_blank_is_no_consent(scans):
    answers = {"a": "yes", "b": "no", "c": "", "d": "perhaps"}
    scans.describe(
        *({"id": key, "public": answer, "file": f"{key}.jpg"} for key, answer in answers.items())
    ).store()
    assert public() == ["a"]


def test_an_embargo_hides_until_its_day(scans):
    days = {"past": "2001-01-01", "future": "2999-01-01"}
    scans.describe(*({"id": key, "embargo": day, "file": f"{key}.jpg"} for key, day in days.items())).store()
    assert public() == ["past"]


def test_a_withdrawn_item_stays_withdrawn_whatever_the_catalogue_says(scans):
    scans.describe({"id": "a", "public": "yes", "file": "a.jpg"}).store()
    edit_all(Item.objects.all(), None, visibility=Visibility.PRIVATE)
    for answer in ("yes", "no", "yes"):
        scans.describe({"id": "a", "public": answer, "file": "a.jpg"}).store()
        assert public() == []


def test_a_new_restriction_overrules_a_curators_publishing(scans):
    scans.describe({"id": "a", "file": "a.jpg"}).store(Visibility.DRAFT)
    edit_all(Item.objects.all(), None, visibility=Visibility.PUBLIC)
    scans.describe({"id": "a", "public": "no", "file": "a.jpg"}).store()
    assert public() == []


@pytest.mark.parametrize("emptied", [False, True])
@pytest.mark.parametrize("name", ["a.jpg", "renamed.jpg"])
def test_a_binned_picture_does_not_come_back_in_public(scans, emptied, name):
    scans.add("a.jpg").store()
    recycling.move_to_bin(Item.objects.all(), None)
    if emptied:
        recycling.delete_for_good(Item.objects.all())
    (scans.folder / "a.jpg").rename(scans.folder / name)
    scans.store()
    assert public() == []


def test_a_mistyped_file_name_does_not_publish_a_private_records_picture(scans):
    report = scans.add("secret.jpg").describe({"id": "a", "public": "no", "filename": "secert.jpg"}).store()
    assert public() == []
    assert any("added as private" in remark.message for remark in report.remarks)


def test_a_private_record_waits_for_a_file_that_was_damaged(scans):
    scans.describe({"id": "a", "public": "no", "file": "x.jpg"})
    (scans.folder / "x.jpg").write_text("damaged")
    scans.store()
    scans.catalogue = None
    scans.add("x.jpg").store()
    assert public() == []
    assert Item.objects.get().first_picture.name == "x.jpg"


def test_a_private_page_is_not_joined_to_a_public_record(scans):
    scans.describe(
        {"objectid": "a", "parentid": "", "public": "yes", "file": "1.jpg"},
        {"objectid": "b", "parentid": "a", "public": "no", "file": "2.jpg"},
    ).store()
    assert [picture.name for picture in Item.objects.get(slug="a").pictures.all()] == ["1.jpg"]
    assert public() == ["a"]


def test_a_catalogue_does_not_move_a_private_picture_into_a_public_record(scans):
    scans.describe({"id": "a", "file": "front.jpg"}).store()
    scans.catalogue = None
    (scans.folder / "front.jpg").unlink()
    scans.add("back.jpg").store(Visibility.PRIVATE)
    call_command("import_catalogue", scans.describe({"id": "a", "file": "back.jpg"}).catalogue)
    assert [picture.name for picture in Item.objects.get(slug="a").pictures.all()] == ["front.jpg"]


def test_a_forgotten_private_can_be_made_good_but_a_curators_choice_stands(scans):
    scans.add("loose.jpg", "chosen.jpg").describe({"id": "a", "file": "a.jpg"}).store()
    for visibility in (Visibility.DRAFT, Visibility.PUBLIC):
        edit_all(Item.objects.filter(slug="chosen"), None, visibility=visibility)
    report = scans.store(Visibility.PRIVATE)
    assert public() == ["chosen"]
    assert [remark.about for remark in report.remarks] == ["chosen.jpg"]


def test_correcting_a_title_does_not_undo_a_private_import(scans):
    record = {"id": "a", "public": "yes", "title": "Shp", "file": "a.jpg"}
    scans.describe(record).store(Visibility.PRIVATE)
    scans.describe(record | {"title": "Ship"}).store()
    assert public() == []


def test_a_blank_is_no_consent_for_an_item_that_is_there_already(scans):
    scans.add("a.jpg", "b.jpg").store()
    scans.describe({"file": "a.jpg", "public": "yes"}, {"file": "b.jpg", "public": ""}).store()
    assert public() == ["a"]


@pytest.mark.parametrize("column", ["file", "remark"])
def test_a_page_that_becomes_private_leaves_its_public_record(scans, column):
    scans.add("a.jpg", "b.jpg")
    for answer in ("yes", "no"):
        scans.describe(
            {"objectid": "a", "parentid": "", "public": "yes", column: "a.jpg" * (column == "file")},
            {"objectid": "b", "parentid": "a", "public": answer, column: "b.jpg" * (column == "file")},
        ).store()
    assert [picture.name for picture in Picture.objects.visible_to(Audience.VISITOR)] == ["a.jpg"]


def test_other_files_of_a_private_record_are_private(scans):
    scans.add("masters/scan7.tif", "NM_1 detail.jpg", "NM_12.jpg", "A/NM 2.jpg", "B/NM 2.jpg")
    scans.describe(
        {"id": "NM 1", "public": "no", "file": "scan7.jpg"}, {"id": "NM 2", "public": "no", "file": ""}
    ).store()
    assert public() == ["nm-12"]


def test_a_new_number_does_not_publish_a_private_picture(scans):
    scans.describe({"id": "1", "file": "a.jpg"}).store(Visibility.PRIVATE)
    scans.describe({"id": "0001", "file": "a.jpg"}).store()
    assert public() == []


def test_a_withdrawn_picture_does_not_return_in_a_record_that_waited_for_it(scans):
    scans.add("a.jpg").describe({"id": "x", "filename": "b.jpg"}).store()
    edit_all(Item.objects.filter(slug="a"), None, visibility=Visibility.PRIVATE)
    shutil.copy(scans.folder / "a.jpg", scans.folder / "b.jpg")
    scans.store()
    assert not Picture.objects.visible_to(Audience.VISITOR).exists()


def test_a_notice_goes_with_its_picture_into_a_record(scans):
    scans.add("front.jpg", "back.jpg").store()
    edit_all(Item.objects.filter(slug="back"), None, notice="Human remains")
    scans.describe({"id": "1", "files": "front.jpg; back.jpg"}).store()
    assert Item.objects.get(identifier="1").notice == "Human remains"


def test_a_catalogue_that_has_lost_its_rows_is_refused(scans):
    scans.describe({"id": "a", "public": "no", "file": "a.jpg"}).catalogue.write_text("id,public,file\n")
    with pytest.raises(CatalogueError, match="no records"):
        scans.store()
    assert public() == []


@pytest.mark.parametrize(("named", "delivered"), [("", "NM 1 detail.jpg"), ("secert.jpg", "secret.jpg")])
def test_a_catalogue_also_guards_the_files_that_come_after_it(scans, named, delivered):
    scans.describe(
        {"id": "NM 1", "public": "no", "filename": named}, {"id": "b", "public": "yes", "filename": "b.jpg"}
    )
    call_command("import_catalogue", scans.catalogue)
    scans.catalogue = None
    scans.add("b.jpg", delivered).store()
    assert public() == ["b"]


@pytest.mark.parametrize("comes_alone", [True, False])
def test_a_late_catalogue_withdraws_the_other_views_of_a_private_record(scans, tmp_path, comes_alone):
    scans.add("NM_10.jpg", "NM_10 detail.jpg", "NM_10 frame.jpg", "NM_100.jpg").store()
    Scans(tmp_path / "other").add("NM_10 poster.jpg").store()
    for visibility in (Visibility.DRAFT, Visibility.PUBLIC):
        edit_all(Item.objects.filter(slug="nm-10-frame"), None, visibility=visibility)
    scans.describe({"id": "NM 10", "public": "no", "file": "NM_10.jpg"})
    call_command("import_catalogue", scans.catalogue) if comes_alone else scans.store()
    assert public() == ["nm-10-frame", "nm-10-poster", "nm-100"]


def test_a_picture_keeps_its_cap_when_a_record_takes_it_over(scans):
    scans.add("front.jpg", "back.jpg").store()
    edit_all(Item.objects.filter(slug="back"), None, size_cap=300)
    scans.describe({"id": "1", "files": "front.jpg; back.jpg"}).store()
    assert Picture.objects.get(path="back.jpg").item.size_cap == 300
