import re
from datetime import timedelta
from html import unescape

import pytest
from django.utils import timezone

from gallery.accounts.roles import Role
from gallery.models import Batch, Item, Job, Picture, Subject, Suggestion
from search import upkeep
from search.describing.methods import COLOURS, Stage
from search.evaluation.models import Evaluation
from search.models import Description
from search.overview import counting
from search.patterns.models import Pattern, Region, Source
from search.samework.models import LikelyDuplicate
from search.vision.objects.shapes import Shape
from tests.gallery.accounts.staff import signed_in
from tests.gallery.browse.reading import change, item, stock, text_of


@pytest.fixture
def curator(scans, no_models):
    stock(scans)
    return signed_in(Role.CURATOR)


def panel(client, name):
    return client.get(f"/admin/overview/{name}/", headers={"HX-Request": "true"})


def test_work_under_way_shows_how_far_it_is(curator):
    Batch.objects.create(name="Prints", done=40, total=1200)
    for name, kind in (("maps.zip", Job.Kind.ARCHIVE), ("list.csv", Job.Kind.TRIAL)):
        Job.objects.create(batch=Batch.objects.create(name=name), name=name, kind=kind)
    run = Evaluation.objects.create(methods=[], most_pictures=9, starts=1, done=1, total=4)
    for method in upkeep.usable_methods(Stage.FULL):
        for picture in Picture.objects.all()[:3]:
            Description.objects.create(picture=picture, method=method.name, version=method.version, data=b"1")
    Picture.objects.filter(pk=picture.pk).update(retired_at=timezone.now())
    text = text_of(panel(curator, "work"))
    assert text.startswith(
        "Importing Prints 40 of 1,200 Importing maps.zip Waiting for its turn list.csv Waiting for you"
    )
    assert "texture and shape 2 of 4" in text
    assert text.endswith(f"{run} 1 of 4")


def test_a_failed_file_is_listed_with_its_reason_until_it_is_imported_well(curator, scans):
    (scans.folder / "<b>.png").write_text("no picture")
    scans.store()
    assert "<b>.png It is not a picture" in text_of(panel(curator, "failures"))
    scans.add("<b>.png").store()
    assert "No file has failed" in text_of(panel(curator, "failures"))
    Batch.objects.update(finished_at=None, active_at=timezone.now() - timedelta(hours=1))
    picture = item("Harbour").first_picture
    Description.objects.create(picture=picture, method=COLOURS.name, version=COLOURS.version, data=b"")
    assert re.search(
        "Prints/d.png Its stored file .* scans .* Interrupted", text_of(panel(curator, "failures"))
    )


def test_each_gap_leads_to_as_many_records_as_it_counts(curator, monkeypatch):
    Item.objects.create()
    Item.objects.create(binned_at=timezone.now())
    tallies = re.findall(r'href="([^"]*)"><span>(.*?)</span> <strong>(\d+)', panel(curator, "gaps").text)
    assert [int(count) for *_, count in tallies] == [1, 2, 1, 2, 7, 1]
    for address, label, count in tallies:
        assert curator.get(unescape(address)).context["cl"].result_count == int(count), label
    monkeypatch.setattr(counting, "MOST_COUNTED", 5)
    assert "No rights statement 5+" in text_of(panel(curator, "gaps"))


def test_each_role_sees_only_its_own_part(curator, client):
    boats, labeller = Pattern.objects.create(name="Boat"), signed_in(Role.LABELLER)
    first, second = item("Harbour").first_picture, item("Secret sea").first_picture
    for picture in (first, second):
        Region.at(Shape.of_box(0, 0, 1, 1), picture=picture, pattern=boats, source=Source.MODEL).save()
    LikelyDuplicate.objects.create(first=first, second=second)
    change("Letter", visibility="draft")
    item("Harbour").subjects.clear()
    Suggestion.objects.create(item=item("Harbour"), subject=Subject.objects.get(name="Sea"), confidence=0.9)
    Batch.objects.create(name="Secret gift")

    assert (
        text_of(panel(curator, "review"))
        == "Drafts 1 Suggested subjects 1 Likely duplicates 1 Labels: Boat 2"
    )
    assert text_of(panel(labeller, "review")) == "Labels: Boat 1"
    assert text_of(panel(labeller, "work")) == "Nothing is under way."
    assert set(re.findall(r"/admin/overview/(\w+)", labeller.get("/admin/").text)) == {"work", "review"}
    assert [panel(labeller, name).status_code for name in ("failures", "gaps")] == [403, 403]
    assert panel(client, "work").status_code == 302
    assert "To review Drafts 1" in text_of(curator.get("/admin/overview/review/"))
