import io

import pytest
from django.core.management import CommandError, call_command

from gallery.models import Item, Picture
from gallery.renditions import rendition_of

pytestmark = pytest.mark.usefixtures("no_models")


def verify(*options):
    call_command("verify", *options, stdout=(out := io.StringIO()))
    return out.getvalue()


def faults(*options):
    with pytest.raises(CommandError):
        call_command("verify", *options, stdout=(out := io.StringIO()))
    return out.getvalue()


def test_a_damaged_master_is_named_and_an_import_mends_it(scans):
    scans.describe({"id": "1", "file": "Box/a.jpg"}).store()
    master = Picture.objects.get().original.path
    master.write_bytes(master.read_bytes()[::-1])
    assert "Box/a.jpg is damaged" in faults("--repair")
    scans.store()
    assert "1 items and 1 pictures are sound" in verify()


def test_a_missing_master_is_named(scans):
    scans.add("a.jpg").store()
    Picture.objects.get().original.path.unlink()
    assert "a.jpg is missing" in faults()


def test_a_cut_rendition_is_made_anew(scans):
    scans.add("a.jpg").store()
    whole = (path := rendition_of(Picture.objects.get(), 512)).read_bytes()
    path.write_bytes(whole[:100])
    assert "is damaged" in faults()
    verify("--repair")
    assert rendition_of(Picture.objects.get(), 512).read_bytes() == whole


def test_a_master_without_an_item_is_noted_and_never_removed(scans):
    scans.add("a.jpg").store()
    original = Picture.objects.get().original
    Item.objects.all().delete()
    assert "belong to no item" in verify("--repair")
    assert original.path.exists()
