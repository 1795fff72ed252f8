import io

import pytest
from PIL import Image

from gallery.models import Item, Visibility
from search import upkeep
from search.describing.methods import KEYPOINTS
from search.samework import index
from search.signals.marks import Example
from tests.pictures import encoded, photo
from tests.search.asking import ask, describe, firm, found
from tests.search.vision.keypoints.works import detail, drawing, on_a_wall, snapshot

BOX = (0.4, 0.3, 0.5, 0.5)


def upload(scene):
    return io.BytesIO(encoded(snapshot(scene)))


def add(scans, **works):
    for name, image in works.items():
        scans.add(f"{name}.png", image=image)
    scans.store()
    describe()


@pytest.fixture
def works(scans, no_models):
    add(scans, one=drawing(1), two=drawing(2), blank=Image.new("RGB", (60, 40)))
    return scans


def test_a_photo_of_a_detail_names_the_work_and_the_place_without_any_network(works):
    hit = ask(image=upload(detail(drawing(2), BOX)))["results"][0]
    assert (hit["id"], hit["weak"], hit["why"], hit["score"]) == ("two", False, ["Same work"], 1)
    assert hit["box"] == pytest.approx(BOX, abs=0.02)


def test_once_the_work_is_named_the_photo_need_not_be_described(works, monkeypatch):
    monkeypatch.delattr(Example, "of_upload")
    assert found(image=upload(drawing(2)), by="same-work")[:2] == ["two", "one"]


def test_a_work_that_the_collection_lacks_is_not_named(works):
    assert firm(image=upload(on_a_wall(drawing(3))), by="same-work") == []


def test_a_box_chooses_among_the_works_in_a_photo(works):
    wall = Image.new("RGB", (560, 240), "white")
    wall.paste(drawing(1), (10, 20))
    wall.paste(drawing(2), (290, 20))
    assert sorted(firm(image=upload(wall))) == ["one", "two"]
    assert firm(image=upload(wall), box="0.5,0,0.5,1") == ["two"]


def test_a_stored_example_finds_its_detail_unless_the_box_lies_elsewhere(works):
    add(works, part=detail(drawing(1), BOX))
    assert firm(like="one", by="same-work") == ["part"]
    assert ask(like="part")["results"][0]["box"] == pytest.approx(BOX, abs=0.01)
    hit = ask(like="one", box="0.4,0.3,0.25,0.5")["results"][0]
    assert hit["box"] == pytest.approx([0, 0, 0.5, 1], abs=0.02)
    assert firm(like="one", box="0,0,0.35,1", by="same-work") == []
    assert firm(like="one", unlike="part", by="same-work") == []
    assert "Same work" not in str(ask(like="one", by="subject"))


def test_hidden_copies_neither_show_nor_crowd_out_the_public_one(scans, no_models):
    add(scans, **{f"copy{n:02}": drawing(1, (140, 110)) for n in range(14)})
    Item.objects.exclude(slug="copy13").update(visibility=Visibility.PRIVATE)
    assert found(image=upload(drawing(1, (140, 110)))) == ["copy13"]


def test_filters_apply(works):
    Item.objects.filter(slug="one").update(earliest=1700, latest=1700)
    assert found(image=upload(drawing(1)), to=1750) == ["one"]
    assert found(image=upload(drawing(1)), to=1650) == []


def test_the_index_and_the_pictures_added_since_are_searched_together(works, monkeypatch):
    monkeypatch.setattr(index, "PICTURES_PER_SEGMENT", 2)
    assert upkeep.rebuild_index(KEYPOINTS).size == 3
    for name in ("three", "four"):
        add(works, **{name: drawing(name)})
        assert firm(image=upload(drawing(name))) == [name]
    table = index.live_keypoints().current()
    assert (len(table.indexed), len(table.recent)) == (2, 1)
    assert [firm(image=upload(drawing(seed))) for seed in (1, 2, "three")] == [["one"], ["two"], ["three"]]


def test_an_empty_collection_has_an_index_and_no_match(home, no_models):
    assert upkeep.rebuild_index(KEYPOINTS).size == 0
    assert found(image=upload(drawing(1))) == []


def test_the_verified_work_leads_the_similar_ones_which_are_weak_if_only_it_is_asked_for(scans):
    add(scans, cat=photo("cat"), sketch=drawing(1))
    scene = on_a_wall(drawing(1))
    assert found(image=upload(scene)) == found(image=upload(scene), by="same-work") == ["sketch", "cat"]
    mirrored = photo("cat").transpose(Image.FLIP_LEFT_RIGHT)
    assert "cat" in firm(image=upload(mirrored))
    assert firm(image=upload(mirrored), by="same-work") == []
