from django.core.files.uploadedfile import SimpleUploadedFile

from gallery.models import Item, Original
from tests.gallery.curation.doing import ItemPage, picture


def names():
    return [shown.name for shown in Item.objects.get().pictures.current()]


def test_pictures_are_added_and_reordered(curator, item):
    assert not ItemPage(curator, item).save(new_pictures=[picture("back.png", 1), picture("label.png", 2)])
    assert names() == ["harbour.png", "back.png", "label.png"]
    label = item.pictures.last()
    assert not ItemPage(curator, item).save(**{f"position_{label.pk}": 1})
    assert names() == ["label.png", "harbour.png", "back.png"]
    assert Item.objects.get().first_picture == label


def test_a_replacement_survives_the_next_import_and_the_master_is_kept(curator, client, item, scans):
    old = item.first_picture
    assert not ItemPage(curator, item).save(**{f"replace_{old.pk}": picture("harbour.png", 1)})
    replacement = Item.objects.get().first_picture
    scans.store()
    assert list(item.pictures.current()) == [replacement] != [old]
    master = f"/pictures/{old.pk}/{old.original_id[:8]}/original"
    assert master in curator.get(ItemPage(curator, item).url).text
    assert curator.get(master).getvalue() == (scans.folder / "harbour.png").read_bytes()
    assert client.get(old.thumbnail_url).status_code == 404


def test_a_removed_picture_stays_removed_and_keeps_its_master(curator, item, scans):
    assert not ItemPage(curator, item).save(**{f"remove_{item.first_picture_id}": True})
    scans.store()
    assert (names(), Item.objects.get().first_picture) == ([], None)
    assert item.first_picture.original.path.exists()


def test_a_bad_file_is_named_and_nothing_is_left_behind(curator, item, home):
    files = [picture("back.png", 1), SimpleUploadedFile("notes.jpg", b"words")]
    assert (
        "notes.jpg: it is not a picture"
        in ItemPage(curator, item).save(new_pictures=files)["new_pictures"][0]
    )
    assert Original.objects.count() == len(list(home.glob("originals/*/*"))) == 1


def test_replacing_a_picture_that_somebody_removed_is_not_passed_over(curator, item):
    stale = ItemPage(curator, item)
    ItemPage(curator, item).save(**{f"remove_{item.first_picture_id}": True})
    assert (
        "has removed" in stale.save(**{f"replace_{item.first_picture_id}": picture("new.png")})["__all__"][0]
    )
