import errno

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from gallery.curation import jobs
from gallery.models import Batch, Item, Picture, Visibility
from tests.gallery.curation.doing import UPLOAD, archive, picture, upload


def test_good_files_become_drafts_and_bad_ones_are_named(curator):
    others = [
        SimpleUploadedFile(name, b"words") for name in ("notes.jpg", "Thumbs.db", "._a.png", "list.csv")
    ]
    batch = upload(
        curator, picture("a.png"), SimpleUploadedFile("empty.jpg", b""), *others, picture("b.png", 1)
    )
    assert [(str(item), item.visibility) for item in batch.items.all()] == [("a", "draft"), ("b", "draft")]
    assert [remark.about for remark in batch.remarks.all()] == ["empty.jpg", "notes.jpg", "list.csv"]
    assert "not a picture" in curator.get(f"/admin/gallery/batch/{batch.pk}/").text


def test_the_script_gets_a_result_for_each_file_in_one_batch(curator, settings):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0

    def send(file, **data):
        return curator.post(UPLOAD, {"files": file, **data}, headers={"Accept": "application/json"}).json()

    first = send(picture("a.png"), folder="../Prints/Dutch")
    second = send(picture("a.png"), folder="Prints/Dutch", batch=first["batch"])
    assert [answer["results"][0]["state"] for answer in (first, second)] == ["added", "noted"]
    assert (Batch.objects.count(), Item.objects.get().category.parent.name) == (1, "Prints")


def test_different_files_of_one_name_never_replace_each_other(curator):
    upload(curator, picture("a.png", 0), picture("a.png", 1))
    for seed in (2, 3):
        upload(curator, archive("maps.zip", picture("a.png", seed), picture("b.png"), picture("c.png", 4)))
        assert jobs.run_next()
    assert Item.objects.count() == Picture.objects.current().count() == 6
    assert set(Item.objects.values_list("visibility", flat=True)) == {Visibility.DRAFT}


def test_a_file_over_the_limit_is_refused_by_name(curator, settings):
    settings.MAX_UPLOAD_BYTES = 10**6
    batch = upload(curator, SimpleUploadedFile("huge.tif", bytes(10**6 + 1)), picture("a.png"))
    assert str(batch.remarks.get()) == "Skipped: huge.tif: it is larger than the limit of 1 MB"
    assert batch.items.count() == 1


@pytest.mark.parametrize(
    "writer",
    ["gallery.disk.move_into_place", "django.core.files.uploadhandler.MemoryFileUploadHandler.file_complete"],
)
def test_a_full_disk_is_explained(curator, monkeypatch, writer):
    def no_room(*args, **kwargs):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(writer, no_room)
    response = curator.post(UPLOAD, {"files": picture("a.png")})
    assert (response.status_code, "disk is full" in response.text) == (507, True)
    assert not Item.objects.exists()


def test_it_takes_a_curator_posting_the_pages_own_form(curator, labeller):
    elsewhere = Client(enforce_csrf_checks=True)
    elsewhere.cookies = curator.cookies
    for client in (labeller, elsewhere):
        assert client.post(UPLOAD, {"files": picture("a.png")}).status_code == 403
    assert curator.put(UPLOAD).status_code == 405
    assert "Choose at least one file" in curator.post(UPLOAD).text
    assert not Batch.objects.exists()
