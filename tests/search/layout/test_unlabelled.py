import json

import numpy as np
import pytest
from PIL import Image, ImageOps

from gallery.models import Picture
from search import upkeep
from search.describing.methods import COLOUR_GRID, MEANING, PATCHES
from search.layout import sightings
from search.models import Description
from search.patterns.models import Pattern, Region
from search.vision.objects.shapes import Shape
from tests.search.asking import ask, describe, firm, found
from tests.search.vision.layout.scenes import BOAT_CORNERS, SCENES, packed_scene

TOP_LEFT, BOTTOM_LEFT, BOTTOM_RIGHT = [0, 0, 0.5, 0.5], [0, 0.5, 0.5, 0.5], [0.5, 0.5, 0.5, 0.5]
ORIENTATION = 0x0112


@pytest.fixture(autouse=True)
def only_colours(monkeypatch, no_models):
    monkeypatch.setattr(upkeep, "stored_methods", lambda: [COLOUR_GRID])


def sketch(*objects):
    return json.dumps(objects)


def with_red(corner):
    image = Image.new("RGB", (64, 48), "#3465a8")
    image.paste("#c02a26", (*corner, corner[0] + 32, corner[1] + 24))
    return image


@pytest.fixture
def corners(scans):
    scans.add("above.png", image=with_red((0, 0))).add("below.png", image=with_red((32, 24))).store()
    describe()


def test_a_colour_is_matched_against_its_part_of_the_picture(corners):
    first, second = ask(layout=sketch({"colour": "red", "box": [0.55, 0.6, 0.4, 0.4]}))["results"]
    assert (first["id"], first["weak"], first["answers"]) == ("below", False, [BOTTOM_RIGHT])
    assert (second["weak"], second["answers"]) == (True, [None])
    assert len(firm(layout=sketch({"colour": "red", "box": TOP_LEFT}), position="relative")) == 2
    for position in ("absolute", "relative"):
        assert found(layout=sketch({"colour": "red", "box": TOP_LEFT}), type="none", position=position) == []


def test_labels_and_colours_share_a_sketch(corners):
    for picture in Picture.objects.all():
        Region.at(Shape(tuple(BOTTOM_LEFT)), picture=picture, pattern=Pattern.named("boat")).save()
    layout = sketch({"colour": "red", "box": TOP_LEFT}, {"label": "boat", "box": BOTTOM_LEFT})
    assert firm(layout=layout) == ["above"]
    assert ask(layout=layout, position="relative", sort="title")["results"][1]["answers"] == [
        BOTTOM_RIGHT,
        BOTTOM_LEFT,
    ]


def test_all_eight_orientations_agree(scans):
    for orientation in range(1, 9):
        image, exif = with_red((0, 0)), Image.Exif()
        exif[ORIENTATION] = {6: 8, 8: 6}.get(orientation, orientation)
        image.info["exif"] = exif.tobytes()
        stored, exif[ORIENTATION] = ImageOps.exif_transpose(image), orientation
        stored.save(scans.folder / f"{orientation}.jpg", exif=exif, quality=95, subsampling=0)
    scans.store()
    describe()
    hits = ask(layout=sketch({"colour": "red", "box": TOP_LEFT}))["results"]
    assert [hit["answers"] for hit in hits] == [[TOP_LEFT]] * 8


def test_without_the_models_words_are_left_out_and_a_note_says_so(corners):
    boat = {"words": "boat", "box": BOTTOM_LEFT}
    answer = ask(layout=sketch(boat, {"colour": "red", "box": TOP_LEFT}))
    assert answer["results"][0]["answers"] == [None, TOP_LEFT]
    assert "is missing" in answer["notes"][0]
    assert found(layout=sketch(boat)) == []


def test_words_are_found_where_they_were_drawn(scans, monkeypatch):
    boat, other, unicorn = np.eye(3, 768, dtype=np.float32)
    monkeypatch.setattr(sightings, "text_vector", {"boat": boat, "unicorn": unicorn}.get)
    scans.add(*(f"{number}.png" for number in range(SCENES))).store()

    def store(method, data):
        for number in range(SCENES):
            picture = Picture.objects.get(path=f"{number}.png")
            Description.objects.create(
                picture=picture, method=method.name, version=method.version, data=data(number)
            )

    store(MEANING, lambda n: (other + 0.15 * boat * (n < len(BOAT_CORNERS))).astype(MEANING.dtype).tobytes())
    layout = sketch({"words": "Boat", "box": [0.55, 0.55, 0.4, 0.4]})
    unplaced = ask(layout=layout)
    assert {hit["id"] for hit in unplaced["results"][:4]} == {"0", "1", "2", "3"}
    assert "is missing" in unplaced["notes"][0]

    store(PATCHES, packed_scene)
    assert firm(layout=layout) == ["1"]
    assert ask(layout=layout)["results"][0]["answers"] == [[9 / 16, 9 / 16, 6 / 16, 6 / 16]]
    assert set(firm(layout=layout, position="relative")) == {"0", "1", "2", "3"}
    assert firm(layout=sketch({"words": "unicorn", "box": TOP_LEFT})) == []


def test_an_empty_collection_has_no_results(home):
    assert found(layout=sketch({"colour": "red", "box": TOP_LEFT})) == []
